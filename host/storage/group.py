"""What the host remembers of one group of people, from one night to the next."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

PACE = ("speed", "short_talk", "writing_seconds", "tiebreak_seconds", "sand_seconds")  # of the settings
MOST_HEARD = 3000

Pace = Mapping[str, bool | int | float]


@dataclass(frozen=True)
class Deed:
    """What somebody did, and how often in one game. Each game has its own kinds."""

    kind: str
    count: int = 1
    other: str = ""  # the seat that it was done to


@dataclass(frozen=True)
class Part:
    """One person's part in a game. The two of a pair have the same."""

    name: str
    seat: str
    score: int = 0
    won: bool = False
    award: str = ""  # the key of its line
    deeds: tuple[Deed, ...] = ()

    def times(self, kind: str, other: str | None = None) -> int:
        return sum(deed.count for deed in self.deeds if deed.kind == kind and other in (None, deed.other))


@dataclass(frozen=True)
class GameRecord:
    """A finished game, with those who were in it at the end."""

    id: str  # the match's
    game: str
    day: date
    parts: tuple[Part, ...] = ()

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(part.name for part in self.parts)

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(part.name for part in self.parts if part.won)

    def part_of(self, name: str) -> Part | None:
        """By a person's name, or a seat's."""
        return next((part for part in self.parts if name in (part.name, part.seat)), None)


@dataclass(frozen=True)
class Group:
    """The names of these fields are the file's format."""

    id: str = ""  # empty for a table that is not stored: it has not been introduced, or has asked to be forgotten
    name: str = ""  # empty for a group that is known only by its people
    seats: tuple[str, ...] = ()  # as they were when it was named, or else when it last played
    last_met: str = ""  # in UTC and ISO form, so that it sorts
    nicknames: Mapping[str, str] = field(default_factory=dict)  # "mum" -> "Ana"
    pace: Pace = field(default_factory=dict)

    # As in the night's facts, with people by name
    audience: str | None = None
    own_settings: tuple[str, ...] = ()
    pack: str | None = None
    no_cards: bool = False
    no_singing: bool = False
    favourites: bool | None = None
    banned: tuple[str, ...] = ()
    banned_subjects: tuple[str, ...] = ()
    blind: tuple[str, ...] = ()
    speaks_first: tuple[str, ...] = ()
    by_clues: tuple[str, ...] = ()

    # The oldest come first
    used_topics: tuple[str, ...] = ()
    taught: tuple[str, ...] = ()  # the rules that were explained already
    heard: tuple[str, ...] = ()  # the latest wordings
    records: tuple[GameRecord, ...] = ()

    def having_heard(self, wordings: Iterable[str]) -> "Group":
        latest = dict.fromkeys(wordings)
        return replace(self, heard=(*(old for old in self.heard if old not in latest), *latest)[-MOST_HEARD:])


def merged(theirs: Group, before: Group, ours: Group) -> Group:
    """`theirs`, with whatever has changed between `before` and `ours`."""
    old, new = vars(before), vars(ours)
    return Group(**{name: _merged(value, old[name], new[name], name) for name, value in vars(theirs).items()})


def _merged(theirs: Any, before: Any, ours: Any, name: str) -> Any:
    if ours == before:
        return theirs
    if theirs == before or name == "seats":
        return ours
    if isinstance(ours, Mapping):
        return dict(_merged(tuple(theirs.items()), tuple(before.items()), tuple(ours.items()), name))
    if isinstance(ours, tuple):
        known = set(before)
        touched = known.symmetric_difference(ours)
        return (*(item for item in theirs if item not in touched), *(item for item in ours if item not in known))
    return ours
