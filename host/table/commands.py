"""The any-time commands that every game shares."""

from typing import TYPE_CHECKING

from host.errors import UserError
from host.table.line import Line
from host.table.preferences import change_preference
from host.table.signals import Quit
from host.understanding.questions import Answer, Question
from prompts.listening import phrases
from prompts.wording import all_lines

if TYPE_CHECKING:
    from host.table.table import Table

PAUSED = Question("ready", phrases="paused")
EXTRA_SECONDS = 30


async def serve(table: "Table", command: Answer) -> None:
    floor = table.floor
    floor.hushed = False
    question, recent = floor.question, floor.recent
    floor.new_paragraph()
    with table.aside():
        match command.meaning:
            case "repeat":
                for text in recent or [table.words("table.nothing_to_repeat")]:
                    await floor.speak(text)
            case "skip":
                floor.hushed = True
            case "help":
                await _help(table, question)
            case "pause":
                await (table.say("table.still_paused") if floor.paused else pause(table, Line("table.paused")))
            case "resume":
                await table.say("table.not_paused")
            case "time":
                await _say_time(table)
            case "more_time":
                await _add_time(table)
            case "phones":
                await _use_phones(table)
            case "quit":
                if await table.make_sure(Line("table.quit" if table.match else "table.quit_between_games")):
                    raise Quit
            case _:
                served = await change_preference(table, command) or (table.match and await table.match.serve(command))
                if not served:
                    await table.say("table.not_in_this_game" if table.match else f"table.no_game.{_topic(command)}")


async def _help(table: "Table", question: Question) -> None:
    if (task := f"help.{question.table}") in all_lines():
        await table.say(task)
    if example := phrases(question.table).example:
        await table.say("table.help_now", example=example.format(host=table.settings.host_name))
    await table.say("table.help" if table.match else "table.no_game.help")


def _topic(command: Answer) -> str:
    return command.meaning if command.meaning in ("rules", "undo") else "other"


async def pause(
    table: "Table", line: Line, *, instead_of: Question | None = None, until_restored: bool = False
) -> None:
    from host.table.asking import Asking  # asking serves these commands

    with table.aside():
        _mark_paused(table, True)
        try:
            await Asking(table, PAUSED, line, instead_of=instead_of).outlast_silence(until_restored=until_restored)
        finally:
            _mark_paused(table, False)
        await table.say("table.resumed")


async def wait_for_microphone(table: "Table", reason: str) -> None:
    line = Line("table.lost", reason=reason)
    if table.floor.paused:
        table.show(line.key, **line.slots)
        return
    await pause(table, line, until_restored=True)
    if table.match:
        with table.aside():
            await table.match.recap()


def _mark_paused(table: "Table", paused: bool) -> None:
    table.floor.paused = paused
    for outlet in table.outlets:
        outlet.paused(paused)


async def _say_time(table: "Table") -> None:
    timer = table.timer
    if timer and timer.secret:
        await table.say("table.time_secret")
    elif timer and timer.seconds and not timer.rang:
        await table.say("table.time_left", seconds=round(timer.left(table.clock.now())))
    else:
        await table.say("table.no_timer")


async def _add_time(table: "Table") -> None:
    timer = table.timer
    if timer and timer.seconds and not timer.rang:
        timer.set_left(timer.left(table.clock.now()) + EXTRA_SECONDS, table.clock.now())
        await table.say("table.more_time", seconds=EXTRA_SECONDS)
    else:
        await table.say("table.no_timer")


async def _use_phones(table: "Table") -> None:
    try:
        await table.use_phones()
    except UserError as error:
        await table.say("table.no_phones", reason=error)
