"""Real people's praise and table talk as cases, in the splits that the understanding uses."""

import hashlib
import tomllib
from pathlib import Path

from host.flagging.classifier import as_heard
from training.flags.cases import PRAISE, REAL_STING, TALK, Case
from training.understanding.collected import Collections

SIFTING = Path(__file__).with_name("sifted_praise.toml")


def praise(collections: Collections) -> list[Case]:
    """The comments that were sifted as sincere or as stings. The rest are no compliments, or could be either."""
    sifting = tomllib.loads(SIFTING.read_text(encoding="utf-8"))
    groups = dict.fromkeys(sifting["sincere"].split(), PRAISE) | dict.fromkeys(sifting["stings"].split(), REAL_STING)
    texts = (row["text"] for row in collections._rows("praise", split_by="text"))
    return [Case(groups[fingerprint(text)], "", "", "", text) for text in texts if fingerprint(text) in groups]


def talk(collections: Collections) -> list[Case]:
    return [Case(TALK, "", "", "", turn.text) for turn in collections.table_talk()]


def fingerprint(text: str) -> str:
    return hashlib.sha256(as_heard(text).encode()).hexdigest()[:8]
