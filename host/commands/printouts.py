"""Handing the table a file to print, and saying where a file is in words that can be followed by ear."""

import asyncio
import os
import re
import sys
import webbrowser
from pathlib import Path

from host.conversation.line import Line
from host.runtime.table import Table
from host.storage import folders
from host.storage.atomic import write_atomically
from prompts.wording import all_lines


async def hand_over(table: Table, kind: str, path: Path, page: str, **slots: object) -> None:
    """`kind` names its lines, under `paper`."""
    try:
        await asyncio.to_thread(write_atomically, path, page)
    except OSError as error:
        await table.say("paper.failed", cause=error.strerror or error)
        return
    await table.say(f"paper.{kind}.made", **slots)
    if await browse(path.as_uri()):
        table.show(f"paper.{kind}.at", path=path)
        await table.say("paper.opened", place=[place_of(path)])
    else:
        await say_where(table, kind, path)


async def say_where(table: Table, kind: str, path: Path) -> None:
    table.show(f"paper.{kind}.at", path=path)
    await table.say(f"paper.{kind}.where", place=[place_of(path)])


def place_of(path: Path) -> Line:
    """From a folder that people know, one step at a time."""
    starts = {"chosen": folders.chosen_home(), "documents": folders.documents_folder(), "home": Path.home()}
    known = ((name, start) for name, start in starts.items() if start and path.is_relative_to(start))
    name, start = next(known, ("disk", Path(path.anchor)))
    *steps, last = path.relative_to(start).parts
    is_hidden = any(step.startswith(".") or step in all_lines()["paper.place.hidden_folders"] for step in steps)
    parts = [
        Line(f"paper.place.{name}", name=_by_ear(start.name)),
        *(Line("paper.place.step", name=_by_ear(step)) for step in steps),
        Line("paper.place.folder" if path.is_dir() else "paper.place.file", name=_by_ear(last)),
        *[Line("paper.place.hidden")] * is_hidden,
    ]
    return Line("paper.place.parts", parts=parts)


def _by_ear(name: str) -> str:
    """A voice would drop the marks, or read a folder's name as a sum."""
    marks = {mark: all_lines()[f"paper.marks.{key}"][0] for mark, key in {".": "dot", "-": "dash", "_": "low"}.items()}
    return " ".join(re.sub(r"[._-]", lambda mark: f" {marks[mark[0]]} ", name.removesuffix(".html")).split())


async def browse(link: str) -> bool:
    # With no desktop, a text browser would take over the terminal.
    desktop = sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    return desktop and await asyncio.to_thread(webbrowser.open, link)
