"""Does a blind player win Top Face! as often as anybody? Simulated players on the real engine.

    python -m benchmarks.blind_guesser           checks the defaults, for each way of asking
    python -m benchmarks.blind_guesser --tune    fits the shortlists to the careful way, on other seeds

The players are assumptions, not measurements; `Crowd`, `WAYS` and `window_needed` state them all.
"""

import argparse
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random
from statistics import fmean, quantiles, stdev

import numpy as np

from engine.rules import leaders
from engine.top_face import moves
from engine.top_face.clues import WINDOW_SECONDS, fair_questions, fair_shortlist, showing
from engine.top_face.play import apply, start
from engine.top_face.state import MAX_PLAYERS, MIN_PLAYERS, Claim, Phase, Riddle, Setup, State, Variant
from host.faces.traits import Traits, all_traits
from host.games.top_face.setting_up import own_deck

FACES = own_deck()
BLIND, SAND_SECONDS = "0", 30.0
TUNING_SEEDS = 1_000_000
TABLES = range(MIN_PLAYERS, MAX_PLAYERS + 1)
ONE_TRAIT: list[Traits] = [((feature, value),) for feature, values in all_traits().items() for value in values]
ONE_OR_ANOTHER = [one + other for one, other in combinations(ONE_TRAIT, 2) if one[0][0] == other[0][0]]
COLOURS: list[Traits] = [(("colour", other), ("colour", "red")) for other in ("blue", "green")]
CARDS_WITH = {traits: set(showing(FACES, range(1, len(FACES) + 1), traits)) for traits in ONE_TRAIT + ONE_OR_ANOTHER}


def _telling(riddle: Riddle, questions: list[Traits]) -> dict[Traits, int]:
    """With how many cards would answer yes. The host charges for no question that would tell nothing."""
    counts = {traits: len(CARDS_WITH[traits].intersection(riddle.shortlist)) for traits in questions}
    return {traits: count for traits, count in counts.items() if 0 < count < len(riddle.shortlist)}


def careful(riddle: Riddle, random: Random) -> Traits | None:
    """Has the cards counted, and asks what splits them most evenly."""
    counts = _telling(riddle, ONE_TRAIT + ONE_OR_ANOTHER)
    return min(counts, key=lambda traits: abs(2 * counts[traits] - len(riddle.shortlist)), default=None)


def by_rote(riddle: Riddle, random: Random) -> Traits | None:
    """Always "red or blue?" and then "red or green?", which would quarter the whole deck."""
    return next(iter(_telling(riddle, COLOURS)), None)


def careless(riddle: Riddle, random: Random) -> Traits | None:
    """Asks about any one trait that comes to mind."""
    return random.choice([*_telling(riddle, ONE_TRAIT)] or [None])


Way = Callable[[Riddle, Random], Traits | None]
WAYS: dict[str, Way] = {"careful": careful, "by rote": by_rote, "careless": careless, "no questions": lambda *_: None}


@dataclass(frozen=True)
class Crowd:
    """All sighted players are alike. The blind player picks from what is left at random. Nobody passes or swaps."""

    accuracy: float = 0.7  # the chance that one sighted pick is right; a wrong one falls on any other card
    search_seconds: float = 6.0  # median time to point, log-normal with sigma 0.5
    blind_face: float = 1.0  # accuracy on a face made from its description, as a share of the usual


def window_needed(riddle: Riddle, picks: int, random: Random) -> float:
    """3 s a clue, 1.5 s to step through each of up to 8 cards and 2 s a claim, times a log-normal pace (sigma 0.35)."""
    return (3 * len(riddle.clues) + 1.5 * min(8, len(riddle.shortlist)) + 2 * picks) * random.lognormvariate(0, 0.35)


