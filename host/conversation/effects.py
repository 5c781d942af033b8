"""What the conversation asks to have done."""

from collections.abc import Callable
from dataclasses import dataclass

from audio import sound
from host.conversation.line import Line
from host.understanding.questions import Act, Correction, Question


@dataclass(frozen=True)
class Waiting:
    question: Question
    example: str
    choices: tuple[Act, ...]  # for buttons
    shout: bool
    busy: bool = False  # it is the host that is being waited for


@dataclass(frozen=True)
class Say:
    line: Line | str
    aloud: bool = True  # otherwise only captioned
    # A player's voice and its words, of which the line is only the caption. It may be withdrawn while it waits.
    recording: Callable[[], tuple[sound.Sound, str] | None] | None = None


@dataclass(frozen=True)
class Whisper:
    text: str


@dataclass(frozen=True)
class Sound:
    cue: str


@dataclass(frozen=True)
class CutOff:
    pass


@dataclass(frozen=True)
class ListenFor:
    question: Question
    attending: bool


@dataclass(frozen=True)
class ShowHeard:
    text: str
    typed: bool
    by: str | None = None  # from a phone it may be a vote, so only that phone shows it


@dataclass(frozen=True)
class ShowNote:
    line: Line


@dataclass(frozen=True)
class ShowWaiting:
    waiting: Waiting | None


@dataclass(frozen=True)
class ShowTimer:
    pass


@dataclass(frozen=True)
class ShowPause:
    paused: bool


@dataclass(frozen=True)
class ShowSecret:
    text: str | None


@dataclass(frozen=True)
class Learn:
    nickname: str
    player: str


@dataclass(frozen=True)
class Finished:
    answer: Act | None = None


@dataclass(frozen=True)
class Serve:
    command: Act | Correction


class StartOver(Exception):
    """The game has changed under the script, which is picked again."""


class Quit(Exception):
    """The table has stopped playing. Whatever was under way is already saved."""

    def __init__(self, *, for_good: bool = False) -> None:
        self.for_good = for_good  # no more input can come


Voiced = Say | Whisper | Sound
ToScript = Finished | Serve | Exception
Shown = ShowHeard | ShowNote | ShowWaiting | ShowTimer | ShowPause | ShowSecret
Effect = Voiced | CutOff | ListenFor | Shown | Learn | ToScript
