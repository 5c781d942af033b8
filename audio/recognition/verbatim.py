"""Whether a transcript is right word for word, and so may be given as what somebody said.

`python -m training.verbatim` fits every number in verbatim.json.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from audio.language.detection import foreign_language
from audio.phonemes.paths import LABEL_CREDIT
from audio.recognition.combination import Combination
from audio.recognition.large_model import Word
from audio.recognition.second_opinion import SecondOpinion, text_of
from audio.recognition.turn import Turn

VERBATIM_FILE = Path(__file__).with_name("verbatim.json")

Versions = Sequence[Sequence[Word]]  # what one model wrote, each time that it heard the turn


@cache
def fitted() -> dict[str, Any]:
    return dict(json.loads(VERBATIM_FILE.read_text(encoding="utf-8")))


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


@dataclass(frozen=True)
class Evidence:
    """A transcript, and what speaks for each of its words."""

    words: Sequence[Word]
    by_model: Sequence[Versions]
    turn: Turn

    @classmethod
    def of(cls, opinion: SecondOpinion) -> "Evidence":
        written = (opinion.whisper.words, opinion.parakeet) if isinstance(opinion, Combination) else (opinion.words,)
        return cls(opinion.words, [[words] for words in written], opinion.turn)

    @property
    def name(self) -> str:
        """Of its numbers in verbatim.json."""
        return f"{'careful' if len(self.by_model[0]) > 1 else 'first'} with {len(self.by_model)}"

    @property
    def features(self) -> list[list[float]]:
        """A row for each word."""
        turn, path = self.turn, self.turn.heard.saying(text_of(self.words))
        length = path.length + 1
        misfit = max(path.whole - LABEL_CREDIT * path.length, -200) / length
        sound = [math.asinh(misfit), math.log(0.05 + turn.doubt / length), turn.clarity / 10]
        backed = np.array([[backing(self.words, each) for each in versions] for versions in self.by_model], float)
        by_word = np.concatenate([backed.mean(axis=1), -np.log(1.01 - backed).mean(axis=1) / 4]).T
        return [[*row, *by_word.mean(axis=0), *sound] for row in by_word]

    def rated(self) -> "RatedWords":
        fit = fitted()[self.name]
        odds = np.array(self.features) @ fit["weights"] + fit["bias"] if self.words else np.zeros(0)
        chances = (1 / (1 + np.exp(-odds))).tolist()
        return RatedWords(tuple(map(Word, (word.text for word in self.words), chances)), fit["bar"])


@dataclass(frozen=True)
class RatedWords:
    """Each with the probability that it was said."""

    words: tuple[Word, ...]
    bar: float  # for the mean

    @property
    def text(self) -> str:
        return text_of(self.words)

    @property
    def chance(self) -> float:
        return sum(word.chance for word in self.words) / max(len(self.words), 1)

    @property
    def sure(self) -> bool:
        return bool(self.words) and self.chance >= self.bar

    @property
    def doubtful(self) -> tuple[str, ...]:
        return tuple(word.text for word in self.words if word.chance < fitted()["doubtful"])

    def part(self, text: str) -> "RatedWords":
        """Those that are in this part of the text. A misheard name before a compliment makes it no less sure."""
        places = _matched(self.words, [Word(word, 1.0) for word in text.split()])
        return RatedWords(self.words[min(places) : max(places) + 1] if places else (), self.bar)


def is_verbatim(opinion: SecondOpinion, text: str) -> bool:
    """Of this part of a first hearing."""
    return Evidence.of(opinion).rated().part(text).sure


def foreign_words(opinion: SecondOpinion) -> str:
    """What the larger model wrote, if that is not English. Whisper is made to write English, and is no witness."""
    text, names = text_of(opinion.parakeet) if isinstance(opinion, Combination) else "", opinion.turn.expecting.names
    return text if names and foreign_language(text, names) else ""


def backing(words: Sequence[Word], version: Sequence[Word]) -> list[float]:
    """How likely that version makes each word."""
    places = _matched(words, version)
    return [version[places[place]].chance if place in places else 0.0 for place in range(len(words))]


def _matched(words: Sequence[Word], others: Sequence[Word]) -> dict[int, int]:
    first, second = ([letters(word.text) for word in each] for each in (words, others))
    blocks = SequenceMatcher(None, first, second, autojunk=False).get_matching_blocks()
    return {block.a + step: block.b + step for block in blocks for step in range(block.size)}
