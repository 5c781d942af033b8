"""What the table has asked of the evening, beyond the game in play."""

from dataclasses import dataclass, field
from pathlib import Path

from host.understanding.questions import Answer


@dataclass
class Plan:
    wish: str | None = None  # a game that was asked for during the introductions
    length: Answer | None = None  # a command about the length of the next game
    ends_at: float | None = None
    set_aside: dict[str, Path] = field(default_factory=dict)  # unfinished games, by key
    choosing: bool = False  # a game is being chosen or set up, which can still begin again


class Switch(Exception):
    """Leaves the game in play, or its setting up, for another."""

    def __init__(self, wish: str | None, *, afresh: bool = False) -> None:
        self.wish = wish
        self.afresh = afresh  # the game in play is not kept
