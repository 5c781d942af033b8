"""Turns a calm synthetic take into what people do: other throats, raised voices, drawn-out vowels."""

from collections.abc import Iterator

import numpy as np
import pyworld
import soxr
from numpy.typing import NDArray
from scipy import ndimage

from audio.sound import LISTENING_RATE, Samples

Track = NDArray[np.float64]

FRAME_MS = 10
LONGEST_FRAMES = 220
HERTZ = np.linspace(0, LISTENING_RATE / 2, 257)


def deliveries(take: Samples, count: int, is_call: bool, random: np.random.Generator) -> Iterator[Samples]:
    """None for a take with no pitch. A call may be shouted and drawn out."""
    samples = take.astype(np.float64)
    pitch, times = pyworld.dio(samples, LISTENING_RATE, frame_period=FRAME_MS, speed=4, allowed_range=0.2)
    if np.count_nonzero(pitch) < 10:
        return
    envelope = pyworld.cheaptrick(samples, pitch, times, LISTENING_RATE, fft_size=512)
    for _ in range(count):
        yield _vocode(pitch, np.log(envelope + 1e-14), is_call, random)


def resized(samples: Samples, factor: float) -> Samples:
    """Pitch, formants and pace together, as a tape played faster."""
    return np.asarray(soxr.resample(samples, LISTENING_RATE * factor, LISTENING_RATE, "LQ"), np.float32)


def wander(length: int, knots: int, random: np.random.Generator) -> Track:
    """A smooth random curve of about unit size."""
    return np.interp(np.linspace(0, knots - 1, length), np.arange(knots), random.standard_normal(knots))


def _vocode(pitch: Track, envelope: Track, is_call: bool, random: np.random.Generator) -> Samples:
    power = np.exp(envelope)
    low, high = power[:, 6:90].sum(axis=1), power[:, 120:].sum(axis=1)
    vowel = (low > 0.03 * low.max()) & (low > 2 * high)
    voiced = (pitch > 0) & (low > high) | vowel & ndimage.binary_dilation(pitch > 0, iterations=4)
    effort = random.uniform(0, 1) if is_call else random.uniform(0, 0.7)
    size = random.uniform(0.88, 1.3)

    source = _timing(vowel & voiced, is_call, random)
    before, share = source.astype(int), (source % 1)[:, None]
    envelope = envelope[before] * (1 - share) + envelope[np.minimum(before + 1, len(pitch) - 1)] * share
    voiced = voiced[np.rint(source).astype(int)]
    envelope = _throat(envelope, size, effort, random)
    envelope += ndimage.uniform_filter1d(voiced.astype(float), 3)[:, None] * _strain(effort, random)
    envelope += 0.6 * wander(len(source), 2 + len(source) // 25, random)[:, None]

    breath = np.clip((HERTZ / random.uniform(4000, 9000)) ** 2 + 10 ** random.uniform(-2.5, -0.5), 0.001, 0.99)
    melody = _melody(pitch, source, size, effort, random) * voiced
    noise = np.where(voiced[:, None], breath, 1.0)
    samples = pyworld.synthesize(melody, np.ascontiguousarray(np.exp(envelope)), noise, LISTENING_RATE, FRAME_MS)
    return np.asarray(samples / np.abs(samples).max(), np.float32)


def _timing(vowel: NDArray[np.bool_], is_call: bool, random: np.random.Generator) -> Track:
    """For each new frame, the place in the take that it comes from."""
    lengths = np.exp(0.2 * wander(len(vowel), 3 + len(vowel) // 12, random)) * random.uniform(0.7, 1.15)
    runs, count = ndimage.label(ndimage.binary_erosion(vowel, iterations=1))
    if is_call and count and random.random() < 0.55:
        longest = sorted(np.argsort(-np.bincount(runs)[1:])[:2] + 1)
        for run, most in zip(reversed(longest), (110, 45 * int(random.integers(2))), strict=False):
            held = (runs == run) * np.exp(wander(len(vowel), 3 + len(vowel) // 8, random))
            lengths += held / held.sum() * random.uniform(0, most)
    if is_call:
        lengths *= min(1, LONGEST_FRAMES / lengths.sum())
    ends = np.cumsum(lengths)
    return np.interp(np.arange(int(ends[-1])), ends - lengths, np.arange(len(vowel)))


def _throat(envelope: Track, size: float, effort: float, random: np.random.Generator) -> Track:
    """Moves the formants. A shouter's jaw drops, which raises the first."""
    jaw = 0.2 * effort * random.random() * np.exp(-((HERTZ / 1100) ** 2))
    bend = size * np.exp(0.045 * wander(len(HERTZ), 9, random) + jaw)
    places = np.clip(np.arange(len(HERTZ)) / bend, 0, len(HERTZ) - 1.001)
    below, share = places.astype(int), places % 1
    return np.asarray(envelope[:, below] * (1 - share) + envelope[:, below + 1] * share)


def _strain(effort: float, random: np.random.Generator) -> Track:
    """Shouting makes vowels louder and brighter, and leaves "f" and "s" behind."""
    decibels = np.interp(HERTZ, [0, 300, 1000, 3000, 5000, 8000], [-10, -6, 5, 10, 5, 0]) + random.uniform(-2, 10)
    return np.asarray(effort * decibels * np.log(10) / 10)


def _melody(pitch: Track, source: Track, size: float, effort: float, random: np.random.Generator) -> Track:
    known = np.flatnonzero(pitch)
    tune = np.interp(source, known, np.log(pitch[known] / np.median(pitch[known]))).clip(-0.5, 0.5)
    tune = tune * random.uniform(0.2, 1.2) + random.uniform(0, 0.2) * wander(len(source), 5, random)
    tune += random.uniform(0, 0.02) * random.standard_normal(len(source))
    centre = np.median(pitch[known]) ** 0.5 * 12.5 * size**1.5 * (1 + effort) * np.exp(random.normal(0, 0.15))
    return np.asarray(np.clip(centre * np.exp(tune), 70, 700))
