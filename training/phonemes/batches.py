"""Batches of turns as the host's microphone would hear them, each with the phonemes of its nearest talker."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from scipy import signal
from torch import Tensor

from audio.phonemes.network import spectrum
from audio.sound import LISTENING_RATE, Samples
from benchmarks.room.acoustics import add, at_level, silence, through_loudspeaker
from benchmarks.shout.manners import stretched
from training.delivery import resized
from training.drawing import ByLength
from training.phonemes.takes import SHARES, Take
from training.room import LENGTH, Room

BATCH_SECONDS = 28
NEIGHBOURS = 0.03
BABBLE = (4, 10, 22)
TURN_LENGTHS = 0.3  # seconds between them; each new shape costs time
CHORUS = 0.04  # share of short takes that several people say at once


class Batch(NamedTuple):
    spectra: Tensor
    phonemes: list[list[int]]


class Batches:
    def __init__(self, takes: list[Take], rooms: Sequence[Samples], random: np.random.Generator) -> None:
        self._random, self._takes = random, ByLength(takes, SHARES, NEIGHBOURS)
        self._talk = [take for take in takes if len(take.samples) > 1.2 * LISTENING_RATE]
        self._room = Room(random, self._monologue, rooms)

    def batch(self) -> Batch:
        random = self._random
        takes = self._takes.draw(64, random)
        longest = max(len(take.samples) for take in takes) / LISTENING_RATE
        around = random.uniform(0.3, 0.6) if random.random() < 0.85 else random.uniform(0.6, 1.6)
        seconds = longest + around
        seconds = min(4.8, TURN_LENGTHS * float(np.ceil(seconds / TURN_LENGTHS)))
        turns = (self._turn(take, seconds) for take in takes[: round(BATCH_SECONDS / seconds)])
        spectra, phonemes = zip(*turns, strict=True)
        return Batch(torch.from_numpy(np.stack(spectra)), list(phonemes))

    def _turn(self, take: Take, seconds: float) -> tuple[Samples, list[int]]:
        random, room, track = self._random, self._room, silence(seconds)
        if random.random() < 0.04:
            bands = self._recorded(room.background(len(track), BABBLE, fewest_talkers=4) + 1e-5)
            return bands, []
        voice = self._voice(take)
        if len(voice) > len(track) - 0.1 * LISTENING_RATE:
            voice = at_level(take.samples.astype(np.float32))
        spare = (len(track) - 0.15 * LISTENING_RATE) / len(voice)
        if take.source == "librispeech" and spare > 1.1:  # words are said more slowly alone than in a sentence
            voice = stretched(voice, random.uniform(1.05, min(spare, 1.6)))
        at = (seconds - len(voice) / LISTENING_RATE - 0.04) * random.uniform(0.1, 1)
        add(track, voice, at)
        if len(take.phonemes) < 9 and random.random() < CHORUS:
            for _ in range(2):
                add(track, self._voice(take) * np.float32(random.uniform(0.4, 1)), at + random.uniform(0, 0.2))
        heard = room.heard(track) + room.background(len(track), BABBLE)
        if random.random() < 0.12:
            heard += self._left_of_host(len(track))
        return self._recorded(heard), take.phonemes

    def _recorded(self, heard: Samples) -> Samples:
        random, bands = self._random, spectrum(self._room.recorded(heard))
        bands += self._room.microphone()[:, None] / 4
        if random.random() < 0.1:
            lost = random.integers(len(bands))
            bands[lost : lost + random.integers(1, 9)] = bands.mean()
        return bands

    def _left_of_host(self, length: int) -> Samples:
        """What an echo canceller leaves: one thin, distorted talker."""
        thin = signal.lfilter([1, -self._random.uniform(0, 0.95)], [1], through_loudspeaker(self._monologue(length)))
        return at_level(self._room.heard(thin.astype(np.float32)), -self._random.uniform(6, 20))

    def _voice(self, take: Take) -> Samples:
        """Raised, an adult's voice stands in for a child's."""
        highest = 0.15 if take.vocoded or take.source == "speechocean" else 0.4
        factor, samples = 1 + self._random.triangular(-0.14, 0, highest), take.samples.astype(np.float32)
        return at_level(resized(samples, factor) if self._random.random() < 0.55 else samples)

    def _monologue(self, length: int = LENGTH) -> Samples:
        said: list[Samples] = []
        while sum(map(len, said)) < length:
            said.append(self._voice(self._talk[self._random.integers(len(self._talk))]))
        return np.concatenate(said)[:length]
