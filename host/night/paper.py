"""Keepsakes and rules on paper, and where the files are."""

import asyncio
from pathlib import Path

from host.commands.printouts import hand_over, say_where
from host.games.rules_sheet import printable_rules, sheet_count
from host.keepsake.booklet import booklet, folders_by_day, sheets_in
from host.runtime.command import command
from host.runtime.table import Table
from host.storage import folders
from host.understanding.questions import Act


@command("print_keepsakes")
async def print_keepsakes(table: Table, act: Act) -> None:
    tonights = _tonights_folders(table)
    try:
        sheets = await asyncio.to_thread(lambda: sheets_in(tonights or _latest_folders()))
    except OSError as error:
        await table.say("paper.failed", cause=error.strerror or error)
        return
    if not sheets:
        await table.say("paper.keepsakes.none")
        return
    if not tonights:
        await table.say("paper.keepsakes.earlier")
    await hand_over(table, "keepsakes", folders.printout_path("keepsakes"), booklet(sheets), count=len(sheets))


@command("print_rules")
async def print_rules(table: Table, act: Act) -> None:
    page = printable_rules(table.settings.host_name, table.settings.shout or table.words("table.shout"))
    await hand_over(table, "rules", folders.printout_path("rules"), page, count=sheet_count())


@command("where_file", "where_keepsakes")
async def say_where_it_is(table: Table, act: Act) -> None:
    """The one that was written last, so that it can be asked on another day too."""
    files = {kind: folders.printout_path(kind) for kind in folders.PRINTOUTS} | {"cards": folders.cards_path()}
    files = {"keepsakes": files["keepsakes"]} if act.meaning == "where_keepsakes" else files
    if games := _tonights_folders(table) or _latest_folders():
        files["pages"] = games[-1]
    if written := {kind: path.stat().st_mtime_ns for kind, path in files.items() if path.exists()}:
        latest = max(written, key=written.__getitem__)
        await say_where(table, latest, files[latest])
    else:
        await table.say("paper.keepsakes.none" if act.meaning == "where_keepsakes" else "paper.no_file")


def _tonights_folders(table: Table) -> list[Path]:
    return [folders.keepsakes_folder() / match.folder for match in table.night.matches.values() if match.folder]


def _latest_folders() -> list[Path]:
    return next(reversed(folders_by_day().values()), [])
