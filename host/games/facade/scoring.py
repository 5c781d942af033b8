"""Tells a scored round in the printed rules' order: defences, aims, losses, gains, cards."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from engine.facade import events
from engine.facade.events import Reason
from engine.facade.state import Phase, State
from engine.rules import Event, leaders
from host.conversation.line import Line
from host.games.callbacks import new_to, past_of
from host.games.facade import quips
from host.games.facade.story import Story, latest_story, lost, won
from host.games.finale import levels
from host.games.teams import in_teams
from host.runtime.table import Table

# The rules that cost a player something are explained when they first bite. The others wait for a round with room,
# and a table that has played before is spared them.
URGENT_RULES = (Reason.BLOCKED, Reason.CROWD)
MOST_SCORES_TO_FOLLOW = 5  # at a bigger table, only the lead is told unasked


def report_scores(table: Table, state: State) -> None:
    cards = {player: len(hand) for player, hand in state.hands.items()}
    table.report("scores", round=state.round.number, scores=dict(state.petals), cards=cards)


async def tell_round(table: Table, caused: Sequence[Event], state: State) -> None:
    report_scores(table, state)
    story = Story() if table.settings.short_talk else latest_story(state, past_of(table, "facade"))
    now, aims = state.history[-1], [event for event in caused if isinstance(event, events.Aimed)]
    untaught = [aim.reason for aim in aims if f"facade.rule.{aim.reason}" not in table.group.taught]
    has_room = bool(new_to(table, "facade")) and (state.round.number == 1 or not story.is_long)
    urgent = [reason for reason in untaught if reason in URGENT_RULES]
    quipped = not urgent and await quips.answer_one(table, state)
    rules = urgent or (untaught[:1] if has_room and not quipped else [])
    if quipped:  # that was the round's flourish
        story = Story(is_long=True)
    elif rules and state.round.number > 1:
        story = replace(story, gain=None, lead=None)

    def announce(kind: type[Event]) -> None:
        table.announcing(*(event for event in caused if isinstance(event, kind)))

    async def tell(line: Line) -> None:
        await table.say(in_teams(table, line, state.setup.seed))

    async def explain(*reasons: Reason) -> None:
        for reason in filter(rules.__contains__, reasons):
            await table.teach(f"facade.rule.{reason}")

    announce(events.Defended)
    defended = next(event.players for event in caused if isinstance(event, events.Defended))
    # Once the table knows the game, hearing that everybody aimed at somebody is hearing that nobody defended.
    if defended or state.round.number == 1 or len(state.round.standing) < len(state.round.players):
        await tell(story.defence or defences(defended))
    announce(events.Aimed)
    for line in (*_plain_aims(aims, story, short=table.settings.short_talk), *story.points):
        await tell(line)
    await explain(*URGENT_RULES)
    if losses := lost(now):
        announce(events.PetalsLost)
        await table.cue("petals_lost")
        await table.say("facade.petals_lost", amounts=_amounts(table, state, losses))
    if gains := won(now):
        announce(events.PetalsWon)
        await table.cue("petals_won")
        await tell(story.gain or Line("facade.petals_won", amounts=_amounts(table, state, gains)))
        await explain(Reason.LONE_ADMIRER, Reason.TWO_ADMIRERS)
    if any(isinstance(event, events.CardDrawn) for event in caused) and state.phase is Phase.BETWEEN_ROUNDS:
        await table.cue("card")  # the next round names each holder as it reads their card
        await explain(Reason.NEEDLESS_DEFENCE)
    table.announcing(events.RoundScored())
    if state.phase is not Phase.OVER:
        in_full = not (rules or story.is_long) and len(state.seated) <= MOST_SCORES_TO_FOLLOW
        for line in _standings(table, state, story.lead, in_full=in_full):
            await tell(line)


def defences(players: tuple[str, ...]) -> Line:
    return Line("facade.defended" if players else "facade.nobody_defended", players=players)


def _plain_aims(aims: Sequence[events.Aimed], story: Story, *, short: bool) -> Iterator[Line]:
    """Those that are not the point of the round. Each has its verb, so that one can tell who chose whom."""
    untold = ((tuple(player for player in aim.admirers if player not in story.told), aim.target) for aim in aims)
    for index, (admirers, target) in enumerate(aim for aim in untold if aim[0]):
        if short or len(admirers) == 1:
            key = "also_aimed" if index else "aimed"
        else:
            key = "both_aimed" if len(admirers) == 2 else "all_aimed"
        yield Line(f"facade.{key}", admirers=admirers, target=target)


def _worded(table: Table, state: State, key: str, **slots: object) -> str:
    return table.words(key, **in_teams(table, Line(key, **slots), state.setup.seed).slots)


def _amounts(table: Table, state: State, petals: Mapping[str, int]) -> str:
    """Most of the table is quicker to name by who is left out."""
    clauses, named = list[str](), set[str]()
    for players, count in levels({player: petals[player] for player in state.setup.players if player in petals}):
        others = tuple(player for player in state.seated if player not in players)
        how = "named" if len(players) <= 2 or len(others) > 1 else "all_but" if others else "all"
        how = "the_rest" if named and how == "all_but" and named.issuperset(others) else how
        named.update(players)
        each = "_each" if how == "named" and len(players) > 1 and not clauses else ""
        key = f"facade.amount.{how}{each}"
        clauses.append(_worded(table, state, key, players=players, others=others, petals=count))
    *first, last = clauses
    return table.words("facade.amount.several", first=", ".join(first), last=last) if first else last


def _standings(table: Table, state: State, lead: Line | None, *, in_full: bool) -> Iterator[Line]:
    ahead = leaders({player: state.petals[player] for player in state.seated})
    if lead is None and not (in_full or table.settings.short_talk):
        lead = Line("story.lead", leaders=ahead, petals=state.petals[ahead[0]])
    if lead is None:
        yield Line(
            "facade.standings" if in_full else "facade.standings_short", scores=ranking(table, state), leaders=ahead
        )
        return
    yield lead
    if in_full and len(ahead) < len(state.seated):
        yield Line("story.the_rest", scores=ranking(table, state, skip=1))


def ranking(table: Table, state: State, *, skip: int = 0) -> str:
    groups = levels({player: state.petals[player] for player in state.seated})[skip:]
    return ", ".join(_worded(table, state, "facade.level", players=players, petals=level) for players, level in groups)
