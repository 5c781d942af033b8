"""The unit in which the microphone's sound moves along the listening path."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from audio.sound import LISTENING_RATE, Samples

FRAME = 512  # samples; what the speech detector takes
FRAME_SECONDS = FRAME / LISTENING_RATE
JITTER = LISTENING_RATE // 8  # a block stamped this near the end of the last one follows it with no gap


@dataclass(frozen=True, eq=False)
class Frame:
    samples: Samples  # with the host's own sound taken out
    ended: float
    speech: bool  # somebody speaks, above the room's background
    loud: bool  # anything stands out from the background: laughter, say
    masked: bool  # the background is loud enough to hide the soft parts of a word
    host_likeness: float | None  # how much it resembles what the loudspeaker plays; None while that is silent
    likeness_by_lag: Samples | None  # the same, had the echo come a little earlier or later


def frames_in(seconds: float) -> int:
    return round(seconds / FRAME_SECONDS)


def joined(frames: Sequence[Frame]) -> Samples:
    return np.concatenate([frame.samples for frame in frames])


def block_start(length: int, at: float, last_end: int | None) -> int:
    """The number of the first sample of a block that ended at `at`, with the clock's jitter taken out."""
    start = round(at * LISTENING_RATE) - length
    return last_end if last_end is not None and abs(start - last_end) < JITTER else start
