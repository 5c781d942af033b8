"""Everything that is served over HTTP, read once. None of it is secret, and no request reaches the disk."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from host.faces.drawing import face_svg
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
    tag: str


def shared_assets() -> dict[str, Asset]:
    """By path."""
    lines = {key: wordings[0] for key, wordings in all_lines().items() if key.startswith(("pages.", "games."))}
    made = {f"smile-{nth}.svg": face_svg(face).encode() for nth, face in enumerate(_DECORATIONS, start=1)}
    for name, font in _FONTS.items():
        made[f"{name}.ttf"] = (files(f"fontpkg_{name}") / "files" / font).read_bytes()
    assets = _assets("/", Path(__file__).with_name("static"), made | {"lines.js": _module({"LINES": lines})})
    return assets | {"/": assets["/phone.html"], "/screen": assets["/screen.html"]}


def game_assets(game: GameOnPages) -> dict[str, Asset]:
    folder = game.controls.pages
    return _assets(f"/{game.key}/", folder, {"data.js": _module(game.controls.page_data())}) if folder else {}


def _module(exports: Mapping[str, object]) -> bytes:
    return "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in exports.items()).encode()


def _assets(prefix: str, folder: Path, made: dict[str, bytes]) -> dict[str, Asset]:
    stored = {file.name: file.read_bytes() for file in folder.iterdir() if file.suffix in _MEDIA_TYPES}
    return {
        prefix + name: Asset(body, _MEDIA_TYPES[Path(name).suffix], f'"{sha256(body).hexdigest()[:16]}"')
        for name, body in (stored | made).items()
    }
