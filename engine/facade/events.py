"""What a move caused, in the order in which it is announced."""

from dataclasses import dataclass
from enum import StrEnum

from engine.facade.cards import Card
from engine.rules import Event


class Reason(StrEnum):
    """The rows of the resolution table."""

    NEEDLESS_DEFENCE = "needless_defence"
    BLOCKED = "blocked"
    LONE_ADMIRER = "lone_admirer"
    TWO_ADMIRERS = "two_admirers"
    CROWD = "crowd"


@dataclass(frozen=True)
class RoundDealt(Event):
    pass


@dataclass(frozen=True)
class PensWentDown(Event):
    pass


@dataclass(frozen=True)
class BoardsWentUp(Event):
    after_collecting: bool


@dataclass(frozen=True)
class Revealed(Event):
    author: str
    handed_in: bool


@dataclass(frozen=True)
class Challenged(Event):
    author: str
    flag: str | None


@dataclass(frozen=True)
class VoteClosed(Event):
    author: str
    vetoed: bool


@dataclass(frozen=True)
class Defended(Event):
    players: tuple[str, ...]


@dataclass(frozen=True)
class Aimed(Event):
    """One row of the resolution table came into play. `admirers` is empty for a needless defence."""

    target: str
    admirers: tuple[str, ...]
    reason: Reason


@dataclass(frozen=True)
class PetalsLost(Event):
    player: str
    owed: int
    paid: int
    reason: Reason


@dataclass(frozen=True)
class PetalsWon(Event):
    player: str
    petals: int
    reason: Reason


@dataclass(frozen=True)
class CardDrawn(Event):
    player: str
    card: Card
    reason: Reason


@dataclass(frozen=True)
class RoundScored(Event):
    pass


@dataclass(frozen=True)
class CardSwapped(Event):
    player: str
    card: Card


@dataclass(frozen=True)
class Left(Event):
    player: str


@dataclass(frozen=True)
class TopicChanged(Event):
    pass
