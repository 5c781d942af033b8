"""Facade on the pages."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from engine.facade import moves, picking
from engine.facade.events import Revealed, RoundScored, VoteClosed
from engine.facade.state import LONGEST_COMPLIMENT, Phase, State
from engine.facade.view import view
from engine.rules import Event, IllegalMove
from host.games.facade import drafts, flags, keepsakes
from host.games.facade.handing_back import HandingBack
from host.games.game import Placed
from host.journal.night import Draft, Person
from host.keepsake.pages import pages_of
from host.phones.captions import Struck
from host.phones.controls import Controls
from host.phones.messages import Message, Refusal
from host.runtime.table import Table
from host.understanding.origin import Origin
from host.understanding.questions import Act, Question
from host.understanding.words import printable

RESTING_SECONDS = 0.3
COLOURS = range(8)  # as in flower.js


class FacadeControls(Controls[State]):
    pages = Path(__file__).with_name("pages")
    private_questions = ("compliment",)
    # How far the host's voice has got.
    _reading: str | None = None  # whose compliment is in the spotlight
    _announced: frozenset[str] | None = None  # the kinds of event told so far, while a scoring is being told
    _placed: frozenset[str] = frozenset()  # whom the host has named in the final build-up

    def __init__(self, table: Table, match_id: str) -> None:
        super().__init__(table, match_id)
        self._handing_back = HandingBack(table)
        self._colours: dict[str, int] = {}  # by seat id
        self._drafters: dict[str | None, str | None] = {}  # by seat, which of a pair wrote last

    def picture(self, seat: str | None) -> Message:
        seen = view(self.state, seat)
        revealed = [replace(shown, text=self.table.clean(shown.text)) for shown in seen.revealed]
        draft = drafts.draft_of(self.match, seat)
        told = self._placed if seen.phase is Phase.OVER else seen.petals
        return {
            **vars(seen),
            "petals": {player: petals for player, petals in seen.petals.items() if player in (*told, seat)},
            "winners": [player for player in seen.winners if player in told],
            "draft": {"target": draft.target, "text": draft.text, "withdrawn": draft.withdrawn},
            "drafter": self._drafters.get(seat),
            "handed_back": self._handing_back.reason(self.match, seat),
            "may_vote": seen.phase is Phase.VOTE and seat in self.state.voters,
            "colours": {each.name: self._colours.get(id, 0) for id, each in self.match.seats.items()},
            "kept": [author for author, vetoed in self.state.round.vetoed.items() if not vetoed],
            "revealed": revealed,
            "announced": None if self._announced is None else sorted(self._announced),
            "picking": self._picking(seat),
            "reading": self._reading,
            "rounds": self.state.rounds,
            "longest": LONGEST_COMPLIMENT,
        }

    def _picking(self, seat: str | None) -> Message | None:
        """Each phone knows only its own pick."""
        round = self.state.round
        if not (picking.is_picking(self.state) and seat and seat in round.players):
            return None
        among = [author for author in picking.candidates(round) if author != seat]
        return {
            "among": among,
            "done": seat not in picking.yet_to_pick(self.state),
            "own": (round.picks or {}).get(seat),
        }

    def moved(self, events: Sequence[Event]) -> None:
        self._reading = next((event.author for event in events if isinstance(event, Revealed)), None)
        self._announced = frozenset() if any(isinstance(event, RoundScored) for event in events) else None
        if self.state.phase is not Phase.OVER:
            self._placed = frozenset()
        self._handing_back.follow(self.match)
        self._give_colours()

    def _give_colours(self) -> None:
        """A seat keeps its colour for the game. A latecomer gets a fresh one, or else that of somebody who has left."""
        colours = self._colours
        for newcomer in (id for id in self.match.seats if id not in colours):
            in_use = {colours.get(seat.id) for seat in self.match.seated}
            colours[newcomer] = min(COLOURS, key=lambda colour: (colour in in_use, colour in colours.values()))

    def struck(self, events: Sequence[Event]) -> Sequence[Struck]:
        authors = (event.author for event in events if isinstance(event, VoteClosed) and event.vetoed)
        vetoed = [said.text for author in authors if (said := self.state.round.compliments[author]) and said.text]
        if not vetoed:
            return ()
        standing = [self.table.clean(line.text) for line in keepsakes.lines(self.match) if line.text]
        mark = self.table.words("pages.facade.letter.struck")
        return [Struck(self.table.clean(text), standing, mark) for text in vetoed]

    def skipping(self, question: Question, seat: str) -> Act | None:
        return Act("nothing") if question.wait == "compliment" else super().skipping(question, seat)

    def announcing(self, events: Sequence[Event]) -> None:
        self._placed = self._placed.union(*(event.players for event in events if isinstance(event, Placed)))
        if self._announced is not None:
            self._announced |= {type(event).__name__ for event in events}
            if RoundScored.__name__ in self._announced:
                self._announced = None

    def asked(self, question: Question) -> None:
        if question.wait == "again":  # for a room that opens after the end
            self._placed = frozenset(self.state.petals)
        if self.state.phase is Phase.VETO_WINDOW:
            self._reading = None

    def keepsakes(self, person: Person) -> Sequence[object]:
        match = self.match
        theirs = pages_of(self.table, match, keepsakes.for_pages(match))
        return [page for page in theirs if page.name == person.name]

    async def act(self, by: Origin, seat: str, message: Message) -> Message | None:
        state = self.state
        if message.get("round") != state.round.number:
            raise Refusal("too_late")
        match message:
            case {"type": "draft", "target": str() | None as target, "text": str(text)}:
                self._draft(by, seat, target, _checked(text))
            case {"type": "hand_in", "target": str(target), "text": str(text), "anyway": bool(anyway)}:
                return await self._hand_in(by, seat, Draft(target, _checked(text), meant=anyway))
            case {"type": "take_back"} if state.phase is Phase.WRITING and (given := state.round.compliments.get(seat)):
                withdrawn = drafts.drafted(self.match, seat, target=None, text=given.text, withdrawn=given.text)
                self.table.record(self.table.move(moves.HandIn(seat, None)), withdrawn, by=by)
            case {"type": "swap_card", "index": int(index)}:
                self.submit(moves.SwapCard(seat, int(index)), by)
            case {"type": "challenge", "author": str(author)} if seat in state.seated:
                if state.round.vetoed.get(author) is False:
                    raise Refusal("kept")
                self.submit(moves.Challenge(author), by)
            case {"type": "vote", "author": author, "veto": bool(veto)} if author == view(state, seat).challenged:
                self.submit(moves.Ballots((seat,), veto), by)
            case {"type": "pick", "author": str() | None as author}:
                self.submit(moves.Pick((seat,), author), by)
            case _:
                raise Refusal("too_late")
        return None

    def _draft(self, by: Origin, seat: str, target: str | None, text: str) -> None:
        round, before = self.state.round, drafts.draft_of(self.match, seat)
        is_writing = self.state.phase is Phase.WRITING and seat in round.players and seat not in round.compliments
        if is_writing and (target, text) != (before.target, before.text):
            self._drafters[seat] = by.by
            self.table.record(drafts.drafted(self.match, seat, target=target, text=text, meant=False), by=by)
            asyncio.get_running_loop().call_later(RESTING_SECONDS, self._judge_early, seat, text)

    def _judge_early(self, seat: str, text: str) -> None:
        """Once typing rests, so that handing in need not wait. A draft is never sent to a language model."""
        if self.is_on_the_table and not self.table.uses_language_model:
            draft = drafts.draft_of(self.match, seat)
            if text and draft.text == text:
                flags.begin_judging(self.table, self.state, drafts.as_compliment(self.state, seat, draft))

    async def _hand_in(self, by: Origin, seat: str, draft: Draft) -> Message | None:
        round = self.state.round
        if not {seat, draft.target} <= set(round.players):
            raise IllegalMove("not_in_round")
        if self.state.phase is Phase.WRITING and drafts.draft_of(self.match, seat) != draft:  # time may run out
            self.table.record(drafts.drafted(self.match, seat, **vars(draft)), by=by)
        if thorn := await drafts.thorn_in(self.table, seat, draft):
            why = await flags.reason(self.table, draft.text, thorn)
            return {"type": "thorn", "text": self.table.words("phones.thorn", why=why)}
        question = self.table.conversation.question
        if (question.wait, question.player) == ("compliment", seat):  # called on, as if they had paper
            self.table.post(Act("other", draft.target, text=draft.text, **vars(by)))
        elif self.is_on_the_table and (self.state.phase, self.state.round.number) == (Phase.WRITING, round.number):
            self.submit(moves.HandIn(seat, draft.target, draft.text), by, even_paused=True)
        elif not (self.is_on_the_table and drafts.went_in(self.state, seat, draft)):  # while it was being judged
            raise Refusal("too_late")
        return None


def _checked(text: str) -> str:
    text = printable(text)
    if len(text) > LONGEST_COMPLIMENT:
        raise Refusal("too_long", limit=LONGEST_COMPLIMENT)
    return text
