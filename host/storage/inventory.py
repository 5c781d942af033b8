"""Everything that partyhost has stored. The folders may be shared, so a file counts only if it is plainly ours."""

import re
from contextlib import suppress
from dataclasses import fields
from pathlib import Path

from host.errors import UserError
from host.storage import folders
from host.storage.atomic import UNFINISHED
from host.storage.family import LOCK, SET_ASIDE
from host.storage.loose_toml import key_on
from host.storage.settings import Settings
from host.storage.suggestions import nearest
from host.storage.textfile import read_text

_SAVE = re.compile(r"\d{8}-\d{6}-[\w-]+-[0-9a-f]{6}\.(jsonl|lock)")
_KEEPSAKE_FOLDER = re.compile(r"\d{4}-\d\d-\d\d(-\d+)?")


def stored_files() -> dict[str, list[Path]]:
    """By what they are, in words for the player. Raises OSError."""
    data, family, settings = folders.data_folder(), folders.family_path(), folders.settings_path()
    pages = [path for folder in _keepsake_folders() for path in _files(folder)]
    packs = _files(folders.packs_folder())
    found = {
        "saved games": [path for path in _files(folders.saves_folder()) if _is_save(path)],
        "keepsakes": [path for path in pages if folders.KEEPSAKE_SIGNATURE.encode() in _opening(path)],
        "topics made for you": [path for path in packs if folders.PACK_SIGNATURE.encode() in _opening(path)],
        "groups, with their names, nicknames and records": [
            path
            for path in _files(data)
            if path == family or path.name.startswith((family.name + SET_ASIDE, family.name + LOCK))
        ],
        "sentences in the host's voice": _files(folders.voice_folder()),
        "the cards to print": [path for path in _files(data) if path == folders.cards_path()],
        "how language models did in the audition": [path for path in _files(data) if path == folders.auditions_path()],
        "keepsakes and rules to print": [
            path
            for path in map(folders.printout_path, folders.PRINTOUTS)
            if path.is_file() and folders.KEEPSAKE_SIGNATURE.encode() in _opening(path)
        ],
        "the report of a fault": [path for path in _files(data) if path == folders.fault_log_path()],
        "settings": [settings] if _holds_our_settings(settings) else [],
    }
    beside = {*pages, *packs, *_files(data), *_files(settings.parent)} - set(found["keepsakes"])
    found["half-written files"] = sorted(path for path in beside if path.name.endswith(UNFINISHED))
    return {what: paths for what, paths in found.items() if paths}


def remove_empty_folders(emptied: set[Path]) -> None:
    """Those that held our files, and the ones above them that we made."""
    above = [folders.saves_folder(), folders.keepsakes_folder(), folders.packs_folder()]
    own = [folder for folder in (folders.data_folder(), folders.settings_path().parent) if folder.name == folders.APP]
    shared = {folders.data_folder(), folders.settings_path().parent, folders.documents_folder()}
    for folder in (*(folder for folder in emptied if folder not in shared), *above, *own):
        with suppress(OSError):
            folder.rmdir()


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.is_file()) if folder.is_dir() else []


def _keepsake_folders() -> list[Path]:
    return [path for path in sorted(folders.keepsakes_folder().glob("*")) if _KEEPSAKE_FOLDER.fullmatch(path.name)]


def _opening(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(500)


def _is_save(path: Path) -> bool:
    """By its name, or by its first line if somebody has copied or renamed it."""
    return bool(
        _SAVE.fullmatch(path.name)
        or re.match(rb'{"format": \d+(, "game": "[\w-]+", "setup"|}\s+{"changes")', _opening(path))
    )


def _holds_our_settings(path: Path) -> bool:
    """Mistakes and all. Another program's settings.toml has other keys."""
    if not path.is_file() or path.parent.name == folders.APP:
        return path.is_file()
    try:
        text = read_text(path)
    except UserError:
        return False
    settings_only = re.split(r"(?im)^\s*\[say.?as]", text)[0]
    keys = [key for line in settings_only.split("\n") if (key := key_on(line)) and key != "version"]
    names = [field.name for field in fields(Settings)]
    known = sum(nearest(key.split(".")[0], names, likeness=0.8) is not None for key in keys)
    return text.startswith("# partyhost") or 2 * known > len(keys) or (not keys and settings_only != text)
