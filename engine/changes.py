"""Moves that bend any game to the evening. Their names and fields are part of the save format."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any

from engine.rules import Event, T

ROUND_COUNTS = range(1, 13)
_NOT_NAMES = {
    "text",
    "doubtful",
    "recording",
    "topic",
    "topics",
    "cards",
    "decks",
    "faces",
    "clues",
    "flag",
    "veto",
    "reveal",
    "tie",
}


@dataclass(frozen=True)
class SetRounds:
    rounds: int


@dataclass(frozen=True)
class Finish:
    """The game ends as it stands."""


@dataclass(frozen=True)
class Join:
    """From the next round: a latecomer, or somebody who left or is sitting out."""

    name: str


@dataclass(frozen=True)
class SitOut:
    player: str
    format_1: bool = False  # a save of that format keeps the scores that were announced under the earlier rulings


@dataclass(frozen=True)
class Leave:
    player: str
    format_1: bool = False


Change = SetRounds | Finish | Join | SitOut | Leave


@dataclass(frozen=True)
class Arrived(Event):
    player: str


@dataclass(frozen=True)
class EndedEarly(Event):
    pass


def renamed(state: T, names: Mapping[str, str]) -> T:
    """A state, a setup or a move, with its seats spelt another way."""

    def rename(value: Any) -> Any:
        if is_dataclass(value) and not isinstance(value, type):
            named = (field.name for field in fields(value) if field.name not in _NOT_NAMES)
            return replace(value, **{name: rename(getattr(value, name)) for name in named})
        if isinstance(value, Mapping):
            return {rename(key): rename(item) for key, item in value.items()}
        if isinstance(value, tuple | frozenset):
            return type(value)(map(rename, value))
        return names.get(value, value) if type(value) is str else value

    return rename(state)  # type: ignore[no-any-return]
