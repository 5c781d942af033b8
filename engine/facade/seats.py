"""Latecomers, and those who come back."""

from dataclasses import replace

from engine.facade.state import PLAYERS, Phase, State
from engine.rules import require


def join(state: State, name: str) -> State:
    if name in state.resting:
        return replace(state, resting=tuple(other for other in state.resting if other != name))
    if name in state.seated and name not in state.round.players and not state.round.is_tiebreak:
        players = tuple(player for player in state.seated if player in (*state.round.players, name))
        return replace(state, round=replace(state.round, players=players)) if state.phase is Phase.WRITING else state
    everybody = (*state.seated, *state.arriving)
    require(name not in everybody, "already_playing")
    require(len(everybody) + 1 in PLAYERS, "table_full")
    return replace(state, arriving=(*state.arriving, name))


def seat_arrivals(state: State) -> State:
    """Level with the lowest at the table, unless they had more when they left."""
    lowest = min(state.petals[player] for player in state.seated)
    players = tuple(dict.fromkeys((*state.setup.players, *state.arriving)))
    return replace(
        state,
        setup=replace(state.setup, players=players),
        seated=tuple(player for player in players if player in (*state.seated, *state.arriving)),
        petals={**state.petals, **{name: max(lowest, state.petals.get(name, 0)) for name in state.arriving}},
        hands={**state.hands, **dict.fromkeys(state.arriving, ())},
        arriving=(),
    )
