"""The host's question on the pages: its words, its buttons, and which phones may answer it."""

from collections.abc import Callable
from dataclasses import replace

from host.conversation.attempts import is_for_another, is_for_any_time
from host.conversation.choices import plain_answers
from host.conversation.effects import Waiting
from host.conversation.inputs import Said
from host.conversation.state import Asking, Patience, Telling
from host.phones.messages import Message, Refusal
from host.runtime.table import Table
from host.understanding.origin import Origin, Source
from host.understanding.questions import Act, Question
from host.understanding.words import printable
from prompts.listening import phrases

CALLS_BEFORE_SKIPPING = 2  # unanswered, by a player whose phone is on


class OpenQuestion:
    def __init__(self, table: Table, skipping: Callable[[Question, str], Act | None]) -> None:
        """`skipping` gives the act that goes on without whoever was asked."""
        self._table, self._skipping = table, skipping
        self._waiting: Waiting | None = None
        self._number = 0
        self._asking: Asking | None = None  # the latest, with its words
        self._overdue: Question | None = None

    def wait_for(self, waiting: Waiting | None) -> None:
        asking = self._frame() if waiting else None
        is_same = asking is not None and self._is_the_latest(asking)
        self._number += waiting != self._waiting or (asking is not None and not is_same)
        self._waiting = waiting
        if asking and self._asking and is_same:  # a script that starts over does not say its question again
            asking = replace(asking, prompt_words=asking.prompt_words or self._asking.prompt_words)
        if asking and asking.unanswered >= CALLS_BEFORE_SKIPPING:
            self._overdue = asking.question
        self._asking = asking or self._asking

    def close_if_left(self) -> None:
        """Its buttons go as soon as the host has turned to something else. A notice in passing leaves them."""
        if not ((asking := self._frame()) and self._is_the_latest(asking)):
            self.wait_for(None)

    def moved(self) -> None:
        self._overdue = None

    def shown_to(self, seat: str | None) -> Message | None:
        if self._waiting is None:
            return None
        question = self._waiting.question
        return {
            "number": self._number,
            "for": question.wait,
            "kind": question.kind,
            "player": question.player,
            "text": self._asking.prompt_words if self._asking else "",
            "choices": list(self._choices(seat)),
            "takes_words": self._takes_words(seat),
            "may_skip": self._skip(seat) is not None,
        }

    def act(self, by: Origin, message: Message) -> bool:
        """False if the message is for the game."""
        match message:
            case {"type": "answer", "question": int(number), "choice": str(choice)}:
                self._post(number, self._choices(by.seat).get(choice), by)
            case {"type": "skip", "question": int(number)}:
                self._post(number, self._skip(by.seat), replace(by, seat=None))
            case {"type": "say", "text": str(text)}:
                if text := printable(text):
                    self._say(by, text)
            case _:
                return False
        return True

    def _post(self, number: int, act: Act | None, by: Origin) -> None:
        if number != self._number or act is None:
            raise Refusal("too_late")
        self._table.post(replace(act, **vars(by)))

    def _say(self, by: Origin, text: str) -> None:
        """Anybody may give a command."""
        table, question = self._table, self._table.conversation.question
        if self._may_not_answer(by.seat):
            acts = table.understanding.understand(text, question, typed=True, speaker=by.by)
            if (skip := self._skip(by.seat)) and acts == (replace(skip, player=question.player),):
                self._post(self._number, skip, replace(by, seat=None))
                return
            if not (acts and all(map(is_for_any_time, acts))):
                raise Refusal("others_turn" if question.player else "not_in_game", player=question.player)
        table.post(Said(text, Source.PHONE, by.at, by.seat, by=by.by))

    def _frame(self) -> Asking | None:
        frames = reversed(self._table.conversation.stack)
        under_notices = next((each for each in frames if not isinstance(each, Telling) or each.for_script), None)
        return under_notices if isinstance(under_notices, Asking) else None

    def _is_the_latest(self, asking: Asking) -> bool:
        latest = self._asking
        return latest is not None and (latest.question, latest.prompt) == (asking.question, asking.prompt)

    def _may_not_answer(self, seat: str | None) -> bool:
        """From outside the game, a phone answers only what its own command has brought up, and not for another."""
        table, question = self._table, self._table.conversation.question
        is_own_question = table.serving and table.serving[-1].seat == seat and question.player in (None, seat)
        return is_for_another(question, seat) or (table.is_outside_the_game(seat) and not is_own_question)

    def _choices(self, seat: str | None) -> dict[str, Act]:
        """By their buttons' labels."""
        if self._waiting is None or self._may_not_answer(seat):
            return {}
        offered = self._waiting.choices or plain_answers(self._waiting.question.kind)
        return {answer.plain_form: answer for answer in offered}

    def _takes_words(self, seat: str | None) -> bool:
        """Where buttons cannot give every answer, such as a name or a new wording."""
        if self._waiting is None or self._may_not_answer(seat):
            return False
        offered = {choice.meaning for choice in self._choices(seat).values()}
        answers = phrases(self._waiting.question.kind).answers
        return any("{" in templates[0] for meaning, templates in answers.items() if meaning not in offered)

    def _skip(self, seat: str | None) -> Act | None:
        """Any player may speak for the table, where the game waits for one who has no phone or does not answer."""
        table, asking = self._table, self._asking
        if not (self._waiting and asking and asking.patience is Patience.INSIST and table.night.under_way):
            return None
        question = asking.question
        if seat is None or seat == question.player or table.is_outside_the_game(seat) or table.conversation.in_aside:
            return None
        cannot_tap = is_for_another(question, seat) and not table.has_phone(question.player or "")
        return self._skipping(question, seat) if cannot_tap or question == self._overdue else None
