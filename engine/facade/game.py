"""The course of a game of Facade: `start`, then `apply` one move after another."""

from dataclasses import replace
from typing import Any, assert_never

from engine import changes
from engine.facade import decks, events, moves, picking, seats
from engine.facade.cards import Deck
from engine.facade.resolution import resolve
from engine.facade.rewording import rehear, reword
from engine.facade.state import (
    FEWEST_TO_GO_ON,
    LONGEST_COMPLIMENT,
    PETALS_A_ROUND,
    PLAYERS,
    USUAL_ROUNDS,
    Compliment,
    Outcome,
    PastRound,
    Phase,
    Round,
    Setup,
    State,
    Vote,
)
from engine.rules import leaders, require


def start(setup: Setup) -> State:
    require(len(setup.players) in PLAYERS, "player_count")
    require(len(set(setup.players)) == len(setup.players), "repeated_name")
    require(setup.topics, "no_topics")
    require(setup.rounds in changes.ROUND_COUNTS, "round_count")
    return State(
        setup,
        seated=setup.players,
        petals=dict.fromkeys(setup.players, 0),
        hands=dict.fromkeys(setup.players, ()),
        topics=Deck(setup.topics, f"{setup.seed}/topics"),
        cards=Deck(setup.cards, f"{setup.seed}/cards"),
    )


def apply(state: State, move: moves.Move) -> Outcome:
    if isinstance(move, moves.Reword):
        return reword(state, move), ()
    if isinstance(move, moves.Rehear):
        return rehear(state, move), ()
    require(state.phase is not Phase.OVER, "game_over")
    match move:
        case moves.Deal():
            return _deal(_during(state, Phase.BETWEEN_ROUNDS))
        case moves.HandIn():
            return _hand_in(_during(state, Phase.WRITING, Phase.COLLECTING), move)
        case moves.PensDown():
            return _pens_down(_during(state, Phase.WRITING), move)
        case moves.ReadOut() | moves.TurnOver():
            return _reveal(_during(state, Phase.REVEAL), move)
        case moves.Defer(author):
            require(author in _during(state, Phase.COLLECTING, Phase.REVEAL).unrevealed, "not_your_turn")
            return _with_round(state, deferred=(*state.round.deferred, author)), ()
        case moves.Challenge():
            return _challenge(_during(state, Phase.REVEAL, Phase.VETO_WINDOW), move)
        case moves.Ballots():
            return _cast(_during(state, Phase.VOTE), move)
        case moves.CallForPicks():
            return picking.call_for_picks(state), ()
        case moves.Pick():
            return picking.pick(state, move), ()
        case moves.Resolve():
            scored = resolve(_during(state, Phase.VETO_WINDOW))
            return _after_round(scored), (*scored.last_scoring, events.RoundScored())
        case moves.Applaud(winner):
            require(winner in (*_during(state, Phase.APPLAUSE).winners, None), "not_in_round")
            return replace(state, phase=Phase.OVER, winners=(winner,) if winner else state.winners), ()
        case moves.SwapCard():
            return decks.swap_card(state, move)
        case moves.NewTopic(topic):
            return decks.new_topic(state, topic)
        case moves.NewDecks():
            return decks.replace_decks(state, move)
        case changes.SetRounds(rounds):
            return _set_rounds(state, rounds), ()
        case changes.Finish():
            contenders = state.round.players if state.round.is_tiebreak else state.seated
            return _finish(state, contenders), (changes.EndedEarly(),)
        case changes.Join(name):
            return seats.join(state, name), ()
        case changes.SitOut(player):
            return _sit_out(state, player)
        case changes.Leave(player):
            return _leave(state, player)
        case _:
            assert_never(move)


def _during(state: State, *phases: Phase) -> State:
    require(state.phase in phases, "not_now")
    return state


def _with_round(state: State, **changes: Any) -> State:
    return replace(state, round=replace(state.round, **changes))


def _leaders(state: State, among: tuple[str, ...]) -> tuple[str, ...]:
    return leaders({player: state.petals[player] for player in among if player in state.seated})


