"""The host's lines, from the files in `lines/`.

A line is one wording or a list of them. `{name}` takes a value, and a tuple of values is joined with "and".
`{name:one/many}` picks a word by a count or a tuple's length, and a pair ("Cy+Eve") is many.
`KEY_colour` is a livelier `KEY`. When the table has asked for less talk, `KEY_short` replaces both.
An empty wording is not said.
"""

import math
import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from string import Formatter
from typing import Any
from zlib import crc32

from prompts import documents

COLOUR = "_colour"
GAMES_WITHOUT_A_REPEAT = 3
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
    """How many of the wordings of `KEY_colour` one game may use."""
    return math.ceil(len(all_lines().get(key + COLOUR, ())) / GAMES_WITHOUT_A_REPEAT)


def coloured(key: str, times_before: int) -> str:
    """`KEY_colour` until this game has had its share of them, and then plain `KEY`."""
    return key + COLOUR if times_before < colours(key) else key


def mark(text: str) -> str:
    """What a wording or a card is remembered by."""
    return f"{crc32(text.encode(errors='replace')):08x}"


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
    """Gives a line the wording that was heard longest ago. New ones come as written, the plainest first.

    `recall` gives the marks of what these listeners have heard, oldest first, and `note` is told each new one.
    """

    def __init__(
        self,
        seed: int | None = None,
        recall: Callable[[], Sequence[str]] = tuple,
        note: Callable[[str], None] = lambda mark: None,
    ) -> None:
        self.short = False
        self._shuffling = random.Random(seed).getrandbits(32)
        self._recall, self._note = recall, note
        self._said: dict[str, None] = {}  # tonight, to whichever group

    def line(self, key: str, /, **slots: object) -> str:
        wording = self._next(key)
        if len(self._wordings(key)) > 1 or key.endswith(COLOUR):
            self._said.pop(mark(wording), None)
            self._said[mark(wording)] = None
            self._note(mark(wording))
        return _Slots().vformat(wording, (), slots)

    def peek(self, key: str, /, **slots: object) -> str:
        """What `line` will give next, so that a voice can prepare it."""
        return _Slots().vformat(self._next(key), (), slots)

    def last_heard(self, key: str) -> list[int]:
        """For each of the line's wordings, a number that is higher the later it was heard, or 0 for never."""
        order = {heard: place for place, heard in enumerate((*self._recall(), *self._said), 1)}
        return [order.get(mark(wording), 0) for wording in self._wordings(key)]

    def _next(self, key: str) -> str:
        wordings = self._wordings(key)
        if len(wordings) == 1:
            return wordings[0]
        places = self.last_heard(key)
        return wordings[places.index(min(places))]

    def _wordings(self, key: str) -> Sequence[str]:
        if self.short and (plain := shorter(key.removesuffix(COLOUR))) in all_lines():
            key = plain
        wordings = all_lines()[key]
        if key.endswith(COLOUR):  # so that no two tables get the same jokes in the same order
            return random.Random(f"{self._shuffling}/{key}").sample(wordings, len(wordings))
        return wordings
