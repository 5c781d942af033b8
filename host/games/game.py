"""What the loop needs to know of a game."""

import random
from abc import abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from engine.rules import Event
from host.conversation.line import Line
from host.games.chronicle import Chronicle, Happening
from host.journal.night import Match
from host.journal.rules import Move, Rules, State
from host.keepsake.layout import Paid
from host.phones.controls import Controls
from host.runtime.command import Command
from host.runtime.table import Table
from host.storage.settings import Settings
from host.understanding.questions import Act


@dataclass(frozen=True)
class Undoing:
    line: Line  # says what was taken back
    ask_first: Line | None = None


@dataclass(frozen=True)
class Pace:
    seconds: float  # of one round
    usual: int  # rounds
    fewest: int = 1  # that are worth playing


@dataclass(frozen=True)
class Placed(Event):
    """For `table.announcing` in `conclude`. The pages show no part of the result before the host names it."""

    players: tuple[str, ...]


class Game(Rules[State, Move]):
    """Lines go by its key: `games.KEY.name`, `games.KEY.pitch`, and `illegal.RULE` for each rule of its engine."""

    players: range
    controls: type[Controls[Any]] = Controls  # its pages, and the moves that a phone can make
    commands: Sequence[Command] = ()  # that no other game has
    # To the commands that games share, such as "score", "turn", "rules" and "why".
    answers: Mapping[str, Callable[[Table, Act, State], Awaitable[None]]] = {}

    @abstractmethod
    async def set_up(self, table: Table, chance: random.Random, /) -> Any:
        """Offer the rules, ask what must be asked, and give the engine's setup for `table.players`."""

    @abstractmethod
    async def next_move(self, table: Table, state: State, /) -> Move:
        """The cue card for this phase. It keeps nothing between moves."""

    @abstractmethod
    async def narrate(self, table: Table, events: Sequence[Event], state: State, /) -> None:
        """Announce one move's events, which led to `state`."""

    @abstractmethod
    async def recap(self, table: Table, state: State, /) -> None:
        """Say where the game stands, after a break."""

    @abstractmethod
    async def conclude(self, table: Table, state: State, /) -> None:
        """Announce the result. The loop reports `winner` afterwards."""

    async def afterwards(self, table: Table, match: Match, /) -> None:
        """Before each "again?". Whatever it says or asks once, it notes in the night's facts."""

    @abstractmethod
    def undoing(self, move: Move, before: State, /) -> Undoing | None:
        """None for a move that was nobody's answer: undo goes back past it."""

    async def corrected(self, table: Table, before: State, move: Move, answer: Act, /) -> Move | None:
        """The move that this answer would have made instead."""
        return None

    def outlasts_undo(self, move: Move) -> bool:
        """Whether it stands, if it is still legal, when an undo goes back past it."""
        return False

    def stays_seen(self, taken_back: Sequence[State]) -> Move | None:
        """A move that keeps what was secret in these states from being dealt to somebody else."""
        return None

    def pace(self, settings: Settings, players: int) -> Pace | None:
        """None unless its engine takes all the moves of `engine.changes`, and its setup has `rounds`."""
        return None

    def length(self, state: State) -> tuple[int, int | None]:
        """The round in play or about to begin, and how many there are, if that is fixed."""
        return 1, None

    def suits(self, table: Table) -> bool:
        """Whether to suggest it, given what the table has."""
        return True

    async def encore(self, table: Table, matches: Sequence[Match], /) -> None:
        """At the end of the night, with all its games of this kind."""

    def chronicle(self, state: State, /) -> Chronicle:
        """For questions about the evening. The night adds who won, the final scores, and who left."""
        return Chronicle()

    async def retell(self, table: Table, match: Match, happenings: Sequence[Happening], /) -> None:
        """Those of its chronicle that have a player's own words."""

    async def read_page(self, table: Table, match: Match, people: tuple[str, ...], /) -> None:
        """What is on their keepsake, if it has `keepsakes`."""

    def keepsakes(self, match: Match, /, *, scored_only: bool = False) -> list[Paid]:
        """The compliments that are to be kept."""
        return []
