"""What has happened in a game of Top Face!, and who may know it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.rules import Event
from engine.top_face.events import FaceFound, FaceMissed, Penalised, RoundEnded
from engine.top_face.state import Phase, State
from host.conversation.line import Line
from host.games.chronicle import BEGAN, ENDED, Chronicle, Happening, ranked
from host.games.top_face.any_time import looks
from prompts.faces import load_faces

DEEDS = ("find", "miss", "face", "pass", "penalty")
WHILE_IN_PLAY = ("score", "left", "gone", "point", "ready")


def chronicle(state: State) -> Chronicle:
    happenings = (*_turns(state), *(Happening("pass", seat) for seat in state.setup.players if seat in state.passed))
    if state.phase is Phase.OVER:
        return Chronicle(DEEDS, happenings)
    return Chronicle((*DEEDS, *WHILE_IN_PLAY), (*happenings, *_on_the_table(state), *_scores(state)))


def _turns(state: State) -> Iterator[Happening]:
    turns_had, events = Counter[str | None](), list[Event]()
    for event in state.history:
        events.append(event)
        if isinstance(event, RoundEnded):
            turns_had[event.active] += 1
            yield from _turn(events, event.active, turns_had[event.active], event.number)
            events = []
    if state.round and state.phase is not Phase.OVER:
        round = turns_had[state.active] + 1
        yield from _turn(events, state.active, round, state.round)
        for seat in state.makers:
            face = Happening("face", seat, round=round, turn=state.round, known_to=())
            yield face
            if seat in state.hands:
                yield replace(_face(face, state.hands[seat]), known_to=(seat,))


def _turn(events: list[Event], active: str | None, round: int, turn: int) -> Iterator[Happening]:
    happened = partial(Happening, round=round, turn=turn)
    yield happened(BEGAN, active)
    for event in events:
        match event:
            case FaceFound(maker, finder, card):
                yield happened("find", finder, maker, number=card)
                yield _face(happened("face", maker), card)
            case FaceMissed(maker, card):
                yield happened("miss", maker, number=card)
                yield happened("find", to=maker, instead=Line("recall.find.missed", to=maker))
                yield _face(happened("face", maker), card)
            case Penalised(player):
                yield happened("penalty", player)
            case RoundEnded():
                yield happened(ENDED, active)


def _face(face: Happening, card: int | None) -> Happening:
    if card is None:
        return replace(face, instead=Line("recall.face.boxed"))
    return replace(face, number=card, words=looks(load_faces()[card - 1]).rstrip("."))


def _on_the_table(state: State) -> Iterator[Happening]:
    """A claim that was made from clues is sealed, and is left out."""
    for card in range(1, len(state.setup.faces) + 1):
        yield Happening("left" if card in state.grid else "gone", number=card)
    if state.boxed:
        yield from (Happening(deed, instead=Line("recall.face.boxed")) for deed in ("left", "gone"))
    yield from (Happening("point", claim.player, number=claim.card) for claim in state.claims)
    awaited = set(state.makers).difference(state.ready) if state.phase is Phase.READY else set()
    yield from (Happening("ready", seat) for seat in state.present if seat not in awaited)


def _scores(state: State) -> Iterator[Happening]:
    """Only as they stand. A secret one has no place, which would tell of the others."""
    if state.open_scores:
        yield from ranked("score", {seat: state.scores[seat] for seat in state.present})
        return
    for seat in state.present:
        yield Happening("score", seat, known_to=())
        yield Happening("score", seat, amount=state.scores[seat], known_to=(seat,))
