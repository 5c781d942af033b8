"""The flags that `play`, `resume` and `standby` share, and the table that they describe."""

import argparse
import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

from host.cli.shout import add_shout_argument
from host.cli.staying_awake import staying_awake
from host.errors import UserError
from host.packs.pack import load_pack
from host.runtime.clock import RealClock, StillClock
from host.runtime.household import Household
from host.runtime.outlet import Outlet, Phones
from host.runtime.table import Table
from host.storage.family import load_family
from host.storage.settings import Settings, ensure_settings_file, load_settings, with_flags
from host.terminal import keyboard
from host.terminal.json_events import JsonEvents
from host.terminal.plain import ForScreenReader, PlainLines, TypedPlainLines


def add_table_arguments(parser: argparse.ArgumentParser) -> None:
    game = parser.add_argument_group("the game")
    game.add_argument("--phones", action="store_true", help="let phones and a big screen join")
    game.add_argument("--bind", metavar="ADDRESS", help="the address that phones connect to")
    game.add_argument("--pack", metavar="FILE", action="append", default=[], help="your own topics and cards")
    game.add_argument("--flags", choices=["off", "gentle", "strict"], help="how readily to flag a compliment")
    game.add_argument(
        "--llm", metavar="MODEL", help="send compliments to this language model for flagging, and let it make topics"
    )
    add_shout_argument(game)
    screen = parser.add_argument_group("the terminal")
    screen.add_argument("--text", action="store_true", help="no audio: type to the host")
    screen.add_argument("--plain", action="store_true", help="plain lines, with no colour or redrawing")
    screen.add_argument("--json", action="store_true", help="write one event a line")
    screen.add_argument("--screen-reader", choices=["host-speaks", "reader-speaks"], help="one voice at a time")
    sound = parser.add_argument_group("sound")
    sound.add_argument("--voice", help="auto, pyttsx3, a Piper voice, openai or wyoming://HOST:PORT")
    sound.add_argument(
        "--recognizer", help="auto, parakeet, whisper[:SIZE], a folder, sphinx, openai or wyoming://HOST:PORT"
    )
    sound.add_argument("--models", metavar="FOLDER", help="keep the speech models here")
    sound.add_argument("--input-device", metavar="NAME", help="the microphone; doctor lists them")
    sound.add_argument("--output-device", metavar="NAME", help="the loudspeaker")
    sound.add_argument("--speaker", metavar="URL", help="a smart speaker: esphome://HOST or wyoming://HOST:PORT")


def settings_from(arguments: argparse.Namespace) -> Settings:
    if arguments.bind and not arguments.phones:
        raise UserError("--bind is the address for phones, so it needs --phones.")
    settings = with_flags(load_settings(), vars(arguments))
    settings = replace(settings, packs=(*settings.packs, *arguments.pack))
    load_pack(settings.packs)  # a mistake is better heard of now than after the introductions
    return settings


@asynccontextmanager
async def open_table(
    arguments: argparse.Namespace, settings: Settings, seed: int | None = None
) -> AsyncIterator[Table]:
    async def open_phones(table: Table) -> Phones:
        from host.phones.room import open_room

        return await open_room(table, arguments.bind)

    household = Household(settings, load_family())
    table = Table(household, RealClock(), [], seed=seed, llm=arguments.llm, open_phones=open_phones)
    household.store("settings", ensure_settings_file)
    reading = None
    try:
        trouble = None if arguments.text else await _give_speech(table)
        reading = _connect_terminal(table, arguments)
        await asyncio.sleep(0)
        if trouble:
            await table.say("table.no_sound", reason=trouble)
        if household.family.set_aside:
            table.show("groups.set_aside", path=household.family.set_aside)
            await table.say("groups.unreadable")
        for key, slots in load_pack(settings.packs).notes if settings.packs else ():
            await table.say(key, **slots)
        with staying_awake():
            yield table
    finally:
        if reading:
            reading.cancel()
            with suppress(asyncio.CancelledError):
                await reading
        await table.close()


async def _give_speech(table: Table) -> str | None:
    from host.speech.opening import NoSoundDevice, open_speech

    try:
        table.speech = await open_speech(table)
    except NoSoundDevice as error:
        return str(error)
    return None


def _connect_terminal(table: Table, arguments: argparse.Namespace) -> asyncio.Task[None] | None:
    at_keyboard = sys.stdin is not None and sys.stdin.isatty()
    on_screen = at_keyboard and sys.stdout.isatty()
    if on_screen and not (arguments.json or arguments.plain) and table.settings.screen_reader == "off":
        from host.terminal.live import LiveTerminal

        terminal = LiveTerminal(table)
        table.outlets.append(terminal)
        return asyncio.create_task(terminal.read_keyboard())
    table.outlets.append(JsonEvents() if arguments.json else _plain_outlet(table, on_screen))
    if at_keyboard or table.speech.listens:
        keyboard.feed(table, ends_the_game=at_keyboard)
    else:
        table.clock = StillClock(partial(keyboard.next_line, keyboard.input_lines()))
    return None


def _plain_outlet(table: Table, on_screen: bool) -> Outlet:
    mode = table.settings.screen_reader
    if mode == "host-speaks" and table.speech.speaks:
        return Outlet()
    if mode != "off":
        return ForScreenReader(sounds_play=table.speech.listens)
    return TypedPlainLines() if on_screen else PlainLines()
