"""Asking to play against the host's own players."""

from host.conversation.line import Line
from host.journal.changes import Marked
from host.night.bots import FULL_TABLE, introduce_bots, seating_with_bots
from host.night.introductions import gather_to_practise
from host.night.ranking import name_of
from host.runtime.command import Who, command
from host.runtime.table import NAMING_SECONDS, Table
from host.understanding.questions import Act, Question


@command("practise", by=Who.PLAYER)
async def practise(table: Table, act: Act) -> None:
    names, match = table.night.seats_of_people, table.night.under_way
    if not names:
        await gather_to_practise(table)
        return
    if table.night.bots and len(names) == 1:
        await table.say("practice.already", bots=table.night.bots)
        return
    if match and not await table.make_sure("practice.put_aside", game=name_of(table, match.game)):
        return
    if len(names) > 1:
        question = Question("players", among=names, phrases="some_players")
        answer = await table.listen(question, Line("practice.who"), seconds=NAMING_SECONDS)
        names = tuple(name for name in names if answer and name in answer.players)
    if not 0 < len(names) < FULL_TABLE:
        await table.say("practice.enough" if names else "table.left_alone")
        return
    on_the_table = [Marked(each.id, "aside" if each is match else "ended") for each in [table.night.match] if each]
    if await table.attempt(*on_the_table, *seating_with_bots(table, names), by=act):
        await introduce_bots(table)
