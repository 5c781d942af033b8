"""Every move in Top Face! The names of these classes and of their fields are the save format."""

from dataclasses import dataclass

from engine.changes import Change
from engine.top_face.state import Claim, Clue, Match


@dataclass(frozen=True)
class Starter:
    player: str


@dataclass(frozen=True)
class Ready:
    player: str | None = None  # None speaks for everybody who is waited for


@dataclass(frozen=True)
class Shout:
    pass


@dataclass(frozen=True)
class Pass:
    player: str


@dataclass(frozen=True)
class Swap:
    pass


@dataclass(frozen=True)
class Found:
    """With the box, the table says who found the active player's face."""

    finder: str


@dataclass(frozen=True)
class Nobody:
    guessers: tuple[str, ...] = ()  # who give up for themselves alone; empty for the whole table


@dataclass(frozen=True)
class Point:
    """With the host's deck, the taps and calls that came close together."""

    claims: tuple[Claim, ...]


@dataclass(frozen=True)
class Ask:
    """In the window: does the face show any of these traits?"""

    player: str
    traits: tuple[Clue, ...]


@dataclass(frozen=True)
class TooMany:
    player: str


@dataclass(frozen=True)
class TimeUp:
    pass


@dataclass(frozen=True)
class CloseWindow:
    """No more claims from clues; or, among All Nuts' picks, no more from that player."""

    player: str | None = None  # None closes everybody's


@dataclass(frozen=True)
class Matches:
    matches: tuple[Match, ...]


@dataclass(frozen=True)
class Holder:
    """Who holds the purple card that is in dispute."""

    player: str


@dataclass(frozen=True)
class ThatsAll:
    pass


@dataclass(frozen=True)
class DeckEmpty:
    pass


@dataclass(frozen=True)
class Seen:
    """Who has seen which card, in moves that were taken back."""

    hands: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class GuessByClues:
    player: str
    on: bool = True


@dataclass(frozen=True)
class UsePhone:
    player: str
    on: bool = True


@dataclass(frozen=True)
class EasyMode:
    on: bool = True


@dataclass(frozen=True)
class OpenScores:
    on: bool = True


Move = (
    Starter
    | Ready
    | Shout
    | Pass
    | Swap
    | Found
    | Nobody
    | Point
    | Ask
    | TooMany
    | TimeUp
    | CloseWindow
    | Matches
    | Holder
    | ThatsAll
    | DeckEmpty
    | Seen
    | GuessByClues
    | UsePhone
    | EasyMode
    | OpenScores
    | Change
)
