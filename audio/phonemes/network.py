"""The network that hears phonemes. It follows the nearest talker, and takes babble for silence."""

from pathlib import Path

import numpy as np

from audio.network import Network
from audio.recognition.spectrogram import log_mel
from audio.sound import LISTENING_RATE, Samples

NETWORK_FILE = Path(__file__).with_name("phonemes.onnx")
ROWS_A_SECOND = 50
LONGEST_HEARD = 5  # seconds
MOST_ROWS = LONGEST_HEARD * ROWS_A_SECOND


class PhonemeNetwork:
    def __init__(self) -> None:
        self._network = Network(NETWORK_FILE)

    def hear(self, samples: Samples) -> Samples:
        """For each 20 ms of the first five seconds, the log probability of each of `PHONEMES`."""
        return self._network.run(spectrum(samples))


def spectrum(samples: Samples) -> Samples:
    seconds = float(np.clip(len(samples) / LISTENING_RATE, 0.1, LONGEST_HEARD))
    return log_mel(samples * np.float32(0.5 / max(np.abs(samples).max(initial=0), 1e-6)), seconds)
