"""Everybody's keepsakes as one file to print, a sheet each.

It is made from the pages on disk, since those outlast their night's save.
"""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

from host.storage.folders import KEEPSAKE_SIGNATURE, keepsakes_folder
from prompts.wording import Wording

_FOLDER = re.compile(r"(?P<day>\d{4}-\d\d-\d\d)(?:-(?P<game>\d+))?")
_PARTS = re.compile(
    r'<html [^>]*class="(?P<colour>[\w-]+)".*?<style>(?P<style>.*?)</style>.*?'
    r"(?P<header><header>.*?</header>).*?<main>(?P<compliments>.*?)</main>.*?(?P<footer><footer>.*?</footer>)",
    re.DOTALL,
)
_SOUND = re.compile(r"<audio [^>]*></audio>")
_NONE_RECEIVED = '<p class="note">'


@dataclass(frozen=True)
class Sheet:
    colour: str
    style: str
    header: str
    compliments: str
    footer: str

    def followed_by(self, later: "Sheet") -> "Sheet":
        """Those that a player gave stand in only if no game brought them any."""
        if _NONE_RECEIVED in later.compliments:
            return self
        earlier = "" if _NONE_RECEIVED in self.compliments else self.compliments
        return replace(later, compliments=re.sub(r"</ul>\s*<ul>", "", earlier + later.compliments))


def folders_by_day() -> dict[str, list[Path]]:
    """Of games that have keepsakes, oldest first."""
    named = ((_FOLDER.fullmatch(path.name), path) for path in keepsakes_folder().glob("*"))
    days: dict[str, list[Path]] = {}
    for day, _, path in sorted((name["day"], int(name["game"] or 1), path) for name, path in named if name):
        if any(path.glob("*.html")):
            days.setdefault(day, []).append(path)
    return days


def sheets_in(folders: Iterable[Path]) -> list[Sheet]:
    """One for each player, with the compliments of all these games. Raises OSError."""
    sheets: dict[str, Sheet] = {}
    for path in (path for folder in folders for path in sorted(folder.glob("*.html"))):
        page = _SOUND.sub("", path.read_text("utf-8", errors="replace"))
        if KEEPSAKE_SIGNATURE in page and (parts := _PARTS.search(page)):
            sheet = Sheet(**parts.groupdict())
            name = "".join(re.findall(r"<bdi>(.*?)</bdi>", sheet.header)) or path.stem
            sheets[name] = sheets[name].followed_by(sheet) if name in sheets else sheet
    return list(sheets.values())


def booklet(sheets: Sequence[Sheet]) -> str:
    script = Path(__file__).with_name("booklet.js").read_text("utf-8")
    return Template(Path(__file__).with_name("booklet.html").read_text("utf-8")).substitute(
        signature=KEEPSAKE_SIGNATURE,
        title=escape(Wording().line("paper.keepsakes.title")),
        style=sheets[-1].style,
        sheets="\n".join(
            f'<article class="{each.colour}"><div>{each.header}{each.compliments}{each.footer}</div></article>'
            for each in sheets
        ),
        script=script,
        digest=b64encode(sha256(script.encode()).digest()).decode(),
    )
