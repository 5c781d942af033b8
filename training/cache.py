"""Keeps recordings between runs, since synthesis takes much of the time."""

import pickle
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

import platformdirs

CACHE = platformdirs.user_cache_path("partyhost-training")

Take = TypeVar("Take")


def recorded(speakers: Iterable[str], record: Callable[[str], list[Take]], folder: Path) -> list[Take]:
    files = {speaker: folder / f"{speaker}.pickle" for speaker in speakers}
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor() as workers:
        list(workers.map(partial(_record, record), files, files.values()))
    return [take for file in files.values() for take in pickle.loads(file.read_bytes())]


def _record(record: Callable[[str], list[Take]], speaker: str, file: Path) -> None:
    if not file.exists():
        print(f"Recording {speaker}", flush=True)
        file.write_bytes(pickle.dumps(record(speaker)))
