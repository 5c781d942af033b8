"""Everything that can reach the table's queue. `at` is when it was made, on the table's clock."""

from dataclasses import dataclass
from enum import Enum, auto

from audio.listening.messages import Hypothesis
from host.understanding.questions import Answer


class Source(Enum):
    VOICE = auto()
    KEYBOARD = auto()
    PHONE = auto()


@dataclass(frozen=True)
class Said:
    text: str
    source: Source
    at: float
    seat: str | None = None
    sure: bool = True
    hypotheses: tuple[Hypothesis, ...] = ()


@dataclass(frozen=True)
class Pressed:
    """A button whose meaning is already known."""

    answer: Answer
    at: float
    seat: str | None = None


@dataclass(frozen=True)
class Shouted:
    """From the keyboard this is the space bar, which is push-to-talk when no shout is awaited."""

    source: Source
    at: float
    seat: str | None = None


@dataclass(frozen=True)
class Talking:
    active: bool


@dataclass(frozen=True)
class Changed:
    """The game or the seats changed under the script, which must look again."""


@dataclass(frozen=True)
class Notice:
    """A sentence to be said at the next chance."""

    text: str


@dataclass(frozen=True)
class Lost:
    reason: str


@dataclass(frozen=True)
class Restored:
    pass


@dataclass(frozen=True)
class Closed:
    """The end of input."""


Attempt = Said | Pressed | Shouted
Input = Attempt | Talking | Changed | Notice | Lost | Restored | Closed
