"""Roman numerals as people say them. Many are also words or names, so the words before one decide."""

import re

from roman_numerals import InvalidRomanNumeralError, RomanNumeral

from audio.number_words import cardinal, ordinal

_TITLES = "king|queen|pope|emperor|empress|tsar|czar|prince|pharaoh|sultan|kaiser"
_RULERS = (
    "henry|edward|george|richard|william|charles|james|elizabeth|mary|louis|philip|felipe|john|paul|pius|leo|benedict"
    "|gregory|peter|catherine|nicholas|alexander|ivan|frederick|wilhelm|napoleon|ramesses|ramses|cleopatra|gustav"
)
_COUNTED = "part|chapter|act|scene|episode|volume|book|type|grade|phase|stage|level|class|round|star wars|super bowl"
_TITLED = re.compile(rf"\b(?i:{_TITLES})(?: [^\W\d]+){{1,2}} $")
_RULER = re.compile(rf"\b(?i:{_RULERS})(?: [A-Z][a-z]+)? $")
_COUNTING = re.compile(rf"\b(?i:{_COUNTED}) $")
_NAME = re.compile(r"\b(?!(?:An|The|My|Your) )[A-Z][a-z]+ $")
_CLAUSE_ENDS = re.compile(r"\s*(?:$|[.,;:!?)])|['’]s\b| of\b")
_CANDIDATE = re.compile(r"(?<![\w'’-])(?:[IVXL]+|[ivx]+|xl[ivx]*)(?![\w-]|['’](?!s\b))")
_LOOK_BACK = 60  # characters


def with_numerals_in_words(text: str) -> str:
    return _CANDIDATE.sub(_said, text)


def _said(found: re.Match[str]) -> str:
    written, before = found[0], found.string[max(found.start() - _LOOK_BACK, 0) : found.start()]
    try:
        number = int(RomanNumeral.from_string(written.upper()))
    except InvalidRomanNumeralError:
        return written
    if before.lower().endswith("world war "):
        return cardinal(number)
    is_titled, is_ruler, is_counted = (bool(each.search(before)) for each in (_TITLED, _RULER, _COUNTING))
    if len(written) == 1:  # mostly the pronoun, an initial or a kiss
        ends = written == "V" or _CLAUSE_ENDS.match(found.string, found.end())
        if not (written in "IVX" and ends and _NAME.search(before)):
            return written
        is_ruler &= written == "V"
    if (is_titled or is_ruler) and number < 20:
        return f"the {ordinal(number)}"
    if is_counted and written != "LIV":
        return cardinal(number)
    return _on_its_own(written, number, follows_a_name=bool(_NAME.search(before)))


def _on_its_own(written: str, number: int, *, follows_a_name: bool) -> str:
    """Left as they stand, espeak-ng would say "Roman" before most of these."""
    if written in ("vi", "VI", "xi", "LIV", "LI"):
        return written.title()
    if written.upper() in ("XX", "XXX"):
        return " ".join(["kiss"] * len(written))
    if written.upper() == "IV" and not follows_a_name:
        return "I V"
    return written.upper() if len(written) == 1 or written.upper() == "XL" else cardinal(number)
