"""Which topics a group has banned, one by one or by their subject."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from host.packs.pack import load_pack, sameness
from host.storage.group import Group
from prompts import document

FEWEST_TOPICS = 7  # for a game of Facade and its tie-break


def allowed(topics: Iterable[str], group: Group) -> list[str]:
    banned = set(map(sameness, group.banned))
    kept = (topic for topic in topics if sameness(topic) not in banned)
    return [topic for topic in kept if not any(is_about(topic, subject) for subject in group.banned_subjects)]


def is_about(topic: str, subject: str) -> bool:
    """A subject may be several: "food and drink"."""
    return any(wanted and all(_stems(topic) & words for words in wanted) for wanted in _wanted(subject))


def subjects_in(text: str) -> list[str]:
    text = re.sub(document("subjects")["before"], "", text, flags=re.IGNORECASE)
    return [part.strip() for part in re.split(r",|\b(?:and|or|nor)\b", text, flags=re.IGNORECASE) if _stems(part)]


def named(text: str, topics: Iterable[str]) -> list[str]:
    """The topic that these words quote. One bare word is a subject, even where a topic has no other."""
    is_quoted = len(text.split()) > 1
    return [t for t in topics if sameness(t) == sameness(text) or (is_quoted and _stems(t) == _stems(text) != set())]


def with_bans(group: Group, topics: Sequence[str] = (), subjects: Sequence[str] = ()) -> Group:
    new = (subject for subject in subjects if _wanted(subject) not in map(_wanted, group.banned_subjects))
    banned = tuple(dict.fromkeys((*group.banned, *topics)))
    return replace(group, banned=banned, banned_subjects=tuple(dict.fromkeys((*group.banned_subjects, *new))))


def lifted_by(text: str, group: Group) -> list[str]:
    """The bans that these words name, however they were worded at the time."""
    subjects = [each for each in group.banned_subjects if set(_wanted(each)) & set(_wanted(text))]
    quoted = [topic for topic in group.banned if sameness(topic) in sameness(text)]
    return quoted or subjects or [topic for topic in group.banned if is_about(topic, text)]


def without(group: Group, lifted: Sequence[str]) -> Group:
    topics, subjects = (tuple(x for x in bans if x not in lifted) for bans in (group.banned, group.banned_subjects))
    return replace(group, banned=topics, banned_subjects=subjects)


def leaves_too_few(deck: Sequence[str], before: Group, after: Group) -> bool:
    """Of these, or of the standard topics, which stand in for a pack that has none left."""
    decks = (deck, load_pack().topics)
    return any(len(allowed(each, after)) < min(FEWEST_TOPICS, len(allowed(each, before))) for each in decks)


@lru_cache(maxsize=256)
def _wanted(subject: str) -> list[frozenset[frozenset[str]]]:
    """For each subject, the sets of words from each of which a topic must have one."""

    def wanted(part: str) -> frozenset[frozenset[str]]:
        known = [words for names, words in _subjects() if names & _stems(part)]
        return frozenset([frozenset().union(*known)] if known else (frozenset([stem]) for stem in _stems(part)))

    return [wanted(part) for part in subjects_in(subject)]


@cache
def _subjects() -> list[tuple[frozenset[str], frozenset[str]]]:
    listed = (each for each in document("subjects").values() if isinstance(each, dict))
    return [(_stems(each["names"]), _stems(f"{each['names']} {each['words']}")) for each in listed]


@lru_cache(maxsize=4096)
def _stems(text: str) -> frozenset[str]:
    small = document("subjects")["small"].split()
    return frozenset(_stem(word) for word in re.findall(r"[^\W_]+", text.casefold()) if word not in small)


def _stem(word: str) -> str:
    """Rough, but alike for bake, bakes, baked and baking. It keeps "car" from "care", and "king" whole."""
    word = re.sub(r"(?<=..)ies$", "y", word)
    word = re.sub(r"(?<=ch|sh|ss|.x)es$|(?<=..[^s])s$", "", word)
    if found := re.fullmatch(r"(.*[aeiouy].*?)(?:ing|(?<!e)ed)", word):
        root = found[1]
        is_short = re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", root)
        word = root + "e" if is_short else re.sub(r"([^aeioulsf])\1$", r"\1", root)
    return word.removesuffix("e") if len(word) > 5 or re.search(r"[^aeiou]{2}e$", word) else word
