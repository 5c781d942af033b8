"""Facade's moves. Their names and fields are part of the save format."""

from dataclasses import dataclass

from engine.changes import Change
from engine.facade.cards import Card


@dataclass(frozen=True)
class Deal:
    """Start the next round."""


@dataclass(frozen=True)
class HandIn:
    """A compliment given to the host before the reveal. It can be changed, or withdrawn, while writing lasts."""

    author: str
    target: str | None  # None: nothing
    text: str = ""
    doubtful: tuple[str, ...] = ()  # words of the text that may have been misheard
    recording: str = ""  # the host's key for its sound


@dataclass(frozen=True)
class PensDown:
    ask_first: tuple[str, ...] = ()  # players who must hand in before the boards go up


@dataclass(frozen=True)
class ReadOut:
    """The next reader reads their own board."""

    author: str
    target: str | None
    text: str = ""
    doubtful: tuple[str, ...] = ()
    recording: str = ""


@dataclass(frozen=True)
class TurnOver:
    """The host reveals the next compliment, which was handed in."""

    author: str


@dataclass(frozen=True)
class Defer:
    """Somebody whose compliment is due is asked after the others instead."""

    author: str


@dataclass(frozen=True)
class Challenge:
    author: str
    flag: str | None = None  # why the host raised it; None when a player did


@dataclass(frozen=True)
class Ballots:
    """One phone's vote, or a show of hands that speaks for several voters."""

    voters: tuple[str, ...]
    veto: bool


@dataclass(frozen=True)
class CallForPicks:
    """The vetoes are over, and the table picks its favourite before the round is scored."""


@dataclass(frozen=True)
class Pick:
    voters: tuple[str, ...]
    author: str | None  # None: they have no favourite


@dataclass(frozen=True)
class Resolve:
    pass


@dataclass(frozen=True)
class Applaud:
    winner: str | None  # None: the table lets them share


@dataclass(frozen=True)
class SwapCard:
    player: str
    index: int = 0


@dataclass(frozen=True)
class NewTopic:
    """For this round while writing lasts, and otherwise for the next."""

    topic: str = ""  # empty: from the deck


@dataclass(frozen=True)
class NewDecks:
    decks: str
    topics: tuple[str, ...]
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Reword:
    """Puts a compliment right for the keepsakes, even after the game. No petal moves."""

    round: int
    author: str
    text: str | None  # None leaves it off them
    doubtful: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rehear:
    """The words that a second hearing has found in a recording, for the compliment that has it. No petal moves."""

    recording: str
    text: str
    doubtful: tuple[str, ...] = ()


Play = Deal | HandIn | PensDown | ReadOut | TurnOver | Defer | Challenge | Ballots | Resolve | Applaud
Move = Play | CallForPicks | Pick | SwapCard | NewTopic | NewDecks | Reword | Rehear | Change
