"""Finds what somebody said by a word or two of it, as in "the one about soup"."""

from collections.abc import Sequence

from host.understanding.names import sound_of
from host.understanding.words import plain_words
from prompts.listening import word_list


def words_in_common(wanted: Sequence[str], text: str) -> int:
    stems = set(map(_stem, plain_words(text)))
    return sum(_stem(word) in stems for word in wanted if word not in word_list("common"))


def _stem(word: str) -> str:
    return sound_of(word.removesuffix("ing").removesuffix("s"))
