"""The point of a round: what to make of its defences, aims and petals, given the rounds before it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from engine.facade.cards import Card
from engine.facade.events import Aimed, PetalsLost, PetalsWon, Reason
from engine.facade.resolution import ADMIRER_LOSES, ADMIRER_WINS, TARGET_LOSES
from engine.facade.state import PastRound, State
from engine.rules import leaders
from host.conversation.line import Line
from host.games.callbacks import Past
from host.games.fresh_lines import FreshLines

CARDS_IN_A_BUSY_ROUND = 2
MOST_FLOURISHES = 2  # in a round
A_HABIT = 3  # times
MUTUAL = "story.mutual"
ONE_STEAL = ADMIRER_WINS[Reason.LONE_ADMIRER] + TARGET_LOSES[Reason.LONE_ADMIRER]
WIDEST_SWING = ONE_STEAL + ADMIRER_LOSES[Reason.BLOCKED]


@dataclass(frozen=True)
class Story:
    """Where there is no line, the bare facts will do."""

    is_long: bool = False  # so only the lead is named afterwards
    defence: Line | None = None
    points: tuple[Line, ...] = ()  # the best last
    told: frozenset[str] = frozenset()  # the admirers whose aims the points give
    gain: Line | None = None
    lead: Line | None = None


def is_busy(hands: Mapping[str, Sequence[Card]]) -> bool:
    """Reading out several cards takes the time that a round has for flourishes."""
    return sum(map(len, hands.values())) >= CARDS_IN_A_BUSY_ROUND


def latest_story(state: State, games: Past) -> Story:
    fresh = FreshLines()
    return [_story(past, state.history[:index], games, fresh) for index, past in enumerate(state.history)][-1]


def _story(now: PastRound, earlier: Sequence[PastRound], games: Past, fresh: FreshLines) -> Story:
    flourishes = 1 if is_busy(now.hands) or not earlier else MOST_FLOURISHES
    defence = fresh.take_first(_old_defences(now, games)) if earlier else None
    coloured, points, told = int(bool(defence)), list[Line](), set[str]()
    for line, admirers in _points(now, earlier, games):
        is_fresh = coloured < flourishes and fresh.has(line.key)
        if told.isdisjoint(admirers) and (is_fresh or line.key == MUTUAL):  # which is quicker to tell as one
            points.insert(0, fresh.take(line) if is_fresh else line)
            told.update(admirers)
            coloured += is_fresh
    if not defence and coloured < flourishes:
        defence = fresh.take_first(_defences(now, earlier))
        coloured += bool(defence)
    cards = sum(map(len, now.hands.values()))
    return Story(
        is_long=coloured + cards > MOST_FLOURISHES or is_busy(now.hands),
        defence=defence,
        points=tuple(points),
        told=frozenset(told),
        gain=None if is_busy(now.hands) else fresh.take_first(_gains(now)),
        lead=None if cards > CARDS_IN_A_BUSY_ROUND else fresh.take_first(_leads(now, earlier)),
    )


def targets(past: PastRound) -> dict[str, str]:
    return {compliment.author: compliment.target for compliment in past.round.standing}


def _times(author: str, target: str, rounds: Sequence[PastRound]) -> int:
    return sum(targets(past).get(author) == target for past in rounds)


def _nth(count: int) -> list[Line]:
    return [Line(f"story.nth.{count}")]


def _defenders(past: PastRound) -> tuple[str, ...]:
    return tuple(author for author, target in targets(past).items() if author == target)


def _old_defences(now: PastRound, games: Past) -> Iterator[Line]:
    defended = _defenders(now)
    if regulars := tuple(player for player in defended if games.had_habit(player, "defended")):
        key = "callback.defends" if regulars == defended else "callback.one_defends"
        yield Line(key, players=defended, player=regulars[0], when=games.when)


def _defences(now: PastRound, earlier: Sequence[PastRound]) -> Iterator[Line]:
    defended = _defenders(now)
    if len(defended) == len(now.petals):
        yield Line("story.all_defended")
    elif len(defended) == 1:
        times = _times(defended[0], defended[0], (*earlier, now))
        if times >= A_HABIT:
            yield Line("story.defends_again", players=defended, nth=_nth(times))
        elif times == 1 and sum(defended[0] in targets(past) for past in earlier) >= A_HABIT:
            yield Line("story.first_defence", players=defended)


def _points(now: PastRound, earlier: Sequence[PastRound], games: Past) -> Iterator[tuple[Line, tuple[str, ...]]]:
    """The best first, each with the admirers that it names."""
    aims = [event for event in now.scoring if isinstance(event, Aimed) and event.admirers]
    aims.sort(key=lambda aim: -len(aim.admirers))
    steals = [aim for aim in aims if aim.reason in ADMIRER_WINS]

    def about(key: str, aim: Aimed, **slots: object) -> tuple[Line, tuple[str, ...]]:
        return Line(key, admirers=aim.admirers, target=aim.target, **slots), aim.admirers

    yield from (about("story.crowd", aim) for aim in aims if aim.reason is Reason.CROWD)
    yield from (about("story.trap", aim) for aim in aims if aim.reason is Reason.BLOCKED)
    for aim in steals:
        if aim.reason is Reason.LONE_ADMIRER and games.had_habit(aim.admirers[0], "complimented", aim.target):
            yield about("callback.same_aim", aim, when=games.when)
        if aim.reason is Reason.LONE_ADMIRER and games.had_habit(aim.target, "stole", aim.admirers[0]):
            yield about("callback.payback", aim, when=games.when)
    robbed = [aim.target for aim in steals]
    for one in robbed:
        if (other := targets(now).get(one)) in robbed and targets(now).get(other or "") == one:
            yield Line(MUTUAL, one=one, other=other), (one, other or "")
    for aim in steals:
        if len(aim.admirers) == 1 and (times := _times(aim.admirers[0], aim.target, (*earlier, now))) >= A_HABIT:
            yield about("story.devoted", aim, nth=_nth(times))
    for last in earlier[-1:]:
        yield from (about("story.leader_robbed", aim) for aim in steals if leaders(last.petals) == (aim.target,))
        yield from (about("story.returned", aim) for aim in steals if aim.admirers == (targets(last).get(aim.target),))
    yield from (about("story.rivals", aim) for aim in steals if aim.reason is Reason.TWO_ADMIRERS)


def lost(past: PastRound) -> dict[str, int]:
    paid = Counter[str]()
    for event in past.scoring:
        if isinstance(event, PetalsLost):
            paid[event.player] += event.paid
    return dict(paid)


def won(past: PastRound) -> dict[str, int]:
    return {event.player: event.petals for event in past.scoring if isinstance(event, PetalsWon)}


def _gains(now: PastRound) -> Iterator[Line]:
    gains = won(now)
    if gains and gains == lost(now):
        yield Line("story.won_back")
    elif len(gains) == 1:
        yield Line("story.sole_gain", players=tuple(gains), petals=max(gains.values()))


def was_last(player: str, past: PastRound) -> bool:
    """Alone, or with one other, and behind somebody."""
    fewest = min(past.petals.values())
    last = [other for other, petals in past.petals.items() if petals == fewest]
    return player in last and len(last) <= min(2, len(past.petals) - 2)


def _leads(now: PastRound, earlier: Sequence[PastRound]) -> Iterator[Line]:
    ahead = leaders(now.petals)
    before = leaders(earlier[-1].petals) if earlier else ()
    reign = next((n for n, past in enumerate(reversed(earlier)) if leaders(past.petals) != ahead), len(earlier)) + 1
    if len(ahead) == len(now.petals):
        kinds = ["all_level"]
    elif len(ahead) > 1:
        kinds = ["level"]
    elif not earlier:
        kinds = ["first_lead"]
    elif ahead == before:
        kinds = ["reign"] * (reign >= A_HABIT) + ["still_ahead"]
    else:
        kinds = ["comeback"] * any(was_last(ahead[0], past) for past in earlier)
        kinds += ["breaks_away" if ahead[0] in before else "new_leader"]
    for kind in kinds:
        yield Line(f"story.{kind}", players=ahead, petals=now.petals[ahead[0]], rounds=reign)


def stakes(state: State) -> Line:
    """What the last round can still change."""
    petals = {player: state.petals[player] for player in state.seated}
    ahead = leaders(petals)
    if not state.history or len(state.round.players) < len(petals):
        return Line("facade.last_round")
    if len(ahead) > 1:
        return Line("story.stakes.level")
    chasers = leaders({player: count for player, count in petals.items() if player not in ahead})
    gap = petals[ahead[0]] - petals[chasers[0]]
    kind = "open" if gap <= ONE_STEAL else "slim" if gap <= WIDEST_SWING else "settled"
    return Line(f"story.stakes.{kind}", leader=ahead[0])
