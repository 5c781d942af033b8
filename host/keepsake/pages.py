"""Writing a game's keepsakes: a folder, with a page for each player."""

import re
import shutil
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from hashlib import sha256
from itertools import count
from pathlib import Path

from host.journal.night import Match
from host.keepsake.layout import Paid, page_for
from host.keepsake.voices import consented, with_sound
from host.runtime.stage import Stage
from host.storage.atomic import write_atomically
from host.storage.folders import KEEPSAKE_SIGNATURE, keepsakes_folder

_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³])", re.IGNORECASE)
_LONGEST_STEM = 120  # bytes


@dataclass(frozen=True)
class Page:
    name: str
    file: str
    html: str


def pages_of(table: Stage, match: Match, lines: Sequence[Paid]) -> list[Page]:
    """A game's pages, with as much sound as the table has agreed to."""
    heard = with_sound(table.recordings, table.clean, match, consented(table.night, match, lines))
    return pages(tuple(match.pages.items()), cleaned(heard, table.clean), match.day)


def cleaned(compliments: Sequence[Paid], clean: Callable[[str], str]) -> tuple[Paid, ...]:
    return tuple(replace(paid, text=clean(paid.text)) for paid in compliments)


def as_one(seats: Sequence[str], compliments: Sequence[Paid]) -> list[Paid]:
    """What was paid to any of these seats, as if to the last."""
    return [replace(paid, target=seats[-1]) if paid.target in seats else paid for paid in compliments]


def digest(people: Mapping[str, Sequence[str]], compliments: Sequence[Paid]) -> str:
    recordings = "".join(paid.recording + f"*{at}" * paid.is_favourite for at, paid in enumerate(compliments))
    return sha256((ascii((sorted(people.items()), list(compliments))) + recordings).encode()).hexdigest()[:16]


@lru_cache(maxsize=1)  # every frame for a phone asks
def pages(people: tuple[tuple[str, tuple[str, ...]], ...], compliments: tuple[Paid, ...], day: date) -> list[Page]:
    """One for each name, with the seats that they held. None if there are neither words nor sound."""
    made: dict[str, Page] = {}
    for name, seats in people if any(paid.text or paid.sound for paid in compliments) else ():
        # Some file systems take "Ana" and "ANA" for the same.
        stem = next(stem for stem in _numbered(_file_stem(name)) if stem.upper().casefold() not in made)
        html = (
            page_for(name, seats[-1], list(dict(people)), as_one(seats, compliments), day)
            .encode(errors="replace")
            .decode()
        )
        made[stem.upper().casefold()] = Page(name, f"{stem}.html", html)
    return list(made.values())


def write_keepsakes(wanted: Sequence[Page], day: date, earlier: Path | None = None) -> Path:
    """Into a new folder, or in place of those in an earlier one. No folder is left empty. Raises OSError."""
    folder = earlier
    try:
        folder = folder or _new_folder(day)
        _replace_pages(folder, wanted)
    except OSError:
        if folder and not earlier:
            shutil.rmtree(folder, ignore_errors=True)
        raise
    finally:
        for each in filter(None, (folder, keepsakes_folder())):
            with suppress(OSError):
                each.rmdir()
    return folder


def _replace_pages(folder: Path, wanted: Sequence[Page]) -> None:
    written = [folder / page.file for page in wanted]
    for path, page in zip(written, wanted, strict=True):
        write_atomically(path, page.html)
    for path in folder.glob("*.html"):
        if not any(map(path.samefile, written)) and KEEPSAKE_SIGNATURE.encode() in path.read_bytes():
            path.unlink()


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
