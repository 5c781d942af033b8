"""Changing a compliment's words afterwards: mended, dropped or heard again."""

from dataclasses import replace

from engine.facade.moves import Rehear, Reword
from engine.facade.state import LONGEST_COMPLIMENT, Round, State
from engine.rules import require


def reword(state: State, move: Reword) -> State:
    rounds = (*(past.round for past in state.history), state.round)
    read_out = ((round.number, compliment.author) for round in rounds for compliment in round.standing)
    require((move.round, move.author) in read_out, "not_now")
    require(len(move.text or "") <= LONGEST_COMPLIMENT, "too_long")
    history = tuple(replace(past, round=_reworded(past.round, move)) for past in state.history)
    return replace(state, history=history, round=_reworded(state.round, move))


def rehear(state: State, move: Rehear) -> State:
    require(len(move.text) <= LONGEST_COMPLIMENT, "too_long")

    def reheard(round: Round) -> Round:
        for each in round.compliments.values():
            if each and each.recording == move.recording and not each.settled:
                round = _reworded(round, Reword(round.number, each.author, move.text, move.doubtful))
        return round

    history = tuple(replace(past, round=reheard(past.round)) for past in state.history)
    return replace(state, history=history, round=reheard(state.round))


def _reworded(round: Round, move: Reword) -> Round:
    compliment = round.compliments.get(move.author)
    if round.number != move.round or compliment is None:
        return round
    if move.text is None:
        return replace(round, unkept=(*round.unkept, move.author))
    mended = replace(compliment, text=move.text, doubtful=move.doubtful, settled=True)
    return replace(round, compliments={**round.compliments, move.author: mended})
