import pytest

from host.conversation.inputs import Said
from host.storage.folders import keepsakes_folder
from host.understanding.origin import Source
from tests.support.table import SILENCE, Evening, play_round, spoken, start_reading

NOTHING = "I have nothing"
ROUND = ("To Ben: you make good soap", "To myself: I hum well", "To Ben: you are wise", "Ben")


def facade(**options):
    return Evening("facade", flags="off", **options)


def page(name):
    [path] = keepsakes_folder().rglob(f"{name}.html")
    return path.read_text("utf-8")


async def finished(table):
    await play_round(table, *ROUND)
    await table.say("finish the game", "yes")


async def test_a_compliment_is_repeated_but_never_a_secret_or_a_vetoed_one():
    async with facade(notes={"speaks_first": ["Di"]}) as table:
        await start_reading(table)
        await table.say("To Ana: you glow", "To Ben: you make good soup")
        assert "Ana, to Ben: “you make good soup”" in await table.say("what did Ana say")
        assert "hasn't read" in await table.say("what did Di say")
        assert "soup" not in await table.say("veto Ana", "veto it", "what did Ana say")
        await table.say(NOTHING, NOTHING, "go on", "yes")
        assert "In round 1, Di, to Ana: “you glow”" in await table.say("what did Di say")


async def test_a_player_hears_what_is_on_their_page():
    async with facade() as table:
        await play_round(table, *ROUND)
        assert "Whose?" in await table.say("read me my compliments")
        reply = await table.say("Ben")
        assert "you have 4 compliments. 1, from Ana: “you make good soap” 2, from you" in reply
        assert "4, from Di: something about" in reply
        assert "1, to Ben: “you are wise”" in await table.say("read Cy's compliments")
        assert "none for you yet, Cy" in await table.say("what did everyone say about Cy?")


async def test_a_mend_and_a_drop_outlast_a_resume_and_move_no_petals():
    async with facade() as table:
        await play_round(table, *ROUND)
        petals = table.state.petals
        await table.say("read Ben's compliments", "drop number 2", "yes", "drop number 3", "yes")
        assert "good soap" in await table.say("mend number 1")
        await table.say("you make good soup")
        assert table.state.petals == petals
    async with Evening(resume=True) as table:
        await table.say("finish the game", "yes", "no")
    assert "good soup" in page("Ben")
    assert not any(words in page("Ben") + page("Cy") for words in ("soap", "hum well", "wise"))


async def test_a_drop_can_be_undone_after_the_game_without_a_second_finale():
    async with facade() as table:
        await finished(table)
        await table.say("read Ben's compliments", "drop number 1", "yes", "undo")
        assert (len(table.all("winner")), table.waiting_for) == (1, "again")
        await table.say("no")
    assert "good soap" in page("Ben")


async def test_that_one_is_the_last_that_was_heard():
    async with facade() as table:
        await start_reading(table)
        assert "hum well" in await table.say(*ROUND[:2], "mend that compliment")
        assert "soap" in await table.say("never mind", "what did Ana say", "drop that compliment")
        assert "wise" in await table.say("no", ROUND[2], "drop that compliment")


async def test_the_pages_can_be_heard_and_changed_during_the_next_game():
    async with facade() as table:
        await finished(table)
        await table.say("the big contest")
        await table.agree()
        assert "good soap" in await table.say("read Ben's compliments")
        await table.say("mend number 1", "you make good soup", "drop number 3", "yes")
        assert table.waiting_for == "starter"
    assert "good soup" in page("Ben") and "wise" not in page("Ben")


@pytest.mark.parametrize(
    "words", ["very kind " * 31, SILENCE, "never mind", None], ids=["long", "silence", "no", "unsure"]
)
async def test_a_mend_that_fails_keeps_the_old_words(words):
    async with facade() as table:
        await play_round(table, *ROUND)
        await table.say("what did Ana say", "mend that compliment")
        await (table.post(spoken(table, "you make good suits", sure=False)) if words is None else table.say(words))
        assert (table.state.played[0].text, table.waiting_for) == ("you make good soap", "writing")


async def test_a_phone_changes_only_its_own_players_compliments():
    async with facade() as table:
        await play_round(table, *ROUND)
        await table.say("what did Ana say")
        asked = Said("drop that compliment", Source.PHONE, table.table.clock.now(), "Cy", by="Cy")
        assert "for Ana or Ben to change" in await table.post(asked)
        assert "which one" in await table.say("drop number 9")


async def test_each_of_a_pair_has_a_page():
    async with facade(players=("Ana", "Ben", "Cy+Eve", "Di")) as table:
        await play_round(table, "To Eve: you dance", NOTHING, "To Ben: you sing", NOTHING)
        assert "you dance" in page("Eve")
        await table.say("finish the game", "yes", "no")
    assert all("you dance" in page(name) and f"Kind words for {name}<" in page(name) for name in ("Cy", "Eve"))
    assert "from Cy and Eve" in page("Ben")
