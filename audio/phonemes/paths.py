"""How well a run of phonemes fits a turn: the prefix scores of connectionist temporal classification."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product

import numpy as np
from numpy.typing import NDArray

from audio.phonemes.pronouncing import BLANK, PHONEMES, pronunciations, words_in
from audio.sound import Samples

MOST_PRONUNCIATIONS = 8  # of one text
LEAST = -25.0  # no phoneme is less likely than this in a row
# The network cannot know which few phrases are expected, and pays about this for naming each phoneme of one.
PHONEME_CREDIT = 0.8

Row = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Path:
    """Some phonemes, with the log probability that they are all that was said before each row and after the last.

    Scores include `PHONEME_CREDIT` for each phoneme, so they are log odds against other talk.
    """

    heard: Row  # phonemes by rows
    last: int
    within: Row  # the last phoneme still sounds
    after: Row  # it is over

    @classmethod
    def start(cls, heard: Samples) -> "Path":
        rows = np.maximum(heard.T, LEAST, dtype=float, order="C")
        return cls(rows, BLANK, np.full(len(heard) + 1, -np.inf), _running(rows[BLANK]))

    @property
    def whole(self) -> float:
        """The score for these phonemes and no others."""
        return float(self._either[-1])

    @property
    def doubt(self) -> float:
        """0 if the network was certain of every row."""
        return -float(self.heard.max(axis=0).sum())

    def opening(self, phoneme: int) -> float:
        """The score for these phonemes, one more, and then anything."""
        return float(np.logaddexp.reduce(self._entering(phoneme)))

    def then(self, phoneme: int) -> "Path":
        within = _held(self._entering(phoneme), self.heard[phoneme])
        return Path(self.heard, phoneme, within, _held(within[:-1] + self.heard[BLANK], self.heard[BLANK]))

    def saying(self, text: str) -> list["Path"]:
        """A path for each way to say the text."""
        paths = []
        for words in islice(product(*map(pronunciations, words_in(text))), MOST_PRONUNCIATIONS):
            paths.append(self)
            for phoneme in (phoneme for word in words for phoneme in word):
                paths[-1] = paths[-1].then(PHONEMES.index(phoneme))
        return paths

    def is_all(self, text: str) -> float:
        return max(path.whole for path in self.saying(text))

    def opens_with(self, text: str) -> float:
        return max(float(path._either.max()) for path in self.saying(text))

    def contains(self, text: str) -> float:
        return Path(self.heard, BLANK, self.within, np.zeros_like(self.after)).opens_with(text)

    @cached_property
    def _either(self) -> Row:
        return np.logaddexp(self.within, self.after)

    def _entering(self, phoneme: int) -> Row:
        before = self.after if phoneme == self.last else self._either  # a phoneme is said twice only with a gap
        return np.asarray(before[:-1] + self.heard[phoneme] + PHONEME_CREDIT)


def _running(row: Row) -> Row:
    return np.concatenate([[0.0], np.cumsum(row)])


def _held(entering: Row, staying: Row) -> Row:
    """Of being in a state after each row: by entering it in any row, and staying since."""
    stayed = np.cumsum(staying)
    return np.concatenate([[-np.inf], stayed + np.logaddexp.accumulate(entering - stayed)])
