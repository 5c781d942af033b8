"""Chooses between a few readings of one turn, and none of them. The weights are a logit fit to the tuning voices."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from audio.recognition.candidates import Candidate

CLEAR, CLEAR_LEAD = -1.5, 4.0  # a score by phones, and its lead over any other meaning, that need no second opinion
CONVINCING = 0.75  # probability


class Draft(NamedTuple):
    text: str
    confidence: float  # mean log probability of a token


class Reading(NamedTuple):
    text: str
    by_phones: float
    by_whisper: float
    is_draft: bool


def clear_winner(found: Sequence[Candidate]) -> str | None:
    if found and found[0].score > CLEAR and all(found[0].score - other.score > CLEAR_LEAD for other in found[1:]):
        return found[0].text
    return None


def winner(readings: Sequence[Reading], draft: Draft, draft_by_phones: float) -> str | None:
    certainty = math.exp(2 * draft.confidence)
    odds = [0.5 * each.by_phones + 0.3 * each.by_whisper + 3 * certainty * each.is_draft for each in readings]
    none = 0.0
    best = int(np.argmax(odds))
    return readings[best].text if odds[best] - np.logaddexp.reduce([*odds, none]) > math.log(CONVINCING) else None
