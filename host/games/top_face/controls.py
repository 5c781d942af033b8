"""Top Face! on the pages."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from engine.rules import Event, IllegalMove
from engine.top_face import moves
from engine.top_face.claims import AT_ONCE, check_claim
from engine.top_face.events import Beaten, Claimed, FaceFound, FaceMissed
from engine.top_face.state import Claim, Phase, State, Variant
from engine.top_face.view import view
from host.conversation.line import Line
from host.faces.drawing import face_svg
from host.faces.traits import all_traits
from host.games.game import Placed
from host.games.top_face import private, riddles
from host.games.top_face.answers import with_clues
from host.journal.changes import Noted
from host.phones.controls import Controls
from host.phones.messages import Message, Refusal
from host.understanding.origin import Origin
from host.understanding.questions import Act, Question
from prompts.faces import load_faces


class TopFaceControls(Controls[State]):
    pages = Path(__file__).with_name("pages")
    private_questions = ("window", "spoken_window")

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._taps: dict[int, list[Claim]] = {}  # by card, while a nearer finger may still come
        self._deal = self.state.deals
        self._results: list[Event] = []  # those that the host has told of
        self._untold: list[Event] = []
        self._scores = self.state.scores  # as far as it has told
        self._placed: set[str] = set()  # whom it has named in the final build-up

    @staticmethod
    def page_data() -> Mapping[str, object]:
        """The whole deck in one file: fetching a single face would tell anybody on the network which is secret."""
        traits = all_traits()
        faces = [
            {
                "number": face.number,
                "features": {**face.features, "colour": face.colour},
                "description": face.description,
                "svg": face_svg(face.number),
            }
            for face in load_faces()
        ]
        plain = {feature: {value: vars(trait) for value, trait in values.items()} for feature, values in traits.items()}
        return {"FACES": faces, "TRAITS": plain}

    def picture(self, seat: str | None) -> Message:
        settings = self.table.settings  # a change is shown at once, and journalled with the next move
        seen = view(replace(self.state, open_scores=settings.open_scores, easy=settings.easy_mode), seat)
        landing = {card: taps[0].player for card, taps in self._taps.items()}
        return {
            **vars(seen),
            "card": seen.card if seat else None,  # the room screen is flashed a face, once eyes are shut
            "claims": {**landing, **seen.claims},
            "may": [action for action in seen.may if action != "point" or not self._before_go],
            "scores": {p: score for p, score in self._scores.items() if settings.open_scores or p == seat},
            "placed": {p: score for p, score in self.state.scores.items() if p in self._placed},
            "winners": [player for player in seen.winners if player in self._placed],
            "shout": self.table.words("pages.top_face.buttons.shout").upper(),
            "before_go": self._before_go,
            "deal": self._deal,
            "results": self._results,
            **(self._window(seat) if seat and seen.phase is Phase.CLUES and seen.picks_left else {}),
        }

    def _window(self, seat: str) -> Message:
        riddle, news = self.state.riddles[seat], riddles.news_of(self.state.riddles[seat])
        questions = riddles.questions_for(self.state, riddle) if self.state.questions_left(seat) else None
        return {"riddle_news": self.table.words(news.key, **news.slots), "questions": questions}

    @property
    def _before_go(self) -> bool:
        """The race's sand is turned when the host has said "Go!"."""
        return (self.state.variant, self.state.phase, self.table.timer) == (Variant.RACE, Phase.GUESS, None)

    def announcing(self, events: Sequence[Event]) -> None:
        self._results += [event for event in self._untold if event in events]
        self._untold = [event for event in self._untold if event not in events]
        self._placed.update(*(event.players for event in events if isinstance(event, Placed)))
        if not self._untold:
            self._scores = self.state.scores

    def skipping(self, question: Question, seat: str) -> Act | None:
        """Where all act at once, those who have done their part need not wait for ever."""
        if question.kind == "all_ready":
            return Act("ready") if seat in self.state.ready else None
        if question.kind == "picks":
            return None if seat in self.state.still_guessing else Act("done")
        return None if question.wait == "guess" else super().skipping(question, seat)

    def asked(self, question: Question) -> None:
        self.announcing(self._untold)
        if question.wait == "again":  # for a room that opens after the end
            self._placed = set(self.state.scores)

    def moved(self, events: Sequence[Event]) -> None:
        results: list[Event] = [event for event in events if isinstance(event, FaceFound | FaceMissed)]
        if results or any(event not in self.state.last_scoring for event in self._results + self._untold):
            self._results, self._untold = [], results
        self._placed = set()
        self.announcing(())
        if self.state.deals != self._deal:
            self._deal, self._taps = self.state.deals, {}
        for event in events:
            if isinstance(event, Beaten):
                key = "phones.beaten" if not results and self.state.picks_left(event.player) else "riddle.just_beaten"
                self.table.tell(event.player, key, holder=event.holder, card=event.card)
            elif isinstance(event, Claimed) and event.audience:  # now, since the host's own words may lag behind
                self.table.tell(event.player, "top_face.clues.sealed", card=event.card)

    async def act(self, by: Origin, seat: str, message: Message) -> Message | None:
        buttons = {"ready": moves.Ready(seat), "shout": moves.Shout(), "pass": moves.Pass(seat), "swap": moves.Swap()}
        match message:
            case {"type": "clues", "on": bool(on)}:
                if on != (seat in self.state.by_clues):
                    by_clues = with_clues(self.table, self.state, self.table.night.people_at([seat]), wanted=on)
                    self.table.record(self.table.move(moves.GuessByClues(seat, on)), Noted({"by_clues": by_clues}))
            case {"type": kind, "deal": deal} if deal != self._deal and self.state.active:
                raise Refusal("last_face" if kind == "point" else "too_late")
            case {"type": "point", "card": int(card), "off_centre": int() | float() as off} if 0 <= off <= 1:
                self._tap(by, Claim(seat, int(card), by.at, float(off)))
            case {"type": "ask", "text": str(text)} if self.state.phase is Phase.CLUES and self.state.picks_left(seat):
                outcome = riddles.reply_to(self.state, seat, text)
                if isinstance(outcome, Line):
                    private.tell(self.table, seat, outcome)
                else:
                    self.submit(outcome, by)
            case {"type": "done"} if self.state.picks_left(seat):
                await asyncio.sleep(AT_ONCE if self._taps else 0)  # a finger of theirs may still be landing
                self.submit(moves.CloseWindow(seat), by)
            case {"type": "shout"} if self.state.variant is Variant.ALL_NUTS:
                # Only the script knows whether the sand has run out, or there is none.
                self.table.post(Act("shout", plain_form=self.table.words("table.shout"), **vars(by)))
            case {"type": str(name)} if name in buttons and name in view(self.state, seat).may:
                self.submit(buttons[name], by)
            case _:
                raise Refusal("too_late")
        return None

    def _tap(self, by: Origin, claim: Claim) -> None:
        """Everybody sees the finger at once. The engine gets it with any others that land there in a moment."""
        if self.table.conversation.paused:
            raise Refusal("paused")
        if self._before_go:
            raise Refusal("before_go")
        racing = self.state.variant is Variant.RACE and self.state.phase is not Phase.CLUES
        if racing and claim.card in self.state.last_drawn[:-1]:
            raise Refusal("last_face")
        check_claim(self.state, claim)
        if self.state.phase is Phase.CLUES:  # sealed, so never shown as it lands
            self.submit(moves.Point((claim,)), by)
            return
        landing = sum(tap.player == claim.player for taps in self._taps.values() for tap in taps)
        if landing >= self.state.picks_left(claim.player):
            raise IllegalMove("no_picks_left")
        if claim.card not in self._taps:
            self._taps[claim.card] = []
            asyncio.get_running_loop().call_later(AT_ONCE, self._land, by, claim.card, self._taps[claim.card])
        self._taps[claim.card].append(claim)
        self.table.redraw()

    def _land(self, by: Origin, card: int, taps: list[Claim]) -> None:
        if self._taps.get(card) is taps and self.is_on_the_table:
            del self._taps[card]
            with suppress(IllegalMove, Refusal):  # the guessing ended meanwhile
                self.submit(moves.Point(tuple(tap for tap in taps if self.state.picks_left(tap.player))), by)
            self.table.redraw()
