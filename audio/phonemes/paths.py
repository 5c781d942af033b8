"""How well a run of labels fits a network's output: the prefix scores of connectionist temporal classification."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce

import numpy as np
from numpy.typing import NDArray

from audio.phonemes.pronouncing import BLANK, PHONEMES, pronunciations, words_in
from audio.sound import Samples

LEAST = -20.0  # no label is less likely than this in a row
# The network cannot know which few phrases are expected, and pays about this for naming each label of one.
LABEL_CREDIT = 0.8

Row = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Path:
    """Some labels, with the score for their being all that was said before each row and after the last.

    A score is a log probability against the likeliest label of each row, plus `LABEL_CREDIT` for each label.
    """

    heard: Row  # labels by rows; the first label is the blank
    last: int
    length: int
    within: Row  # the last label still sounds
    after: Row  # it is over

    @classmethod
    def start(cls, heard: Samples) -> "Path":
        rows = np.maximum(heard.T - heard.max(axis=1), LEAST, dtype=float, order="C")
        silent = np.concatenate([[0.0], np.cumsum(rows[BLANK])])
        return cls(rows, BLANK, 0, np.full(len(heard) + 1, -np.inf), silent)

    @classmethod
    def any_of(cls, paths: Sequence["Path"]) -> "Path":
        if len(paths) == 1:
            return paths[0]
        within, after = np.logaddexp.reduce([(path.within, path.after) for path in paths])
        return replace(paths[0], within=within, after=after)

    @property
    def whole(self) -> float:
        """The score for these labels and no others."""
        return float(self.by_end[-1])

    @property
    def opening(self) -> float:
        """The score for these labels, and then anything."""
        return float(self.by_end.max())

    @cached_property
    def by_end(self) -> Row:
        return np.logaddexp(self.within, self.after)

    def anywhere(self) -> "Path":
        """A start from which anything may have come before."""
        return replace(self, after=np.zeros_like(self.after))

    def promises(self, labels: list[int]) -> Row:
        """For each label, the score for going on with it, and then with anything."""
        return np.asarray((self.by_end[:-1] + self.heard[labels]).max(axis=1) + LABEL_CREDIT)

    def then(self, label: int) -> "Path":
        before = self.after if label == self.last else self.by_end  # a label is said twice only with a gap
        within = _held(before[:-1] + self.heard[label] + LABEL_CREDIT, self.heard[label])
        after = _held(within[:-1] + self.heard[BLANK], self.heard[BLANK])
        return Path(self.heard, label, self.length + 1, within, after)

    def saying(self, text: str) -> "Path":
        """Goes on with the text's phonemes, in any of the ways to say it."""
        path = self
        for word in words_in(text):
            path = Path.any_of([reduce(Path.then, map(PHONEMES.index, said), path) for said in pronunciations(word)])
        return path


def _held(entering: Row, staying: Row) -> Row:
    """Of being in a state after each row: by entering it in any row, and staying since."""
    stayed = np.cumsum(staying)
    return np.concatenate([[-np.inf], stayed + np.logaddexp.accumulate(entering - stayed)])
