"""What the synthetic voices say: talk to the host, talk at the table, and compliments."""

import random
import re
from functools import cache

from benchmarks.people.scores import NUMBER_WORDS
from training.flags.cases import training_cases
from training.phonemes.phrases import BENCHMARK_NAMES
from training.understanding.corpus import written_sentences
from training.understanding.filling import Filler, entries

MOST_WORDS = 14
TENS_AND_TEENS = [*range(13, 20), *range(20, 100, 10), *range(25, 100, 20)]
KINDS = {"compliment": 30, "any": 30, "short": 20, "number": 14, "name": 6}


def sentence(chance: random.Random) -> str:
    """Spelled as Whisper would spell it, with numbers in digits."""
    [kind] = chance.choices(list(KINDS), list(KINDS.values()))
    while not _is_usable(text := _of_kind(kind, chance)):
        pass
    return text


def _of_kind(kind: str, chance: random.Random) -> str:
    name = chance.choice(entries("names"))
    if kind == "name":
        return f"{name}."
    if kind == "compliment":
        text = chance.choice(_compliments())
        return f"To {name}, {text[0].lower()}{text[1:]}" if text.startswith("You") and chance.random() < 0.7 else text
    filled = " ".join(word.text for word in Filler(chance, "").words(chance.choice(_patterns(kind))))
    filled = re.sub(r" ([,.!?]|'s\b)", r"\1", filled)
    filled = re.sub(r"\d+(?= seconds)", str(chance.choice(TENS_AND_TEENS)), filled)
    return f"Host, {filled[0].lower()}{filled[1:]}" if chance.random() < 0.25 and filled.split()[0] != "I" else filled


def _is_usable(text: str) -> bool:
    words = text.lower().translate(str.maketrans("", "", ",.!?")).split()
    plain = re.fullmatch(r"[A-Za-z\d ,.!?']+", text)
    return bool(plain) and 0 < len(words) <= MOST_WORDS and (BENCHMARK_NAMES | set(NUMBER_WORDS)).isdisjoint(words)


@cache
def _compliments() -> list[str]:
    return [case.text for case in training_cases()]


@cache
def _patterns(kind: str) -> list[str]:
    texts = [each.text for each in written_sentences()]
    if kind == "number":
        return [text for text in texts if re.search("{(number|time)}", text)]
    return [text for text in texts if kind == "any" or len(text.split()) < 4]
