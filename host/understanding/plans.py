"""What a sentence says about the evening ahead: which games, how many, and for whom. Read by rule."""

import re
from functools import cache

from host.understanding.numbers import in_figures
from host.understanding.words import any_of, plain_words
from prompts.listening import phrases, sentences, word_list

COMPANIES = ("little_ones", "blind", "elders", "children", "teenagers", "colleagues", "adults")  # the neediest first
MOODS = ("simple", "calm", "lively")
AGES = {"little_ones": range(8), "children": range(8, 13), "teenagers": range(13, 20), "adults": range(20, 70)}


def games_in(text: str) -> list[str]:
    """Their keys, or a family's, in the order in which they are named."""
    plain = " ".join(plain_words(text))
    found = ((re.search(pattern, plain), key) for key, pattern in _games().items())
    return [key for _, key in sorted((each.start(), key) for each, key in found if each)]


def number_of_games(text: str) -> int | None:
    return 2 if re.search(any_of("two_games"), text) else 1 if re.search(any_of("one_game"), text) else None


def asked_for(text: str) -> list[str]:
    """Of `COMPANIES` and `MOODS`. An age says more than "kids" does."""
    by_age = {next((name for name, ages in AGES.items() if age in ages), "elders") for age in ages_in(text)}
    denied = rf"(?:{any_of('not')}|\b(?i:no|nothing|without))(?: too| very| so)? "
    found = ((name, re.search(rf"({denied})?{any_of(f'asked_for_{name}')}", text)) for name in (*COMPANIES, *MOODS))
    named = {name for name, each in found if each and not each[1]}
    return [name for name in (*COMPANIES, *MOODS) if name in named | by_age]


def ages_in(text: str) -> list[int]:
    figures, several = in_figures(list(plain_words(text))), r"\d+(?: (?:and |to |or )?(?:an? )?\d+)*"
    patterns = (
        rf"({several}) {any_of('after_an_age')}",
        rf"{any_of('before_an_age')} ({several})\b(?! {any_of('counted')})",
    )
    figures = re.sub(r"\b(?:[2-9]|1\d) (?=\d+ years? olds)", "", figures.replace(" s ", "'s "))  # "two 9 year olds"
    return [
        int(age) for pattern in patterns for ages in re.findall(pattern, figures) for age in re.findall(r"\d+", ages)
    ]


def headcount_in(text: str) -> int | None:
    found = re.search(rf"\b(\d+) {any_of('after_a_headcount')}", in_figures(list(plain_words(text))))
    return int(found[1]) if found else None


@cache
def _games() -> dict[str, str]:
    """A pattern for each. Of a template, only the name counts, and not "let's play"."""

    def pattern(templates: list[str]) -> str:
        said = {" ".join(plain_words(each)) for template in templates for each in sentences(template)}
        names = (name for name in said if not any(f" {other}" in name for other in said))
        return rf"\b(?:{'|'.join(map(re.escape, sorted(names)))})\b"

    return {key: pattern(templates) for key, templates in phrases("games").answers.items()}


def games_named_by(words: tuple[str, ...]) -> list[str]:
    """Empty unless they say nothing else, as in "Facade and the race"."""
    rest = " ".join(words)
    for pattern in _games().values():
        rest = re.sub(pattern, " ", rest)
    return games_in(" ".join(words)) if set(rest.split()) <= set(word_list("between_games")) else []
