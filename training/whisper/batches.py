"""Batches of utterances as the host's microphone would hear them."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from audio.sound import LISTENING_RATE, Samples
from audio.spectrogram import log_mel
from benchmarks.room.acoustics import add, at_level, silence
from training.delivery import resized
from training.drawing import ByLength
from training.room import LENGTH, Room
from training.whisper.utterances import SHARES, Utterance

BATCH_SECONDS = 30
NEIGHBOURS = 0.04
BABBLE = (5, 11, 24)
WINDOWS = 0.4  # seconds between their lengths; each new shape costs time


class Batch(NamedTuple):
    spectra: Tensor
    words: list[list[str]]


class Batches:
    def __init__(self, said: list[Utterance], rooms: list[Samples], random: np.random.Generator) -> None:
        self._random, self._said = random, ByLength(said, SHARES, NEIGHBOURS)
        self._talk = [each for each in said if len(each.words) > 3]
        self._room = Room(random, self._monologue, rooms)

    def batch(self) -> Batch:
        random = self._random
        said = self._said.draw(32, random)
        seconds = max(len(each.samples) for each in said) / LISTENING_RATE + random.uniform(0.5, 1.1)
        window = WINDOWS * float(np.ceil(seconds / WINDOWS + 0.5))
        said = said[: round(BATCH_SECONDS / window)]
        turns = (self._turn(each, seconds) for each in said)
        spectra = [log_mel(samples * np.float32(0.5 / np.abs(samples).max()), window) for samples in turns]
        coloured = np.stack([bands + self._room.microphone()[:, None] / 8 for bands in spectra])
        return Batch(torch.from_numpy(coloured), [each.words for each in said])

    def _turn(self, said: Utterance, seconds: float) -> Samples:
        random, room, track = self._random, self._room, silence(seconds)
        voice = self._voice(said)
        if len(voice) > len(track) - 0.15 * LISTENING_RATE:
            voice = at_level(said.samples.astype(np.float32))
        add(track, voice, (seconds - len(voice) / LISTENING_RATE - 0.1) * random.uniform(0.2, 0.9))
        return room.recorded(room.heard(track) + room.background(len(track), BABBLE) + 1e-6)

    def _voice(self, said: Utterance) -> Samples:
        """Raised, an adult's voice stands in for a child's."""
        highest = 0.12 if said.source == "speechocean" else 0.3
        factor, samples = 1 + self._random.triangular(-0.12, 0, highest), said.samples.astype(np.float32)
        return at_level(resized(samples, factor) if self._random.random() < 0.6 else samples)

    def _monologue(self) -> Samples:
        voices: list[Samples] = []
        while sum(map(len, voices)) < LENGTH:
            voices.append(self._voice(self._talk[self._random.integers(len(self._talk))]))
        return np.concatenate(voices)[:LENGTH]
