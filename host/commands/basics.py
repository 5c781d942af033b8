"""Help, questions about the games and the host, the clock, the phones, and goodbye."""

from dataclasses import replace

from host.conversation.effects import Quit
from host.errors import UserError
from host.runtime.command import Who, command
from host.runtime.table import Table
from host.understanding.questions import Act
from prompts.listening import phrases
from prompts.wording import all_lines

EXTRA_SECONDS = 30
ABOUT = "about."


@command("help")
async def give_help(table: Table, act: Act) -> None:
    question = table.conversation.question
    if (task := f"help.{question.kind}") in all_lines():
        await table.say(task)
    if example := phrases(question.kind).example:
        await table.say("table.help_now", example=example.format(host=table.settings.host_name))
    await table.say("table.help" if table.night.match else "table.no_game.help")


@command(*(meaning for meaning in phrases("commands").answers if meaning.startswith(ABOUT)))
async def explain(table: Table, act: Act) -> None:
    """With the answer for the game in play, or else for its family, for any game, or for some other."""
    topic, game = act.meaning.removeprefix(ABOUT), table.game
    scopes = (game.key, game.family, "any") if game else ("any",)
    others = (key for key in sorted(all_lines()) if key.startswith(ABOUT) and key.endswith(f".{topic}"))
    await table.say(
        next(key for key in (*(f"{ABOUT}{each}.{topic}" for each in scopes), *others) if key in all_lines())
    )


@command("time")
async def say_time(table: Table, act: Act) -> None:
    timer = table.timer
    if timer and timer.secret:
        await table.say("table.time_secret")
    elif timer and timer.seconds and not timer.rang:
        await table.say("table.time_left", seconds=round(timer.left(table.clock.now())))
    elif table.facts.ends_at is not None:
        await table.commands["say_plan"].serve(table, act)
    else:
        await table.say("table.no_timer")


@command("more_time", by=Who.PLAYER)
async def add_time(table: Table, act: Act) -> None:
    timer, seconds = table.timer, act.number or EXTRA_SECONDS
    if timer and timer.seconds and not timer.rang:
        table.note(act, extra_seconds=table.facts.extra_seconds + seconds)
        await table.say("table.more_time", seconds=seconds)
    else:
        await table.say("table.no_timer")


@command("phones")
async def use_phones(table: Table, act: Act) -> None:
    if (room := table.facts.room) and room.screen_only:
        table.note(room=replace(room, screen_only=False))
    try:
        await table.open_phones()
    except UserError as error:
        await table.say("table.no_phones", reason=error)


@command("quit", by=Who.PLAYER)
async def stop(table: Table, act: Act) -> None:
    if await table.make_sure("table.quit" if table.night.match else "table.quit_between_games"):
        raise Quit
