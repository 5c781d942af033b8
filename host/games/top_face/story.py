"""What to remark on after a turn or a round. Finds are public, so a remark gives away nobody's secret score."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.rules import Event
from engine.top_face.events import FaceFound, FaceMissed, RoundEnded
from engine.top_face.rounds import ALL_NUTS_GOAL, CONTEST_GOAL, race_turns_each
from engine.top_face.state import PURPLE_POINTS, WHITE_POINTS, State, Variant
from host.conversation.line import Line
from host.games.callbacks import Past
from host.games.fresh_lines import FreshLines

A_STREAK = 3
A_GOOD_RUN = 4


@dataclass(frozen=True)
class PlayedTurn:
    """Or a round of All Nuts, where nobody is `active`."""

    active: str | None
    finds: tuple[FaceFound, ...]
    misses: tuple[FaceMissed, ...]


def turns(state: State) -> list[PlayedTurn]:
    over, events = [], list[Event]()
    for event in state.history:
        events.append(event)
        if isinstance(event, RoundEnded):
            finds = tuple(found for found in events if isinstance(found, FaceFound))
            over.append(PlayedTurn(event.active, finds, tuple(miss for miss in events if isinstance(miss, FaceMissed))))
            events = []
    return over


def latest_remark(state: State, games: Past) -> Line | None:
    fresh, played = FreshLines(), turns(state)
    remarks = {Variant.CONTEST: _on_a_face, Variant.RACE: _on_a_run, Variant.ALL_NUTS: _on_a_round}[state.variant]
    candidates = ((*_as_before(turn, games), *remarks(turn, played[:index])) for index, turn in enumerate(played))
    return [fresh.take_first(lines) for lines in candidates][-1]


def _as_before(now: PlayedTurn, games: Past) -> Iterator[Line]:
    for found in now.finds:
        if games.had_habit(found.finder, "guessed", found.maker):
            yield Line("callback.same_find", finder=found.finder, maker=found.maker, when=games.when)


def _on_a_face(now: PlayedTurn, earlier: Sequence[PlayedTurn]) -> Iterator[Line]:
    before = [(found.finder, found.maker) for turn in earlier for found in turn.finds]
    for found in now.finds:
        finders = ([find.finder for find in turn.finds] for turn in reversed(earlier))
        streak = 1 + next((n for n, names in enumerate(finders) if names != [found.finder]), len(earlier))
        kinds = {
            "streak": streak >= A_STREAK,
            "by_clues": found.by_clues,
            "again": (found.finder, found.maker) in before,
            "returned": before[-1:] == [(found.maker, found.finder)],
            "first_find": len(earlier) >= A_STREAK and all(finder != found.finder for finder, _ in before),
            "fine_face": len(earlier) % 2 == 0,
        }
        for kind in filter(kinds.get, kinds):
            yield Line(f"story.faces.{kind}", finder=found.finder, maker=found.maker, count=streak)
    for missed in now.misses:
        yield Line("story.faces.mystery", maker=missed.maker)


def _on_a_run(now: PlayedTurn, earlier: Sequence[PlayedTurn]) -> Iterator[Line]:
    count, record = len(now.finds), max((len(turn.finds) for turn in earlier), default=0)
    finder, by_one = next(iter(Counter(found.finder for found in now.finds).most_common(1)), ("", 0))
    own = [len(turn.finds) for turn in earlier if turn.active == now.active]
    kinds = {
        "record": count > record > 0,
        "double_act": by_one == count >= A_STREAK,
        "better": bool(own) and count > max(own),
        "good_run": count >= A_GOOD_RUN,
        "level_record": count == record > 1,
        "mystery": not count,
    }
    for kind in filter(kinds.get, kinds):
        yield Line(f"story.faces.{kind}", maker=now.active, finder=finder)


def _on_a_round(now: PlayedTurn, earlier: Sequence[PlayedTurn]) -> Iterator[Line]:
    pairs = [(found.finder, found.maker) for found in now.finds]
    before = [(found.finder, found.maker) for turn in earlier for found in turn.finds]
    if not (now.finds and now.misses):
        yield Line("story.faces.sweep" if now.finds else "story.faces.chaos")
    finders = [finder for finder, _ in pairs]
    kinds = {
        "mutual": [pair for pair in pairs if pair[::-1] in pairs],
        "two_picks": [pair for pair in pairs if finders.count(pair[0]) > 1],
        "again": [pair for pair in pairs if pair in before],
    }
    for kind, which in kinds.items():
        yield from (Line(f"story.faces.{kind}", finder=finder, maker=maker) for finder, maker in which)


def laps(state: State) -> int:
    """0 where points end the game."""
    return state.setup.rounds or (race_turns_each(len(state.setup.players)) if state.variant is Variant.RACE else 0)


def build_up(state: State) -> Line | None:
    """As a turn or a round begins."""
    if laps(state):
        to_play = [player for player in state.present if state.turns.count(player) < laps(state)]
        last = state.lap == laps(state) and (not state.active or (len(to_play) == 1 and not state.arriving))
        return Line("story.faces.last_turn" if state.active else "story.faces.last_round") if last else None
    if state.open_scores:
        return None
    goal, played = CONTEST_GOAL if state.active else ALL_NUTS_GOAL, turns(state)
    near = goal - PURPLE_POINTS
    just_now = _most_points(state, played[:-1]) < near <= _most_points(state, played)
    return Line("story.faces.near", goal=goal) if just_now and near <= max(state.scores.values()) < goal else None


def _most_points(state: State, played: Sequence[PlayedTurn]) -> int:
    """From finds alone, so that it never falls, and passes each mark only once."""
    points = Counter[str]()
    for found in (found for turn in played for found in turn.finds):
        white, purple = (found.maker, found.finder) if state.active else (found.finder, found.maker)
        points.update({white: WHITE_POINTS, purple: PURPLE_POINTS})
    return max(points.values(), default=0)
