"""Remove all that is stored: saved games, keepsakes with their sound, names and settings."""

import argparse
import sys
from contextlib import suppress
from os.path import commonpath
from pathlib import Path

from filelock import FileLock, Timeout

from host.errors import UserError
from host.storage.atomic import write_atomically
from host.storage.inventory import remove_empty_folders, stored_files
from host.storage.settings import load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--yes", action="store_true", help="do not ask first")
    parser.add_argument("--voices", action="store_true", help="remove only the players' voices from the keepsakes")


def run(arguments: argparse.Namespace) -> int:
    try:
        stored = stored_files()
    except OSError as error:
        raise UserError(f"Cannot look in {error.filename}: {error.strerror}. Nothing was removed.") from error
    files = [path for paths in stored.values() for path in paths]
    _refuse_during_a_game(files)
    if arguments.voices:
        _remove_voices(stored.get("keepsakes", []), ask=not arguments.yes and sys.stdin.isatty())
        return 0
    models = _where_models_are()  # the settings that say so are about to go
    print("partyhost has stored:" if stored else "Nothing is stored.")
    for what, paths in stored.items():
        print(f"  {what}: {paths[0]}" if len(paths) == 1 else f"  {what}: {len(paths)} files in {commonpath(paths)}")
    if stored and not arguments.yes and sys.stdin.isatty() and not _agreed("all of it"):
        print("Nothing was removed.")
        return 0
    failures = [failure for path in files if (failure := _remove(path))]
    remove_empty_folders({path.parent for path in files})
    if failures:
        raise UserError(f"Could not remove {'; '.join(failures)}. The rest is removed.")
    if stored:
        print("All of it is removed.")
    print(f"Downloaded models hold nothing about you, and stay in {models}.")
    return 0


def _remove_voices(pages: list[Path], *, ask: bool) -> None:
    """The words stay."""
    from host.keepsake.voices import without_sound

    if ask and not _agreed("the voices from every keepsake"):
        print("Nothing was removed.")
        return
    silenced, failures = 0, []
    for page in pages:
        try:
            if silent := without_sound(page):
                write_atomically(page, silent)
                silenced += 1
        except OSError as error:
            failures.append(f"{page} ({error.strerror})")
    if failures:
        raise UserError(f"Could not remove the voices from {'; '.join(failures)}. The other keepsakes have none now.")
    print(f"The voices are removed from {silenced} of {len(pages)} keepsakes." if silenced else "No voices are stored.")


def _agreed(what: str) -> bool:
    try:
        return input(f"Remove {what}, for good? Type yes or no: ").strip().casefold() in ("y", "yes")
    except EOFError:
        return False


def _remove(path: Path) -> str | None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        return f"{path} ({error.strerror})"
    return None


def _refuse_during_a_game(files: list[Path]) -> None:
    """The game would store its names and moves again."""
    for path in [path for path in files if path.suffix == ".lock"]:
        try:
            with FileLock(path, timeout=0):
                pass
        except Timeout:
            raise UserError("A game is being played. End it first; nothing was removed.") from None
        except OSError:
            continue


def _where_models_are() -> str:
    from huggingface_hub.constants import HF_HUB_CACHE

    with suppress(UserError):
        return load_settings().models or HF_HUB_CACHE
    return HF_HUB_CACHE
