"""What the listener is told, and what it reports. Times are on the clock of the blocks that it was fed."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum, auto

Slots = tuple[tuple[str, tuple[str, ...]], ...]  # such as "{player}", and what may stand there


class Fit(IntEnum):
    NOTHING = auto()  # the host would not react to these words
    BEGUN = auto()  # for the host, or the start of an answer, but no answer yet
    OPEN = auto()  # an answer that more words could change
    WHOLE = auto()


@dataclass(frozen=True)
class Expecting:
    """What is worth hearing now."""

    names: tuple[str, ...]
    wake_name: str
    answers: tuple[str, ...]  # the likeliest answers to the open question, as people say them
    commands: tuple[str, ...]  # the likeliest words after the wake name
    fit: Callable[[str], Fit]
    dictation: bool = False  # free text, with pauses and laughter in it
    shout: bool = False
    wordings: Callable[[], tuple[str, ...]] = tuple  # the many other ways to give an answer, with slots in them
    command_wordings: Callable[[], tuple[str, ...]] = tuple
    slots: Slots = ()
    meaning: Callable[[str], object] = str.casefold  # equal for words that have the same effect

    def is_call(self, text: str) -> bool:
        return re.match(rf"{re.escape(self.wake_name)}\b", text, re.IGNORECASE) is not None

    def attentive(self) -> "Expecting":
        """For just after the wake name or push-to-talk, when a command needs no name before it."""
        return replace(
            self,
            answers=tuple(dict.fromkeys(self.answers + self.commands)),
            wordings=lambda: self.wordings() + self.command_wordings(),
            meaning=lambda text: self.meaning(text if self.fit(text) > Fit.BEGUN else f"{self.wake_name}, {text}"),
            fit=lambda text: max(self.fit(text), self.fit(f"{self.wake_name}, {text}")),
        )


@dataclass(frozen=True)
class Hypothesis:
    text: str
    probability: float


@dataclass(frozen=True)
class Heard:
    text: str
    started: float
    ended: float
    sure: bool = True  # False: good enough to find a name in, but not to be read back
    hypotheses: tuple[Hypothesis, ...] = ()  # the likeliest first; with none, `text` is certain


@dataclass(frozen=True)
class Shout:
    ended: float


@dataclass(frozen=True)
class Talking:
    """Somebody began to speak, or their turn was dealt with. A deadline can wait for them."""

    active: bool


Report = Heard | Shout | Talking
