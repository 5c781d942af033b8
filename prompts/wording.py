"""The host's lines, from the files in `lines/`.

A line is one wording or a list of them. `{name}` takes a value, and a tuple of values is joined with "and".
`{name:one/many}` picks a word by a count or a tuple's length, and a pair ("Cy+Eve") is many.
 `KEY_short` replaces `KEY` when the table has asked
for less talk, and an empty wording is not said.
"""

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from string import Formatter
from typing import Any

from prompts import documents

_PAIR = re.compile(r"(?<=[^+])\+(?=[^+])")


@cache
def all_lines() -> Mapping[str, tuple[str, ...]]:
    return {key: wordings for document in documents("lines") for key, wordings in _flat(document)}


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, tuple[str, ...]]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, (value,) if isinstance(value, str) else tuple(value)


def shorter(key: str) -> str:
    return f"{key}_short" if f"{key}_short" in all_lines() else key


def colours(key: str) -> int:
    return len(all_lines().get(f"{key}_colour", ()))


def coloured(key: str, times_before: int, seed: int) -> str:
    """Each wording of `KEY_colour` serves once, and then plain `KEY`. A count from the game survives a resume."""
    order = random.Random(f"{seed}/{key}").sample(range(colours(key)), colours(key))
    return f"{key}#{order[times_before]}" if times_before < len(order) else key


def refusal(rule: str) -> str:
    """The key of the line that explains why a move is illegal."""
    return key if (key := f"illegal.{rule}") in all_lines() else "illegal.not_now"


def listed(items: Sequence[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return "".join(words) if len(words) < 2 else f"{', '.join(words[:-1])} {last} {words[-1]}"


class _Slots(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        items = [str(item) for item in (value if isinstance(value, tuple | list) else [value])]
        if "/" in format_spec:
            one, many = format_spec.split("/")
            single = value == 1 if isinstance(value, int | float) else len(items) == 1 and not _PAIR.search(items[0])
            return one if single else many
        if len(items) > 1:  # where one more "and" would hide who is with whom
            items = [_PAIR.sub(" with ", item) for item in items]
        return listed(items, format_spec or "and")


class Wording:
    """Picks wordings from a random stream of its own, and uses all of a line's wordings before it repeats one."""

    def __init__(self, seed: int | None = None) -> None:
        self.short = False
        self._random = random.Random(seed)
        self._upcoming: dict[str, list[str]] = {}

    def line(self, key: str, /, **slots: object) -> str:
        """Word the line, and move on to its next wording."""
        text = self.peek(key, **slots)
        upcoming = self._wordings(key)
        upcoming.append(upcoming.pop(0))
        return text

    def peek(self, key: str, /, **slots: object) -> str:
        """What `line` will give next, so that a voice can prepare it."""
        return _Slots().vformat(self._wordings(key)[0], (), slots)

    def _wordings(self, key: str) -> list[str]:
        key, _, colour = key.partition("#")
        if colour and not self.short:
            return [all_lines()[f"{key}_colour"][int(colour)]]
        key = shorter(key) if self.short else key
        if key not in self._upcoming:
            wordings = all_lines()[key]
            self._upcoming[key] = self._random.sample(wordings, len(wordings))
        return self._upcoming[key]