def _deal(state: State) -> Outcome:
    topics, topic = state.topics.draw()
    assert topic is not None  # a topic is discarded as it is drawn, so the deck always refills
    arrivals: tuple[changes.Arrived, ...] = ()
    if state.round.number >= state.rounds:
        number = max(state.rounds, USUAL_ROUNDS) + 1
        round = Round(number, topic, _leaders(state, state.seated), is_tiebreak=True)
        for player in round.players:
            state, _ = decks.draw_other_kind(state, player)
    else:
        arrivals, state = tuple(map(changes.Arrived, state.arriving)), seats.seat_arrivals(state)
        awake = tuple(player for player in state.seated if player not in state.resting)
        round = Round(state.round.number + 1, topic, awake if len(awake) >= FEWEST_TO_GO_ON else state.seated)
        income = {player: state.petals[player] + PETALS_A_ROUND for player in state.seated}
        state = replace(state, petals={**state.petals, **income}, resting=())
    state = replace(state, phase=Phase.WRITING, round=round, topics=topics.discard(topic))
    return state, (*arrivals, events.RoundDealt())


def _record(state: State, move: moves.HandIn | moves.ReadOut) -> State:
    require(move.author in state.round.players, "not_in_round")
    require(move.target in (*state.round.players, None), "not_in_round")
    require(len(move.text) <= LONGEST_COMPLIMENT, "too_long")
    words = move.text, state.round.topic, move.doubtful, move.recording
    compliment = Compliment(move.author, move.target, *words) if move.target else None
    return _with_round(state, compliments={**state.round.compliments, move.author: compliment})


def _hand_in(state: State, move: moves.HandIn) -> Outcome:
    if state.phase is Phase.COLLECTING:
        require(move.author in state.awaited, "not_now")
        return _collect(_record(state, move), after_collecting=True)
    state = _record(state, move)
    if move.target is None:
        state = _with_round(state, compliments={a: c for a, c in state.round.compliments.items() if c})
    return state, ()


def _pens_down(state: State, move: moves.PensDown) -> Outcome:
    ask_first = [player for player in move.ask_first if player in state.round.players]
    if state.setup.reveal == "grouped":  # the order of reading depends on every target
        ask_first += [player for player in state.round.players if player not in ask_first]
    state, caused = _collect(_with_round(state, ask_first=tuple(ask_first)), after_collecting=False)
    return state, caused or (events.PensWentDown(),)


def _collect(state: State, *, after_collecting: bool) -> Outcome:
    if state.awaited:
        return replace(state, phase=Phase.COLLECTING), ()
    return replace(state, phase=Phase.REVEAL), (events.BoardsWentUp(after_collecting),)


def _reveal(state: State, move: moves.ReadOut | moves.TurnOver) -> Outcome:
    require(move.author == state.unrevealed[0], "not_your_turn")
    handed_in = move.author in state.round.compliments
    require(handed_in == isinstance(move, moves.TurnOver), "not_now")
    if isinstance(move, moves.ReadOut):
        state = _record(state, move)
    state = _with_round(state, revealed=(*state.round.revealed, move.author))
    return _back_to_reveal(state), (events.Revealed(move.author, handed_in),)


def _back_to_reveal(state: State) -> State:
    return replace(state, phase=Phase.REVEAL if state.unrevealed else Phase.VETO_WINDOW)


def _challenge(state: State, move: moves.Challenge) -> Outcome:
    require(not state.round.vetoed.get(move.author), "already_vetoed")
    require(any(compliment.author == move.author for compliment in state.round.standing), "nothing_to_veto")
    state = _with_round(state, vote=Vote(move.author, move.flag))
    return replace(state, phase=Phase.VOTE), (events.Challenged(move.author, move.flag),)


def _cast(state: State, move: moves.Ballots) -> Outcome:
    vote = state.round.vote
    assert vote is not None
    require(set(move.voters) <= set(state.voters), "not_a_voter")
    vote = replace(vote, ballots={**vote.ballots, **dict.fromkeys(move.voters, move.veto)})
    return _count(_with_round(state, vote=vote))


def _count(state: State) -> Outcome:
    """Close the vote once the missing ballots cannot change it."""
    vote = state.round.vote
    assert vote is not None
    in_favour = sum(vote.ballots.get(voter, False) for voter in state.voters)
    vetoed = in_favour >= state.votes_needed
    if not vetoed and in_favour + len(state.undecided) >= state.votes_needed:
        return state, ()
    closed = (*state.round.closed_votes, vote)
    state = _with_round(state, vote=None, closed_votes=closed, vetoed={**state.round.vetoed, vote.author: vetoed})
    return _back_to_reveal(state), (events.VoteClosed(vote.author, vetoed),)


