"""A pack in JSON: lists of strings, or of objects with a text field, at any depth."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from host.packs.labels import TOPIC, Found, bare, kind_named
from host.packs.rows import Row
from host.packs.sheets import QUESTION_HEADINGS, TEXT_HEADINGS, under_header
from host.storage.textfile import mistake

_STRING = r'"(?:[^"\\\n]|\\.)*"'
# What people add by hand: a code fence, a comment, a comma too many, or one too few between two lines.
_SLACK = re.compile(rf'({_STRING}?)((?= *\n *"))?|^ *(?:```|#).*|//.*|,(?=\s*[]}}])', re.MULTILINE)
_OPENING = re.compile(r'\s*(\[\s*[\[{"]|\{\s*")')
_ABOUT_THE_LIST = {"tags", "keywords", "author", "authors", "source", "sources", "credits", "meta", "metadata", "info"}
_NOT_TEXT = re.compile(r"(.* )?(id|url|link|category|type|kind|tag|author|source|date|language|level)")


def is_json(text: str, path: Path) -> bool:
    return path.suffix.casefold() in (".json", ".jsonl") or bool(_OPENING.match(text) and text.rstrip()[-1] in "]}")


def read_json(text: str, path: Path) -> list[Found]:
    text = _SLACK.sub(lambda found: (found[1] or "") + "," * (found[2] is not None), text)
    try:
        lines = text.split("\n")
        one_a_line = path.suffix.casefold() == ".jsonl" or not text.strip()
        document = json.loads(f"[{_with_commas(lines)}]" if one_a_line else text, strict=False)
        return list(_Walk(lines, path).entries(document, TOPIC))
    except json.JSONDecodeError as error:
        raise mistake(path, error.lineno, f"this is not valid JSON: {error.msg.removesuffix(' at')}.") from error
    except (RecursionError, ValueError) as error:
        raise mistake(path, 1, "this JSON is nested too deeply, or holds a number that is too long.") from error


def _with_commas(lines: list[str]) -> str:
    return "\n".join(f"{line}," if line.strip() else "" for line in lines).rstrip(",\n")


class _Walk:
    def __init__(self, lines: list[str], path: Path) -> None:
        self._path = path
        self._line_of = {  # the parser keeps no positions
            json.loads(string, strict=False): number
            for number, line in reversed(list(enumerate(lines, 1)))
            for string in re.findall(_STRING, line)
        }

    def entries(self, value: Any, kind: str) -> Iterator[Found]:
        if isinstance(value, str) and value.strip():
            yield self._line_of.get(value, 1), kind, value
        elif isinstance(value, list):
            yield from self._records([item for item in value if _is_record(item)], kind)
            for item in value:
                yield from () if _is_record(item) else self.entries(item, kind)
        elif isinstance(value, dict):
            inner = {key: item for key, item in value.items() if _holds_entries(key, item)}
            if all(key.isdigit() for key in value) or (inner and all(map(_is_record, inner.values()))):
                yield from self.entries(list((inner or value).values()), kind)
                return
            named = {key: item for key, item in inner.items() if kind_named(key) or bare(key) in QUESTION_HEADINGS}
            for key, item in (named or inner).items():
                yield from self.entries(item, kind_named(key) or kind)

    def _records(self, records: list[dict[str, Any]], kind: str) -> Iterator[Found]:
        """Objects are the rows of a sheet, and their keys its headings."""
        if not records:
            return
        texts = [{key: item for key, item in record.items() if isinstance(item, str)} for record in records]
        keys = list(dict.fromkeys(key for record in texts for key in record))
        lines = [max((self._line_of.get(item, 1) for item in record.values()), default=1) for record in texts]
        if len(keys) > 50:
            raise mistake(self._path, lines[0], "these objects have more than 50 different fields.")
        headings = ["text" if bare(key) in QUESTION_HEADINGS else key for key in keys]
        if not any(kind_named(key) or bare(key) in TEXT_HEADINGS for key in headings):
            wordy = [key for key in keys if not _NOT_TEXT.fullmatch(bare(key))]
            if len(wordy) != 1:
                raise mistake(self._path, lines[0], 'I cannot tell which field holds the words. Call it "text".')
            headings = ["text" if key in wordy else key for key in keys]
        rows = [Row(line, [row.get(key, "") for key in keys], "") for line, row in zip(lines, texts, strict=True)]
        yield from under_header(Row(lines[0], headings, ""), rows, ",", self._path, kind)


def _holds_entries(key: str, value: Any) -> bool:
    return isinstance(value, list | dict) and bare(key) not in _ABOUT_THE_LIST


def _is_record(value: Any) -> bool:
    """One entry, as against a group of them."""
    if not isinstance(value, dict):
        return False
    inner = [bare(key) for key, item in value.items() if _holds_entries(key, item)]
    named = (bare(key) for key, item in value.items() if isinstance(item, str))
    has_words = any(name in TEXT_HEADINGS | QUESTION_HEADINGS for name in named)
    return not inner or (has_words and not any(kind_named(name) or name in QUESTION_HEADINGS for name in inner))
