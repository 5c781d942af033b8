"""What each player did in a game of Facade that deserves a word. Nothing vetoed counts."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from engine.facade.events import Aimed, Reason
from engine.facade.picking import favourites
from engine.facade.state import State
from host.games.facade.story import A_HABIT, targets, was_last
from host.games.finale import Merit


def merits(state: State, player: str) -> Iterator[Merit]:
    merit = partial(Merit, player)
    rounds = [past for past in state.history if player in targets(past)]
    aims = [event for past in state.history for event in past.scoring if isinstance(event, Aimed)]
    own_aims = Counter(aim.reason for aim in aims if player in aim.admirers)
    praised = Counter(c.target for c in state.played if c.author == player != c.target)
    defences = len(rounds) - praised.total()
    admirers = [c.author for c in state.played if c.target == player != c.author]
    # An award names one compliment only if nobody doubted it, and nobody took it off the keepsake.
    undoubted = [
        c
        for past in state.history
        for c in past.round.standing
        if c.author not in (*past.round.vetoed, *past.round.unkept)
    ]
    caught = sum(len(aim.admirers) for aim in aims if aim.target == player and aim.reason is Reason.BLOCKED)
    partners = Counter(targets(past)[player] for past in rounds if targets(past).get(targets(past)[player]) == player)
    del partners[player]
    picked = sum(each.author == player for past in state.history for each in favourites(past))

    yield merit("award.favourite", 30, picked)  # the table's own choice goes before the host's
    yield merit("award.admired", 7, len(admirers), least=2)
    yield merit("award.generous", 6, len(praised), least=3)
    yield merit("award.trapper", 8, caught, least=2)
    yield merit("award.lone_wolf", 6, own_aims[Reason.LONE_ADMIRER], least=2)
    yield merit("award.self_esteem", 7, defences, least=2)
    yield merit("award.fearless", 5, 0 if defences else len(rounds), least=A_HABIT)
    yield merit("award.team_spirit", 4, sum(player in aim.admirers and len(aim.admirers) > 1 for aim in aims), least=2)
    yield merit("award.good_sport", 7, sum(len(past.hands[player]) for past in rounds), least=2)
    for other, count in praised.most_common(1):
        yield merit("award.fan", 8, count, least=A_HABIT, other=other)
    for other, count in partners.most_common(1):
        yield merit("award.kindred", 8, count, least=2, other=other)
    for other, _ in Counter(c.target for c in undoubted if c.author == player != c.target).most_common(1):
        yield merit("award.kind_word", 1, 1, other=other)
    for other in [c.author for c in undoubted if c.target == player != c.author][-1:]:
        yield merit("award.noticed", 0.5, 1, other=other)
    behind = sum(state.petals[other] < state.petals[player] for other in state.seated)
    if 2 * behind >= len(state.seated) and any(was_last(player, past) for past in state.history):
        yield merit("award.comeback", 9, 1)
    if rounds and player not in state.history[0].hands:
        yield merit("award.latecomer", 9, 1)