def _after_round(state: State) -> State:
    round = state.round
    best = _leaders(state, round.players if round.is_tiebreak else state.seated)
    if not round.is_tiebreak and (round.number < state.rounds or len(best) > 1):
        return replace(state, phase=Phase.BETWEEN_ROUNDS)
    applause = len(best) > 1 and state.setup.tie == "applause"
    return replace(state, phase=Phase.APPLAUSE if applause else Phase.OVER, winners=best)


def _set_rounds(state: State, rounds: int) -> State:
    require(rounds in changes.ROUND_COUNTS, "round_count")
    require(not state.round.is_tiebreak, "last_round_already")
    require(rounds >= state.round.number, "more_rounds_played")
    state = replace(state, setup=replace(state.setup, rounds=rounds))
    return _after_round(state) if state.phase is Phase.BETWEEN_ROUNDS else state


def _finish(state: State, contenders: tuple[str, ...]) -> State:
    """An unscored round moves no petals. Its compliments are kept, read out or not, unless they were vetoed."""
    if state.phase not in (Phase.BETWEEN_ROUNDS, Phase.APPLAUSE):
        handed_in = (author for author in state.unrevealed if state.round.compliments.get(author))
        state = _with_round(state, vote=None, revealed=(*state.round.revealed, *handed_in))
        standings = {player: state.petals[player] for player in state.seated}
        if state.round.revealed:
            state = replace(state, history=(*state.history, PastRound(state.round, state.hands, (), standings)))
    return replace(state, phase=Phase.OVER, winners=_leaders(state, contenders))


def _sit_out(state: State, player: str) -> Outcome:
    """This round, unless their compliment is already in the reveal. They get its two petals all the same."""
    round = state.round
    require(player in state.seated, "not_playing")
    require(not round.is_tiebreak, "last_round_already")
    writing = state.phase is Phase.WRITING
    require(player in round.players or not writing, "not_in_round")
    if state.phase in (Phase.COLLECTING, Phase.REVEAL) and player in set(round.players).difference(round.compliments):
        return _out_of_the_round(state, player)
    left = set(round.players) if writing else set(state.seated).difference(state.resting)
    require(len(left - {player}) >= FEWEST_TO_GO_ON, "too_few_left")
    return _out_of_the_round(state, player) if writing else (replace(state, resting=(*state.resting, player)), ())


def _leave(state: State, player: str) -> Outcome:
    if player in state.arriving:
        return replace(state, arriving=tuple(other for other in state.arriving if other != player)), ()
    require(player in state.seated, "not_playing")
    state = replace(
        state,
        seated=tuple(other for other in state.seated if other != player),
        hands={**state.hands, player: ()},
        cards=state.cards.discard(*state.hands[player]),
    )
    state, caused = _go_on_without(state, player)
    return state, (events.Left(player), *caused)


def _go_on_without(state: State, player: str) -> Outcome:
    round = state.round
    contenders = state.seated
    if state.phase is Phase.APPLAUSE:
        contenders = tuple(other for other in state.winners if other != player)
    elif round.is_tiebreak:
        contenders = tuple(other for other in round.players if other in state.seated)
    if len(state.seated) < FEWEST_TO_GO_ON or len(contenders) == 1:
        return _finish(state, contenders), ()
    if state.phase is Phase.APPLAUSE:
        return replace(state, winners=contenders), ()
    if state.phase is Phase.BETWEEN_ROUNDS:
        return _after_round(state), ()
    return _out_of_the_round(state, player)


def _out_of_the_round(state: State, player: str) -> Outcome:
    round = state.round
    if state.phase is Phase.WRITING:
        kept = {a: c for a, c in round.compliments.items() if c and player not in (a, c.target)}
        return _with_round(state, players=tuple(p for p in round.players if p != player), compliments=kept), ()
    if player in round.players:  # pens are down, so the round is played as it was written
        state = _with_round(state, compliments={player: None, **round.compliments})
    if state.phase is Phase.COLLECTING:
        return _collect(state, after_collecting=True)
    return _count(state) if state.phase is Phase.VOTE else (state, ())
