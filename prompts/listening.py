"""What the host listens for, from the files in `phrases/`.

Each table there is one kind of question. Under `answers`, each meaning has templates, with
`(one|other)` and `[optional]`. The first template is the plain form, and has no alternatives. The slots are
`{player}`, `{players}`, `{number}`, `{text}`, and `{names}` for people whom the host has not met. `{group}`,
`{clock}` and `{games}` take only a group's name, a time of day and several games, and give them as the text.
"""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, reduce
from importlib.resources import files
from typing import Any

from prompts import documents


@dataclass(frozen=True, eq=False)
class Phrases:
    answers: Mapping[str, list[str]]
    example: str = ""  # completes "You can say ..."
    choices: list[str] = field(default_factory=list)  # offered by number; `{player}` gives one for each player
    also: list[str] = field(default_factory=list)  # other tables whose answers count too
    addressed: bool = False  # by voice, an answer needs the host's name
    several: bool = False  # one utterance may hold several answers
    dictation: bool = False  # the speaker may pause
    standing: bool = False  # answers count while the host speaks between two askings of this question
    shout: str = ""  # the meaning of the shout, where it is listened for
    own_words: list[str] = field(default_factory=list)  # answers with "I" for a name, which must not be heard as one
    unasked: list[str] = field(default_factory=list)  # a guess at these is acted on, since a mistake costs so little
    keywords: str = ""  # a meaning and its word list: any sentence with one of those words has it, and keeps its text
    any_words: str = ""  # the meaning of whatever else is said, where only its sound matters


@cache
def _files() -> Mapping[str, Any]:
    return reduce(_merged, documents("phrases"))


def _merged(one: Any, other: Any) -> Any:
    """A game's file adds its own name, choices and commands to the tables that all games share."""
    if isinstance(one, dict):
        return {**one, **{key: _merged(one[key], value) if key in one else value for key, value in other.items()}}
    return one + other


def table_names() -> list[str]:
    return [name for name in _files() if name != "words"]


@cache
def phrases(table: str) -> Phrases:
    return Phrases(**{"answers": {}, **_files()[table]})


@cache
def word_list(name: str) -> tuple[str, ...]:
    return tuple(_files()["words"][name])


@cache
def _intents_file() -> Mapping[str, Any]:
    return tomllib.loads((files("prompts") / "intents.toml").read_text("utf-8"))


@cache
def meanings_by_intent(table: str) -> Mapping[str, list[tuple[str, str]]]:
    """What each of the learned model's intents may mean here: the table that has the meaning, and the meaning."""
    found: dict[str, list[tuple[str, str]]] = {}
    sources = (table, *phrases(table).also)
    for source in sources:
        for meaning, intents in _intents_file()["tables"].get(source, {}).items():
            home = next(each for each in sources if meaning in phrases(each).answers)
            for intent in intents.split():
                found.setdefault(intent, []).append((home, meaning))
    return found


@cache
def intent_list(name: str) -> tuple[str, ...]:
    """One of the lists at the top of `intents.toml`."""
    return tuple(_intents_file()[name].split())


@cache
def sentences(template: str) -> tuple[str, ...]:
    """Every sentence that a template accepts, with its slots left in."""
    found = _expanded(template.replace("[", "(").replace("]", "|)"))
    return tuple(dict.fromkeys(" ".join(sentence.split()) for sentence in found if sentence.strip()))


def _expanded(template: str) -> list[str]:
    """Innermost brackets first. A parser library would add a fifth of a second to the host's start."""
    inner = re.search(r"\(([^()]*)\)", template)
    if inner is None:
        return [template]
    before, after = template[: inner.start()], template[inner.end() :]
    return [sentence for choice in inner[1].split("|") for sentence in _expanded(before + choice + after)]
