"""Dry recordings of every phrase, as synthesised and as people deliver them."""

import random
from dataclasses import dataclass

import numpy as np

from audio.sound import Samples
from training.delivery import deliveries
from training.shout.phrases import Kind, phrase
from training.speakers import recordings

# Each speaker's share of the speech. A diphone voice says a phrase the same way every time, so it gets little.
SHARES = {
    "ljspeech": 12,
    "john": 9,
    "bryce": 9,
    "espeak": 8,
    "awb": 3,
    "kal16": 2,
    "krb": 2,
    "machac": 1,
    "lp": 1,
    "pc": 1,
    "ona": 2,
}
TAKES_A_SHARE = {Kind.SHOUT: 18, Kind.NEAR_MISS: 44, Kind.TALK: 18}
VOCODED = {Kind.SHOUT: 5, Kind.NEAR_MISS: 2, Kind.TALK: 1}


@dataclass(frozen=True, eq=False)
class Take:
    kind: Kind
    text: str
    samples: Samples
    vocoded: bool = False


def record(name: str) -> list[Take]:
    """Every kind of phrase is vocoded too, so that no artefact gives the shout away."""
    chance, draws = random.Random(name), np.random.default_rng(list(name.encode()))
    kinds = [kind for kind, count in TAKES_A_SHARE.items() for _ in range(count * SHARES[name])]
    texts, takes = [phrase(kind, chance) for kind in kinds], []
    for number, samples in recordings(name, texts, chance):
        kind, text = kinds[number], texts[number]
        delivered = deliveries(samples, VOCODED[kind], kind is not Kind.TALK, draws)
        takes += [Take(kind, text, samples), *(Take(kind, text, each, vocoded=True) for each in delivered)]
    return takes
