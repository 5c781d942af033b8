"""How a command is declared: once, with who may give it and when.

Its wordings are in prompts/phrases/commands.toml. The phones' menu is drawn from the two.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto
from types import ModuleType
from typing import Any

from host.journal.rules import Rules
from host.understanding.questions import Act

ANY_GAME = "any"
Serving = Callable[[Any, Act], Awaitable[None]]  # the first is the Table


class Who(Enum):
    """This binds phones. A voice or the keyboard speaks for the table."""

    ANYONE = auto()
    PLAYER = auto()  # somebody in the game that is under way
    OWNER = auto()  # anybody about themselves, and a player about a seat that has no phone


@dataclass(frozen=True)
class Command:
    names: tuple[str, ...]
    serve: Serving
    by: Who
    during: str | None  # a game's key or family, or ANY_GAME. None is at any time.

    def suits(self, game: Rules[Any, Any] | None) -> bool:
        """Whether it can be given with that game on the table, or with none."""
        return self.during is None or (game is not None and self.during in (ANY_GAME, game.key, game.family))


def command(*names: str, by: Who = Who.ANYONE, during: str | None = None) -> Callable[[Serving], Command]:
    return lambda serve: Command(names, serve, by, during)


def declared_in(*modules: ModuleType) -> list[Command]:
    return [value for module in modules for value in vars(module).values() if isinstance(value, Command)]
