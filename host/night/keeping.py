"""The pages on disk follow the journal: of this night as each round is scored, and of earlier ones at the start."""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from engine.rules import IllegalMove
from host.commands.printouts import place_of
from host.errors import UserError
from host.games.catalogue import game_of
from host.journal.changes import Kept
from host.journal.journal import Entry
from host.journal.night import Match, Night
from host.keepsake.layout import Paid
from host.keepsake.pages import cleaned, digest, pages, write_keepsakes
from host.keepsake.voices import consented, with_sound
from host.night import saves
from host.runtime.recordings import Recordings
from host.runtime.table import Table
from host.storage.folders import keepsakes_folder


async def keep_up(table: Table, *, for_good: bool = False) -> bool:
    """False if some pages could not be written. Then they are tried again with the next move."""
    failing = table.household.failing
    failing.pop("keepsakes", None)
    for match, lines in _out_of_date(table.night, for_good=for_good):
        try:
            kept = await asyncio.to_thread(_write, match, lines, table.recordings, table.clean)
        except OSError as error:
            failing["keepsakes"] = error
        else:
            with suppress(IllegalMove):
                table.record(kept)
    return "keepsakes" not in failing


async def mention(table: Table, match: Match) -> None:
    if error := table.household.failing.get("keepsakes"):
        key = "night.keepsakes_lost" if "game" in table.household.failing else "night.keepsakes_later"
        await table.say(key, cause=error.strerror or error)
    elif folder := table.night.matches[match.id].folder:
        table.show("facade.keepsakes_at", folder=keepsakes_folder() / folder)
        await table.say("facade.keepsakes")
        await table.teach("paper.pages.mention", place=[place_of(keepsakes_folder() / folder)])


async def pay_what_is_owed(table: Table) -> None:
    """For nights that ended with a kill, or with a full disk."""
    for path in await asyncio.to_thread(saves.not_put_away):
        try:
            folders = await asyncio.to_thread(_put_away, path, table.clean)
        except UserError:  # another table has it, or it is damaged
            continue
        except OSError as error:
            await table.say("night.keepsakes_later", cause=error.strerror or error)
            return
        for folder in folders:
            table.show("facade.keepsakes_at", folder=keepsakes_folder() / folder)
        if folders:
            await table.say("night.earlier_keepsakes")


def _put_away(path: Path, clean: Callable[..., str]) -> list[str]:
    """Gives the folders of finished games."""
    save, before = saves.open_save(path), path.stat()
    night, folders = save.journal.night, []
    try:
        for match, lines in _out_of_date(night, for_good=True):
            kept = _write(match, lines, Recordings(), lambda text: clean(text, *(one.name for one in night.people)))
            save.journal.add(Entry((kept,)))
            folders += [kept.folder] if kept.folder and match not in night.unfinished else []
        with suppress(OSError):  # nothing is owed any more, so it can wait
            save.put_away()
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))  # it is no later a game for that
    finally:
        save.file.release()
    return folders


def _out_of_date(night: Night, *, for_good: bool) -> Iterator[tuple[Match, list[Paid]]]:
    for match in night.matches.values():
        lines = game_of(match).keepsakes(match, scored_only=match is night.match and not for_good)
        lines = consented(night, match, lines)
        has_any = match.folder or any(line.text or line.recording for line in lines)
        if has_any and match.written != digest(match.pages, lines):
            yield match, lines


def _write(match: Match, lines: list[Paid], recordings: Recordings, clean: Callable[[str], str]) -> Kept:
    wanted = pages(tuple(match.pages.items()), cleaned(with_sound(recordings, clean, match, lines), clean), match.day)
    folder = write_keepsakes(wanted, match.day, keepsakes_folder() / match.folder if match.folder else None)
    return Kept(match.id, folder.name if folder.exists() else "", digest(match.pages, lines))
