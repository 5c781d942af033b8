"""How a game of Top Face! is set up, and where it stands."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from engine.rules import Event

MIN_PLAYERS, MAX_PLAYERS = 3, 8
WHITE_POINTS, PURPLE_POINTS = 1, 2

Clue = tuple[str, str]  # a feature and its value, such as ("eyes", "wink")
Match = tuple[str, str]  # who picked, and whose face it was


class Variant(StrEnum):
    CONTEST = "contest"
    RACE = "race"
    ALL_NUTS = "all-nuts"


class Phase(StrEnum):
    STARTER = "starter"
    EYES_SHUT = "eyes_shut"  # the others look away from the room screen
    PEEK = "peek"  # a player with no phone learns their card
    CLUES = "clues"  # the window of those who guess by clues
    READY = "ready"
    SAND = "sand"  # All Nuts: everybody is making a face
    SHOUT = "shout"
    GUESS = "guess"
    LAST_GUESS = "last_guess"  # the race: time is up, and the card in hand may be finished
    MATCHES = "matches"  # All Nuts with the box: the table says who found whom
    DISPUTE = "dispute"  # two say that they found one face
    PICKS = "picks"  # All Nuts with the host's deck
    OVER = "over"


class Ending(StrEnum):
    POINTS = "points"
    TURNS = "turns"
    DECK = "deck"
    PLAYERS = "players"
    ROUNDS = "rounds"  # as many as the table asked for
    EARLY = "early"


@dataclass(frozen=True)
class Setup:
    variant: Variant
    players: tuple[str, ...]
    seed: int = 0
    faces: tuple[tuple[Clue, ...], ...] = ()  # the host's deck, colours included, from card 1; none with the box
    easy: bool = False
    open_scores: bool = False
    by_clues: tuple[str, ...] = ()  # who cannot see the faces
    phoneless: tuple[str, ...] = ()  # who learns their card from the host's own screen or earphones
    shortlist: float = 4.0  # how many cards the clues leave, on average
    rounds: int = 0  # 0: it ends as printed. In a round, everybody has one turn.
    questions: int = 0  # with which a guesser earns the clues. 0: they are given at once, as in the first saves.


@dataclass(frozen=True)
class Claim:
    player: str
    card: int
    at: float = 0.0  # seconds, on any clock that the claims of one move share
    off_centre: float = 0.5  # 0 at the card's centre and 1 at its edge; a word or a key counts as halfway


@dataclass(frozen=True)
class Reply:
    """To a yes-or-no question: does the face show any of these traits?"""

    traits: tuple[Clue, ...]
    yes: bool


@dataclass(frozen=True)
class Riddle:
    """What one player is told of a face that they cannot see."""

    maker: str
    clues: tuple[Clue, ...]
    shortlist: tuple[int, ...]  # the cards that it may still be
    questions: int = 0  # that are left
    goal: int = 0  # a shortlist this short earns the clues
    replies: tuple[Reply, ...] = ()


@dataclass(frozen=True)
class State:
    setup: Setup
    phase: Phase
    present: tuple[str, ...]
    whites: Mapping[str, int]
    purples: Mapping[str, int]
    easy: bool
    open_scores: bool
    by_clues: frozenset[str]
    phoneless: frozenset[str]
    round: int = 0  # the turn, or All Nuts' round, from 1
    active: str | None = None
    turns: tuple[str, ...] = ()  # whose turns are over
    finds: int = 0  # in this turn or round
    passed: frozenset[str] = frozenset()
    ready: frozenset[str] = frozenset()
    sand_turned: bool = False
    extra_round: bool = False
    matches: tuple[Match, ...] = ()
    last_scoring: tuple[Event, ...] = ()
    history: tuple[Event, ...] = ()  # every find, miss and penalty so far, and the end of each turn or round
    ending: Ending | None = None
    arriving: Mapping[str, int] = field(default_factory=dict)  # who sits down again, from which `round`
    resting: frozenset[str] = frozenset()  # those of them who are sitting out

    # The rest is for the host's own deck.
    deck: tuple[int, ...] = ()
    grid: tuple[int, ...] = ()  # the purple cards on the table
    deals: int = 0
    last_drawn: tuple[int, ...] = ()  # the last two cards
    hands: Mapping[str, int] = field(default_factory=dict)
    to_peek: tuple[str, ...] = ()
    riddles: Mapping[str, Riddle] = field(default_factory=dict)
    windows: frozenset[str] = frozenset()  # whose time to claim from clues has not run out
    sealed: tuple[Claim, ...] = ()  # made in the window, and secret until the face is settled
    claims: tuple[Claim, ...] = ()
    done: frozenset[str] = frozenset()  # who wants no more picks at these faces

    @property
    def boxed(self) -> bool:
        return not self.setup.faces

    @property
    def variant(self) -> Variant:
        return self.setup.variant

    @property
    def scores(self) -> dict[str, int]:
        return {p: self.whites[p] * WHITE_POINTS + self.purples[p] * PURPLE_POINTS for p in self.setup.players}

    @property
    def lap(self) -> int:
        """The round in play, as the table counts them: one turn for everybody."""
        if self.variant is Variant.ALL_NUTS:
            return self.round
        return 1 + min(self.turns.count(player) for player in self.present)

    @property
    def makers(self) -> tuple[str, ...]:
        """Who makes a face now."""
        if self.variant is Variant.ALL_NUTS:
            return self.present
        return (self.active,) if self.active else ()

    @property
    def guessers(self) -> tuple[str, ...]:
        return tuple(player for player in self.present if player != self.active)

    @property
    def picks_each(self) -> int:
        return 2 if self.variant is Variant.ALL_NUTS or len(self.present) == MIN_PLAYERS else 1

    def picks_left(self, player: str) -> int:
        """How many more cards the player may claim in this phase."""
        if self.phase is Phase.CLUES:
            may_claim = player in self.windows
        else:
            may_claim = self.phase in (Phase.GUESS, Phase.LAST_GUESS, Phase.PICKS) and player not in self.riddles
        if not may_claim or player not in self.guessers or player in self.done:
            return 0
        return self.picks_each - sum(claim.player == player for claim in self.sealed + self.claims)

    def questions_left(self, player: str) -> int:
        """A claim ends them."""
        may_ask = self.phase is Phase.CLUES and self.picks_left(player) == self.picks_each
        return self.riddles[player].questions if may_ask else 0

    @property
    def still_guessing(self) -> tuple[str, ...]:
        return tuple(player for player in self.guessers if self.picks_left(player))

    @property
    def dispute(self) -> tuple[str, tuple[str, ...]] | None:
        """The first face that several say they found, and who they are."""
        for _, maker in self.matches:
            pickers = tuple(picker for picker, face in self.matches if face == maker)
            if len(pickers) > 1:
                return maker, pickers
        return None
