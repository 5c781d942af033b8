"""The log-mel spectrum of a stream, which both stages of the spotter read."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from audio.sound import Samples
from audio.spectrogram import HOP, WINDOW, mel_filters

FLOOR = -9.0
OVERLAP = WINDOW - HOP
HEARD_ROWS = 240  # the longest drawn-out shout fits in them
_TAPER = np.hanning(WINDOW + 1)[:-1].astype(np.float32)


def spectrum_rows(samples: Samples) -> Samples:
    """One row for each hop after the first `OVERLAP` samples, which belong to the row before."""
    power = np.abs(np.fft.rfft(sliding_window_view(samples, WINDOW)[::HOP] * _TAPER)) ** 2
    return np.asarray(np.log10(power @ mel_filters(WINDOW).T + 10**FLOOR), np.float32)
