"""Finds the likeliest of many thousand phrases, in a tree of phonemes that grows only where the sound leads."""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import count
from typing import NamedTuple

from audio.listening.messages import Slots
from audio.phonemes.paths import Path
from audio.phonemes.pronouncing import PHONEMES, Pronunciation, pronunciations, words_in

MOST_BRANCHES = 250  # that one search follows
HOPELESS = -16.0
OUTCLASSED = 9.0  # behind the best whole phrase


class _Place(NamedTuple):
    phrase: str
    phonemes: Pronunciation  # what is left of this word
    words: tuple[str, ...]  # what comes after it


class Branch:
    """The places in all the phrases that begin with the same phonemes."""

    def __init__(self, places: Iterable[_Place], slots: Slots) -> None:
        self._places, self._slots = list(places), slots

    @cached_property
    def phrases(self) -> list[str]:
        return [place.phrase for place in self._places if not (place.phonemes or place.words)]

    @cached_property
    def branches(self) -> dict[int, "Branch"]:
        following = defaultdict(list)
        for phrase, phonemes, words in (each for place in self._places for each in self._with_phonemes(place)):
            following[PHONEMES.index(phonemes[0])].append(_Place(phrase, phonemes[1:], words))
        return {phoneme: Branch(places, self._slots) for phoneme, places in following.items()}

    def _with_phonemes(self, place: _Place) -> Iterator[_Place]:
        phrase, phonemes, words = place
        if phonemes:
            yield place
        elif words and (slot := next((slot for slot in self._slots if words[0].startswith(slot[0])), None)):
            for filler in filter(words_in, slot[1]):
                filled = (*words_in(words[0].replace(slot[0], filler)), *words[1:])
                yield from self._with_phonemes(_Place(phrase.replace(slot[0], filler, 1), (), filled))
        elif words:
            yield from (_Place(phrase, said, words[1:]) for said in pronunciations(words[0]) if said)


@lru_cache(maxsize=16)
def tree_of(phrases: tuple[str, ...], slots: Slots) -> Branch:
    marks = tuple(mark for mark, _ in slots)
    return Branch((_Place(phrase, (), _words(phrase, marks)) for phrase in phrases), slots)


def likeliest(tree: Branch, start: Path) -> dict[str, float]:
    """The phrases that the speech may have been, with their scores."""
    found: dict[str, float] = {}
    order, bar = count(), HOPELESS
    waiting = [
        (-start.opening(phoneme), next(order), start, phoneme, branch) for phoneme, branch in tree.branches.items()
    ]
    heapq.heapify(waiting)
    for _ in range(MOST_BRANCHES):
        if not waiting or -waiting[0][0] < bar:
            break
        _, _, before, phoneme, branch = heapq.heappop(waiting)
        path = before.then(phoneme)
        for phrase in branch.phrases:
            found[phrase] = max(path.whole, found.get(phrase, path.whole))
            bar = max(bar, path.whole - OUTCLASSED)
        for phoneme, further in branch.branches.items():
            heapq.heappush(waiting, (-path.opening(phoneme), next(order), path, phoneme, further))
    return {phrase: score for phrase, score in found.items() if score >= bar}


@lru_cache(maxsize=8192)  # most phrases are commands, which are in every tree
def _words(phrase: str, marks: tuple[str, ...]) -> tuple[str, ...]:
    """Empty if a word has no phonemes, as a name in another script: what is left would pass for the whole."""
    parts = [[part] if part.startswith(marks) else words_in(part) for part in re.findall(r"[^\s,]+", phrase)]
    return tuple(word for part in parts for word in part) if all(parts) else ()
