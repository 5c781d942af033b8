"""How long a game lasts: in rounds, or to fit the time that the table has."""

from dataclasses import replace
from math import ceil
from typing import Any

from engine.changes import ROUND_COUNTS, Finish, SetRounds
from host.conversation.line import Line
from host.games.catalogue import GAMES, game_of
from host.games.game import Game, Pace
from host.journal.changes import Noted
from host.journal.night import Match, Timing
from host.night import timetable
from host.night.ranking import name_of
from host.night.timetable import Slot
from host.runtime.command import Who, command
from host.runtime.table import Table
from host.understanding.clock_times import clock_time_in
from host.understanding.numbers import length_of_time
from host.understanding.plans import games_in, number_of_games
from host.understanding.questions import Act

PARTS_OF_THE_DAY = {0: "night", 5: "morning", 12: "afternoon", 17: "evening", 22: "night"}  # from each hour on


@command("short_game", "long_game", "rounds", "single_round", "last_round", by=Who.PLAYER)
async def set_length(table: Table, act: Act) -> None:
    meaning, number = ("rounds", 1) if act.meaning == "single_round" else (act.meaning, act.number or 0)
    if meaning == "rounds" and number not in ROUND_COUNTS:
        await table.say("illegal.round_count")
    elif table.night.under_way is None:
        table.note(act, length=(meaning, number))
        await table.say(f"length.ahead.{meaning}", number=number)
    elif paced := await _paced(table):
        match, pace = paced
        now_in, before = game_of(match).length(match.state)
        rounds = _wanted(meaning, number, pace, now_in)
        unwatched = [Noted({"timing": None})] if table.facts.timing else []  # the table's word goes before the clock
        if meaning == "short_game" and before and before <= rounds:
            await table.say("length.short_already", rounds=before)
        elif await table.attempt(table.move(SetRounds(rounds)), *unwatched, by=act):
            await _say_length(table, rounds, now_in)


@command("minutes", "until", by=Who.PLAYER)
async def set_time(table: Table, act: Act) -> None:
    minutes = _minutes_in(table, act)
    if not (facts := time_in(table, act)):
        is_past = minutes is not None and act.meaning == "until"
        await table.say("plan.too_late" if is_past else "length.how_many_minutes", time=[time_of_day(table)])
    elif table.night.under_way is None:
        table.note(act, **facts)
        await table.say("plan.until" if act.meaning == "until" else "length.ahead.minutes", **spans(minutes or 0))
    elif paced := await _paced(table):
        match, pace = paced
        now_in, before = game_of(match).length(match.state)
        rounds = min(max(now_in - 1 + int(60 * (minutes or 0) / pace.seconds), now_in), ROUND_COUNTS[-1])
        now, to_come = table.clock.timestamp(), min(rounds, before or pace.usual) - now_in + 1
        timing = Timing(match.id, now, now_in, 0, now + to_come * pace.seconds)
        watched = Noted({"ends_at": facts["ends_at"], "lineup": (), "timing": timing})
        if rounds >= (before or pace.usual):
            table.record(watched, by=act)
            await table.say("length.plenty_of_time")
        elif await table.attempt(table.move(SetRounds(rounds)), watched, by=act):
            await _say_length(table, rounds, now_in)


@command("no_deadline", by=Who.PLAYER)
async def forget_the_time(table: Table, act: Act) -> None:
    table.note(act, ends_at=None, lineup=(), timing=None)
    await table.say("plan.no_deadline")


@command("say_plan")
async def say_plan(table: Table, act: Act) -> None:
    if (left := timetable.seconds_left(table)) is None:
        await table.say("plan.none")
        return
    await table.say("plan.left" if left >= 30 else "plan.none_left", **spans(round(left / 60)))
    if table.night.under_way and table.facts.lineup:
        await table.say("plan.then", game=name_of(table, GAMES[table.facts.lineup[0]]))


@command("tell_time")
async def tell_time(table: Table, act: Act) -> None:
    await table.say("plan.time", time=[time_of_day(table)])
    if table.facts.ends_at is not None:
        await say_plan.serve(table, act)


