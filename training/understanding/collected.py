"""Real people's words, from the folder that docs/developers/understanding.md describes, each in one split for good."""

import json
import re
import tomllib
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from host.errors import UserError
from host.understanding.intents import CHATTER, UNMET

TRAIN = "train"
SHARES = ("report",) * 3 + ("tune",) * 2 + (TRAIN,) * 15


@dataclass(frozen=True)
class Collected:
    text: str
    intents: tuple[str, ...]  # any of these will do
    names: tuple[str, ...] = ()  # of people, in table talk
    at_a_game: bool = False


@dataclass(frozen=True)
class Collections:
    folder: Path
    split: str

    def table_talk(self) -> list[Collected]:
        rows = list(self._rows("table-talk"))
        ordinary = {word for row in rows for word in re.findall(r"\b[a-z]+", row["text"])}
        ordinary |= set(_labels()["talk"]["not_names"].lower().split())
        splits = {home: split for split, homes in _labels()["homes"].items() for home in homes.split()}
        return [
            Collected(row["text"], (CHATTER,), _names(row["text"], ordinary), row["game"])
            for row in rows
            if splits.get(row["home"], TRAIN) == self.split
        ]

    def requests(self) -> list[Collected]:
        found = []
        for row in self._rows("requests", split_by="text"):
            text = re.sub(r"(^(olly|ai|s\d),? |,? \bolly\b(?!'))", "", row["text"])  # other assistants' names
            patterns = _labels()["requests"].get(row["intent"], {"": UNMET})
            intents = next((meant for pattern, meant in patterns.items() if re.search(pattern, text.lower())), "")
            found += [Collected(text, tuple(intents.split()))] if intents else []
        return found

    def roundabout_answers(self) -> list[Collected]:
        labels = _labels()["answers"]
        return [
            Collected(row["text"], (row["means"],))
            for row in self._rows("indirect-answers", split_by="text")
            if re.match(labels["question"], row["question"].lower())
            and re.search(labels["stance"], row["text"].lower())
        ]

    def reasons(self) -> list[Collected]:
        """Any answer at all, as it might follow a yes or a no."""
        return [Collected(row["text"], (row["means"],)) for row in self._rows("indirect-answers", split_by="text")]

    def praise(self) -> list[Collected]:
        labels, texts = _labels()["praise"], (row["text"].replace("’", "'") for row in self._rows("praise", "text"))
        return [
            Collected(text, ("compliment",))
            for text in texts
            if re.search(labels["kept"], text.lower()) and not re.search(labels["dropped"], text.lower())
        ]

    def _rows(self, name: str, split_by: str = "") -> Iterator[dict[str, Any]]:
        file = self.folder / f"{name}.jsonl"
        if not file.is_file():
            raise UserError(
                f"{self.folder} has no {file.name}. docs/developers/understanding.md says what the folder holds."
            )
        for row in map(json.loads, filter(str.strip, file.read_text(encoding="utf-8-sig").splitlines())):
            if not split_by or _split_of(row[split_by]) == self.split:
                yield row


def _split_of(text: str) -> str:
    """Texts that differ only in capitals and marks go together."""
    return SHARES[zlib.crc32(re.sub(r"\W", "", text.lower()).encode()) % len(SHARES)]


def _names(text: str, ordinary: set[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word for word in re.findall(r"\b[A-Z][a-z]{2,}", text) if word.lower() not in ordinary))


@cache
def _labels() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
