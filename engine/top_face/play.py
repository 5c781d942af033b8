"""Start a game of Top Face!, and apply a move to it."""

from dataclasses import replace

from engine import changes
from engine.rules import Event, IllegalMove, require, shuffled
from engine.top_face import claims, clues, moves, seats
from engine.top_face.dealing import bury, deal, prepare
from engine.top_face.events import (
    EyesOpen,
    FaceFound,
    FaceMissed,
    FacesUp,
    Passed,
    Penalised,
    RoundEnded,
    Shouted,
    Swapped,
    Switched,
    TimeRanOut,
)
from engine.top_face.rounds import begin_round, finish_card, finish_matches, plus
from engine.top_face.state import MAX_PLAYERS, MIN_PLAYERS, Ending, Phase, Setup, State, Variant

_GUESSING = (Phase.GUESS, Phase.LAST_GUESS)


def start(setup: Setup) -> State:
    players = setup.players
    require(MIN_PLAYERS <= len(players) <= MAX_PLAYERS, "player_count")
    require(len(set(players)) == len(players), "repeated_name")
    require(set(setup.by_clues + setup.phoneless) <= set(players), "not_playing")
    require(len(setup.faces) >= len(players) or not (setup.faces or setup.by_clues), "needs_own_deck")
    grid = tuple(range(1, len(setup.faces) + 1))
    state = State(
        setup,
        Phase.STARTER,
        present=players,
        whites=dict.fromkeys(players, 0),
        purples=dict.fromkeys(players, 0),
        easy=setup.easy,
        open_scores=setup.open_scores,
        by_clues=frozenset(setup.by_clues),
        phoneless=frozenset(setup.phoneless),
        deck=shuffled(grid, f"{setup.seed}/deck"),
        grid=grid,
    )
    return begin_round(state, None, []) if setup.variant is Variant.ALL_NUTS else state


def apply(state: State, move: moves.Move) -> tuple[State, tuple[Event, ...]]:
    require(state.phase is not Phase.OVER, "game_over")
    here = (*state.present, *(state.arriving if isinstance(move, changes.Leave) else ()))
    require(isinstance(move, moves.Holder) or getattr(move, "player", None) in (None, *here), "not_playing")
    events: list[Event] = []
    state = _play(state, move, events)
    scoring = tuple(event for event in events if isinstance(event, FaceFound | FaceMissed | Penalised))
    history = state.history + scoring + tuple(event for event in events if isinstance(event, RoundEnded))
    return replace(state, last_scoring=scoring or state.last_scoring, history=history), tuple(events)


