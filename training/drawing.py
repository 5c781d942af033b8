"""Draws batches of recordings that are of about one length, so that little of a batch is padding."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Generic, Protocol, TypeVar

import numpy as np

from audio.sound import Samples


class Recording(Protocol):
    @property
    def source(self) -> str: ...

    @property
    def samples(self) -> Samples: ...


Drawn = TypeVar("Drawn", bound=Recording)


class ByLength(Generic[Drawn]):
    """Each source gets its share of the draws. One batch comes from the share `neighbours` of all."""

    def __init__(self, recordings: Iterable[Drawn], shares: Mapping[str, float], neighbours: float) -> None:
        self._recordings, self._neighbours = sorted(recordings, key=lambda each: len(each.samples)), neighbours
        counts = Counter(each.source for each in self._recordings)
        self._ranks = np.cumsum([shares[each.source] / counts[each.source] for each in self._recordings])

    def draw(self, count: int, random: np.random.Generator) -> list[Drawn]:
        ranks = np.clip(random.random() + self._neighbours * random.uniform(-0.5, 0.5, count), 0, 0.9999)
        return [self._recordings[place] for place in np.searchsorted(self._ranks, ranks)]
