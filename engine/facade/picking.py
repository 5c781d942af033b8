"""The pick of the round: a house rule. After the vetoes, each player names another's compliment. No petal moves."""

from collections import Counter
from dataclasses import replace

from engine.facade.moves import Pick
from engine.facade.state import Compliment, PastRound, Phase, Round, State
from engine.rules import leaders, require

FEWEST_TO_PICK_FROM = 2
FEWEST_VOTES = 2  # so that nobody decides alone


def is_picking(state: State) -> bool:
    return state.phase is Phase.VETO_WINDOW and state.round.picks is not None


def candidates(round: Round) -> tuple[str, ...]:
    """By their authors."""
    return tuple(compliment.author for compliment in round.standing if compliment.author not in round.unkept)


def can_pick(round: Round) -> bool:
    return not round.is_tiebreak and len(candidates(round)) >= FEWEST_TO_PICK_FROM


def yet_to_pick(state: State) -> tuple[str, ...]:
    """Whoever picked one that has been vetoed since picks again."""
    round = state.round
    picks, stands = round.picks or {}, (None, *candidates(round))
    voters = (player for player in round.players if player in state.seated and can_pick(round))
    return tuple(voter for voter in voters if voter not in picks or picks[voter] not in stands)


def call_for_picks(state: State) -> State:
    require(state.phase is Phase.VETO_WINDOW and not is_picking(state) and can_pick(state.round), "not_now")
    return replace(state, round=replace(state.round, picks={}))


def pick(state: State, move: Pick) -> State:
    """In a choice that several make together, its author has no vote."""
    round = state.round
    require(is_picking(state), "not_now")
    require(set(move.voters) <= set(round.players).intersection(state.seated), "not_in_round")
    require(move.author in (None, *candidates(round)), "not_a_candidate")
    require(move.voters != (move.author,), "own_favourite")
    earlier = {voter: author for voter, author in (round.picks or {}).items() if voter not in move.voters}
    picks = earlier | {voter: None if voter == move.author else move.author for voter in move.voters}
    return replace(state, round=replace(round, picks=picks))


def votes(round: Round) -> Counter[str]:
    return Counter(author for author in (round.picks or {}).values() if author)


def favourites(past: PastRound) -> tuple[Compliment, ...]:
    """Those with the most votes, if the round was scored. Dropping one afterwards promotes no other."""
    round = past.round
    standing = {each.author: votes(round)[each.author] for each in round.standing}
    best = leaders(standing) if past.scoring and max(standing.values(), default=0) >= FEWEST_VOTES else ()
    return tuple(each for each in round.standing if each.author in best and each.author not in round.unkept)
