"""Subtracts the loudspeaker's echo: a partitioned frequency-domain Kalman filter.

It is linear, so it leaves a player who talks over the host untouched, and it barely adapts while one does.
"""

import numpy as np
from numpy.typing import NDArray

from audio.listening.frames import FRAME
from audio.sound import Samples

PARTITIONS = 10  # a third of a second of the room's echo
BINS = FRAME + 1
STEADINESS = 0.998  # how much of the echo's path is the same from one frame to the next
SLIP_LEARNING = 0.1
MOST_SLIP = 0.15  # samples each frame: clocks that differ by 300 parts in a million
_RADIANS = np.linspace(0, np.pi, BINS, dtype=np.float32)
_STRONG = slice(0, 200)  # up to 3 kHz


class Canceller:
    def __init__(self) -> None:
        self._played = np.zeros((PARTITIONS, BINS), np.complex64)
        self._path = np.zeros((PARTITIONS, BINS), np.complex64)
        self._doubt = np.outer(0.4 ** np.arange(PARTITIONS), np.ones(BINS)).astype(np.float32)
        self._least_doubt = 1e-6 * self._doubt
        self._unexplained = np.zeros(BINS, np.float32)
        self._slip = 0.0

    def delay_by(self, samples: int) -> None:
        """The reference will come this much later from now on."""
        self._path *= np.exp(1j * _RADIANS * samples)
        self._played *= np.exp(-1j * _RADIANS * samples)

    def cancel(self, heard: Samples, played: Samples) -> Samples:
        """One frame without its echo. `played` is the last two frames of the reference, delayed to match."""
        self._played[1:] = self._played[:-1]
        self._played[0] = np.fft.rfft(played) if played.any() else 0
        self._path *= np.exp(1j * _RADIANS * self._slip)
        if not self._played.any():
            return heard
        left = heard - np.fft.irfft((self._path * self._played).sum(axis=0))[FRAME:].astype(np.float32)
        error = np.fft.rfft(np.concatenate([np.zeros_like(left), left]))
        self._unexplained = 0.5 * self._unexplained + 0.5 * np.abs(error) ** 2
        power = np.abs(self._played) ** 2
        step = self._doubt / ((self._doubt * power).sum(axis=0) + 2 * self._unexplained + 1e-9)
        change = np.fft.irfft(step * self._played.conj() * error)
        change[:, FRAME:] = 0
        self._learn(np.fft.rfft(change))
        drift = (1 - STEADINESS) * np.abs(self._path) ** 2
        self._doubt = STEADINESS * (1 - 0.25 * step * power) * self._doubt + drift + self._least_doubt
        return left if left @ left <= 2 * (heard @ heard) else heard

    def _learn(self, change: NDArray[np.complexfloating]) -> None:
        """A Bluetooth speaker has a clock of its own, which shows as a steady turning of the path's phase."""
        path, radians = self._path[:, _STRONG], _RADIANS[_STRONG]
        turned = (radians * (change[:, _STRONG] * path.conj()).imag).sum() / (
            (np.abs(radians * path) ** 2).sum() + 1e-3
        )
        self._slip = min(max(self._slip + SLIP_LEARNING * float(turned), -MOST_SLIP), MOST_SLIP)
        self._path += change
