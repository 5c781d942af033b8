"""Commands that are wanted later: "after this round", or "in five minutes"."""

from dataclasses import replace

from host.conversation.asides import PUT_OFF
from host.conversation.state import NARRATION
from host.games.catalogue import game_of
from host.games.chronicle import ENDED
from host.journal.night import Match, Postponed
from host.runtime.command import command
from host.runtime.table import Table
from host.understanding.origin import Source
from host.understanding.questions import Act

MINUTE = 60
SLOTS = ("player", "players", "number", "text", "named", "by", "seat")


@command(PUT_OFF)
async def put_off(table: Table, act: Act) -> None:
    """Whether it may be done is judged when its time comes. Undo calls it off."""
    wanted, match = act.more[0], table.night.under_way
    seconds = wanted.later and wanted.later.seconds
    slots = {name: getattr(wanted, name) for name in SLOTS}
    postponed = Postponed(wanted.meaning, wanted.plain_form, wanted.source or Source.KEYBOARD, **slots)
    if seconds:
        postponed = replace(postponed, at=table.clock.now() + seconds, seconds=seconds)
    elif match:
        postponed = replace(postponed, match=match.id, turns=_turns_played(match) + 1)
    table.note(wanted, postponed=(*table.facts.postponed, postponed))
    if seconds:
        key = "later.seconds" if seconds % MINUTE else "later.minutes"
        await table.say(key, seconds=seconds, count=seconds // MINUTE)
    elif match:
        await table.say("later.round")
    table.look_again()


async def do_what_is_due(table: Table) -> None:
    """Between two moves, so that it cuts nobody short."""
    if not (due := next((each for each in table.facts.postponed if _is_due(table, each)), None)):
        return
    table.note(postponed=tuple(each for each in table.facts.postponed if each is not due))
    slots = {name: getattr(due, name) for name in SLOTS}
    table.keep(Act(due.meaning, is_command=True, plain_form=due.form, source=due.source, at=table.clock.now(), **slots))
    await table.say("later.now")
    await table.listen(NARRATION, seconds=0)  # what was kept is acted on at a wait
    await do_what_is_due(table)


def _is_due(table: Table, postponed: Postponed) -> bool:
    match = table.night.match
    if match and match.status == "in_play" and match.winners is not None:
        return False  # the result comes first
    if postponed.at is not None:  # a clock that is further off than it was has started again since
        return not 0 < postponed.at - table.clock.now() <= postponed.seconds
    return not match or match.id != postponed.match or bool(match.winners) or _turns_played(match) >= postponed.turns


def _turns_played(match: Match) -> int:
    return sum(each.deed == ENDED for each in game_of(match).chronicle(match.state).happenings)
