"""Audio that comes over Wi-Fi in bursts, given back its rate and its times."""

import time

import soxr

from audio.devices.device import DeviceListener
from audio.sound import LISTENING_RATE, Sound

_LONGEST_BURST = 1.0  # a longer hold-up is taken for lost audio
_CATCH_UP = 1.02  # lets the times follow a slow clock, and close a short gap
MOST_AHEAD = 20.0  # seconds; no microphone outruns the clock, so a flood beyond this is dropped, and fills no queue


class RemoteMicrophone:
    def __init__(self, listener: DeviceListener) -> None:
        self._listener = listener
        self._resampler: soxr.ResampleStream | None = None
        self._rate = LISTENING_RATE
        self._ended = self._booked_until = 0.0

    def deliver(self, block: Sound) -> None:
        now = time.monotonic()
        if (booked_until := max(self._booked_until, now) + block.seconds / _CATCH_UP) > now + MOST_AHEAD:
            return
        self._booked_until = booked_until
        if block.rate != self._rate:
            self._rate = block.rate
            self._resampler = soxr.ResampleStream(block.rate, LISTENING_RATE, 1, quality="LQ")
        samples = self._resampler.resample_chunk(block.samples) if self._resampler else block.samples
        if len(samples):
            in_step = self._ended + len(samples) / LISTENING_RATE * _CATCH_UP
            self._ended = in_step if 0 <= now - in_step < _LONGEST_BURST else now
            self._listener.captured(samples, self._ended)

    def interrupt(self) -> None:
        """The next block does not follow on from the last."""
        self._ended = 0.0
