"""What a flag can say about a compliment."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal

Level = Literal["off", "plain", "gentle", "strict"]  # "plain" is for little ones, and a table that asked to ease off


class Kind(StrEnum):
    qualifier = auto()
    surprise = auto()
    past = auto()
    faint_praise = auto()
    sarcasm = auto()
    stereotype = auto()
    insult = auto()
    crude = auto()


@dataclass(frozen=True)
class Thorn:
    """A suspicion. The strict level raises any."""

    kind: Kind
    clear: bool
    """Enough for the gentle level."""
    plain: bool = False
    """Beyond doubt."""


def flag_at(level: Level, thorn: Thorn | None) -> Kind | None:
    raised = thorn and {"off": False, "plain": thorn.plain, "gentle": thorn.clear, "strict": True}[level]
    return thorn.kind if thorn and raised else None
