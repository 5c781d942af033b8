"""Rooms, noises and microphones of every kind, drawn at random."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import fft, signal

from audio.cues import sand
from audio.sound import LISTENING_RATE, Samples
from audio.spectrogram import BANDS
from benchmarks.room.acoustics import add, at_level, silence
from benchmarks.room.noises import laughter, music
from training.delivery import resized, wander

SECONDS = 6.4
LENGTH = round(SECONDS * LISTENING_RATE)


class Room:
    def __init__(
        self, random: np.random.Generator, monologue: Callable[[], Samples], measured: Sequence[Samples] = ()
    ) -> None:
        self._random, self._measured = random, measured
        self._chatter = np.concatenate([self.heard(monologue()) for _ in range(500)])
        self._laughs = np.concatenate([self.heard(self._laugh()) for _ in range(60)])
        self._music = np.concatenate([music(SECONDS, random) for _ in range(12)])
        self._clatter = np.concatenate([self.heard(self._knocks()) for _ in range(40)])
        self._hiss = np.concatenate([self._coloured_noise() for _ in range(80)])
        hiss = at_level(np.resize(sand().at_rate(LISTENING_RATE).samples, LENGTH))
        self._sand = np.concatenate([self.heard(hiss) for _ in range(12)])

    def background(self, length: int, babble: tuple[float, float, float], fewest_talkers: int = 1) -> Samples:
        """`babble` is the least, likeliest and most decibels by which talk is under talking level."""
        random = self._random
        track = self._stretch(length, self._hiss, random.uniform(-65, -25)) * (random.random() < 0.93)
        if random.random() < 0.2:
            return track
        if random.random() < 0.8:
            talkers = max(fewest_talkers, random.choice([1, 2, 3, 4, 6, 6, 8]))
            crowd = np.sum([self._stretch(length, self._chatter, 0) for _ in range(talkers)], axis=0)
            track += at_level(crowd, -random.triangular(*babble) - 3 * (talkers < 3))
        if random.random() < 0.15:
            track += self._stretch(length, self._sand, -random.uniform(8, 28))
        for noise, share in ((self._laughs, 0.15), (self._music, 0.08), (self._clatter, 0.1), (self._hiss, 0.2)):
            if random.random() < share:
                track += self._stretch(length, noise, -random.uniform(6, 28))
        return track

    def recorded(self, heard: Samples) -> Samples:
        """At any gain, and now and then clipped."""
        random, peak = self._random, np.abs(heard).max()
        if random.random() >= 0.1:
            return np.asarray(heard * 10 ** random.uniform(-1.9, 0) / peak, np.float32)
        loud = heard * 10 ** random.uniform(0.1, 1) / peak
        bent = np.clip(loud, -1, 1) if random.random() < 0.7 else np.tanh(loud)
        return np.asarray(bent * 10 ** random.uniform(-0.4, 0), np.float32)

    def _stretch(self, length: int, noise: Samples, decibels: float) -> Samples:
        start = self._random.integers(len(noise) - length)
        return noise[start : start + length] * np.float32(10 ** (decibels / 20))

    def heard(self, dry: Samples) -> Samples:
        response = self._varied() if self._measured and self._random.random() < 0.5 else self._simulated()
        heard = signal.fftconvolve(dry, response)[: len(dry)]
        return np.asarray(heard * (np.linalg.norm(dry) / (np.linalg.norm(heard) + 1e-9)), np.float32)

    def _varied(self) -> Samples:
        """A measured room, made larger or smaller and with the talker nearer or farther."""
        random = self._random
        response = resized(self._measured[random.integers(len(self._measured))], random.uniform(0.75, 1.3))
        response[random.integers(30, 300) :] *= 10 ** random.uniform(-0.3, 0.1)
        return response[: LISTENING_RATE * 3 // 4]

    def _simulated(self) -> Samples:
        random = self._random
        response = np.zeros(LISTENING_RATE // 2, np.float32)
        if random.random() < 0.7:
            times = np.arange(len(response)) / LISTENING_RATE
            tail = random.standard_normal(len(times)) * 10 ** (-3 * times / random.uniform(0.15, 0.9))
            tail[: random.integers(20, 200)] = 0
            tail[random.integers(20, 500, 6)] += random.normal(0, 6, 6)  # the table and the nearest walls
            tail = signal.lfilter([1], [1, -random.uniform(0, 0.6)], tail)
            response += tail * (10 ** random.uniform(-0.6, 0.35) / np.linalg.norm(tail))
        response[0] = 1
        return response

    def microphone(self) -> Samples:
        """Uneven, often short of bass, and now and then a headset with no treble."""
        random, bands = self._random, np.arange(BANDS)
        colour = 0.2 * wander(BANDS, 7, random) + 0.3 * wander(BANDS, 2, random)
        colour -= random.uniform(0, 2) * np.exp(-bands / random.uniform(1, 6))
        if random.random() < 0.15:
            colour -= np.clip(bands - random.uniform(60, 79), 0, 8) * random.uniform(0.1, 0.5)
        return colour.astype(np.float32)

    def _laugh(self) -> Samples:
        track = silence(SECONDS)
        for _ in range(5):
            laugh = resized(laughter(self._random.uniform(0.6, 2), self._random), self._random.uniform(0.7, 1.5))
            add(track, laugh, self._random.uniform(0, SECONDS - 1))
        return track

    def _knocks(self) -> Samples:
        """Claps, cutlery and cards."""
        random, track = self._random, silence(SECONDS)
        times = np.arange(LISTENING_RATE // 3) / LISTENING_RATE
        for _ in range(random.integers(5, 40)):
            ring = signal.iirpeak(random.uniform(150, 7000), 10 ** random.uniform(0, 2.5), fs=LISTENING_RATE)
            knock = signal.lfilter(*ring, random.standard_normal(len(times)) * np.exp(-times * random.uniform(10, 300)))
            add(track, at_level(knock, random.uniform(-15, 0)), random.uniform(0, SECONDS))
        return at_level(track)

    def _coloured_noise(self) -> Samples:
        """Anything from a fan's hum to the hiss of sand."""
        random = self._random
        spectrum = fft.rfft(random.standard_normal(LENGTH))
        slope = np.linspace(0.02, 1, len(spectrum)) ** random.uniform(-1.5, 1.2)
        noise = fft.irfft(spectrum * slope * np.exp(0.6 * wander(len(spectrum), 10, random)))
        return at_level(noise * np.exp(random.uniform(0, 0.5) * wander(LENGTH, int(random.integers(3, 200)), random)))
