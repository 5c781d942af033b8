"""What each player did in a game of Facade that deserves a word. Nothing vetoed counts."""

from collections import Counter
from collections.abc import Iterator

from engine.facade.events import Aimed, Reason
from engine.facade.state import State
from host.games.facade.story import A_HABIT, targets, was_last
from host.games.finale import Merit


def merits(state: State, player: str) -> Iterator[Merit]:
    def merit(award: str, weight: float, count: int, *, least: int = 1, other: str = "") -> Merit:
        return Merit(f"award.{award}", player, weight, count if count >= least else 0, other)

    rounds = [past for past in state.history if player in targets(past)]
    aims = [event for past in state.history for event in past.scoring if isinstance(event, Aimed)]
    own_aims = Counter(aim.reason for aim in aims if player in aim.admirers)
    praised = Counter(c.target for c in state.played if c.author == player != c.target)
    defences = len(rounds) - praised.total()
    admirers = [c.author for c in state.played if c.target == player != c.author]
    caught = sum(len(aim.admirers) for aim in aims if aim.target == player and aim.reason is Reason.BLOCKED)
    partners = Counter(targets(past)[player] for past in rounds if targets(past).get(targets(past)[player]) == player)
    del partners[player]

    yield merit("admired", 7, len(admirers), least=2)
    yield merit("generous", 6, len(praised), least=3)
    yield merit("trapper", 8, caught, least=2)
    yield merit("lone_wolf", 6, own_aims[Reason.LONE_ADMIRER], least=2)
    yield merit("self_esteem", 7, defences, least=2)
    yield merit("fearless", 5, 0 if defences else len(rounds), least=A_HABIT)
    yield merit("team_spirit", 4, own_aims[Reason.CROWD] + own_aims[Reason.TWO_ADMIRERS], least=2)
    yield merit("good_sport", 7, sum(len(past.hands[player]) for past in rounds), least=2)
    for other, count in praised.most_common(1):
        yield merit("fan", 8, count, least=A_HABIT, other=other)
        yield merit("kind_word", 1, 1, other=other)
    for other, count in partners.most_common(1):
        yield merit("kindred", 8, count, least=2, other=other)
    for other in admirers[-1:]:
        yield merit("noticed", 0.5, 1, other=other)
    behind = sum(state.petals[other] < state.petals[player] for other in state.seated)
    if 2 * behind >= len(state.seated) and any(was_last(player, past) for past in state.history):
        yield merit("comeback", 9, 1)
    if rounds and player not in state.history[0].hands:
        yield merit("latecomer", 9, 1)
