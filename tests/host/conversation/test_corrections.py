import pytest

from host.storage.folders import keepsakes_folder
from tests.support.groups import stored_group
from tests.support.table import SILENCE, Evening, spoken, start_reading

BOX = {"box": True, "all_see": True, "own_deck": False}


@pytest.fixture
async def reading():
    async with Evening("facade", flags="off") as table:
        await start_reading(table)
        yield table


def played(table):
    return [(each.author, each.target, each.text) for each in table.state.round.standing]


async def test_a_correction_moves_the_last_compliment(reading):
    await reading.say("To Ben: you make good soup")
    await reading.post(spoken(reading, "No wait, I meant Cy."))
    assert played(reading) == [("Ana", "Cy", "you make good soup")]
    assert reading.waiting == ("compliment", "Ben") and stored_group().nicknames == {}


async def test_a_correction_asks_before_it_reopens_a_scored_round(reading):
    await reading.say("Ben", "Ana", "Ana", "Ana", SILENCE)
    assert "reopen" in await reading.say("no wait, I meant Cy")
    await reading.say("yes", "go on")
    assert reading.last("scores")["scores"] == {"Ana": 2, "Ben": 1, "Cy": 1, "Di": 4}


async def test_a_correction_gives_a_find_to_somebody_else():
    async with Evening("contest", notes=BOX) as table:
        await table.agree()
        await table.say("Ana", "top face", "Ben got it", "no, it was Di")
        assert table.last("scores")["scores"] == {"Ana": 1, "Ben": 0, "Cy": 0, "Di": 2}
        assert table.waiting == ("shout", "Ben")


async def test_a_compliment_with_no_target_keeps_its_words_and_meets_the_flagger():
    async with Evening("facade") as table:
        await start_reading(table)
        await table.say("You are surprisingly clever, for someone so slow", "Ben", *["I have nothing"] * 3)
        assert played(table) == [("Ana", "Ben", "You are surprisingly clever, for someone so slow")]
        assert table.last("flag")["author"] == "Ana"


@pytest.mark.parametrize(
    ("again", "target", "words"),
    [
        ("To Ben: you make good soup", "Ben", "you make good soup"),
        ("To Cy, you make good soup", "Cy", "you make good soup"),
        ("Cy loves your soup", "Ben", "Cy loves your soup"),
    ],
)
async def test_a_compliment_may_be_said_again_whole(reading, again, target, words):
    await reading.say("To Ben: you make good soap", "that's not what I said", again)
    assert played(reading) == [("Ana", target, words)]


async def test_misheard_words_are_mended_for_the_keepsake_too(reading):
    await reading.say("To Ben: you make good soap", "that's not what I said", "I said you make good soup")
    await reading.say("finish the game", "yes", "no")
    page = next(keepsakes_folder().glob("*/Ben.html")).read_text()
    assert "good soup" in page and "soap" not in page


async def test_undo_takes_back_the_nickname_that_came_with_an_answer_and_no_older_one(reading):
    await reading.say("To Mum: you hum well", "Di", "To Dad: so do you", "Cy", "undo")
    assert stored_group().nicknames == {"mum": "Di"}


async def test_a_correction_mends_a_nickname_that_was_just_learnt(reading):
    await reading.say("To Mum: you hum well", "Di", "no wait, I meant Cy")
    assert stored_group().nicknames == {"mum": "Cy"}


async def test_nicknames_are_given_and_forgotten(reading):
    await reading.say("call Ben Tiger", "call Cy Sprout", "forget the nickname Tiger")
    assert stored_group().nicknames == {"sprout": "Cy"}
    await reading.say("forget all nicknames", "yes")
    assert stored_group().nicknames == {}


@pytest.mark.parametrize(
    ("game", "question", "answer"),
    [("facade", "what's a petal?", "point"), ("facade", "can I pass?", "nothing"), ("contest", "can I pass?", "card")],
)
async def test_a_question_is_answered_for_the_game_that_is_being_set_up(game, question, answer):
    async with Evening(game) as table:
        assert answer in await table.say(question)
        assert table.waiting_for == "confirm"
