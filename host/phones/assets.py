"""Everything that is served over HTTP, read once. None of it is secret, and no request reaches the disk."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from host.faces.drawing import face_svg
from host.phones.address import local_name
from host.phones.controls import GameOnPages
from prompts.wording import all_lines

_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
_FONTS = {"fredoka": "Fredoka[wdth,wght].ttf", "fraunces": "Fraunces[SOFT,WONK,opsz,wght].ttf"}
_DECORATIONS = (16, 6, 21)  # faces


@dataclass(frozen=True)
class Asset:
    body: bytes
    media_type: str

    @cached_property
    def tag(self) -> str:
        return f'"{sha256(self.body).hexdigest()[:16]}"'


def shared_assets() -> dict[str, Asset]:
    """By path."""
    lines = {key: wordings[0] for key, wordings in all_lines().items() if key.startswith(("pages.", "games."))}
    made = {f"smile-{nth}.svg": face_svg(face).encode() for nth, face in enumerate(_DECORATIONS, start=1)}
    for name, font in _FONTS.items():
        made[f"{name}.ttf"] = (files(f"fontpkg_{name}") / "files" / font).read_bytes()
    made["data.js"] = _module({"LINES": lines, "LOCAL_NAME": local_name()})
    assets = _assets("/", Path(__file__).with_name("static"), made)
    page = assets.pop("/page.html").body.decode()
    words = {name: lines[f"pages.{name}"] for name in ("no_script", "captions")}
    for path, role in (("/", "phone"), ("/screen", "screen")):
        assets[path] = Asset(page.format(role=role, **words).encode(), "text/html")
    return assets


def game_assets(game: GameOnPages) -> dict[str, Asset]:
    folder = game.controls.pages
    return _assets(f"/{game.key}/", folder, {"data.js": _module(game.controls.page_data())}) if folder else {}


def _module(exports: Mapping[str, object]) -> bytes:
    return "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in exports.items()).encode()


def _assets(prefix: str, folder: Path, made: dict[str, bytes]) -> dict[str, Asset]:
    stored = {file.name: file.read_bytes() for file in folder.iterdir() if file.suffix in _MEDIA_TYPES}
    return {prefix + name: Asset(body, _MEDIA_TYPES[Path(name).suffix]) for name, body in (stored | made).items()}
