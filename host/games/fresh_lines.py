"""A game's share of the lines of colour."""

from collections import Counter
from collections.abc import Iterable

from host.conversation.line import Line
from prompts.wording import coloured, colours


class FreshLines:
    """Take it through the game's history from the start, and an undo or a resume cannot give it more than its share."""

    def __init__(self) -> None:
        self._used = Counter[str]()

    def has(self, key: str) -> bool:
        return self._used[key] < colours(key)

    def take(self, line: Line) -> Line:
        self._used[line.key] += 1
        return Line(coloured(line.key, self._used[line.key] - 1), **line.slots)

    def take_first(self, lines: Iterable[Line]) -> Line | None:
        return next((self.take(line) for line in lines if self.has(line.key)), None)
