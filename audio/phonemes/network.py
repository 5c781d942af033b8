"""The small network. It names the phonemes of the nearest talker, and takes babble for silence."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from audio.network import shipped_network
from audio.phonemes.pronouncing import BLANK
from audio.sound import LISTENING_RATE, Samples
from audio.spectrogram import log_mel

NETWORK_FILE = Path(__file__).with_name("phonemes.onnx")
ROWS_A_SECOND = 50
MOST_ROWS = 5 * ROWS_A_SECOND  # heard at once
CONTEXT_ROWS = 25  # at a window's edge, which the next window hears better


class Sounds(NamedTuple):
    phonemes: Samples  # for each 20 ms, the log probability of each of `PHONEMES`

    @property
    def length(self) -> int:
        """How many phonemes the likeliest reading has."""
        labels = self.phonemes.argmax(axis=1)
        return int(np.count_nonzero((labels != BLANK) & (labels != np.roll(labels, 1))))

    @property
    def doubt(self) -> float:
        """0 if the network was certain of every row."""
        return -float(self.phonemes.max(axis=1).sum())


class PhonemeNetwork:
    def __init__(self) -> None:
        self._network = shipped_network(NETWORK_FILE)

    def hear(self, samples: Samples) -> Sounds:
        bands = spectrum(samples)
        rows, done = bands.shape[1] // 2, 0
        phonemes = []
        while done < rows:
            first = max(0, min(done - CONTEXT_ROWS, rows - MOST_ROWS))
            end = rows if first + MOST_ROWS >= rows else first + MOST_ROWS - CONTEXT_ROWS
            heard = self._run("phonemes", bands[:, 2 * first : 2 * (first + MOST_ROWS)])
            phonemes.append(heard[done - first : end - first])
            done = end
        return Sounds(np.concatenate(phonemes))

    def features(self, bands: Samples) -> Samples:
        """The rows from which the phonemes are named."""
        return self._run("features", bands)

    def _run(self, output: str, bands: Samples) -> Samples:
        rows: Samples = self._network.run([output], {"window": bands[None]})[0][0]
        return rows


def spectrum(samples: Samples) -> Samples:
    seconds = max(len(samples) / LISTENING_RATE, 0.1)
    return log_mel(samples * np.float32(0.5 / max(np.abs(samples).max(initial=0), 1e-6)), seconds)
