"""What the journal, the table and the screens need of a game. `host.games.game.Game` is the rest."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from engine.rules import Event

State = TypeVar("State")
Move = TypeVar("Move")


class Doing(NamedTuple):
    """One time that a seat did something, or had it done to them."""

    seat: str
    kind: str
    other: str = ""


class Rules(ABC, Generic[State, Move]):
    key: str
    family: str = ""  # games that share a box can be asked for by its name
    setup_type: type  # a frozen dataclass with `players`
    move_types: tuple[type, ...]  # with `engine.changes.Leave` among them

    @abstractmethod
    def start(self, setup: Any, /) -> State: ...

    @abstractmethod
    def apply(self, state: State, move: Move, /) -> tuple[State, Sequence[Event]]: ...

    @abstractmethod
    def seated(self, state: State) -> tuple[str, ...]:
        """Those who have not left, and those who are waiting for the next round."""

    @abstractmethod
    def winners(self, state: State) -> tuple[str, ...] | None:
        """None until the game is over."""

    def scores(self, state: State) -> Mapping[str, int]:
        """For the group's records, once the game is over."""
        return {}

    def deeds(self, state: State, /) -> Iterable[Doing]:
        """For the same."""
        return ()

    def timed(self, state: State) -> Hashable:
        """Names the stretch of play that one timer lasts for. The timer is put away when this changes."""
        return None

    def timer_setting(self, state: State) -> str:
        """The setting that "longer timers" changes."""
        return "writing_seconds"

    def calls(self, state: State) -> tuple[str, ...]:
        """Commands that need no wake name now."""
        return ()

    def standings(self, state: State) -> Mapping[str, str]:
        """What the terminal shows beside each name. Everybody sees it."""
        return dict.fromkeys(self.seated(state), "")
