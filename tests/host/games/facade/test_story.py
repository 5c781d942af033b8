import random
import re

import pytest

from tests.support.colour import colour_in
from tests.support.table import FOUR, SILENCE, Evening, play_round

NOTHING = "I have nothing"
EIGHT = (*FOUR, "Eve", "Flo", "Gus", "Hal")
RULES = {f"facade.rule.{rule}" for rule in ("lone_admirer", "two_admirers", "blocked", "crowd", "needless_defence")}


def facade(**options):
    return Evening("facade", flags="off", notes={"targets_only": False}, **options)


async def play_at_random(table, chance, *, until=None):
    while table.waiting_for != "again" and len(table.all("scores")) != until:
        if table.waiting_for == "compliment":
            await table.say(f"To {chance.choice(table.state.round.players)}: you shine")
        else:
            await table.say("yes" if table.waiting_for == "confirm" else SILENCE)


@pytest.mark.parametrize(
    ("rounds", "point"),
    [
        ([("myself", "Ana", NOTHING, NOTHING)], "trap"),
        ([("Ben", "Ana", NOTHING, NOTHING)], "mutual"),
        ([("Di", "Di", "Di", NOTHING)], "crowd"),
        ([("myself",) * 4], "all_defended"),
        ([("myself", NOTHING, NOTHING, NOTHING)] * 3, "defends_again"),
        ([("Ben", NOTHING, NOTHING, NOTHING)] * 3, "devoted"),
        ([("Ben", NOTHING, NOTHING, NOTHING), (NOTHING, NOTHING, "Ana", NOTHING)], "new_leader"),
        ([("Ben", NOTHING, NOTHING, NOTHING), *[(NOTHING, "Ana", NOTHING, NOTHING)] * 2], "comeback"),
    ],
)
async def test_a_round_is_told_with_its_point(rounds, point):
    async with facade() as table:
        for aims in rounds:
            assert not colour_in(table.events, f"story.{point}_")
            await play_round(table, *aims)
        assert colour_in(table.latest, f"story.{point}_")


async def test_the_host_counts_a_habit():
    async with facade() as table:
        for _ in range(3):
            await play_round(table, NOTHING, "myself", NOTHING, NOTHING)
        assert "third" in table.reply


async def test_the_story_keeps_the_printed_order():
    async with facade() as table:
        await play_round(table, "myself", "Ana", "Ben", "Ben")
        order = [table.reply.index(words) for words in ("Ana defended", "Cy and Di", "That costs Ben 2", "It earns")]
        assert order == sorted(order)


@pytest.mark.parametrize(
    ("steals", "stakes"), [(0, "all to play for"), (2, "could catch Ana"), (3, "Nobody can catch")]
)
async def test_the_last_round_opens_with_its_stakes(steals, stakes):
    async with facade() as table:
        for round in range(5):
            await play_round(table, "Ben" if round < steals else NOTHING, NOTHING, NOTHING, NOTHING)
        assert stakes in table.reply


@pytest.mark.parametrize(("seed", "players"), [(1, FOUR), (2, FOUR), (3, EIGHT)])
async def test_no_colour_is_heard_twice_across_a_resume_and_everybody_gets_one_award(seed, players):
    chance = random.Random(seed)
    async with facade(players=players, seed=seed) as before:
        await play_at_random(before, chance, until=3)
    async with Evening(resume=True, flags="off", seed=seed + 1) as after:
        await play_at_random(after, chance)
    heard = colour_in(before.events + after.events)
    assert len(heard) > 15 and max(heard.values()) == 1
    assert colour_in(after.events, "award.").total() == len(players)


async def test_awards_say_what_happened():
    async with facade() as table:
        for _ in range(6):
            await play_round(table, "myself", "Ana", "Di", NOTHING)
        ana, ben, cy, di = (event["text"] for event in table.latest if colour_in([event], "award."))
    assert "Ana" in ana and "6 admirers" in ana
    assert "Ben" in ben and "Ana" in ben and "6" in ben
    assert "Cy" in cy and "6" in cy
    assert "Di" in di and "6 compliments" in di


async def test_eight_who_did_nothing_get_eight_different_awards():
    async with facade(players=EIGHT) as table:
        await table.agree()
        await table.say("finish the game", "yes")
        assert list(colour_in(table.events, "award.").values()) == [1] * 8


async def test_the_winner_is_held_back_with_the_runner_up():
    async with facade() as table:
        await play_round(table, "Ben", "Di", "Di", NOTHING)
        ending = (await table.say("finish the game", "yes")).partition("And now, the petals.")[2]
    assert re.match(
        r" Di has 2\. Ben has 3\. That leaves Ana and Cy, with only 1 petal in it\. .*Ana!.* Cy has 5", ending
    )


async def test_less_talk_gives_the_bare_facts():
    async with facade(short_talk=True) as table:
        table.table.household.keep(taught=tuple(RULES))
        await table.agree()
        await table.say("done", "myself", "Ana", "Ben", "Ben")
        assert (await table.say("go on")).startswith(
            "Ana defended. Ben aimed at Ana. Cy and Di at Ben. That costs Ben 2. It earns Cy and Di 1 each."
        )
        await play_at_random(table, random.Random(1))
        assert not colour_in(table.events, "story.") + colour_in(table.events, "award.")
