"""Batches of turns as the host's microphone would hear them, each with the phonemes of its nearest talker."""

from dataclasses import dataclass

import numpy as np
import torch
from scipy import signal
from torch import Tensor

from audio.phonemes.network import spectrum
from audio.sound import LISTENING_RATE, Samples
from benchmarks.room.acoustics import add, at_level, silence, through_loudspeaker
from training.delivery import resized
from training.phonemes.takes import Take
from training.room import LENGTH, Room

BATCH_SECONDS = 36
NEIGHBOURS = 1500  # a batch is drawn from so many takes of about one length
BABBLE = (3, 9, 22)


@dataclass(frozen=True)
class Batch:
    spectra: Tensor
    phonemes: list[list[int]]


class Lessons:
    def __init__(self, takes: list[Take], seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self._takes = sorted(takes, key=lambda take: len(take.samples))
        self._room = Room(self._random, self._monologue)

    def batch(self) -> Batch:
        random = self._random
        first = int(np.clip(random.integers(len(self._takes)) - NEIGHBOURS // 2, 0, len(self._takes) - NEIGHBOURS))
        around = random.uniform(0.35, 0.7) if random.random() < 0.85 else random.uniform(0.7, 2.2)
        seconds = 1.1 * len(self._takes[first + NEIGHBOURS - 1].samples) / LISTENING_RATE + around
        places = first + random.integers(NEIGHBOURS, size=round(BATCH_SECONDS / seconds))
        spectra, phonemes = zip(*(self._turn(self._takes[place], seconds) for place in places), strict=True)
        return Batch(torch.from_numpy(np.stack(spectra)), list(phonemes))

    def _turn(self, take: Take, seconds: float) -> tuple[Samples, list[int]]:
        random, room, track = self._random, self._room, silence(seconds)
        if random.random() < 0.05:
            return self._recorded(room.background(len(track), BABBLE, fewest_talkers=4) + 1e-5), []
        voice = self._voice(take)
        if (spare := seconds - len(voice) / LISTENING_RATE - 0.06) < 0.05:
            voice, spare = at_level(take.samples), seconds - len(take.samples) / LISTENING_RATE - 0.06
        add(track, voice, spare * random.uniform(0.25, 1))
        heard = room.heard(track) + room.background(len(track), BABBLE)
        if random.random() < 0.15:
            heard += self._left_of_host(len(track))
        return self._recorded(heard), take.phonemes

    def _recorded(self, heard: Samples) -> Samples:
        random, bands = self._random, spectrum(self._room.recorded(heard))
        bands += self._room.microphone()[:, None] / 4
        if random.random() < 0.3:
            lost = random.integers(len(bands))
            bands[lost : lost + random.integers(1, 9)] = bands.mean()
        return bands

    def _left_of_host(self, length: int) -> Samples:
        """What an echo canceller leaves: one thin, distorted talker."""
        talk = through_loudspeaker(np.resize(self._monologue(length), length))
        thin = signal.lfilter([1, -self._random.uniform(0, 0.95)], [1], talk)
        return at_level(self._room.heard(thin), -self._random.uniform(6, 20))

    def _voice(self, take: Take) -> Samples:
        factor = 1 + self._random.triangular(-0.14, 0, 0.22 if take.vocoded else 0.45)
        return at_level(resized(take.samples, factor) if self._random.random() < 0.75 else take.samples)

    def _monologue(self, length: int = LENGTH) -> Samples:
        said: list[Samples] = []
        while sum(map(len, said)) < length:
            said.append(self._voice(self._takes[self._random.integers(len(self._takes))]))
        return np.concatenate(said)[:length]
