"""A pack in plain text: one entry a line, topics unless a heading or a label says otherwise."""

import re
from pathlib import Path

from host.packs.labels import ANY_CARD, TOPIC, Found, bare, is_nearly_a_label, kind_named, unknown_kind

_BULLET = re.compile(r"^(?:(?:[-*+>–—]|\(?\d{1,4}[.):]|\d{1,4} ?[-–]|\(?[a-z]\))\s+|[•◦▪▫■□●○‣·⁃☐✓✔➢\uf0b7\uf0a7]\s*)")
_CHECKBOX = re.compile(r"^\[[ xX]?]\s*")
_LABELLED = re.compile(r"([A-Za-z ]{3,20}?)\s*(?::|\s[-–—]\s)\s*(\S.*)")
_NAMES_A_PACK = re.compile(r"\b(topics|facade)\b|^(my|our)\b.*\b(cards|pack|deck|list)$", re.IGNORECASE)
_COLUMN_HEADINGS = ("text", "title", "prompt", "prompts", "question", "questions")
_OPENS_A_TOPIC = re.compile(r"(their|your|how|what|why|when|the way|an?)\b", re.IGNORECASE)


def read_list(lines: list[str], path: Path) -> tuple[list[Found], str | None]:
    """With the first line, if that was taken for a title."""
    # A spreadsheet pads a single column with separators.
    written = [(number, text) for number, line in enumerate(lines, 1) if (text := line.strip(" \t,;"))]
    title = _title(written)
    found: list[Found] = []
    section = TOPIC
    for number, line in (entry for entry in written if entry != title):
        if heading := kind_named(line):
            section = heading
        elif not _is_remark(line):
            kind, text = _labelled(without_bullet(line), section, path, number)
            found.append((number, kind, text))
    return found, title[1] if title and bare(title[1]) not in _COLUMN_HEADINGS else None


def without_bullet(line: str) -> str:
    return _CHECKBOX.sub("", _BULLET.sub("", line))


def _is_remark(line: str) -> bool:
    """A comment, a rule across the page or a bullet with nothing after it."""
    return bool(re.match(r"#(?!\d|[A-Z/]+[?!])|//|```|sep=.?$", line)) or not re.search(
        r"\w", without_bullet(f"{line} ")
    )


def _title(written: list[tuple[int, str]]) -> tuple[int, str] | None:
    body = [(number, line) for number, line in written if kind_named(line) or not _is_remark(line)]
    if len(body) < 2:
        return None
    (number, first), rest = body[0], [line for _, line in body[1:]]
    label = _LABELLED.fullmatch(first)
    if is_nearly_a_label(first) or kind_named(label[1] if label else first) or _BULLET.match(first):
        return None
    is_set_apart = (
        any(below == number + 1 and re.fullmatch(r"={3,}|-{3,}", line) for below, line in written)
        or all(_BULLET.match(line) or kind_named(line) for line in rest)
        or (body[1][0] > number + 1 and _stand_together(body[1:]))
    )
    is_title = (
        _looks_like_heading(first)
        or kind_named(rest[0]) == TOPIC
        or bare(first) in _COLUMN_HEADINGS
        or ((is_set_apart or _NAMES_A_PACK.search(first)) and not _OPENS_A_TOPIC.match(first))
    )
    return body[0] if is_title else None


def _stand_together(body: list[tuple[int, str]]) -> bool:
    return len(body) > 1 and body[-1][0] - body[0][0] == len(body) - 1


def _labelled(line: str, section: str, path: Path, number: int) -> tuple[str, str]:
    label = _LABELLED.fullmatch(line)
    if label and (kind := kind_named(label[1])):
        if kind == ANY_CARD:  # "card: performance: Sing it"
            return _labelled(label[2], ANY_CARD if section == TOPIC else section, path, number)
        return kind, label[2]
    if _looks_like_heading(line):
        raise unknown_kind(bare(line), path, number)
    if label and is_nearly_a_label(label[1]):
        raise unknown_kind(label[1], path, number)
    return section, line


def _looks_like_heading(line: str) -> bool:
    return line.endswith(":") or bool(re.fullmatch(r"\[[^]]*]", line))
