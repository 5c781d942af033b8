"""Turns as a network that is never in doubt would hear them."""

import numpy as np

from audio.phonemes.paths import Path
from audio.phonemes.pronouncing import BLANK, PHONEMES, pronunciations, words_in


def plainly(text):
    said = [PHONEMES.index(phoneme) for word in words_in(text) for phoneme in pronunciations(word)[0]]
    rows = [BLANK, *(row for phoneme in said for row in (phoneme, BLANK))]
    return Path.start(np.log(np.eye(len(PHONEMES))[rows] + 1e-6))
