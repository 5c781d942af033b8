"""Dry recordings with their phonemes, as synthesised and as other throats would say them."""

import random
from dataclasses import dataclass

import numpy as np

from audio.phonemes.pronouncing import PHONEMES, pronunciations, words_in
from audio.sound import LISTENING_RATE, Samples
from training.delivery import deliveries
from training.phonemes.phrases import phrase
from training.speakers import recordings

# How many phrases each speaker says. Piper's bryce is left out, so that tuning has a voice that is new to the network.
TAKES = {
    "ljspeech": 1600,
    "john": 1600,
    "ljspeech-gb": 700,
    "john-gb": 700,
    "espeak": 2400,
    "awb": 1600,
    "kal16": 700,
    "ked": 700,
    "krb": 350,
    "machac": 200,
    "dita": 250,
    "lp": 250,
    "pc": 150,
    "ona": 400,
}


@dataclass(frozen=True, eq=False)
class Take:
    phonemes: list[int]
    samples: Samples
    vocoded: bool = False


def record(name: str) -> list[Take]:
    chance, draws = random.Random(name), np.random.default_rng(list(name.encode()))
    texts, takes = [phrase(chance) for _ in range(TAKES[name])], []
    for number, samples in recordings(name, texts, chance):
        phonemes = [PHONEMES.index(phoneme) for word in words_in(texts[number]) for phoneme in pronunciations(word)[0]]
        # Given a word or two, Piper sometimes babbles on.
        if len(samples) / LISTENING_RATE < min(3.5, 0.5 + 0.16 * len(phonemes)):
            delivered = deliveries(samples, 2, len(phonemes) < 14 and chance.random() < 0.25, draws)
            takes += [Take(phonemes, samples), *(Take(phonemes, each, vocoded=True) for each in delivered)]
    return takes
