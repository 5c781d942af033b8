"""The host's side of the talk as captions, and a phone's side as buttons and typed words."""

from collections import deque
from dataclasses import dataclass, replace

from host.conversation.attempts import is_for_another, is_for_any_time
from host.conversation.choices import plain_answers
from host.conversation.effects import Waiting
from host.conversation.inputs import Said
from host.phones.client import Client
from host.phones.messages import Message, Refusal
from host.runtime.table import Table
from host.understanding.origin import Origin, Source
from host.understanding.questions import Act
from host.understanding.words import printable

LINES_KEPT = 60


@dataclass(frozen=True)
class _Line:
    number: int
    kind: str  # "said", "told", "heard" or "sound"
    text: str
    audience: tuple[str, ...] | None  # people


class Captions:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._lines: deque[_Line] = deque(maxlen=LINES_KEPT)
        self._count = 0
        self.history = 0  # a page drops the lines that it has when this changes
        self._waiting: Waiting | None = None
        self._question_number = 0

    def add(self, kind: str, text: str, audience: tuple[str, ...] | None = None) -> None:
        self._count += 1
        self._lines.append(_Line(self._count, kind, text, audience))

    def forget(self) -> None:
        self._lines.clear()
        self.history += 1

    def news_for(self, client: Client) -> list[Message]:
        seen, client.lines_seen = client.lines_seen, self._count
        return [
            {"kind": line.kind, "text": line.text}
            for line in self._lines
            if line.number > seen and (line.audience is None or (client.person and client.person.name in line.audience))
        ]

    def wait_for(self, waiting: Waiting | None) -> None:
        self._question_number += waiting != self._waiting
        self._waiting = waiting

    def question(self, seat: str | None) -> Message | None:
        if self._waiting is None:
            return None
        question = self._waiting.question
        return {
            "number": self._question_number,
            "for": question.wait,
            "kind": question.kind,
            "player": question.player,
            "choices": list(self._choices(seat)),
        }

    def act(self, by: Origin, message: Message) -> bool:
        """False if the message is for the game."""
        match message:
            case {"type": "answer", "question": int(number), "choice": str(choice)}:
                if number != self._question_number or not (answer := self._choices(by.seat).get(choice)):
                    raise Refusal("too_late")
                self._table.post(replace(answer, **vars(by)))
            case {"type": "say", "text": str(text)}:
                if text := printable(text):
                    self._check_turn(by, text)
                    self._table.post(Said(text, Source.PHONE, by.at, by.seat, by=by.by))
            case _:
                return False
        return True

    def _check_turn(self, by: Origin, text: str) -> None:
        """Anybody may give a command."""
        question, understanding = self._table.conversation.question, self._table.understanding
        if self._may_not_answer(by.seat):
            acts = understanding.understand(text, question, typed=True, speaker=by.by)
            if not (acts and all(map(is_for_any_time, acts))):
                raise Refusal("others_turn" if question.player else "not_in_game", player=question.player)

    def _may_not_answer(self, seat: str | None) -> bool:
        """From outside the game, a phone answers only what its own command has brought up."""
        table = self._table
        is_own_question = table.serving and table.serving[-1].seat == seat
        return is_for_another(table.conversation.question, seat) or (
            table.is_outside_the_game(seat) and not is_own_question
        )

    def _choices(self, seat: str | None) -> dict[str, Act]:
        """By their buttons' labels."""
        if self._waiting is None or self._may_not_answer(seat):
            return {}
        offered = self._waiting.choices or plain_answers(self._waiting.question.kind)
        return {answer.plain_form: answer for answer in offered}
