"""What has been said, for the pages to show as it comes and to keep as a history."""

import re
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, replace

from host.phones.client import Client
from host.phones.messages import Message
from host.understanding.words import plain_words

LINES_KEPT = 200
FEWEST_TELLING_WORDS = 3  # fewer may be the host's own, unless it quotes them
_QUOTED = "(?<=“)[^“”]+(?=”)"


@dataclass(frozen=True)
class Struck:
    """Words that the table has thrown out."""

    text: str
    standing: Collection[str]  # others' words, which stay even if they are alike
    mark: str  # what is left in their place


@dataclass(frozen=True)
class _Line:
    number: int
    kind: str  # "said", "told", "heard" or "sound"
    text: str
    audience: tuple[str, ...] | None  # people


class Captions:
    def __init__(self) -> None:
        self._lines: deque[_Line] = deque(maxlen=LINES_KEPT)
        self._count = 0
        self.history = 0  # a page drops the lines that it has when this changes, and is sent them afresh

    def add(self, kind: str, text: str, audience: tuple[str, ...] | None = None) -> None:
        self._count += 1
        self._lines.append(_Line(self._count, kind, text, audience))

    def strike(self, struck: Struck) -> None:
        self._lines = deque((replace(line, text=_without(struck, line)) for line in self._lines), LINES_KEPT)
        self.history += 1

    def news_for(self, client: Client) -> list[Message]:
        seen = client.lines_seen if client.history == self.history else 0
        client.history, client.lines_seen = self.history, self._count
        return [
            {"kind": line.kind, "text": line.text}
            for line in self._lines
            if line.number > seen and (line.audience is None or (client.person and client.person.name in line.audience))
        ]


def _without(struck: Struck, line: _Line) -> str:
    """The whole of it, and any part of it that was quoted, as the reason for a flag is."""
    words, whole = set(plain_words(struck.text)), re.escape(struck.text.rstrip(".!?") or struck.text)
    if len(words) < FEWEST_TELLING_WORDS and line.kind != "heard":
        whole = f"(?<=“){whole}(?=[.!?]*”)"
    standing = "|".join(re.escape(text) for text in struck.standing if struck.text.casefold() in text.casefold())
    text = re.sub(
        rf"(?P<standing>{standing or '(?!)'})|(?<!\w){whole}(?!\w)[.!?]*",
        lambda found: found["standing"] or struck.mark,
        line.text,
        flags=re.IGNORECASE,
    )

    def part(found: re.Match[str]) -> str:
        is_part = found[0] not in struck.standing and set() < set(plain_words(found[0])) <= words
        return struck.mark if is_part else found[0]

    return re.sub(_QUOTED, part, text)
