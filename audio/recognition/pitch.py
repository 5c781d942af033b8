"""Brings a very high voice down to where the models have heard most voices."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from audio.sound import LISTENING_RATE, Samples, Sound

WINDOW = 640
LOWEST, HIGHEST = 70, 800  # hertz
USUAL, VERY_HIGH = 205, 255
MOST_SLOWING = 1.6


def lowered(samples: Samples) -> Samples | None:
    """As a tape played slower, which lowers the formants with the pitch. None unless the voice is very high."""
    if len(samples) < WINDOW or (hertz := _pitch(samples)) < VERY_HIGH:
        return None
    return Sound(samples, round(LISTENING_RATE / min(hertz / USUAL, MOST_SLOWING))).at_rate(LISTENING_RATE).samples


def _pitch(samples: Samples) -> float:
    """The median over the loudest moments, by autocorrelation."""
    windows = sliding_window_view(samples, WINDOW)[:: WINDOW // 2]
    loudest = windows[np.argsort(windows.var(axis=1))[-9:]] * np.hanning(WINDOW)
    # With the spectrum flattened a little, a strong formant does not pass for the pitch.
    likeness = np.fft.irfft(np.abs(np.fft.rfft(loudest, 2 * WINDOW)))
    shortest = LISTENING_RATE // HIGHEST
    return LISTENING_RATE / float(shortest + np.median(likeness[:, shortest : LISTENING_RATE // LOWEST].argmax(axis=1)))
