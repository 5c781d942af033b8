"""Chooses between a few readings of one turn, and none of them. The weights are a logit fit to the tuning voices."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from audio.recognition.candidates import Candidate

CLEAR, CLEAR_LEAD = 0.0, 4.0  # a score by phonemes, and its lead over any other meaning, that need no second opinion
CONVINCING = 0.75  # probability
MOST_EVIDENCE = 12.0


class Reading(NamedTuple):
    text: str
    by_phonemes: float
    by_whisper: float
    agreement: float = 0.0  # how certain Whisper was, from 0 to 1, if it wrote the same by itself


def clear_winner(found: Sequence[Candidate]) -> str | None:
    if found and found[0].score > CLEAR and all(found[0].score - other.score > CLEAR_LEAD for other in found[1:]):
        return found[0].text
    return None


def winner(readings: Sequence[Reading], doubt: float = 0.0) -> str | None:
    """Low scores by phonemes count for less when the network was in `doubt` about the whole turn."""
    excess = max(0.0, *(each.by_whisper - MOST_EVIDENCE for each in readings))
    log_odds = [
        0.31 * max(each.by_phonemes, -20.0)
        + 0.37 * max(each.by_whisper - excess, -10.0)
        + 2.4 * each.agreement
        + 0.34 * min(doubt, 10.0)
        + 0.6
        for each in readings
    ]
    best = int(np.argmax(log_odds))
    return readings[best].text if log_odds[best] - np.logaddexp.reduce([*log_odds, 0]) > math.log(CONVINCING) else None
