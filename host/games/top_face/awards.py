"""What each player did in a game of Top Face! that deserves a word."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from engine.top_face.events import Passed, Swapped
from engine.top_face.state import State, Variant
from host.games.finale import Merit
from host.games.top_face.story import A_STREAK, turns


def merits(state: State, player: str) -> Iterator[Merit]:
    merit = partial(Merit, player)
    played = turns(state)
    finds = [found for turn in played for found in turn.finds]
    own_finds = [found for found in finds if found.finder == player]
    makers = Counter(found.maker for found in own_finds)
    read = sum(found.maker == player for found in finds)
    unread = sum(missed.maker == player for turn in played for missed in turn.misses)
    best_run = max((len(turn.finds) for turn in played if turn.active == player), default=0)
    gave_up = any(isinstance(event, Passed | Swapped) and event.player == player for event in state.history)
    by_clues = sum(found.by_clues for found in own_finds)
    by_eye = not by_clues  # some titles are for looking

    yield merit("award.detective", 10, by_clues)
    yield merit("award.eagle_eye", 8, by_eye * len(own_finds), least=2)
    yield merit("award.rubber_face", 7, read, least=2)
    yield merit("award.open_book", 7.5, 0 if unread or gave_up else read, least=2)
    yield merit("award.sprinter", 8, best_run, least=A_STREAK)
    yield merit("award.people_watcher", 6, by_eye * len(makers), least=A_STREAK)
    yield merit("award.mona_lisa", 2, unread)
    for other, count in makers.most_common(1):
        yield merit("award.mind_reader", 7, count, least=2, other=other)
        yield merit("award.good_spot", 2.5, by_eye, other=other)
    for found in finds[:1] if state.variant is not Variant.ALL_NUTS else ():  # whose finds are all made at once
        yield merit("award.early_bird", 4, found.finder == player)
    for found in [found for found in finds if found.maker == player][-1:]:
        yield merit("award.portrait", 2.5, 1, other=found.finder)
