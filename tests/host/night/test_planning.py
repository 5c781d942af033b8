"""The host helps to choose the games, and fits them into the time."""

import re
from datetime import datetime, timedelta

import pytest

from host.conversation.inputs import Talking
from tests.support.table import FOUR, Evening, start_writing

BOX = {"box": True, "all_see": True, "own_deck": False}
EIGHT_FIFTEEN = datetime(2026, 12, 28, 20, 15)
SEVEN = (*FOUR, "Eve", "Fay", "Gus")
ANSWERS = {"confirm": "yes", "starter": "Ana", "writing": "done", "veto_window": "go on", "shout": "top face"}


def with_a_running_clock(evening):
    """Time passes only as the test says, but the host takes it for real."""
    clock = evening.table.clock
    clock.stands_still = False
    clock.time_of_day = lambda: EIGHT_FIFTEEN + timedelta(seconds=clock.now())
    return clock


async def play_a_game(evening, slowness=0.0):
    """Each round takes so many times as long as the host reckons."""
    table, rounds = evening.table, set()
    while evening.waiting_for != "again":
        wait, player = evening.waiting
        if match := table.night.under_way:
            now_in = match.game.length(match.state)[0]
            a_round = match.game.pace(table.settings, len(table.players)).seconds
            table.clock._now += slowness * ((now_in not in rounds) * a_round + (not rounds) * 120)
            rounds.add(now_in)
        compliment = "To Ben: you make good soup" if player == "Ana" else "I have nothing"
        await evening.say({**ANSWERS, "compliment": compliment, "guess": "nobody"}[wait])


def games(evening):
    return [event["game"] for event in evening.all("start")]


@pytest.mark.parametrize("players", [FOUR, SEVEN], ids=len)
@pytest.mark.parametrize("slowness", [0.75, 1, 1.5])
@pytest.mark.parametrize("words", ["we have forty minutes", "we have until five to nine"])
async def test_two_games_are_played_in_order_and_end_near_the_time(players, slowness, words):
    async with Evening(players=players, notes=BOX, flags="off") as evening:
        clock = with_a_running_clock(evening)
        assert re.search("Two games will fit: Facade .* then the Big Contest", await evening.say(words))
        await evening.say("yes")
        await play_a_game(evening, slowness)
        assert "Big Contest" in evening.reply
        await evening.say("yes")
        await play_a_game(evening, slowness)
        assert games(evening) == ["facade", "contest"]
        assert clock.now() / 60 == pytest.approx(40, abs=3)


async def test_where_time_stands_still_the_games_keep_their_planned_lengths():
    async with Evening(notes=BOX, flags="off") as evening:
        planned = re.search(r"about (\d+) minutes, and then .* for (\d+)", await evening.say("we have forty minutes"))
        for _ in range(2):
            await evening.say("yes")
            await play_a_game(evening)
        said = " ".join(event["text"] for event in evening.all("say"))
        assert tuple(re.findall(r"rounds: about (\d+) minutes", said)) == planned.groups()
        assert 38 <= sum(map(int, planned.groups())) <= 41
        await evening.say("yes", "facade")
        await start_writing(evening)
        assert evening.state.rounds == 6


@pytest.mark.parametrize(
    ("words", "first", "lineup"),
    [
        (["we have forty minutes", "the race"], "race", ("facade",)),
        (["can you fit two games into twenty minutes?", "yes"], "facade", ("contest",)),
        (["we have twenty minutes", "yes"], "facade", ()),
        (["we have thirty minutes for the race and the contest"], "race", ("contest",)),
        (["we have forty minutes, just one game", "yes"], "facade", ()),
        (["we have three hours", "yes"], "facade", ()),
        (["we have forty minutes", "undo", "yes"], "facade", ()),
    ],
)
async def test_the_table_has_its_say_in_the_plan(words, first, lineup):
    async with Evening(notes=BOX) as evening:
        await evening.say(*words)
        await evening.agree()
        assert (games(evening), evening.table.facts.lineup) == ([first], lineup)


