"""Between people's words and the traits of a face. The wordings are in prompts/face_questions.toml."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache

from prompts import document
from prompts.faces import Trait, load_colours, load_traits
from prompts.wording import listed

Traits = tuple[tuple[str, str], ...]  # each a feature and its value


@dataclass(frozen=True)
class Enquiry:
    """With neither, it is about nothing that the cards show."""

    traits: Traits = ()  # a yes-or-no question: does the face show any of them?
    feature: str | None = None  # an open one, such as "What are the hands doing?"
    only_counts: bool = False  # "How many are smiling?"
    is_a_choice: bool = False  # "The one with the antlers"


def enquiry_in(text: str) -> Enquiry:
    """Of two questions joined by "and", the one that is put more fully."""
    words = _words_in(text)
    named = [feature for feature, name in _section("features").items() if _has(words, name)]
    is_open = _has(words[:3], "OPEN_ENDED")
    alternatives = [_words_in(each) for each in re.split(f",|{_joints('OR')}", text)] if _has(words, "OR") else [words]
    # In "Are the eyes shut or wide?", each alternative is about the eyes.
    subject = [
        word for word in words if any(_has([word], name) for name in (*_section("features").values(), "LOOKING"))
    ]
    found = (_best(each) or _best([*each, *subject]) for each in alternatives)
    traits = tuple(dict.fromkeys(trait for each in found for trait in each))
    only_counts = _has(words, "COUNTING")
    if not traits and named and (only_counts or not is_open) and (bare := _section("bare").get(named[0])):
        traits = _traits(bare)
    if not traits:
        return Enquiry(feature=next(iter(named), None))
    is_a_choice = _has(words, "CHOOSING") and not text.rstrip().endswith("?")
    return Enquiry(traits, only_counts=only_counts, is_a_choice=is_a_choice)


def traits_described(text: str) -> Traits:
    """All that somebody says of their face: "I'm winking, with my tongue out"."""
    parts = re.split(f"[,.;]|{_joints('AND')}", text)
    return tuple(dict.fromkeys(trait for part in parts for trait in _best(_words_in(part))))


def name_for(traits: Collection[tuple[str, str]]) -> str:
    """Completes "Does it have ...?"."""
    names = (name for key, name in _section("names").items() if set(_traits(key)) == set(traits))
    return next(names, None) or listed([all_traits()[feature][value].brief for feature, value in traits], "or")


def groups_of_traits() -> list[Traits]:
    """Those that have a name, such as "both eyes open"."""
    return [_traits(key) for key in _section("names")]


@cache
def all_traits() -> dict[str, dict[str, Trait]]:
    return load_traits() | {"colour": load_colours()}


def _words_in(text: str) -> list[str]:
    return re.findall(r"[a-z]+", re.sub(r"['’]", "", text.casefold()))


def _joints(name: str) -> str:
    return rf"(?i:\b(?:{'|'.join(_section('lists')[name].split())})\b)"


def _best(words: Sequence[str]) -> Traits:
    fitting = (
        (len(pattern.split()), key)
        for key, patterns in document("face_questions")["patterns"].items()
        for pattern in patterns
        if all(_has(words, term) for term in pattern.split())
    )
    _, key = max(fitting, key=lambda each: each[0], default=(0, ""))
    return _traits(key) if key else ()


def _has(words: Sequence[str], term: str) -> bool:
    return any(word in words for word in _section("lists").get(term, term).split())


def _traits(key: str) -> Traits:
    feature, _, values = key.partition(".")
    return tuple((feature, value) for value in values.split("+"))


def _section(name: str) -> dict[str, str]:
    return dict(document("face_questions")[name])
