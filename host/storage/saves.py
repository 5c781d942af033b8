"""Finding unfinished games, and reading them back."""

import json
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from filelock import FileLock, Timeout

from engine.rules import IllegalMove
from host.errors import UserError
from host.storage.folders import saves_folder
from host.storage.journal import FORMAT, Journal

LARGEST_SAVE = 20_000_000
DECLINED_KEPT = 3


class Rules(Protocol):
    """All that is needed to read a game's save."""

    setup_type: type
    move_types: tuple[type, ...]

    def start(self, setup: Any) -> Any: ...

    def apply(self, state: Any, move: Any) -> tuple[Any, object]: ...


Game = TypeVar("Game", bound=Rules)


@dataclass(frozen=True)
class Save(Generic[Game]):
    game: Game
    moves: list[Any]
    states: list[Any]  # at the start, and after each move
    notes: dict[str, Any]
    journal: Journal

    @property
    def state(self) -> Any:
        return self.states[-1]


def new_journal(game: str) -> Journal:
    return Journal(saves_folder() / f"{datetime.now():%Y%m%d-%H%M%S}-{game}-{secrets.token_hex(3)}.jsonl")


def all_saves() -> list[Path]:
    """The one that was played last comes first."""
    found = []
    with suppress(OSError):
        for path in saves_folder().glob("*.jsonl"):
            with suppress(OSError):  # another table has just finished it
                found += [] if _never_began(path) else [(path.stat().st_mtime_ns, path)]
    return [path for _, path in sorted(found, reverse=True)]


def latest_save() -> Path | None:
    """Among those that no other table has open."""
    return next((path for path in all_saves() if not _in_use(path)), None)


def saves_noted(fact: str) -> list[Path]:
    """Those in which this is true, and that no other table has open."""
    return [path for path in all_saves() if _is_noted(path, fact) and not _in_use(path)]


def drop_old_declined() -> None:
    for path in saves_noted("declined")[DECLINED_KEPT:]:
        discard(path)


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Keeps other tables from resuming this game. The system lets go if the process is killed."""
    lock = _lock(path)
    try:
        lock.acquire()
    except Timeout as error:
        raise UserError("That game is being played at another table.") from error
    except OSError:  # with nowhere to save, there is nothing to guard
        pass
    try:
        yield
    finally:
        lock.release(force=True)
        with suppress(OSError):
            Path(lock.lock_file).unlink()


def discard(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def read_save(path: Path, games: Mapping[str, Game]) -> Save[Game]:
    """Raises UserError, and leaves the file alone, unless all of it replays. A torn last line was never announced."""
    from pydantic import TypeAdapter  # slow to import, and only a resumed game needs it

    try:
        if path.stat().st_size > LARGEST_SAVE:
            raise _damaged(path, 1)
        data = path.read_bytes()
    except OSError as error:
        raise UserError(f"Cannot read the saved game {path}: {error.strerror}.") from error
    *lines, _torn = data.split(b"\n")
    if len(lines) > 1 and b"\0" in lines[-1]:  # after a power cut, a file can end in blocks that were never written
        lines.pop()
    number = 1
    try:
        header = json.loads(lines[0])
        if header["format"] > FORMAT:
            raise UserError(f"The saved game {path} is from a newer partyhost. Update partyhost to go on with it.")
        game, notes = games[header["game"]], dict(header["notes"])
        setup: Any = TypeAdapter(game.setup_type).validate_python(header["setup"])
        readers: dict[str, TypeAdapter[Any]] = {kind.__name__: TypeAdapter(kind) for kind in game.move_types}
        moves: list[Any] = []
        states = [game.start(setup)]
        for number, line in enumerate(lines[1:], 2):  # noqa: B007 - names the line if it fails
            match json.loads(line.strip() or "null"):
                case {"move": name, "with": fields}:
                    moves.append(readers[name].validate_python(fields))
                    states.append(game.apply(states[-1], moves[-1])[0])
                case {"undo": int(count)} if 0 < count <= len(moves):
                    del moves[-count:], states[-count:]
                case {"notes": dict(changes)}:
                    notes.update(changes)
                case entry if entry is not None:
                    raise ValueError(entry)
    except (ValueError, LookupError, TypeError, RecursionError, IllegalMove) as error:
        raise _damaged(path, number) from error
    return Save(game, moves, states, notes, Journal(path, sum(len(line) + 1 for line in lines)))


def _damaged(path: Path, line: int) -> UserError:
    cure = f"Delete line {line} and those after it to go on from there" if line > 1 else "Move it out of that folder"
    return UserError(f"The saved game {path} is damaged at line {line}. {cure}, or start a new game.")


def _never_began(path: Path) -> bool:
    """The power failed while the first line was being written."""
    with path.open("rb") as file:
        first = file.readline(LARGEST_SAVE)
    return not first.endswith(b"\n") and b'{"format"'.startswith(first[:9].rstrip(b"\0"))


def _is_noted(path: Path, fact: str) -> bool:
    """Without replaying the game."""
    noted = False
    with suppress(OSError, ValueError, LookupError, TypeError), path.open("rb") as file:
        for line in file:
            if line.startswith(b'{"notes"'):
                noted = json.loads(line)["notes"].get(fact, noted)
    return noted is True


def _lock(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"), timeout=0)


def _in_use(path: Path) -> bool:
    try:
        with _lock(path):
            return False
    except Timeout:
        return True
    except OSError:
        return False
