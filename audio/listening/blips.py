"""Tells a short word from a peak of the babble, which is as much like speech and nearly as loud."""

from collections.abc import Sequence

import numpy as np

from audio.listening.frames import FRAME_SECONDS, Frame, frames_in, joined
from audio.phonemes.network import ROWS_A_SECOND, PhonemeNetwork
from audio.phonemes.pronouncing import BLANK

LONGEST = frames_in(0.5)
GAP = frames_in(0.13)  # without speech, on either side of one
CONTEXT = frames_in(1.0)  # before it, in which the network may learn who the nearest talker is
LEAST_PHONEMES = 1.0


def last_blip(frames: Sequence[Frame]) -> int | None:
    """Where the last burst of speech began, if it was short, and in noise. The frames end `GAP` after it."""
    end = start = len(frames) - GAP
    while any(frame.speech for frame in frames[max(0, start - GAP) : start]):
        start -= 1
        if end - start > LONGEST:
            return None
    return start if all(frame.masked for frame in frames[start:end]) else None


def has_phonemes(frames: Sequence[Frame], start: int) -> bool:
    """From that frame on, by the small network, which takes babble for silence."""
    first = max(0, start - CONTEXT)
    rows = PhonemeNetwork().hear(joined(frames[first:])).phonemes
    own = rows[max(0, round((start - first - 1) * FRAME_SECONDS * ROWS_A_SECOND)) :]
    return float((1 - np.exp(own[:, BLANK])).sum()) >= LEAST_PHONEMES
