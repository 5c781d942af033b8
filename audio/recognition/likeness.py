"""How alike two texts sound."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from audio.phonemes.pronouncing import pronunciations, words_in


def phonemes_in(text: str) -> list[str]:
    return [phoneme for word in words_in(text) for phoneme in pronunciations(word)[0]]


def likeness(first: Sequence[str], second: Sequence[str]) -> float:
    """The share of their phonemes that are the same."""
    return SequenceMatcher(None, first, second, autojunk=False).ratio()