@command("finish", by=Who.PLAYER)
async def finish(table: Table, act: Act) -> None:
    if await _paced(table) and await table.make_sure("length.finish"):
        await table.attempt(table.move(Finish()), by=act)


@command("rounds_left")
async def say_what_is_left(table: Table, act: Act) -> None:
    if paced := await _paced(table):
        now_in, rounds = game_of(match := paced[0]).length(match.state)
        if rounds is None:
            await table.say(f"games.{match.game.key}.goal")
        else:
            await table.say("length.last" if now_in >= rounds else "length.left", now_in=now_in, more=rounds - now_in)


def time_in(table: Table, act: Act) -> dict[str, object]:
    """The facts of a sentence that says how long the table has, and perhaps for which games, or how many."""
    if (minutes := _minutes_in(table, act)) is None or minutes <= 0:
        return {}
    named = [key for key in games_in(act.said) if key in GAMES][:2]
    lineup = (*named, "", "")[: max(number_of_games(act.said) or 0, len(named) if named[1:] else 0)]
    facts = {"ends_at": table.clock.timestamp() + 60 * minutes, "lineup": lineup, "timing": None, "length": None}
    return facts | ({"wish": named[0]} if named and act.meaning != "recommend" else {})


def time_of_day(table: Table) -> Line:
    now = table.clock.time_of_day()
    part = next(name for hour, name in reversed(PARTS_OF_THE_DAY.items()) if now.hour >= hour)
    key = "clock.minutes" if now.minute else "clock.hour"
    return Line(key, hour=now.hour % 12 or 12, minute=f"{now.minute:02}", part=[Line(f"clock.{part}")])


def rounds_asked_for(table: Table, game: Game[Any, Any]) -> int | None:
    asked, slot = table.facts.length, timetable.slot_for(table, game)
    return _wanted(*asked, slot.pace, now_in=1) if slot and asked else None


async def at_planned_length(
    table: Table, game: Game[Any, Any], setup: Any, rounds: int | None
) -> tuple[Any, list[Slot]]:
    """With the plan that it begins. What the table has asked for goes before `rounds`."""
    asked, slot = rounds_asked_for(table, game), timetable.slot_for(table, game)
    rounds = asked or rounds
    slots = timetable.plan(table, game, rounds)
    if slot and (slots or rounds):
        slot = slots[0] if slots and not asked else replace(slot, rounds=rounds or slot.rounds)
        await table.say("length.planned", rounds=slot.rounds, minutes=slot.minutes)
        if slots[1:]:
            await table.say("plan.and_then", game=name_of(table, slots[1].game), minutes=slots[1].minutes)
        setup = replace(setup, rounds=slot.rounds)
    return setup, slots


async def _say_length(table: Table, rounds: int, now_in: int) -> None:
    if table.night.under_way:
        await table.say("length.last" if rounds <= now_in else "length.set", rounds=rounds, more=rounds - now_in)


def _minutes_in(table: Table, act: Act) -> int | None:
    if found := clock_time_in(f"until {act.text}" if act.meaning == "until" else act.said):
        return found[0].minutes_after(table.clock.time_of_day())
    return act.number or length_of_time("minutes", act.said)


def spans(minutes: int) -> dict[str, object]:
    hours, rest = divmod(minutes, 60)
    key = "clock.span" if minutes < 100 else "clock.long_span" if rest else "clock.hours"
    return {"number": minutes, "span": [Line(key, minutes=minutes, hours=hours, rest=rest)]}


async def _paced(table: Table) -> tuple[Match, Pace] | None:
    """The game under way, if its length can be bent. Otherwise this says why not."""
    if (match := table.night.under_way) and (pace := game_of(match).pace(table.settings, len(match.seated))):
        return match, pace
    await table.say("table.not_in_this_game" if match else "length.no_game")
    return None


def _wanted(meaning: str, number: int, pace: Pace, now_in: int) -> int:
    if meaning == "rounds":
        return number
    rounds = {"short_game": ceil(pace.usual / 2), "long_game": ceil(pace.usual * 1.5)}.get(meaning, now_in)
    return min(max(rounds, now_in), ROUND_COUNTS[-1])