def _play(state: State, move: moves.Move, events: list[Event]) -> State:
    phase = state.phase
    match move:
        case moves.Starter(player) if phase is Phase.STARTER:
            return begin_round(state, player, events)
        case moves.Ready(player) if phase in (Phase.EYES_SHUT, Phase.PEEK, Phase.READY):
            return _ready(state, player, events)
        case moves.Ask(player, traits) if phase is Phase.CLUES:
            return clues.ask(state, player, traits)
        case moves.CloseWindow(player) if phase is Phase.CLUES:
            return prepare(replace(state, windows=state.windows - {player} if player else frozenset()), events)
        case moves.CloseWindow(str(player)) if phase is Phase.PICKS:
            return claims.settle_if_decided(replace(state, done=state.done | {player}), events)
        case moves.Shout():
            return _shout(state, events)
        case moves.Pass(player):
            return _pass(state, player, events)
        case moves.Swap():
            return _swap(state, events)
        case moves.Found(finder) if phase in _GUESSING:
            require(state.boxed, "name_the_card")
            require(finder in state.present, "not_playing")
            require(finder != state.active, "own_face")
            return finish_card(state, finder, events)
        case moves.Nobody(guessers) if guessers and phase in _GUESSING:
            require(all(map(state.picks_left, guessers)), "no_picks_left")
            return claims.settle_if_decided(replace(state, done=state.done.union(guessers)), events)
        case moves.Nobody() if phase in _GUESSING:
            return claims.settle_claims(state, events)
        case moves.Point(taps):
            return claims.point(state, taps, events)
        case moves.TooMany(player) if phase in (*_GUESSING, Phase.MATCHES, Phase.PICKS):
            require(player != state.active, "not_guessing")
            paid = state.whites[player] > 0
            events.append(Penalised(player, paid))
            return replace(state, whites=plus(state.whites, player, -1)) if paid else state
        case moves.TimeUp() if phase is Phase.SAND:
            return replace(state, phase=Phase.SHOUT)  # no event, since noticing is the players' job
        case moves.TimeUp() if phase is Phase.GUESS and state.variant is Variant.RACE:
            events.append(TimeRanOut())
            return replace(state, phase=Phase.LAST_GUESS)
        case moves.Matches(matches) if phase is Phase.MATCHES:
            return claims.note_matches(state, matches, events)
        case moves.Holder(player) if phase is Phase.DISPUTE:
            return claims.name_holder(state, player, events)
        case moves.ThatsAll() if phase is Phase.MATCHES:
            return finish_matches(state, events)
        case moves.ThatsAll() if phase is Phase.PICKS:
            return claims.settle_claims(state, events)
        case moves.DeckEmpty() if phase not in (Phase.STARTER, Phase.DISPUTE):
            require(state.boxed, "host_counts_the_deck")
            return claims.end_early(state, events, Ending.DECK)
        case changes.Leave():
            return seats.leave(state, move, events)
        case changes.Join(name):
            return seats.join(state, name)
        case changes.SitOut():
            return seats.sit_out(state, move, events)
        case moves.Seen(hands):
            return bury(state, hands, events)
        case changes.SetRounds(rounds):
            require(rounds in changes.ROUND_COUNTS, "round_count")
            require(rounds >= state.lap, "more_rounds_played")
            return replace(state, setup=replace(state.setup, rounds=rounds), extra_round=False)
        case changes.Finish():
            events.append(changes.EndedEarly())
            return claims.end_early(state, events, Ending.EARLY)
        case moves.GuessByClues(player, on):
            return seats.guess_by_clues(state, player, on, events)
        case moves.UsePhone(player, on):
            return seats.use_phone(state, player, on, events)
        case moves.EasyMode(on):
            events.append(Switched("easy", on))
            return replace(state, easy=on)
        case moves.OpenScores(on):
            events.append(Switched("open_scores", on))
            return replace(state, open_scores=on)
    raise IllegalMove("not_now")


def _ready(state: State, player: str | None, events: list[Event]) -> State:
    if state.phase is Phase.EYES_SHUT:
        return replace(state, phase=Phase.PEEK)
    if state.phase is Phase.PEEK:
        require(player in (None, state.to_peek[0]), "not_your_turn")
        if len(state.to_peek) == 1 and state.to_peek[0] not in state.by_clues:
            events.append(EyesOpen())
        # Having peeked, a racer needs no second "ready".
        ready = frozenset(state.makers) if state.variant is Variant.RACE else state.ready
        return prepare(replace(state, to_peek=state.to_peek[1:], ready=ready), events)
    require(player in (None, *state.makers), "not_your_turn")
    return prepare(replace(state, ready=state.ready.union([player] if player else state.makers)), events)


def _shout(state: State, events: list[Event]) -> State:
    require(state.phase is not Phase.SAND, "not_yet")
    require(state.phase is Phase.SHOUT, "not_now")
    events.append(Shouted())
    if state.variant is Variant.ALL_NUTS:
        return replace(state, phase=Phase.MATCHES if state.boxed else Phase.PICKS)
    events.append(FacesUp(sand_turned=False))
    return replace(state, phase=Phase.GUESS)


def _pass(state: State, player: str, events: list[Event]) -> State:
    require(state.phase is not Phase.LAST_GUESS, "time_is_up")
    require(seats.face_is_to_come(state) or state.phase is Phase.GUESS, "not_now")
    require(player in state.makers, "not_your_turn")
    require(player not in state.passed, "one_pass")
    require(state.boxed or state.deck or state.variant is Variant.RACE, "no_other_card")
    events.append(Passed(player))
    return deal(replace(state, passed=state.passed | {player}), (player,), events)


def _swap(state: State, events: list[Event]) -> State:
    require(state.variant is Variant.RACE, "swap_in_race_only")
    require(state.phase is not Phase.LAST_GUESS, "time_is_up")
    require(state.phase is Phase.GUESS, "not_now")
    require(state.boxed or len(state.still_guessing) <= 1, "too_early_to_swap")
    assert state.active
    if finder := claims.finder_of(state, state.active):  # a swap cannot undo a right claim from the window
        return finish_card(state, finder, events)
    events.append(Swapped(state.active))
    return deal(state, state.makers, events)
