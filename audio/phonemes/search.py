"""Finds the likeliest of many thousand phrases, in a tree of phonemes that grows only where the sound leads."""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import count
from typing import NamedTuple

from audio.messages import Phrase, Slots
from audio.phonemes.paths import Path
from audio.phonemes.pronouncing import PHONEMES, Pronunciation, pronunciations, words_in

MOST_BRANCHES = 200  # that one search follows, however many phrases there are
HOPELESS = -20.0
OUTCLASSED = 9.0  # behind the best phrase
SLOT = re.compile(r"{\w+}")


class Filled(NamedTuple):
    """A phrase, and what stood in its slots."""

    phrase: Phrase
    fillers: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        fillers = iter(self.fillers)
        return SLOT.sub(lambda _: next(fillers), self.phrase.text)

    @property
    def meaning(self) -> tuple[str, ...]:
        return self.phrase.meaning, *self.fillers


@dataclass
class _Words:
    following: dict[str, "_Words"] = field(default_factory=dict)
    phrases: list[Phrase] = field(default_factory=list)


class _Place(NamedTuple):
    node: _Words
    fillers: tuple[str, ...] = ()
    phonemes: Pronunciation = ()  # still to be said before the node is reached
    words: tuple[str, ...] = ()  # and after those


class Branch:
    """The places in all the phrases that begin with the same phonemes."""

    def __init__(self, places: Iterable[_Place], slots: Slots) -> None:
        self._places, self._slots = list(places), slots

    @cached_property
    def phrases(self) -> list[Filled]:
        reached = (place for place in self._places if not (place.phonemes or place.words))
        return [Filled(phrase, place.fillers) for place in reached for phrase in place.node.phrases]

    @cached_property
    def branches(self) -> dict[int, "Branch"]:
        following = defaultdict(list)
        for place in (each for reached in self._places for each in self._with_phonemes(reached)):
            following[PHONEMES.index(place.phonemes[0])].append(place._replace(phonemes=place.phonemes[1:]))
        return {phoneme: Branch(places, self._slots) for phoneme, places in following.items()}

    def written(self, words: Sequence[str]) -> Iterator[tuple[Filled, int]]:
        """The phrases that are these very words or that open them, each with how many it takes."""
        waiting = [(place, 0) for place in self._places]
        while waiting:
            place, taken = waiting.pop()
            fitting = (phrase for phrase in place.node.phrases if phrase.opening or taken == len(words))
            yield from ((Filled(phrase, place.fillers), taken) for phrase in fitting)
            for further in self._with_words(place):
                if tuple(words[taken : taken + len(further.words)]) == further.words:
                    waiting.append((further, taken + len(further.words)))

    def _with_phonemes(self, place: _Place) -> Iterator[_Place]:
        if place.phonemes:
            yield place
            return
        for node, fillers, _, words in [place] if place.words else self._with_words(place):
            yield from (_Place(node, fillers, said, words[1:]) for said in pronunciations(words[0]) if said)

    def _with_words(self, place: _Place) -> Iterator[_Place]:
        for word, node in place.node.following.items():
            if not word.startswith("{"):
                yield _Place(node, place.fillers, (), (word,))
                continue
            mark, _, ending = word.partition("}")
            for filler in dict(self._slots).get(mark + "}", ()):
                if _spoken(filler):  # or what is left of the phrase would pass for the whole
                    yield _Place(node, (*place.fillers, filler), (), _spoken(filler + ending))


@lru_cache(maxsize=32)
def tree_of(phrases: tuple[Phrase, ...], slots: Slots) -> Branch:
    return Branch([_Place(_words_of(phrases))], slots)


def likeliest(starts: Sequence[tuple[Branch, Path]]) -> Iterator[tuple[int, Filled, Path]]:
    """The phrases that the speech may have been, each with the number of the start that led to it."""
    order, bar = count(), HOPELESS
    waiting: list[tuple[float, int, int, Path, int, Branch]] = []

    def branch_out(number: int, branch: Branch, path: Path) -> None:
        for promise, (label, further) in zip(path.promises([*branch.branches]), branch.branches.items(), strict=True):
            if promise > bar:
                heapq.heappush(waiting, (-promise, next(order), number, path, label, further))

    for number, start in enumerate(starts):
        branch_out(number, *start)
    for _ in range(MOST_BRANCHES):
        if not waiting or -waiting[0][0] < bar:
            return
        _, _, number, before, label, branch = heapq.heappop(waiting)
        path = before.then(label)
        for found in branch.phrases:
            if (score := path.opening if found.phrase.opening else path.whole) > bar:
                bar = max(bar, score - OUTCLASSED)
                yield number, found, path
        branch_out(number, branch, path)


@lru_cache(maxsize=64)
def _words_of(phrases: tuple[Phrase, ...]) -> _Words:
    root = _Words()
    for phrase in phrases:
        node = root
        for part in re.findall(r"[^\s,]+", phrase.text):
            for word in [part] if SLOT.match(part) else _spoken(part):
                node = node.following.get(word) or node.following.setdefault(word, _Words())
        node.phrases.append(phrase)
    return root


@lru_cache(maxsize=8192)
def _spoken(text: str) -> tuple[str, ...]:
    return tuple(words_in(text))
