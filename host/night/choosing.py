"""Which game comes next."""

from typing import Any

from host.conversation.line import Line
from host.games.catalogue import GAMES
from host.games.game import Game
from host.night import length, timetable
from host.night.introductions import SEAT_CHANGES, change_seats
from host.night.ranking import name_of
from host.runtime.table import Table
from host.understanding.questions import Question


async def say_it_does_not_fit(table: Table, game: Game[Any, Any]) -> None:
    await table.say("night.does_not_fit", game=name_of(table, game), fewest=game.players[0], most=game.players[-1])


def next_by_the_clock(table: Table) -> tuple[Line, str | None] | None:
    """How to ask about another game when the table has set a time, and the game that a yes would mean."""
    if (left := timetable.seconds_left(table)) is None:
        return None
    game, spans = timetable.best_first(table)[0], length.spans(round(left / 60))
    if timetable.time_is_up(table):
        return Line("plan.nearly_up", time=[length.time_of_day(table)]), None
    if game.key in table.facts.lineup[:1]:
        return Line("plan.next", game=name_of(table, game), **spans), game.key
    return Line("plan.room_for_more", **spans), None


async def ask_which_game(table: Table) -> None:
    wish, fitting = table.facts.wish, [game for game in GAMES.values() if len(table.players) in game.players]
    wished = [game for game in GAMES.values() if wish and wish in (game.key, game.family)]
    family = [game for game in wished if game in fitting]
    if wished and not family:
        table.note(wish=None)
        await say_it_does_not_fit(table, wished[0])
    offered = family or fitting
    suggestion = timetable.best_first(table, offered)[0]
    others = tuple(name_of(table, other) for other in offered if other is not suggestion)
    key = "night.only_game" if not others else f"games.{wish}.which" if family else "night.which_game"
    if (slots := timetable.plan(table, suggestion, length.rounds_asked_for(table, suggestion)))[1:]:
        await table.say(timetable.described(table, slots))
        key = "plan.offer" if others else key
    pitch = table.words(f"games.{suggestion.key}.pitch")
    answer = await table.ask(Question("game"), Line(key, game=name_of(table, suggestion), pitch=pitch, others=others))
    if answer.meaning in SEAT_CHANGES:
        with table.aside():
            await change_seats(table, answer)
    else:
        table.note(wish=suggestion.key if answer.meaning == "suggested" else answer.meaning)
