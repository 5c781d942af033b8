"""What one seat, or the room screen, may know of a game of Top Face!"""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.rules import IllegalMove, leaders
from engine.top_face import moves
from engine.top_face.play import apply
from engine.top_face.seats import face_is_to_come
from engine.top_face.state import Ending, Match, Phase, Riddle, State, Variant


@dataclass(frozen=True)
class View:
    variant: Variant
    phase: Phase
    boxed: bool
    easy: bool
    round: int
    players: tuple[str, ...]  # who is still playing
    active: str | None
    peeker: str | None  # who is learning their card from the host
    ready: tuple[str, ...]
    passed: tuple[str, ...]
    by_clues: tuple[str, ...]
    finds: int
    grid: tuple[int, ...]
    claims: Mapping[int, str]  # the fingers on the grid, and the seat's own sealed claims
    colours: Mapping[str, str]  # in easy mode, of the faces that are up
    matches: tuple[Match, ...]
    scores: Mapping[str, int]  # the seat's own, or everybody's when they are open or the game is over
    winners: tuple[str, ...]
    ending: Ending | None
    card: int | None  # the seat's secret face; on the room screen, the face that is being peeked at
    riddle: Riddle | None
    picks_left: int
    may: tuple[str, ...]  # of "ready", "shout", "pass", "swap", "point" and "done"


def view(state: State, seat: str | None) -> View:
    over = state.phase is Phase.OVER
    faces_up = state.easy and not face_is_to_come(state)
    own_sealed = tuple(claim for claim in state.sealed if claim.player == seat)
    return View(
        variant=state.variant,
        # A change of phase on the screens would do the players' noticing for them.
        phase=Phase.SAND if state.phase is Phase.SHOUT and state.variant is Variant.ALL_NUTS else state.phase,
        boxed=state.boxed,
        easy=state.easy,
        round=state.round,
        players=state.present,
        active=state.active,
        peeker=state.to_peek[0] if state.to_peek else None,
        ready=tuple(player for player in state.present if player in state.ready),
        passed=tuple(player for player in state.present if player in state.passed),
        by_clues=tuple(player for player in state.present if player in state.by_clues),
        finds=state.finds,
        grid=state.grid,
        claims={claim.card: claim.player for claim in state.claims + own_sealed},
        colours={p: dict(state.setup.faces[card - 1])["colour"] for p, card in state.hands.items() if faces_up},
        matches=state.matches,
        scores={p: score for p, score in state.scores.items() if over or state.open_scores or p == seat},
        winners=leaders(state.scores) if over else (),
        ending=state.ending,
        card=state.hands.get(seat) if seat else _card_on_the_room_screen(state),
        riddle=state.riddles.get(seat) if seat else None,
        picks_left=state.picks_left(seat) if seat and not state.boxed else 0,
        may=_may(state, seat) if seat and seat in state.present else (),
    )


def _card_on_the_room_screen(state: State) -> int | None:
    eyes_are_shut = state.phase is Phase.PEEK and state.to_peek[0] not in state.by_clues
    return state.hands[state.to_peek[0]] if eyes_are_shut else None


def _may(state: State, seat: str) -> tuple[str, ...]:
    making = seat in state.makers
    may = {
        "ready": making and state.phase is Phase.READY and seat not in state.ready,
        "shout": making and state.phase in (Phase.SAND, Phase.SHOUT),
        "pass": making and _is_legal(state, moves.Pass(seat)),
        "swap": making and _is_legal(state, moves.Swap()),
        "done": state.phase is Phase.PICKS and state.picks_left(seat) > 0,
        "point": not state.boxed and state.picks_left(seat) > 0,
    }
    return tuple(action for action, allowed in may.items() if allowed)


def _is_legal(state: State, move: moves.Move) -> bool:
    try:
        apply(state, move)
    except IllegalMove:
        return False
    return True
