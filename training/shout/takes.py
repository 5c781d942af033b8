"""Dry recordings of every phrase, as synthesised and as people deliver them."""

import random
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from audio.sound import Samples
from training.delivery import deliveries
from training.shout.kokoro import kokoro
from training.shout.phrases import Kind, phrase
from training.speakers import SPEAKERS, Speaker, recordings

# How many shouts, near misses and bits of talk each speaker says.
# A diphone voice says a phrase the same way every time, so it gets little. Kokoro is slow, so it is spared the talk.
HEARD = {
    "kokoro": (170, 260, 0),
    "ljspeech": (60, 200, 70),
    "john": (60, 200, 70),
    "ljspeech-gb": (30, 80, 20),
    "john-gb": (30, 80, 20),
    "espeak": (130, 350, 160),
    "awb": (30, 150, 80),
    "kal16": (20, 90, 40),
    "ked": (12, 50, 20),
    "krb": (24, 70, 30),
    "machac": (12, 40, 15),
    "dita": (12, 40, 15),
    "lp": (12, 40, 15),
    "pc": (12, 40, 15),
    "ona": (24, 70, 30),
}
# No network hears these, the small one included, so the thresholds can be set on them.
KEPT_BACK = {"other kokoro": (40, 60, 20), "bryce": (30, 80, 110)}
VOCODED = {Kind.SHOUT: 5, Kind.NEAR_MISS: 2, Kind.TALK: 1}


@dataclass(frozen=True, eq=False)
class Take:
    kind: Kind
    text: str
    samples: Samples
    vocoded: bool = False


def record(kokoro_voices: Path, name: str) -> list[Take]:
    """Every kind of phrase is vocoded too, so that no artefact gives the shout away."""
    chance, draws = random.Random(name), np.random.default_rng(list(name.encode()))
    kinds = [kind for kind, count in zip(VOCODED, (HEARD | KEPT_BACK)[name], strict=True) for _ in range(count)]
    texts, takes = [phrase(kind, chance) for kind in kinds], []
    for number, samples in recordings(_speaker(kokoro_voices, name), texts, chance):
        kind, text = kinds[number], texts[number]
        delivered = deliveries(samples, VOCODED[kind], kind is not Kind.TALK, draws)
        takes += [Take(kind, text, samples), *(Take(kind, text, each, vocoded=True) for each in delivered)]
    return takes


def _speaker(kokoro_voices: Path, name: str) -> Speaker:
    voices = sorted(kokoro_voices.glob("*.bin"))
    if name == "other kokoro":
        return partial(kokoro, voices[::5])
    return partial(kokoro, [each for each in voices if each not in voices[::5]]) if name == "kokoro" else SPEAKERS[name]
