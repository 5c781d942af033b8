"""What the pages show of one kind of game, and the moves that a phone can make in it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, Protocol, cast, runtime_checkable

from engine.rules import Event
from host.journal.night import Match, Person
from host.journal.rules import State
from host.phones.captions import Struck
from host.phones.messages import Message, Refusal
from host.runtime.table import Table
from host.understanding.origin import Origin
from host.understanding.questions import Act, Question


class Controls(Generic[State]):
    """Lasts for one game. As it stands it gives captions, and buttons for the host's questions."""

    pages: Path | None = None  # a folder with any of phone-scenes.js, screen-scenes.js, a .css for each, theme.css
    private_questions: tuple[str, ...] = ()  # their spoken answers get no caption

    def __init__(self, table: Table, match_id: str) -> None:
        self.table, self.match_id = table, match_id

    @property
    def match(self) -> Match:
        return self.table.night.matches[self.match_id]

    @property
    def state(self) -> State:
        return cast(State, self.match.state)

    @property
    def is_on_the_table(self) -> bool:
        return (match := self.table.night.match) is not None and match.id == self.match_id

    @staticmethod
    def page_data() -> Mapping[str, object]:
        """What the scenes may import from `./data.js`. Anybody on the network can read it."""
        return {}

    def picture(self, seat: str | None) -> Message | None:
        """Made from the seat's view, and from what the whole table knows."""
        return None

    async def act(self, by: Origin, seat: str, message: Message) -> Message | None:
        """Gives a reply for that phone alone, if there is one. Raises Refusal or IllegalMove."""
        raise Refusal("not_understood")

    def moved(self, events: Sequence[Event]) -> None:
        """There are no events after an undo."""

    def struck(self, events: Sequence[Event]) -> Sequence[Struck]:
        """Words that these events take out of the captions."""
        return ()

    def skipping(self, question: Question, seat: str) -> Act | None:
        """What that seat may do for the table, to go on without whoever does not answer."""
        return Act("sits_out", question.player, is_command=True) if question.player else None

    def announcing(self, events: Sequence[Event]) -> None:
        """The host is about to speak of these."""

    def asked(self, question: Question) -> None:
        """The host has finished speaking, and waits for an answer."""

    def keepsakes(self, person: Person) -> Sequence[object]:
        """Documents to keep, as they stand now, each with a `name`, a `file` name and its `html`."""
        return ()

    def submit(self, move: object, by: Origin, *, even_paused: bool = False) -> None:
        """Raises Refusal or IllegalMove."""
        if not self.is_on_the_table:
            raise Refusal("too_late")
        if self.table.conversation.paused and not even_paused:
            raise Refusal("paused")
        self.table.record(self.table.move(move), by=by)


@runtime_checkable
class GameOnPages(Protocol):
    """All that the phones know of a game."""

    key: str
    controls: type[Controls[Any]]
