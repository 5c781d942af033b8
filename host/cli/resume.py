"""`partyhost resume`."""

import argparse
import asyncio

from host.cli.session import add_table_arguments, open_table, settings_from
from host.errors import UserError
from host.games.catalogue import GAMES
from host.night.night import Night, Save
from host.storage.saves import all_saves, latest_save, read_save
from host.storage.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    path = latest_save()
    if path is None and all_saves():
        raise UserError("The unfinished game is being played at another table. Quit there first, or start a new one.")
    if path is None:
        raise UserError("There is no unfinished game to resume. Start one with: partyhost play")
    asyncio.run(_resume(arguments, settings_from(arguments), read_save(path, GAMES)))
    return 0


async def _resume(arguments: argparse.Namespace, settings: Settings, save: Save) -> None:
    async with open_table(arguments, settings) as table:
        night = Night(table)
        await night.until_quit(night.resume(save, phones=arguments.phones))
