"""Undo takes back the last act, whatever it changed, and all that the host did because of it."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from engine import changes
from host.conversation.line import Line
from host.games.catalogue import game_of
from host.games.game import Undoing
from host.journal.changes import Began, Drafted, Marked, Nicknamed, Noted, Seated, by_name
from host.journal.journal import Entry, Standing
from host.runtime.command import Who, command
from host.runtime.table import Table
from host.understanding.questions import Act

SPENT_BY_A_GAME = {"wish", "length", "ends_at"}


@command("undo", by=Who.PLAYER)
async def undo(table: Table, act: Act) -> None:
    standing = _last_act(table)
    if standing is None or (undoing := undoing_of(standing)) is None:
        await table.say("table.nothing_to_undo" if table.night.match else "table.no_game.undo")
        return
    loses_writing = standing.entry.all(Marked) and any(one.entry.all(Drafted) for one in since(table, standing.number))
    if await may_go_back(table, Line("undo.lose_writing") if loses_writing else undoing.ask_first):
        gone = since(table, standing.number)
        drops = [*gone[:1], *(later for later in gone[1:] if came_of(standing, later)), *learnt_with(table, standing)]
        table.record(by=act, drops=tuple(each.number for each in drops))
        bury_what_was_seen(table, gone)
        await table.say(undoing.line)


def undoing_of(standing: Standing) -> Undoing | None:
    """None if it was nobody's act."""
    entry, before = standing.entry, standing.before
    if moved := standing.moved:
        match = before.matches[moved.match]
        move = by_name(standing.after, match, moved.move)
        if isinstance(move, changes.SetRounds) and entry.source is None:  # the host was keeping to time
            return None
        if isinstance(move, changes.Change):
            return Undoing(Line(f"undo.{type(move).__name__}", **vars(move)))
        return game_of(match).undoing(move, match.state)
    if entry.source and entry.all(Marked):
        return Undoing(Line("undo.game"))
    if entry.source and entry.all(Seated):
        return Undoing(Line("undo.seats", players=tuple(seat.name for seat in before.seats)))
    if entry.source and any(isinstance(change, Noted | Nicknamed) for change in entry.changes):
        return Undoing(Line("undo.command" if entry.command else "undo.answer", command=entry.command))
    return None


def came_of(first: Standing, later: Standing) -> bool:
    """Whether the later entry is taken back with the first."""
    if not (first.moved or first.entry.all(Marked)):
        return False
    game = first.moved and first.moved.match
    if (moved := later.moved) is None:
        return any(marked == Marked(game or marked.match, "won") for marked in later.entry.all(Marked))
    return game in (None, moved.match) and not game_of(later.before.matches[moved.match]).outlasts_undo(moved.move)


def since(table: Table, number: int) -> list[Standing]:
    """That entry and all after it, if it still stands."""
    return list(dropwhile(lambda standing: standing.number != number, table.household.save.journal.standing))


def learnt_with(table: Table, standing: Standing) -> list[Standing]:
    """The nickname that the host asked about in order to understand this move, if it did."""
    earlier = list(takewhile(lambda each: each.number != standing.number, table.household.save.journal.standing))
    return [each for each in earlier[-1:] if standing.moved and each.entry.all(Nicknamed) and not each.entry.source]


def bury_what_was_seen(table: Table, gone: Sequence[Standing]) -> None:
    if (match := table.night.under_way) and gone and gone[0].moved:
        states = [each.after.matches[match.id].state for each in gone if match.id in each.after.matches]
        move = game_of(match).stays_seen(states)
        if move and match.game.apply(match.state, move)[0] != match.state:
            table.record(table.move(move))


async def may_go_back(table: Table, asking: Line | None) -> bool:
    if not (agreed := asking is None or await table.make_sure(asking.key, **asking.slots)):
        await table.say("table.left_alone")
    return agreed


def _last_act(table: Table) -> Standing | None:
    """The moves of the game on the table can always be reached, and nothing else from under another game."""
    on_the_table, has_begun, is_buried = table.night.match and table.night.match.id, False, False
    for standing in reversed(table.household.save.journal.standing):
        if undoing_of(standing):
            if standing.moved and standing.moved.match == on_the_table:
                return standing
            if not (is_buried or _is_play(standing) or (has_begun and _is_settled_by_a_game(standing.entry))):
                return standing
            is_buried |= standing.moved is not None
        has_begun |= bool(standing.entry.all(Began))
        is_buried |= standing.entry.ends_a_game
    return None


def _is_play(standing: Standing) -> bool:
    """Unlike a compliment's mending, which can be done when its game is over."""
    moved = standing.moved
    return moved is not None and not game_of(standing.before.matches[moved.match]).outlasts_undo(moved.move)


def _is_settled_by_a_game(entry: Entry) -> bool:
    is_plan = any(SPENT_BY_A_GAME.intersection(noted.facts) for noted in entry.all(Noted))
    return (is_plan or bool(entry.all(Seated))) and not entry.all(Marked)
