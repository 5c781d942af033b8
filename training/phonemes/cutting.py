"""Cuts real sentences into runs of a few words, which gives short turns in a vocabulary of thousands."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from audio.phonemes.network import ROWS_A_SECOND
from audio.phonemes.pronouncing import BLANK
from audio.sound import LISTENING_RATE, Samples

ROW = LISTENING_RATE // ROWS_A_SECOND
STEP = ROW // 4


def word_edges(samples: Samples, heard: Samples, words: list[list[int]]) -> list[int]:
    """The samples at which words meet: the quietest place between one's last phoneme and the next one's first."""
    states = _aligned(heard, [phoneme for word in words for phoneme in word])
    power = np.convolve((samples[: len(samples) // STEP * STEP].reshape(-1, STEP) ** 2).sum(axis=1), np.ones(5), "same")
    edges = [0]
    for before in np.cumsum([len(word) for word in words[:-1]]):
        first, last = (4 * int(np.searchsorted(states, 2 * before + gap)) for gap in (0, 1))
        first = min(first, last - 1, len(power) - 1)
        edges.append(STEP * (first + int(power[first:last].argmin())))
    return [*edges, len(samples)]


def runs(count: int, lengths: range, random: np.random.Generator) -> Iterator[tuple[int, int]]:
    """So many words, split at random."""
    cuts = np.cumsum(random.choice(lengths, count))
    return pairwise([0, *cuts[cuts < count], count])


def _aligned(heard: Samples, phonemes: list[int]) -> Samples:
    """For each row, its state on the likeliest path. Even states are the blanks between phonemes."""
    labels = np.full(2 * len(phonemes) + 1, BLANK)
    labels[1::2] = phonemes
    no_skip = np.where(labels != np.roll(labels, 2), 0, -np.inf)
    scores = np.full(len(labels) + 2, -np.inf)
    scores[2] = 0
    steps = []
    for row in np.maximum(heard[:, labels], -12):
        ways = np.stack([scores[2:], scores[1:-1], scores[:-2] + no_skip])
        steps.append(ways.argmax(axis=0))
        scores[2:] = ways.max(axis=0) + row
    states = [len(labels) - 2 + int(scores[-2:].argmax())]
    for step in steps[:0:-1]:
        states.append(states[-1] - step[states[-1]])
    return np.array(states[::-1])
