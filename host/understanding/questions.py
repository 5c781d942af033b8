"""What the host asks, and what it makes of the reply."""

from dataclasses import dataclass, field

from host.understanding.origin import Origin
from host.understanding.query import Query


@dataclass(frozen=True)
class Question:
    wait: str  # the public name of the wait
    player: str | None = None
    among: tuple[str, ...] = ()  # whom an answer may name; empty for everybody
    phrases: str = ""  # a table in prompts/phrases, where it is not the one named like the wait
    calls: tuple[str, ...] = ()  # commands that need no wake name just now
    game: str = field(default="", compare=False)  # the key of the game in play
    last: "Answered | None" = field(default=None, compare=False)  # can still be corrected
    by_its_player: bool = field(default=False, compare=False)  # the words are in the voice of whoever was asked

    @property
    def kind(self) -> str:
        return self.phrases or self.wait


@dataclass(frozen=True)
class Later:
    """When something that was put off is to be done."""

    seconds: int | None = None  # None is after this round


@dataclass(frozen=True)
class Act(Origin):
    """An answer or a command, with its slots."""

    meaning: str
    player: str | None = None
    players: tuple[str, ...] = ()
    number: int | None = None
    text: str = ""
    is_command: bool = False
    more: tuple["Act", ...] = ()  # further finds or claims, which are part of this answer
    later: Later | None = None
    plain_form: str = field(default="", compare=False)
    queries: tuple[Query, ...] = field(default=(), compare=False)  # of a question about the evening
    named: tuple[str, ...] = field(default=(), compare=False)  # those of a pair who were named
    said: str = field(default="", compare=False)  # the whole sentence, where a plan is read from it
    sure: bool = field(default=True, compare=False)
    doubtful: tuple[str, ...] = field(default=(), compare=False)  # words that may have been misheard


@dataclass(frozen=True)
class Answered:
    question: Question
    answer: Act


@dataclass(frozen=True)
class Correction:
    """The last answer, as it should have been."""

    answer: Act


@dataclass(frozen=True)
class Guess:
    """Plausible enough to ask about, but not to act on."""

    meant: Act | Correction


@dataclass(frozen=True)
class Unsupported:
    """Meant for the host, but nothing that it can do."""


@dataclass(frozen=True)
class Withdrawn:
    """A command that was negated or taken back, so that nothing changes."""


@dataclass(frozen=True)
class Unclear:
    """Two or more readings fit equally well."""

    readings: tuple[Act, ...]


@dataclass(frozen=True)
class Stranger:
    """An answer, but for a name that the host does not know."""

    name: str


@dataclass(frozen=True)
class Unsigned:
    """An answer about "me", in a voice that the host cannot place."""


Understood = Act | Correction | Guess | Unsupported | Withdrawn | Unclear | Stranger | Unsigned  # one act of a breath
