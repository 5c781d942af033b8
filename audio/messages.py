"""What the listener is told, and what it reports. Times are on the clock of the blocks that it was fed."""

from dataclasses import dataclass, field
from typing import NamedTuple

from audio.sound import Sound

Slots = tuple[tuple[str, tuple[str, ...]], ...]  # such as "{player}", and what may stand there


class Phrase(NamedTuple):
    text: str  # with its slots left in
    meaning: str  # the same for wordings that have the same effect; empty for words that are to be ignored
    prior: float = 0.0  # log odds against the plain wording of its meaning
    unfinished: bool = False  # more words could change it, as after "veto"
    opening: bool = False  # free text follows it


@dataclass(frozen=True)
class Expecting:
    """What is worth hearing now."""

    names: tuple[str, ...]
    wake_name: str
    answers: tuple[Phrase, ...] = ()  # these need no wake name
    addressed_answers: tuple[Phrase, ...] = ()
    commands: tuple[Phrase, ...] = ()
    slots: Slots = ()
    dictation: bool = False  # free text, with pauses and laughter in it
    shout: str = ""  # the plain form of the answer that is shouted
    shouter: str = ""  # whose turn it is to shout, unless it is anybody's
    attending: bool = False  # just after the wake name or push-to-talk, nothing needs the name before it
    addressed: bool = False  # other words than `answers` count only with the wake name among them


@dataclass(frozen=True)
class Hypothesis:
    text: str
    probability: float


@dataclass(frozen=True)
class Heard:
    text: str  # as freely transcribed, or a phrase that is sure
    started: float
    ended: float
    sure: bool = True  # False: good enough to find a name in, but not to be read back
    hypotheses: tuple[Hypothesis, ...] = ()  # the likeliest first; with none, `text` is certain
    noisy: bool = False  # the room was loud enough to hide parts of words
    doubtful: tuple[str, ...] = ()  # words of a dictation that may have been misheard
    sound: Sound | None = field(default=None, compare=False, repr=False)  # the turn itself, to tell who spoke


@dataclass(frozen=True)
class Speaker:
    """Who spoke a turn, as far as its sound tells. The default tells nothing."""

    likeliest: str | None = None  # None: more likely a voice that is not known
    sure: bool = False
    ruled_out: frozenset[str] = frozenset()
    certain: bool = False  # enough to change a score, even by a short or excited call

    @property
    def surely(self) -> str | None:
        return self.likeliest if self.sure else None


@dataclass(frozen=True)
class Shout:
    ended: float


@dataclass(frozen=True)
class Talking:
    """Somebody began to speak, or their turn was dealt with. A deadline can wait for them."""

    active: bool


Report = Heard | Shout | Talking
