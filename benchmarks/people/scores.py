"""Compares what was written with what was said."""

import re

import jellyfish

UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {
    **{word: number for number, word in enumerate(f"{UNITS} seventeen eighteen nineteen".split())},
    **{word: 10 * number for number, word in enumerate(TENS.split(), 2)},
    "oh": 0,
}


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("['’]", "", text.casefold()))


def word_errors(said: str, written: str) -> int:
    letters = {word: chr(0x4E00 + number) for number, word in enumerate({*words(said), *words(written)})}
    return jellyfish.levenshtein_distance(*("".join(map(letters.__getitem__, words(text))) for text in (said, written)))


def digits(text: str) -> str:
    """The same for "nineteen fifty nine" as for "1959"."""
    joined = re.sub(
        rf"({TENS.replace(' ', '|')}) (?=({'|'.join(UNITS.split()[1:10])})\b)", r"\1+", " ".join(words(text))
    )
    groups = ([NUMBER_WORDS.get(word, word) for word in group.split("+")] for group in joined.split())
    return "".join(str(group[0]) if len(group) == 1 else str(sum(map(int, group))) for group in groups)
