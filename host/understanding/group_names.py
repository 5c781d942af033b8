"""The names of groups, however they are spelt or heard."""

from collections.abc import Collection
from functools import lru_cache

import jellyfish

from host.understanding.names import LONGEST_NAME, sound_of
from host.understanding.numbers import in_figures
from host.understanding.words import plain_words, printable, split_words
from prompts.listening import word_list

MOST_WORDS = 5  # of one that the host has not met
RESEMBLANCE = 0.8  # Jaro-Winkler: "Monty" and "Sunday" resemble Monday, and "Friday" does not


def tidied(said: str) -> str:
    """Without its quotation marks, and the manners after it."""
    words = printable(said).split()
    while len(words) > 1 and "".join(plain_words(words[-1])) in word_list("after_a_group"):
        words.pop()
    name = " ".join(words).strip(' .,!?:;"“”‘').removeprefix("'").replace(' "', " ").replace(" “", " ")
    return f"the {name[4:]}" if name.casefold().startswith("the ") else name


def objection_to_group_name(name: str) -> str | None:
    """Why no group can go by it: "blank" or "long"."""
    return "blank" if plain_words(name) in ((), ("the",)) else "long" if len(name) > LONGEST_NAME else None


def same_group(said: str, names: Collection[str]) -> list[str]:
    """Neither "the" nor letter case matters, and "Monday" will do for "the Monday group"."""
    own, noun = _parts(said)
    alike = {name: _parts(name)[1] for name in names if _parts(name)[0] == own}
    exact = [name for name, other in alike.items() if other == noun]
    return exact or [name for name, other in alike.items() if not (noun and other)]


def sounding_the_same(said: str, names: Collection[str]) -> list[str]:
    """Also where only the last word differs, as in "the Monday lot"."""
    return same_group(said, names) or [name for name in names if _sound(name) == _sound(said)]


def resembled(said: str, names: Collection[str]) -> str | None:
    ratings = ((jellyfish.jaro_winkler_similarity(_sound(said), _sound(name)), name) for name in names)
    rating, name = max(ratings, default=(0, None))
    return name if rating >= RESEMBLANCE else None


def group_in(text: str, names: Collection[str]) -> tuple[str, str, str] | None:
    """A sentence, divided at the first name of two words or more that is one of these."""
    words = split_words(text)
    for start in range(len(words)):
        for end in range(min(start + MOST_WORDS + 1, len(words)), start + 1, -1):
            first, last = words[start].start, words[end - 1].end
            if same_group(text[first:last], names):
                return text[:first], text[first:last], text[last:]
    return None


def is_a_group(words: tuple[str, ...], names: Collection[str]) -> bool:
    """One of these, or by the look of it one that the host has not met."""
    if sounding_the_same(" ".join(words), names):
        return True
    own = words[words[0] == "the" :]
    is_brief = 1 < len(own) <= MOST_WORDS and set(own).isdisjoint((*word_list("common"), *word_list("no_group_name")))
    return is_brief and own[-1] in word_list("plainly_a_group")


@lru_cache(maxsize=1024)
def _parts(name: str) -> tuple[str, str]:
    """What sets it apart, and the word such as "group" that ends it."""
    words = list(plain_words(name)) or [name.strip().casefold()]
    words = words[len(words) > 1 and words[0] == "the" :]
    noun = words.pop() if len(words) > 1 and words[-1] in word_list("kinds_of_group") else ""
    return in_figures(words).replace(" ", ""), noun


def _sound(name: str) -> str:
    own = _parts(name)[0]
    return sound_of(own.removesuffix("s")) if own.isalpha() else own
