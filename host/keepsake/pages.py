"""Writing a game's keepsakes: a new folder, with a page for each player."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path

from host.keepsake.layout import Paid as Paid
from host.keepsake.layout import page_for
from host.storage.atomic import write_atomically
from host.storage.folders import keepsakes_folder
from host.understanding.names import members

_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³])", re.IGNORECASE)
_LONGEST_STEM = 120  # bytes


@dataclass(frozen=True)
class Page:
    seat: str
    name: str
    file: str
    html: str


def pages(seats: Sequence[str], compliments: Sequence[Paid], day: date) -> list[Page]:
    """Each of a pair has their own."""
    made: dict[str, Page] = {}
    for seat in seats:
        for name in members(seat):
            # Some file systems take "Ana" and "ANA" for the same.
            stem = next(stem for stem in _numbered(_file_stem(name)) if stem.upper().casefold() not in made)
            html = page_for(name, seat, seats, compliments, day).encode(errors="replace").decode()
            made[stem.upper().casefold()] = Page(seat, name, f"{stem}.html", html)
    return list(made.values())


def write_keepsakes(seats: Sequence[str], compliments: Sequence[Paid], day: date, folder: Path | None = None) -> Path:
    """Into a new folder, or over those in an earlier one. Raises OSError."""
    folder = folder or _new_folder(day)
    for page in pages(seats, compliments, day):
        write_atomically(folder / page.file, page.html)
    return folder


def _new_folder(day: date) -> Path:
    keepsakes_folder().mkdir(parents=True, exist_ok=True)
    names = _numbered(day.isoformat())
    while True:
        folder = keepsakes_folder() / next(names)
        try:
            folder.mkdir()
        except FileExistsError:
            continue
        return folder


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{number}" for number in count(2))


def _file_stem(player: str) -> str:
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in unicodedata.normalize("NFC", player))
    stem = "-".join("".join(kept).split()).encode()[:_LONGEST_STEM].decode(errors="ignore")
    return f"player-{stem}" if _WINDOWS_DEVICE.fullmatch(stem) else stem or "player"
