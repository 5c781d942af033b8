import pytest

from prompts import document
from prompts.wording import all_lines
from tests.support.colour import colour_in
from tests.support.table import Evening, play_round, spoken, start_reading

NOTHING = "I have nothing"
SOUP = "To Ben: you make wonderful soup"


async def second_round(table):
    await play_round(table, "myself", NOTHING, NOTHING, NOTHING)
    await start_reading(table)


def quips(table):
    return colour_in(table.events, "quip.")


@pytest.mark.parametrize("flags", ["gentle", "off"])
@pytest.mark.parametrize(
    ("compliment", "subject"),
    [
        (SOUP, "soup"),
        ("To Ben: You could charm a DRAGON!", "dragon"),
        ("To Ben: you are always there for me", "heart"),
        ("To myself: I'm the best at this", "modest"),
    ],
)
async def test_a_compliment_is_answered_once_the_vetoes_are_over(compliment, subject, flags):
    async with Evening("facade", flags=flags) as table:
        await second_round(table)
        await table.say(compliment, NOTHING, NOTHING, NOTHING)
        assert not quips(table)
        await table.say("go on")
        assert colour_in(table.latest, f"quip.{subject}_").total() == 1


@pytest.mark.parametrize(
    "compliment",
    [
        "To Ben: your soup tastes like dishwater, you idiot",
        "To Ben: your soup is surprisingly edible",
        "To Ben: you brought me soup every day in hospital",
        "To Ben: you look like a dragon",
        "To Ben: you are never there for me, my hero",
        "To Ben: tu pizza es la peor de todo el mundo",
        "To Ben: you are kind to Kitten",
        "Ben",
    ],
)
async def test_what_may_be_unkind_grave_foreign_or_a_name_is_let_be_even_with_flags_off(compliment):
    async with Evening("facade", ("Ana", "Ben", "Cy", "Kitten"), flags="off") as table:
        await second_round(table)
        await table.say(compliment, NOTHING, NOTHING, NOTHING, "go on")
        assert len(table.all("scores")) == 2 and not quips(table)


@pytest.mark.parametrize("verdict", ["veto it", "keep it"])
async def test_what_was_put_to_the_vote_is_let_be(verdict):
    async with Evening("facade") as table:
        await second_round(table)
        await table.say(SOUP, NOTHING, NOTHING, NOTHING, "veto Ana", verdict, "go on")
        assert len(table.all("scores")) == 2 and not quips(table)


async def test_words_that_the_host_is_unsure_of_are_let_be():
    async with Evening("facade") as table:
        await second_round(table)
        await table.post(spoken(table, SOUP, sure=False))
        await table.agree()
        await table.say(NOTHING, NOTHING, NOTHING, "go on")
        assert len(table.all("scores")) == 2 and not quips(table)


@pytest.mark.parametrize(("short_talk", "rounds"), [(False, [2, 4, 6]), (True, [])])
async def test_no_two_rounds_running_have_one_and_no_group_hears_one_twice(short_talk, rounds):
    answered = []
    async with Evening("facade", short_talk=short_talk) as table:
        for round in range(1, 7):
            await play_round(table, SOUP, NOTHING, NOTHING, NOTHING)
            answered += [round] * (quips(table).total() - len(answered))
    assert answered == rounds and set(quips(table).values()) <= {1}
    async with Evening("facade") as next_week:
        await second_round(next_week)
        await next_week.say(SOUP, NOTHING, NOTHING, NOTHING, "go on")
        assert bool(quips(next_week)) == short_talk


def test_every_subject_has_answers_and_every_answer_a_subject():
    listed = document("quips")
    subjects = {*listed["subjects"], *listed["sayings"]["other"], *listed["sayings"]["self"]}
    assert {f"quip.{subject}_colour" for subject in subjects} == {key for key in all_lines() if key.startswith("quip.")}
