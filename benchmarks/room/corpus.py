"""Recordings of real people and measured rooms, from a folder that docs/developers/listening.md describes."""

import json
import re
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
import soundfile
from scipy import signal

from audio.sound import LISTENING_RATE, Samples
from benchmarks.room.acoustics import at_level
from benchmarks.room.speech import CACHE

# The network learns from the first, the decision is fitted on the second, and the manual reports the third.
Part = Literal["training", "tuning", "reporting"]

# Never heard alone in training, so that they can stand in for names that the network has not met.
NAME_WORDS = ("left", "right", "down")
PHRASE_SOURCES = ("wake-words", "precise")
REPORTING_ROOMS = ("bedroom-a", "old-home-hallway", "hall-1-b", "paul-s-place")
CLARITY = {"table": range(7, 13), "far": range(1, 6)}  # C50, in decibels
OLDEST_CHILD = 12


@dataclass(frozen=True)
class Clip:
    file: Path
    start: int
    end: int
    text: str
    speaker: str | None
    split: str
    age: int | None = None

    @property
    def source(self) -> str:
        return self.file.parent.name

    @property
    def key(self) -> str:
        return f"{self.source}-{self.file.stem}-{self.start}"

    @property
    def seconds(self) -> float:
        return (self.end - self.start) / LISTENING_RATE

    @property
    def by_child(self) -> bool:
        return self.age is not None and self.age <= OLDEST_CHILD

    @property
    def part(self) -> Part:
        if self.split == "report":
            return "reporting"
        kept_back = self.source in PHRASE_SOURCES or zlib.crc32(f"{self.speaker}".encode()) % 7 == 0
        return "tuning" if kept_back else "training"

    def samples(self) -> Samples:
        return at_level(_decoded(self.file)[self.start : self.end].astype(np.float32))


class Corpus:
    def __init__(self, folder: Path, part: Part) -> None:
        entries = map(json.loads, (folder / "manifest.jsonl").read_text(encoding="utf-8-sig").splitlines())
        clips = (Clip(**entry | {"file": folder / entry["file"]}) for entry in entries)
        self.part = part
        self.clips = [clip for clip in clips if clip.part == part]
        self.sentences = [clip for clip in self.clips if clip.source in ("librispeech", "speechocean")]
        self._rooms = [
            file
            for file in sorted((folder / "rooms").glob("*.flac"))
            if any(name in file.name for name in REPORTING_ROOMS) == (part == "reporting")
        ]

    def saying(self, *texts: str) -> list[Clip]:
        return [clip for clip in self.clips if clip.text in texts]

    def responses(self, room: str = "") -> list[Samples]:
        """The impulse responses of one kind of room in `CLARITY`, or of all."""
        files = (file for file in self._rooms if not room or _clarity(file) in CLARITY[room])
        return [soundfile.read(file, dtype="float32")[0] for file in files]

    def babble(self, length: int, random: np.random.Generator, talkers: int = 6) -> Samples:
        """Several people who talk without a break, at talking level and in no room."""
        crowd = np.zeros(length, np.float32)
        for _ in range(talkers):
            talk, skipped = np.zeros(0, np.float32), random.integers(2 * LISTENING_RATE)
            while len(talk) < skipped + length:
                talk = np.concatenate([talk, self.sentences[random.integers(len(self.sentences))].samples()])
            crowd += talk[skipped : skipped + length]
        return at_level(crowd)


def in_room(samples: Samples, response: Samples) -> Samples:
    """With the room's tail after it, and with the energy that it had."""
    heard = signal.fftconvolve(samples, response)
    return np.asarray(heard * (np.linalg.norm(samples) / np.linalg.norm(heard)), np.float32)


def _clarity(file: Path) -> int:
    return int(re.sub(".*c50-", "", file.stem).replace("minus", "-"))


@cache
def _decoded(file: Path) -> Samples:
    """Kept on disk, since decoding takes longer than anything that is then done with a clip."""
    kept = CACHE / "corpus" / f"{file.parent.name}-{file.stem}-{file.stat().st_size}.npy"
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        np.save(kept, soundfile.read(file, dtype="int16")[0])
    return np.load(kept, mmap_mode="r")  # type: ignore[no-any-return]
