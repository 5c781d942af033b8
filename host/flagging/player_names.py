"""Finds the players' names in a sentence, and swaps them for stand-ins."""

import re
import unicodedata
from collections.abc import Mapping


def with_stand_ins(text: str, stand_ins: Mapping[str, str]) -> str:
    """Replace each name, and each word of a name in several words, whatever its case or accents."""
    whole = {_folded(name).strip(): stand_in for name, stand_in in stand_ins.items()}
    parts = {part: stand_in for name, stand_in in whole.items() for part in re.findall(r"\w{3,}", name)}
    known = {name: stand_in for name, stand_in in (parts | whole).items() if name}
    if not known:
        return text
    text = unicodedata.normalize("NFC", text)
    any_name = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    pieces, end = [], 0
    for match in re.finditer(rf"(?<!\w)(?:{any_name})(?!\w|'t\b)", _folded(text)):
        pieces += [text[end : match.start()], known[match[0]]]
        end = match.end()
    return "".join([*pieces, text[end:]])


def _folded(text: str) -> str:
    """One character for each one of the composed text, so that positions carry over."""
    letters = (unicodedata.normalize("NFD", letter)[0].lower()[0] for letter in unicodedata.normalize("NFC", text))
    return "".join(letters).replace("’", "'")