async def test_a_plan_outlasts_a_restart_but_not_its_time():
    async with Evening(notes=BOX, flags="off") as evening:
        await evening.say("we have forty minutes", "yes")
        await start_writing(evening)
    async with Evening(resume=True, flags="off") as evening:
        assert "After this game comes the Big Contest" in await evening.say("what's the plan?")
    next_day = Evening(resume=True, flags="off")
    next_day.table.clock._now += 24 * 3600
    async with next_day:
        assert "no plan" in await next_day.say("what's the plan?")


async def test_a_time_that_is_given_in_mid_game_is_kept_to_and_undo_passes_over_the_cut():
    async with Evening("facade", flags="off") as evening:
        clock = with_a_running_clock(evening)
        await start_writing(evening)
        assert "time enough" in await evening.say("we have to stop at nine")
        clock._now += 44 * 60
        await evening.say("done", "To Ben: you make good soup", *["I have nothing"] * 3, "go on")
        await evening.agree()
        assert evening.state.rounds == 2
        await evening.say("undo", "yes")
        assert (evening.waiting_for, evening.state.rounds) == ("veto_window", 6)


async def test_rounds_that_the_table_asks_for_are_not_cut():
    async with Evening("facade", flags="off") as evening:
        with_a_running_clock(evening)
        await evening.say("we have ten minutes")
        await start_writing(evening)
        await evening.say("five rounds")
        await play_a_game(evening, slowness=2)
        assert len(evening.all("scores")) == 5


async def test_the_host_tells_the_time_and_knows_when_one_has_gone():
    async with Evening(players=()) as evening:
        clock = with_a_running_clock(evening)
        assert "It's 8:15 in the evening." in await evening.say("what time is it?")
        assert "already" in await evening.say("we have until eight")
        await evening.say("until nine")
        clock._now += 15 * 60
        await evening.post(Talking(False))
        assert "8:30 in the evening. We have 30 minutes left." in await evening.say("what's the time?")


@pytest.mark.parametrize(
    ("words", "game"),
    [
        ("what's good for a six-year-old and two grandparents?", "contest"),
        ("which game suits a 5 year old and a teenager?", "race"),
        ("what do you recommend for a care home?", "facade"),
        ("what's best for something silly?", "race"),
        ("what's good for my niece, who is six?", "contest"),
        ("which is the easiest?", "contest"),
        ("what do you recommend for five minutes?", "contest"),
        ("what's good for grown-ups, nothing too silly?", "facade"),
        ("what do you recommend?", "facade"),
    ],
)
async def test_the_recommended_game_is_the_one_that_a_yes_starts(words, game):
    async with Evening(notes=BOX) as evening:
        name = evening.table.words(f"games.{game}.name")
        assert f"I'd play {name}." in await evening.say(words)
        await evening.say("yes")
        await evening.agree()
        assert games(evening) == [game]
        assert (evening.table.facts.ends_at is not None) == ("minutes" in words)


@pytest.mark.parametrize(
    ("words", "reply"),
    [("three of us", "I'd play the Big Contest"), ("two people", "at least 3"), ("twelve of us", "in pairs")],
)
async def test_advice_goes_by_the_number_before_anybody_is_seated(words, reply):
    async with Evening(players=()) as evening:
        assert reply in await evening.say(f"what do you recommend for {words}?")
        assert evening.waiting_for == "players"


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("what's the difference?", ["Facade", "Top Face", "Big Contest", "Infernal Race", "All Nuts"]),
        ("what's the difference between the race and All Nuts?", ["Infernal Race", "All Nuts"]),
        ("compare Facade and Top Face", ["Facade", "Top Face"]),
    ],
)
async def test_the_host_tells_apart_the_games_that_it_is_asked_about(words, told):
    async with Evening() as evening:
        reply = await evening.say(words)
        assert re.findall(r"(Facade|Top Face|Big Contest|Infernal Race|All Nuts) is", reply) == told
