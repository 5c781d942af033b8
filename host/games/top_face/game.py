"""A Top Face! game, as the loop sees it."""

import random
from collections.abc import Hashable, Mapping, Sequence
from typing import get_args

from engine.rules import leaders
from engine.top_face import events, moves, play
from engine.top_face.rounds import race_turns_each
from engine.top_face.state import MAX_PLAYERS, MIN_PLAYERS, Phase, Setup, State, Variant
from engine.top_face.view import view
from host.conversation.line import Line
from host.games.game import Game, Pace, Undoing
from host.games.top_face import answers, any_time, narrator, practice, replies, setting_up
from host.games.top_face.chronicle import chronicle
from host.games.top_face.controls import TopFaceControls
from host.games.top_face.deeds import deeds
from host.runtime.command import declared_in
from host.runtime.table import Table
from host.storage.settings import Settings

# Estimates, beside the sand: see docs/evening.md.
CONTEST_TURN_SECONDS = 30
RACE_TURN_SECONDS = 25
ALL_NUTS_SECONDS_EACH = 15


class TopFace(Game[State, moves.Move]):
    family = "top_face"
    players = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    setup_type = Setup
    move_types = get_args(moves.Move)
    controls = TopFaceControls
    commands = declared_in(any_time)
    recap = staticmethod(answers.recap)
    answers = answers.SHARED
    start = staticmethod(play.start)
    apply = staticmethod(play.apply)
    next_move = staticmethod(practice.next_move)
    corrected = staticmethod(replies.corrected)
    narrate = staticmethod(narrator.narrate)
    chronicle = staticmethod(chronicle)
    deeds = staticmethod(deeds)
    conclude = staticmethod(narrator.conclude)

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self.key = variant.value

    def seated(self, state: State) -> tuple[str, ...]:
        return (*state.present, *state.arriving)

    def winners(self, state: State) -> tuple[str, ...] | None:
        return leaders(state.scores) if state.phase is Phase.OVER else None

    def scores(self, state: State) -> Mapping[str, int]:
        return state.scores

    async def set_up(self, table: Table, chance: random.Random) -> Setup:
        return await setting_up.set_up(table, self._variant, chance)

    def undoing(self, move: moves.Move, before: State) -> Undoing | None:
        line = _taking_back(move, before)
        scored = any(isinstance(event, events.RoundEnded) for event in play.apply(before, move)[1])
        reopen = Line(
            "top_face.undo.reopen_turn" if before.active else "top_face.undo.reopen_round", player=before.active
        )
        return Undoing(line, reopen if scored and before.round else None) if line else None

    def pace(self, settings: Settings, players: int) -> Pace:
        sand = settings.sand_seconds or Settings().sand_seconds
        return {
            Variant.CONTEST: Pace(players * CONTEST_TURN_SECONDS, usual=3),
            Variant.RACE: Pace(players * (sand + RACE_TURN_SECONDS), usual=race_turns_each(players)),
            Variant.ALL_NUTS: Pace(sand + players * ALL_NUTS_SECONDS_EACH, usual=4),
        }[self._variant]

    def length(self, state: State) -> tuple[int, int | None]:
        printed = race_turns_each(len(state.setup.players)) if self._variant is Variant.RACE else None
        return state.lap, state.setup.rounds or printed

    def outlasts_undo(self, move: moves.Move) -> bool:
        return isinstance(move, moves.Seen | moves.Ask)

    def stays_seen(self, taken_back: Sequence[State]) -> moves.Move | None:
        hands = tuple(dict.fromkeys(hand for state in taken_back for hand in state.hands.items()))
        return moves.Seen(hands) if hands else None

    def timed(self, state: State) -> Hashable:
        over = state.phase in (Phase.MATCHES, Phase.DISPUTE, Phase.PICKS, Phase.OVER)
        return state.round if state.sand_turned and not over else None

    def timer_setting(self, state: State) -> str:
        return "sand_seconds"

    def suits(self, table: Table) -> bool:
        """With only a laptop, All Nuts needs a peek for every player in every round."""
        return self._variant is not Variant.ALL_NUTS or bool(table.facts.box or table.phones or table.night.is_solo)

    def standings(self, state: State) -> Mapping[str, str]:
        scores = view(state, None).scores if state.phase is not Phase.OVER else {}  # the reveal is the host's
        return {p: f"{scores.get(p, '')}{' ☺' if p == state.active else ''}".strip() for p in state.present}


def _taking_back(move: moves.Move, before: State) -> Line | None:
    match move:
        case moves.Found(player) if before.variant is Variant.CONTEST:
            return Line("top_face.undo.finder", player=player)
        case moves.Found(player) | moves.Starter(player) | moves.Pass(player) | moves.TooMany(player):
            return Line(f"top_face.undo.{type(move).__name__}", player=player)
        case moves.Point(claims):
            return Line("top_face.undo.Point", players=tuple(dict.fromkeys(claim.player for claim in claims)))
        case moves.Matches(matches):
            return Line("top_face.undo.Matches", players=tuple(dict.fromkeys(picker for picker, _ in matches)))
        case moves.Ready() if before.phase is Phase.READY:  # going back to a peek would show the card to open eyes
            return Line("top_face.undo.Ready")
        case moves.CloseWindow() if before.phase is Phase.PICKS:
            return Line("top_face.undo.ThatsAll")
        case moves.Shout() | moves.Swap() | moves.Nobody() | moves.Holder() | moves.ThatsAll() | moves.DeckEmpty():
            return Line(f"top_face.undo.{type(move).__name__}")
    return None
