"""The language of a sentence, if it is not English. In doubt it is English, however short, slangy or misspelt.

`python -m training.language` makes english.txt, and fits every number in detection.json.
"""

import json
import logging
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from anyascii import anyascii

from audio.phonemes.pronouncing import dictionary_words

FOLDER = Path(__file__).parent
FEWEST_WORDS = 2  # one alone may be a name, or a loan such as "magnifique"
MOST_EVERYDAY = 0.75  # share of English words, above which the identifier is not even loaded
# One of these makes a sentence English, whatever it has borrowed: "your crème brûlée is divine".
ONLY_ENGLISH = frozenset(("you", "your", "you're", "youre", "yours", "ur", "i'm", "she", "his", "the", "and", "with"))
# On a few words, the identifier confuses neighbours. These get the benefit of the doubt, and rare ones are left out.
WIDESPREAD, HEAD_START = "ar de es fr hi it nl pl pt ru zh", 3
OTHERS = (
    "af am bg bn ca cs cy da el et fa fi ga gu he hr hu hy id is ja ka km kn ko lo lt lv ml mr my ne no pa ro si sk sl "
    "sq sr sv sw ta te th tl tr uk ur vi"
)


def foreign_language(text: str, names: Iterable[str] = ()) -> str | None:
    """Its ISO 639-1 code. The names are of people, and belong to no language."""
    return _language(tuple(words_without(text, names)))


def words_without(text: str, names: Iterable[str] = ()) -> list[str]:
    unwanted = {word for name in names for word in _words(name)}
    return [word for word in _words(text) if word not in unwanted]


def _words(text: str) -> list[str]:
    """Fancy fonts are read as plain letters, and "sooo" as "so"."""
    text = re.sub(r"(\w)\1{2,}", r"\1", unicodedata.normalize("NFKC", text).casefold().replace("’", "'"))
    kept = (sign if unicodedata.category(sign)[0] in "LM" or sign.isdigit() or sign == "'" else " " for sign in text)
    plain = (anyascii(sign).lower() if "SMALL CAPITAL" in unicodedata.name(sign, "") else sign for sign in kept)
    words = (word.strip("'") for word in "".join(plain).split())
    return [word for word in words if any(map(str.isalpha, word)) and not any(map(str.isdigit, word))]


@lru_cache(maxsize=256)
def _language(words: tuple[str, ...]) -> str | None:
    latin = [sign < "\u0250" or "LATIN" in unicodedata.name(sign, "") for sign in "".join(words) if sign.isalpha()]
    other_script = latin.count(False) > max(1, latin.count(True) / 2)
    if not (other_script or may_be_foreign(words)):
        return None
    try:
        ranked = _ranked(words)
    except OSError:  # it unpacks its model on disk
        logging.getLogger(__name__).exception("The language identifier could not be loaded")
        return None
    fit = _fitted()
    if other_script or sum(map(math.prod, zip(features(words), fit["weights"], strict=True))) > fit["bar"]:
        return max(ranked.keys() - {"en"}, key=lambda code: ranked[code] * (HEAD_START if code in WIDESPREAD else 1))
    return None


def may_be_foreign(words: Sequence[str]) -> bool:
    is_open = len(set(words)) >= FEWEST_WORDS and ONLY_ENGLISH.isdisjoint(words)
    return is_open and _share(words, everyday_english()) <= MOST_EVERYDAY


def features(words: Sequence[str]) -> list[float]:
    ranked = _ranked(words)
    english = ranked.pop("en")
    odds = math.log(max(ranked.values()) / max(english, 1e-6))
    accented = any(not word.isascii() for word in words)
    shares = [_share(words, everyday_english()), _share(words, _dictionary())]
    return [odds, max(ranked[code] for code in WIDESPREAD.split()), *shares, accented, math.log(len(words))]


def _ranked(words: Sequence[str]) -> dict[str, float]:
    return dict(_identifier().rank(" ".join(words)))


def _share(words: Sequence[str], known: frozenset[str]) -> float:
    """By their letters, since short words are found in every language."""
    return sum(len(word) for word in words if word in known) / sum(map(len, words))


@cache
def everyday_english() -> frozenset[str]:
    return frozenset((FOLDER / "english.txt").read_text(encoding="utf-8").split())


@cache
def _dictionary() -> frozenset[str]:
    return everyday_english().union(dictionary_words())


@cache
def _fitted() -> dict[str, Any]:
    return dict(json.loads((FOLDER / "detection.json").read_text(encoding="utf-8")))


@cache
def _identifier() -> Any:
    """It takes most of a second and 80 MB, which a night in English is spared."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages(["en", *WIDESPREAD.split(), *OTHERS.split()])
    return identifier
