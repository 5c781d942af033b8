"""Facade's setup and state."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from engine.facade.cards import Card, Deck
from engine.rules import Event

PLAYERS = range(4, 9)
FEWEST_TO_GO_ON = 3
USUAL_ROUNDS = 6
PETALS_A_ROUND = 2
LONGEST_COMPLIMENT = 300
LONGEST_TOPIC = 120


@dataclass(frozen=True)
class Setup:
    """The decks are given in the order in which they are drawn. `seed` shuffles their discards."""

    players: tuple[str, ...]
    topics: tuple[str, ...]
    cards: tuple[Card, ...]
    seed: int = 0
    veto: Literal["majority", "unanimous"] = "majority"
    reveal: Literal["seats", "grouped"] = "seats"
    tie: Literal["share", "applause"] = "share"
    rounds: int = USUAL_ROUNDS
    decks: str = ""  # a label for what the decks were made from


class Phase(StrEnum):
    BETWEEN_ROUNDS = "between_rounds"
    WRITING = "writing"
    COLLECTING = "collecting"
    REVEAL = "reveal"
    VETO_WINDOW = "veto_window"
    VOTE = "vote"
    APPLAUSE = "applause"
    OVER = "over"


@dataclass(frozen=True)
class Compliment:
    author: str
    target: str
    text: str  # empty when the host was told only the target
    topic: str
    doubtful: tuple[str, ...] = ()  # words that may have been misheard
    recording: str = ""  # the host's key for its sound, if its words were spoken
    settled: bool = False  # its words have been put right, and no second hearing changes them


@dataclass(frozen=True)
class Vote:
    author: str
    flag: str | None
    ballots: Mapping[str, bool] = field(default_factory=dict)


@dataclass(frozen=True)
class Round:
    number: int = 0
    topic: str = ""
    players: tuple[str, ...] = ()  # who writes, and may be a target
    compliments: Mapping[str, Compliment | None] = field(default_factory=dict)  # None: has nothing
    ask_first: tuple[str, ...] = ()
    deferred: tuple[str, ...] = ()  # who has asked to go last, each time that they asked
    revealed: tuple[str, ...] = ()
    vote: Vote | None = None
    vetoed: Mapping[str, bool] = field(default_factory=dict)  # the result of each vote, by author
    closed_votes: tuple[Vote, ...] = ()
    is_tiebreak: bool = False
    unkept: tuple[str, ...] = ()  # authors whose compliments count, but are left off the keepsakes
    picks: Mapping[str, str | None] | None = None  # the author whom each voter liked best. None: nobody was asked.

    @property
    def standing(self) -> tuple[Compliment, ...]:
        """Those that have been revealed and not vetoed."""
        shown = (self.compliments[author] for author in self.revealed if not self.vetoed.get(author))
        return tuple(compliment for compliment in shown if compliment)


@dataclass(frozen=True)
class PastRound:
    round: Round
    hands: Mapping[str, tuple[Card, ...]]  # as it was played
    scoring: tuple[Event, ...]  # empty if the game was ended first
    petals: Mapping[str, int]  # after it, of those who were seated


@dataclass(frozen=True)
class State:
    setup: Setup
    seated: tuple[str, ...]
    petals: Mapping[str, int]
    hands: Mapping[str, tuple[Card, ...]]
    topics: Deck[str]
    cards: Deck[Card]
    phase: Phase = Phase.BETWEEN_ROUNDS
    round: Round = field(default_factory=Round)
    history: tuple[PastRound, ...] = ()
    winners: tuple[str, ...] = ()  # during the applause, those whom the table picks from
    arriving: tuple[str, ...] = ()  # who takes a seat at the next deal
    resting: tuple[str, ...] = ()  # who sits the next round out

    @property
    def rounds(self) -> int:
        return self.setup.rounds

    @property
    def last_scoring(self) -> tuple[Event, ...]:
        return next((past.scoring for past in reversed(self.history) if past.scoring), ())

    @property
    def played(self) -> tuple[Compliment, ...]:
        return tuple(compliment for past in self.history for compliment in past.round.standing)

    @property
    def awaited(self) -> tuple[str, ...]:
        """Players who must still hand in before the reveal."""
        return self._deferred_last([player for player in self.round.ask_first if player not in self.round.compliments])

    @property
    def unrevealed(self) -> tuple[str, ...]:
        waiting = [player for player in self.round.players if player not in self.round.revealed]
        if self.setup.reveal == "grouped":
            defended = {c.author for c in self.round.compliments.values() if c and c.target == c.author}
            waiting.sort(key=lambda player: player not in defended)
        return self._deferred_last(waiting)

    def _deferred_last(self, players: list[str]) -> tuple[str, ...]:
        latest = {player: at for at, player in enumerate(self.round.deferred)}
        return tuple(sorted(players, key=lambda player: latest.get(player, -1)))

    @property
    def voters(self) -> tuple[str, ...]:
        vote = self.round.vote
        return tuple(player for player in self.seated if player != vote.author) if vote else ()

    @property
    def undecided(self) -> tuple[str, ...]:
        vote = self.round.vote
        return tuple(voter for voter in self.voters if vote and voter not in vote.ballots)

    @property
    def votes_needed(self) -> int:
        return len(self.voters) if self.setup.veto == "unanimous" else len(self.voters) // 2 + 1


Outcome = tuple[State, tuple[Event, ...]]
