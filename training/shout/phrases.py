"""What the training voices say: the shout, phrases that sound like it, and talk."""

import random
from enum import IntEnum
from functools import cache
from pathlib import Path

from audio.phonemes.pronouncing import dictionary_words, pronunciations
from benchmarks.shout.phrases import NEAR_MISSES
from training.lists import word_lists


class Kind(IntEnum):
    TALK = 0
    NEAR_MISS = 1
    SHOUT = 2


SHOUTS = ["Top face!", "Top face!", "Top face.", "Top face?", "Top, face!", "Top! Face!", "Topface!", "Tup face!"]
LISTS = word_lists(Path(__file__).with_name("lists.toml"))
LIKE_TOP, NOT_TOP = LISTS["like_top"], LISTS["not_top"]
LIKE_FACE, NOT_FACE = LISTS["like_face"], LISTS["not_face"]


def phrase(kind: Kind, chance: random.Random) -> str:
    if kind is Kind.SHOUT:
        return chance.choice(SHOUTS)
    while True:
        words = _near_miss(chance) if kind is Kind.NEAR_MISS else _talk(chance)
        if not any(barred in " ".join(words).lower() for barred in _barred()):
            return " ".join(words).capitalize() + chance.choice("!!.?")


def _near_miss(chance: random.Random) -> list[str]:
    pattern = chance.choices(
        [
            (LIKE_TOP, NOT_FACE),
            (LIKE_TOP, NOT_FACE[:21]),
            (NOT_TOP, LIKE_FACE),
            (NOT_TOP, ["face"]),
            (["face", "top"],),
        ],
        weights=[35, 25, 15, 20, 5],
    )[0]
    return [chance.choice(words) for words in pattern]


def _talk(chance: random.Random) -> list[str]:
    """Words in no order: the networks hear two seconds at a time, so variety of sound matters and sense does not."""
    sources = chance.choices(
        [LISTS["common"], _short_words(), NOT_FACE], [60, 30, 10], k=chance.choice([1, 2, 3, 5, 7, 9])
    )
    return [chance.choice(words) for words in sources]


@cache
def _short_words() -> list[str]:
    return [word for word in dictionary_words() if word.isalpha() and len(pronunciations(word)[0]) <= 6]


@cache
def _barred() -> list[str]:
    """The shout is no negative example, and the phrases that the benchmark reports on must stay unseen."""
    return ["top fac", "top phase", "top vase", *(text.lower().replace(",", "") for text in NEAR_MISSES)]
