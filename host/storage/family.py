"""The family file, which holds every group that has played here."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, is_dataclass, replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock

from host.storage.atomic import write_atomically
from host.storage.folders import family_path
from host.storage.group import PACE, Group, Pace, merged
from host.storage.settings import RANGES

VERSION = 2
FIRST_GROUP = "first"  # the id of the one that a file of version 1 becomes
SET_ASIDE = ".unreadable-"
LOCK = ".lock"
LOCK_SECONDS = 2


@dataclass(frozen=True)
class Family:
    groups: Mapping[str, Group] = field(default_factory=dict)  # by id
    pace: Pace = field(default_factory=dict)  # the settings file's when last seen, which tells when it has been edited
    set_aside: Path | None = field(default=None, compare=False)  # where a file has gone that could not all be read

    @property
    def latest_first(self) -> list[Group]:
        return sorted(self.groups.values(), key=lambda group: group.last_met, reverse=True)

    @property
    def by_name(self) -> dict[str, Group]:
        """Those that have one, the latest first."""
        return {group.name: group for group in self.latest_first if group.name}

    def with_group(self, group: Group) -> "Family":
        return replace(self, groups={**self.groups, group.id: group})

    def without(self, group_id: str) -> "Family":
        return replace(self, groups={key: group for key, group in self.groups.items() if key != group_id})


def load_family() -> Family:
    """Never fails. A file that is damaged, or from a newer version, is set aside, and its sound groups are kept."""
    path = family_path()
    try:
        family, is_whole = _read(path)
    except OSError:
        return Family()
    if not is_whole:
        with suppress(OSError):
            family = replace(family, set_aside=_set_aside(path))
            if family.groups:
                save_family(family)
    return family


def save_family(family: Family, since: Family | None = None) -> None:
    """Writes what has changed `since`, and keeps what another host has written meanwhile. Raises OSError."""
    path = family_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(lock := path.with_name(path.name + LOCK), timeout=LOCK_SECONDS):
        try:
            theirs, is_whole = _read(path)
        except OSError as error:
            theirs, is_whole = family, isinstance(error, FileNotFoundError)
        if is_whole:
            family = _merged(theirs, since or Family(), family)
        else:  # what could not be read is never overwritten
            _set_aside(path)
        stored = {"version": VERSION, "pace": family.pace, "groups": [*family.groups.values()]}
        write_atomically(path, json.dumps(stored, default=lambda v: vars(v) if is_dataclass(v) else str(v)) + "\n")
    with suppress(OSError):
        lock.unlink()


def _merged(theirs: Family, before: Family, ours: Family) -> Family:
    """A group that either has forgotten stays forgotten."""
    groups = {key: group for key, group in theirs.groups.items() if key in ours.groups or key not in before.groups}
    for key, group in ours.groups.items():
        if key in groups or key not in before.groups:
            groups[key] = merged(groups.get(key, Group()), before.groups.get(key, Group()), group)
    return Family(groups, theirs.pace if ours.pace == before.pace else ours.pace)


def _read(path: Path) -> tuple[Family, bool]:
    """What can be read, and whether that is all. Raises OSError."""
    try:
        stored = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        return Family(), False
    match stored:
        case {"version": 1, "last_players": seats, "aliases": nicknames, "used_topics": topics, "taught": taught}:
            first = {"id": FIRST_GROUP, "seats": seats, "nicknames": nicknames, "used_topics": topics, "taught": taught}
            listed, pace = [first], dict[str, Any]()
        case {"version": version, "groups": list(listed), "pace": dict(pace)} if version == VERSION:
            pass
        case _:
            return Family(), False
    groups = {group.id: group for group in map(_group_from, listed) if group}
    return Family(groups, pace), len(groups) == len(listed)


def _group_from(stored: object) -> Group | None:
    try:
        group: Group = _adapter().validate_python(stored)
    except ValueError:
        return None
    ranges = ((name, value, *RANGES.get(name, (0, 1))) for name, value in group.pace.items())
    is_sound = group.id and all(name in PACE and lowest <= value <= highest for name, value, lowest, highest in ranges)
    return group if is_sound else None


@cache
def _adapter() -> Any:
    from pydantic import TypeAdapter  # slow to import, and a first night starts without it

    return TypeAdapter(Group)


def _set_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.name}{SET_ASIDE}{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))
