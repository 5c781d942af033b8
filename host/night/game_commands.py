"""Commands that games share, and that each answers in its own way."""

from host.conversation.asides import RECAP
from host.games.catalogue import game_of
from host.night.recall import command as recall
from host.runtime.command import ANY_GAME, Who, command
from host.runtime.records import finished
from host.runtime.table import Table
from host.understanding.query import Asks, Query
from host.understanding.questions import Act


@command("score")
async def say_score(table: Table, act: Act) -> None:
    """Between games, that of the last one."""
    if table.night.match:
        await ask_the_game.serve(table, act)
    elif finished(table.night):
        await recall.answer(table, Query(Asks.WHAT, ("place",)))
    else:
        await table.say("table.no_game.other")


@command("turn", "rules", "why", "card", during=ANY_GAME)
async def ask_the_game(table: Table, act: Act) -> None:
    if not await answer_in_game(table, act):
        await table.say("table.not_in_this_game")


another_card = command("another_card", by=Who.OWNER, during=ANY_GAME)(ask_the_game.serve)


@command(RECAP.meaning)
async def recap(table: Table, act: Act) -> None:
    if match := table.night.match:
        await game_of(match).recap(table, match.state)


async def answer_in_game(table: Table, act: Act) -> bool:
    """False if the game has no answer to that."""
    match = table.night.match
    if answer := match and game_of(match).answers.get(act.meaning):
        await answer(table, act, table.state)
    return bool(answer)
