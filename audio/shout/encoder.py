"""The small network as a source of features. It learnt from real people, which the shout's own networks did not."""

import numpy as np

from audio.phonemes.network import PhonemeNetwork
from audio.sound import Samples


def encoded(network: PhonemeNetwork, window: Samples) -> Samples:
    """One row for every four rows of the spectrum, whatever its loudness."""
    scaled = np.maximum(window - window.max(), -8) / 4 + 1.25
    rows = network.features(np.ascontiguousarray(scaled.T, np.float32))
    return np.asarray((rows[::2] + rows[1::2]) / 2, np.float32)
