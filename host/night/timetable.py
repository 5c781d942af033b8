"""Fitting games into the time that the table has, and keeping to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import ceil
from typing import Any

from engine.changes import ROUND_COUNTS, SetRounds
from host.conversation.line import Line
from host.games.catalogue import GAMES, game_of
from host.games.game import Game, Pace
from host.journal.changes import Noted
from host.journal.night import Match, Timing
from host.night.ranking import name_of, ranked
from host.runtime.table import Table

OPENING_SECONDS = 120  # the rules, the set-up and the ending
ENDING_SECONDS = 45  # of those
STRETCH = 2  # no game is planned at more than so many times its usual rounds
WORTH_A_SECOND_GAME = 2 / 3  # of its usual rounds
FULL = 0.85  # of the time. Two games that cannot fill it are played at their usual length, and more follow.
EVENNESS = 0.1  # what it costs, as a share of the time left empty, if one game is stretched and the other is not


@dataclass(frozen=True)
class Slot:
    game: Game[Any, Any]
    pace: Pace
    rounds: int

    @property
    def seconds(self) -> float:
        return self.rounds * self.pace.seconds + OPENING_SECONDS

    @property
    def minutes(self) -> int:
        return ceil(self.seconds / 60)


def time_is_up(table: Table) -> bool:
    """Not even the shortest game would fit."""
    return seconds_left(table) is not None and not any(fits(table, game) for game in best_first(table))


def seconds_left(table: Table) -> float | None:
    """None if the table has set no time. Where time stands still, a game counts for as long as it was reckoned at."""
    ends_at, timing, now = table.facts.ends_at, table.facts.timing, table.clock.timestamp()
    if timing and table.clock.stands_still and not table.night.under_way:
        now = max(now, timing.reckoned_end)
    return None if ends_at is None else ends_at - now


def drop_a_time_that_has_gone(table: Table) -> None:
    """A game that is taken up another day is in no hurry."""
    if (ends_at := table.facts.ends_at) is not None and ends_at < table.clock.timestamp():
        table.note(ends_at=None, lineup=(), timing=None)


def slot_for(table: Table, game: Game[Any, Any], players: int | None = None) -> Slot | None:
    """At its usual length. None if that cannot be bent."""
    pace = game.pace(table.settings, players or len(table.players))
    return Slot(game, pace, pace.usual) if pace else None


def fits(table: Table, game: Game[Any, Any]) -> bool:
    slot, left = slot_for(table, game), seconds_left(table)
    return slot is None or left is None or replace(slot, rounds=slot.pace.fewest).seconds <= left


def best_first(table: Table, games: Sequence[Game[Any, Any]] | None = None) -> list[Game[Any, Any]]:
    """Of those that this many can play. What is next on the plan comes first, if there is still time for it."""
    able = games or [game for game in GAMES.values() if len(table.players) in game.players] or [*GAMES.values()]
    return sorted(ranked(table, able), key=lambda game: (not fits(table, game), game.key not in table.facts.lineup[:1]))


def plan(table: Table, game: Game[Any, Any], most_rounds: int | None = None) -> list[Slot]:
    """That game, and a second if there is time. Empty if the table has set no time, or the game has no pace."""
    left, lineup, first = seconds_left(table), table.facts.lineup, slot_for(table, game)
    if left is None or first is None:
        return []
    first = replace(first, rounds=most_rounds or first.rounds)
    wanted = [key for key in lineup if key != game.key] if game.key in lineup else lineup[1:]
    others = sorted((other for other in best_first(table) if other is not game), key=lambda g: g.key not in wanted)
    for second in filter(None, (slot_for(table, other) for other in (others if wanted or not lineup else ()))):
        shortest = [replace(slot, rounds=slot.pace.fewest) for slot in (first, second)]
        worthwhile = [first, replace(second, rounds=ceil(WORTH_A_SECOND_GAME * second.rounds))]
        if _seconds(shortest if lineup else worthwhile) <= left:
            filling = _filling([first, second], left, most_rounds)
            return filling if lineup or _seconds(filling) >= FULL * left else [first, second]
    return _filling([first], left, most_rounds or (None if lineup else first.rounds))


def is_full(table: Table, slots: Sequence[Slot]) -> bool:
    return _seconds(slots) >= FULL * (seconds_left(table) or 0)


def described(table: Table, slots: Sequence[Slot]) -> Line:
    """Of two games."""
    first = slots[0]
    return Line(
        "plan.two" if is_full(table, slots) or table.facts.lineup else "plan.two_and_more",
        first=name_of(table, first.game),
        first_minutes=first.minutes,
        second=name_of(table, slots[-1].game),
        second_minutes=slots[-1].minutes,
    )


def beginning(table: Table, match_id: str, slots: Sequence[Slot]) -> Noted:
    """For the entry with which the first of them begins."""
    now, left, first = table.clock.timestamp(), seconds_left(table), slots[0] if slots else None
    if left is None or first is None:
        return Noted({"timing": None, "lineup": ()})
    following = slots[1:] if is_full(table, slots) or table.facts.lineup else ()
    reckoned_end = (table.facts.ends_at or now) - left + first.seconds
    timing = Timing(match_id, now, 1, _seconds(following), reckoned_end, may_grow=bool(following or table.facts.lineup))
    if table.facts.length:  # the table's word goes before the clock
        timing = replace(timing, checked=ROUND_COUNTS[-1])
    return Noted({"timing": timing, "lineup": tuple(slot.game.key for slot in following)})


async def keep_to_time(table: Table, match: Match) -> bool:
    """As a round begins it may become the last, or more may be added. True if the game's length has changed."""
    timing, left, game = table.facts.timing, seconds_left(table), game_of(match)
    if not timing or timing.match != match.id or left is None or table.clock.stands_still:
        return False
    (now_in, rounds), slot = game.length(match.state), slot_for(table, game, len(match.seated))
    if slot is None or now_in <= max(timing.checked, timing.first_round):
        return False
    table.note(timing=replace(timing, checked=now_in))
    taken = table.clock.timestamp() - timing.began_at
    a_round = (taken + slot.pace.seconds) / (now_in - timing.first_round + 1)  # the reckoning counts as one
    room = round((left - timing.reserved - ENDING_SECONDS) / a_round)  # with this one
    wanted = max(now_in, min(now_in - 1 + room, _longest(slot, STRETCH + 1)))
    is_cut = room <= 1 and (rounds is None or now_in < rounds)
    if not (is_cut or (timing.may_grow and wanted > now_in == rounds)):
        return False
    if await table.attempt(table.move(SetRounds(wanted), match), by=None):
        key = "plan.grown" if not is_cut else "plan.cut_for_next" if timing.reserved else "plan.cut"
        await table.say(key, more=wanted - now_in)
    return True


def _filling(slots: Sequence[Slot], seconds: float, most_rounds: int | None) -> list[Slot]:
    """The rounds that come nearest to that time without passing it, shared evenly. `most_rounds` is for the first."""
    most = [most_rounds or _longest(slots[0]), *map(_longest, slots[1:])]
    ranges = (
        range(min(slot.pace.fewest, top) if slots[1:] else 1, top + 1) for slot, top in zip(slots, most, strict=True)
    )
    ways = [[replace(slot, rounds=n) for slot, n in zip(slots, each, strict=True)] for each in product(*ranges)]

    def cost(way: list[Slot]) -> float:
        stretches = [slot.rounds / slot.pace.usual for slot in way]
        return 1 - _seconds(way) / seconds + EVENNESS * (max(stretches) - min(stretches))

    return min((way for way in ways if _seconds(way) <= seconds), key=cost, default=ways[0])


def _longest(slot: Slot, stretch: int = STRETCH) -> int:
    return min(ROUND_COUNTS[-1], stretch * slot.pace.usual)


def _seconds(slots: Sequence[Slot]) -> float:
    return sum(slot.seconds for slot in slots)
