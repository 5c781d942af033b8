"""What the host recalls of a group's earlier games. All of it is read from the group's records."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from host.conversation.line import Line
from host.runtime.table import Table
from host.storage.group import GameRecord, Part
from host.understanding.names import members
from prompts.wording import COLOUR

A_HABIT = 2  # times in one game
WORTH_RECALLING = 3
WEEK = timedelta(days=7)
# Kinds of deed that have a line: in all, and towards one other seat
TOTALS = ("defended", "was_complimented", "stole", "guessed", "was_guessed", "was_missed")
PAIRINGS = ("complimented", "guessed")


@dataclass(frozen=True)
class Past:
    """The group's finished games of one kind, oldest first."""

    games: tuple[GameRecord, ...] = ()
    today: date = date.min

    def part(self, seat: str) -> Part | None:
        """In the last of them. What a pair did is not told of one of the two alone."""
        return next((part for game in self.games[-1:] for part in game.parts if part.seat == seat), None)

    def had_habit(self, seat: str, kind: str, other: str | None = None) -> bool:
        return (part := self.part(seat)) is not None and part.times(kind, other) >= A_HABIT

    def wins_in_a_row(self, seat: str) -> int:
        return next((n for n, game in enumerate(reversed(self.games)) if _winners(game) != {seat}), len(self.games))

    @property
    def when(self) -> list[Line]:
        """Of the last of them."""
        day = self.games[-1].day if self.games else self.today
        if (days := (self.today - day).days) == 1:
            return [Line("callback.when.yesterday")]
        if 1 < days < WEEK.days:
            return [Line(f"callback.when.weekday.{day.isoweekday()}")]
        is_last_week = days > 0 and (day + WEEK).isocalendar()[:2] == self.today.isocalendar()[:2]
        return [Line("callback.when.last_week" if is_last_week else "callback.when.last_time")]


def past_of(table: Table, game: str) -> Past:
    match = table.night.match
    earlier = (record for record in table.group.records if record.game == game and record.id != (match and match.id))
    return Past(tuple(earlier), match.day if match else date.today())


def new_to(table: Table, game: str) -> tuple[str, ...]:
    """The people at the table who have not finished this game with the group."""
    played = {name for record in past_of(table, game).games for name in record.people}
    return tuple(name for seat in table.players for name in members(seat) if name not in played)


async def look_back(table: Table, game: str) -> None:
    """One memory as a game begins, of the kind that the group has heard least lately."""
    memories = list(_memories(past_of(table, game), table.players))
    if memories and not table.settings.short_talk:
        await table.say(min(memories, key=lambda line: max(table.wording.last_heard(line.key))))


def _memories(past: Past, seats: Sequence[str]) -> Iterator[Line]:
    def memory(kind: str, player: str, count: int, other: str = "") -> Line:
        return Line(f"callback.{kind}{COLOUR}", player=player, count=count, other=other, when=past.when)

    parts = [part for seat in seats if (part := past.part(seat))]
    for part in parts:
        if streak := past.wins_in_a_row(part.seat):
            yield memory("streak" if streak > 1 else "champion", part.seat, streak)
    for kind in TOTALS:
        for seat, count in Counter({part.seat: part.times(kind) for part in parts}).most_common(1):
            if count >= WORTH_RECALLING:
                yield memory(f"total.{kind}", seat, count)
    for kind in PAIRINGS:
        pairings = Counter({(part.seat, other): part.times(kind, other) for part in parts for other in seats})
        for (seat, other), count in pairings.most_common(1):
            if count >= WORTH_RECALLING:
                yield memory(f"pairing.{kind}", seat, count, other)
    best = max((part for game in past.games for part in game.parts), key=lambda part: part.score, default=None)
    if best and best.score and best.seat in seats and len(past.games) > 1:
        yield memory("best_score", best.seat, best.score)


def on_the_win(past: Past, scores: Mapping[str, int], winners: Sequence[str]) -> Line | None:
    """What the earlier games make of this one's result."""
    if len(winners) > 1 or not past.games:
        return None
    winner, parts = winners[0], [part for game in past.games for part in game.parts]
    own = [part for part in parts if part.name in members(winner)]
    holder, *shared = _winners(past.games[-1]) or {""}
    kinds = {
        "again": past.wins_in_a_row(winner) > 0,
        "best": len(past.games) > 1 and all(part.score < scores[winner] for part in parts),
        "first": len(own) > len(members(winner)) and not any(part.won for part in own),
        "crown": not shared and holder in scores and holder != winner,
    }
    count = past.wins_in_a_row(winner) + 1
    lines = (
        Line(f"callback.win.{kind}{COLOUR}", player=winner, other=holder, count=count) for kind in kinds if kinds[kind]
    )
    return next(lines, None)


def _winners(game: GameRecord) -> set[str]:
    return {part.seat for part in game.parts if part.won}
