"""Questions and clues for a guesser who cannot see.

Such a guesser claims before the face is made, and that claim beats every finger. Complete clues would win every card,
so they stop at a shortlist whose length gives the guesser the same chance as anybody else.

The clues are earned, by narrowing the cards down to a goal with a question or two. Without that goal there would be
little skill in it: a pick among what is left is as likely to be right after a lopsided question as after an even one.
"""

from collections.abc import Collection
from dataclasses import replace
from itertools import combinations
from math import ceil

from engine.rules import require, shuffled
from engine.top_face.state import MIN_PLAYERS, Clue, Reply, Riddle, State, Variant

# For 3 to 8 players. `python -m benchmarks.blind_guesser` checks them, and with `--tune` suggests new ones.
_SHORTLISTS = {
    Variant.CONTEST: (4.3, 3.5, 4.0, 4.9, 6.9, 7.6),
    Variant.RACE: (4.5, 3.5, 4.3, 5.4, 6.3, 7.2),
    Variant.ALL_NUTS: (3.0, 3.1, 3.2, 3.6, 4.5, 5.7),
}
WINDOW_SECONDS = 40.0  # for each question, and for the claim
_MOST_CLUES = 3  # more are hard to keep in mind
_CANDIDATES = 24  # other cards for each face, so that no one question is always the best
_GOALS = {1: 0.58, 2: 0.29}  # by the number of questions, as a share of the cards: a little over a half and a quarter
_MOST_PLAYERS_FOR_TWO = 5  # at a larger table, any two questions would be worth nearly a fair share by themselves


def fair_shortlist(variant: Variant, players: int) -> float:
    return _SHORTLISTS[variant][players - MIN_PLAYERS]


def fair_questions(players: int) -> int:
    return 2 if players <= _MOST_PLAYERS_FOR_TWO else 1


def showing(faces: tuple[tuple[Clue, ...], ...], cards: Collection[int], traits: Collection[Clue]) -> tuple[int, ...]:
    """Those of the cards that show any of the traits."""
    return tuple(card for card in cards if any(trait in faces[card - 1] for trait in traits))


def riddle_for(state: State, guesser: str) -> Riddle:
    maker, questions = state.active or _neighbour(state, guesser), state.setup.questions
    if state.easy or not questions:
        return _with_clues(state, Riddle(maker, (), state.grid))
    card = state.hands[maker]
    others = (other for other in state.grid if other not in (card, state.hands.get(guesser)))
    cards = (card, *shuffled(others, f"{state.setup.seed}/candidates/{state.deals}")[: _CANDIDATES - 1])
    riddle = Riddle(maker, (), tuple(sorted(cards)), questions, goal=ceil(len(cards) * _GOALS[questions]))
    return riddle if len(cards) > riddle.goal else replace(riddle, questions=0)


def ask(state: State, guesser: str, traits: tuple[Clue, ...]) -> State:
    require(state.questions_left(guesser), "no_questions_left")
    riddle = state.riddles[guesser]
    fitting = showing(state.setup.faces, riddle.shortlist, traits)
    require(0 < len(fitting) < len(riddle.shortlist), "tells_nothing")
    yes = state.hands[riddle.maker] in fitting
    left = tuple(card for card in riddle.shortlist if (card in fitting) == yes)
    riddle = replace(
        riddle, shortlist=left, questions=riddle.questions - 1, replies=(*riddle.replies, Reply(traits, yes))
    )
    if len(left) <= riddle.goal:
        riddle = _with_clues(state, replace(riddle, questions=0))
    return replace(state, riddles={**state.riddles, guesser: riddle})


def _with_clues(state: State, riddle: Riddle) -> Riddle:
    """Those that leave the fairest shortlist. After questions, that may be none."""
    faces, seed = state.setup.faces, f"{state.setup.seed}/clues/{state.deals}"
    face = shuffled(faces[state.hands[riddle.maker] - 1], seed)
    # A length of 3.3 means four cards three times in ten, and otherwise three.
    wanted = int(state.setup.shortlist + shuffled(range(10), f"{seed}/length")[0] / 10 + 0.05)
    having = {clue: showing(faces, riddle.shortlist, [clue]) for clue in face}

    def fitting(clues: tuple[Clue, ...]) -> set[int]:
        return set(riddle.shortlist).intersection(*(having[clue] for clue in clues))

    counts = range(0 if riddle.replies else 1, _MOST_CLUES + 1)
    choices = (clues for count in counts for clues in combinations(face, count))
    best = min(choices, key=lambda clues: abs(len(fitting(clues)) - wanted))
    return replace(riddle, clues=best, shortlist=tuple(sorted(fitting(best))))


def _neighbour(state: State, guesser: str) -> str:
    """In All Nuts the clues are of another player's face in each round, so that no maker is favoured."""
    seats = state.present
    step = 1 + (state.setup.seed + state.round) % (len(seats) - 1)
    return seats[(seats.index(guesser) + step) % len(seats)]
