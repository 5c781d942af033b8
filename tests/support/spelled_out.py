"""Turns as a network that is never in doubt would hear them."""

import numpy as np

from audio.phones.paths import Path
from audio.phones.pronouncing import BLANK, PHONES, pronunciations, words_in


def plainly(text):
    said = [PHONES.index(phone) for word in words_in(text) for phone in pronunciations(word)[0]]
    rows = [BLANK, *(row for phone in said for row in (phone, BLANK))]
    return Path.start(np.log(np.eye(len(PHONES))[rows] + 1e-6))
