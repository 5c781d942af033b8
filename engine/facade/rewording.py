"""Mending or dropping a compliment that has been read out."""

from dataclasses import replace

from engine.facade.moves import Reword
from engine.facade.state import LONGEST_COMPLIMENT, Round, State
from engine.rules import require


def reword(state: State, move: Reword) -> State:
    rounds = (*(past.round for past in state.history), state.round)
    read_out = ((round.number, compliment.author) for round in rounds for compliment in round.standing)
    require((move.round, move.author) in read_out, "not_now")
    require(len(move.text or "") <= LONGEST_COMPLIMENT, "too_long")
    history = tuple(replace(past, round=_reworded(past.round, move)) for past in state.history)
    return replace(state, history=history, round=_reworded(state.round, move))


def _reworded(round: Round, move: Reword) -> Round:
    compliment = round.compliments.get(move.author)
    if round.number != move.round or compliment is None:
        return round
    if move.text is None:
        return replace(round, unkept=(*round.unkept, move.author))
    mended = replace(compliment, text=move.text, doubtful=move.doubtful)
    return replace(round, compliments={**round.compliments, move.author: mended})
