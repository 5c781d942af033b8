"""Mono audio that carries its own rate."""

from dataclasses import dataclass

import numpy as np
import soxr
from numpy.typing import NDArray

LISTENING_RATE = 16_000

Samples = NDArray[np.float32]

PEAK, FADE_SECONDS = 0.8, 0.05
INVERTED = -0.7  # a channel's correlation with the first


def mixed_down(frames: Samples) -> Samples:
    """The mean of the channels. One that is wired the wrong way round is turned over, or it would cancel another."""
    if frames.shape[1] == 1 or not len(frames):
        return frames[:, 0].copy()
    centred = frames - frames.mean(axis=0)
    sizes = np.sqrt((centred**2).sum(axis=0))
    inverted = (centred * centred[:, :1]).sum(axis=0) < INVERTED * sizes * sizes[0]
    return np.asarray(np.where(inverted, -frames, frames).mean(axis=1), np.float32)


@dataclass(frozen=True, eq=False)
class Sound:
    samples: Samples
    rate: int

    @classmethod
    def from_pcm16(cls, data: bytes, rate: int, channels: int = 1) -> "Sound":
        whole_frames = len(data) // (2 * channels)
        frames = np.frombuffer(data, "<i2", whole_frames * channels).reshape(-1, channels)
        return cls(mixed_down(frames / np.float32(32768)), rate)

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    def at_rate(self, rate: int) -> "Sound":
        return self if rate == self.rate else Sound(soxr.resample(self.samples, self.rate, rate), rate)

    def levelled(self) -> "Sound":
        """As loud as the host's voice, and faded at both ends, where a recording would click."""
        ramp = np.arange(len(self.samples), dtype=np.float32) / (FADE_SECONDS * self.rate)
        gain = PEAK / max(float(np.abs(self.samples).max(initial=0)), 1e-3)
        return Sound(self.samples * np.minimum(np.minimum(ramp, ramp[::-1]), 1) * np.float32(gain), self.rate)

    def pcm16(self) -> bytes:
        return (np.clip(self.samples, -1, 1) * 32767).astype("<i2").tobytes()