class Simulation:
    def __init__(self, setup: Setup, crowd: Crowd, way: Way = careful) -> None:
        self.random = Random(f"{setup.variant}/{len(setup.players)}/{setup.seed}")
        self.crowd, self.way = crowd, way
        self.state = start(setup)
        self.sand = SAND_SECONDS
        self.windows: list[float] = []

    def share_of_win(self) -> float:
        while self.state.phase is not Phase.OVER:
            self.state, _ = apply(self.state, self._move(self.state))
        winners = leaders(self.state.scores)
        return (BLIND in winners) / len(winners)

    def _move(self, state: State) -> moves.Move:
        match state.phase:
            case Phase.STARTER:
                return moves.Starter(self.random.choice(state.present))
            case Phase.READY:
                self.sand = self.sand if state.sand_turned else SAND_SECONDS
                return moves.Ready()
            case Phase.CLUES:
                return self._blind_claim(state)
            case Phase.SAND:
                return moves.TimeUp()
            case Phase.SHOUT:
                return moves.Shout()
            case Phase.GUESS if state.variant is Variant.RACE and self.sand <= 0:
                return moves.TimeUp()
            case Phase.PICKS:
                return moves.ThatsAll() if state.claims else self._sighted_picks(state)
        return moves.Nobody() if state.claims else self._sighted_guesses(state)

    def _blind_claim(self, state: State) -> moves.Move:
        riddle = state.riddles[BLIND]
        if state.sealed:
            return moves.CloseWindow()
        if state.questions_left(BLIND) and (traits := self.way(riddle, self.random)):
            return moves.Ask(BLIND, traits)
        self.windows.append(window_needed(riddle, state.picks_each, self.random))
        if self.windows[-1] > WINDOW_SECONDS:
            return moves.CloseWindow()
        cards = [card for card in riddle.shortlist if card != state.hands.get(BLIND)]
        return moves.Point(tuple(Claim(BLIND, c) for c in self.random.sample(cards, min(state.picks_each, len(cards)))))

    def _aim(self, state: State, player: str, maker: str, at: float) -> Claim:
        right = self.random.random() < self.crowd.accuracy * (self.crowd.blind_face if maker == BLIND else 1)
        card = state.hands[maker]
        wrong = [other for other in state.grid if other != card] or [card]
        return Claim(player, card if right else self.random.choice(wrong), at, self.random.random())

    def _search(self) -> float:
        return self.random.lognormvariate(math.log(self.crowd.search_seconds), 0.5)

    def _sighted_guesses(self, state: State) -> moves.Move:
        assert state.active
        claims = []
        for player in state.still_guessing:
            at = 0.0
            for _ in range(state.picks_each):
                at += self._search()
                claims.append(self._aim(state, player, state.active, at))
        right = [claim.at for claim in claims if claim.card == state.hands[state.active]]
        self.sand -= min(right) if right else max(claim.at for claim in claims)
        return moves.Point(tuple(claims))

    def _sighted_picks(self, state: State) -> moves.Move:
        """Each has watched two faces, and has no third in mind for when a card is gone."""
        claims = [
            self._aim(state, player, maker, self.random.random())
            for player in state.still_guessing
            for maker in self.random.sample([other for other in state.present if other != player], 2)
        ]
        return moves.Point(tuple(claims))


def table_of(variant: Variant, players: int, seed: int, shortlist: float) -> Setup:
    seats, questions = tuple(map(str, range(players))), fair_questions(players)
    return Setup(variant, seats, seed, FACES, by_clues=(BLIND,), shortlist=shortlist, questions=questions)


def tune(variants: list[Variant], games: int) -> None:
    """Fits a parabola to the wins at odds round the present default, and reads off where they are fair."""
    windows: list[float] = []
    for variant in variants:
        fitted = []
        for players in TABLES:
            odds = np.linspace(0.6, 1.5, games) / fair_shortlist(variant, players)
            wins = []
            for game, chance in enumerate(odds):
                run = Simulation(table_of(variant, players, TUNING_SEEDS + game, 1 / float(chance)), Crowd())
                wins.append(run.share_of_win())
                windows += run.windows
            unfairness = np.abs(np.polyval(np.polyfit(odds, wins, 2), odds) - 1 / players)
            fitted.append(round(1 / float(odds[unfairness.argmin()]), 1))
        print(variant, fitted, flush=True)
    print(f"A window of {quantiles(windows, n=100)[-1]:.0f} s is enough 99 times in 100.")


def shares(setups: list[Setup], crowd: Crowd, way: Way = careful) -> list[float]:
    """1 is a fair share of the wins."""
    return [Simulation(setup, crowd, way).share_of_win() * len(setup.players) for setup in setups]


def summary(wins: list[float]) -> str:
    """The margin is two standard errors."""
    return f"{fmean(wins):.2f} ± {2 * stdev(wins) / math.sqrt(len(wins)):.2f}"


def check(variants: list[Variant], games: int) -> None:
    print(f"The blind player's wins, as a multiple of a fair share: at all sizes, then for {TABLES[0]} to {TABLES[-1]}")
    for variant in variants:
        by_size = [[table_of(variant, n, seed, fair_shortlist(variant, n)) for seed in range(games)] for n in TABLES]
        print(variant)
        for name, way in WAYS.items():
            wins = [shares(setups, Crowd(), way) for setups in by_size]
            sizes = " ".join(f"{fmean(each):.2f}" for each in wins)
            print(f"  {name}: {summary([win for each in wins for win in each])} ({sizes})", flush=True)
        mixed = [setup for setups in by_size for setup in setups[: games // 3]]
        print("  clues given unasked:", summary(shares([replace(setup, questions=0) for setup in mixed], Crowd())))
        for crowd in (Crowd(accuracy=0.5), Crowd(accuracy=0.9), Crowd(search_seconds=3), Crowd(blind_face=0.7)):
            print(f"  careful, {crowd}: {summary(shares(mixed, crowd))}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tune", action="store_true")
    parser.add_argument("--games", type=int, default=300, help="for each game and size of table")
    parser.add_argument("--only", type=Variant, choices=list(Variant), help="one of the three games")
    arguments = parser.parse_args()
    (tune if arguments.tune else check)([arguments.only] if arguments.only else list(Variant), arguments.games)
