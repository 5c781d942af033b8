"""How alike two texts sound."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from audio.phonemes.pronouncing import pronunciations, words_in


def phonemes_in(text: str) -> list[str]:
    return [phoneme for word in words_in(text) for phoneme in pronunciations(word)[0]]


def likeness(first: Sequence[str], second: Sequence[str]) -> float:
    """The share of their phonemes that are the same."""
    return SequenceMatcher(None, _in_any_accent(first), _in_any_accent(second), autojunk=False).ratio()


def _in_any_accent(phonemes: Sequence[str]) -> list[str]:
    """Many people say "Meyer" for Maya, and "Arner" for Ana."""
    pairs = pairwise([*phonemes, ""])
    return ["AH" if each == "ER" else each for each, after in pairs if each != "R" or after[:1] in tuple("AEIOU")]
