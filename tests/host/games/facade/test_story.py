import random
import re

import pytest

from prompts.wording import all_lines
from tests.support.colour import colour_in
from tests.support.table import FOUR, SILENCE, Evening, play_round, start_reading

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
    assert "Ana" in ana and "6" in ana and colour_in(table.events, "award.trapper")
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
        r" Di has 2\. Ben ends on 3\. That leaves Ana and Cy, with only 1 petal in it\. .*Ana!.* Cy finishes on 5",
        ending,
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


async def test_only_those_who_played_the_tie_break_are_held_back():
    async with facade() as table:
        await play_round(table, "Di", "Cy", NOTHING, NOTHING)
        for _ in range(5):
            await play_round(table, *[NOTHING] * 4)
        await play_round(table, "myself", "Ana")
        ending = table.reply.partition("And now, the petals.")[2]
    assert re.match(r" Cy and Di have 10\. And the tie-break, between Ana and Ben\. .*Ana!.* Ben ends on 13", ending)


async def test_a_shared_tie_break_is_not_said_to_come_down_to_anybody_else():
    async with facade() as table:
        await play_round(table, "Di", "Cy", NOTHING, NOTHING)
        for _ in range(5):
            await play_round(table, *[NOTHING] * 4)
        await play_round(table, "myself", "myself")
        assert "And now, the petals. Cy and Di have 10. Ana and Ben share the win" in table.reply
        assert not colour_in(table.latest, "story.all_defended")


async def test_a_win_by_applause_is_told_as_one():
    async with facade(tie="applause") as table:
        await play_round(table, "Di", "Cy", NOTHING, NOTHING)
        for _ in range(5):
            await play_round(table, *[NOTHING] * 4)
        await play_round(table, "myself", "myself")
        assert "Level on 14 petals, and your applause gives it to Ben!" in await table.say("Ben")


def test_no_award_claims_that_words_were_kind():
    awards = [wording for key, wordings in all_lines().items() if key.startswith("award.") for wording in wordings]
    assert [wording for wording in awards if re.search(r"kind words|'s day", wording, re.I)] == []


async def test_a_compliment_that_was_put_to_the_vote_earns_no_award_of_its_own():
    async with facade() as table:
        await start_reading(table)
        await table.say("To Ben: you are a walrus", *[NOTHING] * 3, "veto Ana", "keep it", "go on")
        await table.agree()
        await table.say("finish the game", "yes")
        assert colour_in(table.events, "award.company").total() == 4


async def test_a_pair_has_one_name_in_the_scoring_and_both_in_the_awards():
    async with facade(players=("Ana+Eve", "Ben", "Cy+Flo", "Di")) as table:
        await start_reading(table)
        scoring = (await table.say("Ben", "myself", "Di", "Cy", "go on")).partition("Round 2")[0]
        assert len(set(re.findall(r"\b(?:Ana|Eve|Cy|Flo)\b", scoring))) == 2
        assert not re.search(r"(?<!Team )\b(Ana|Eve|Cy|Flo)\b", scoring)
        await table.agree()
        assert "Ana and Eve" in await table.say("finish the game", "yes")


async def test_a_team_can_be_complimented_by_that_name():
    async with facade(players=("Ana", "Ben", "Cy+Flo", "Di")) as table:
        await start_reading(table)
        await table.say("To Team Flo: you shine")
        assert (table.last("reveal")["target"], table.last("reveal")["text"]) == ("Cy+Flo", "you shine")
