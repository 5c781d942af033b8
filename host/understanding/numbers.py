"""Numbers and lengths of time, in words or figures."""

import re

from host.understanding.words import fold
from prompts.listening import word_list

SECONDS_IN_NUMBER = {"timer_set": 1, "minutes": 60}  # the meanings whose number is a length of time
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}
_AMOUNT = r"\d{1,4}(?:\.\d+)?"
_UNIT = r"(?:hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s)\b"
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d\d?(?!\d))")
# Applied in order, these leave only amounts and units.
_IN_FIGURES = [
    (r"\b(\d{1,2}):(\d\d)\b(?: (?:minutes?|mins?))?", r"\1 m \2 s"),
    (r"\b(\d+) point (\d)\b", r"\1.\2"),
    (r"\b(?:a|1) hundred(?: and)? (\d\d?)\b", lambda found: str(100 + int(found[1]))),
    (r"\b(?:a|1) hundred\b", "100"),
    (r"\b(?:a )?couple(?: of)?\b", "2"),
    (r"\b(?:a )?few\b", "3"),
    (r"\b3 quarters of an?\b", "0.75"),
    (r"\b(?:a )?quarter(?: of)?(?: an?)?\b", "0.25"),
    (r"\b(\d+) and a half\b", r"\1.5"),
    (rf"\b(?:an?|another)(?: (?:full|whole|extra))? (?={_UNIT})", "1 "),
    (rf"\b(\d+) ({_UNIT}) and a half\b", r"\1.5 \2"),
    (r"\b(minute|hour) and a half\b", r"1.5 \1"),
    (rf"\b(?:a )?half(?: of)?(?: 1)? (?={_UNIT})", "0.5 "),
    (rf"\b(\d) (?:minutes? )?([1-5]\d)\b(?! ?{_UNIT})", r"\1 m \2 s"),
    (r"(?<=\d) (?:more|whole|full|extra|fewer|less)\b", ""),
]


def number_in(words: tuple[str, ...]) -> int | None:
    """The number that one or two words spell."""
    small, tens = word_list("numbers"), word_list("tens")
    match words:
        case (word,) if word.isascii() and word.isdigit() and len(word) < 5:
            return int(word)
        case (word,) if word in small:
            return small.index(word)
        case (word,) if word in tens:
            return 20 + 10 * tens.index(word)
        case (ten, unit) if ten in tens and unit in small[1:10]:
            return 20 + 10 * tens.index(ten) + small.index(unit)
    return None


def length_of_time(meaning: str, text: str) -> int | None:
    """In the meaning's own unit, where it has one."""
    seconds = seconds_in(text) if meaning in SECONDS_IN_NUMBER else None
    return None if seconds is None else round(seconds / SECONDS_IN_NUMBER[meaning])


def seconds_in(text: str) -> int | None:
    """The last length of time in the text: "a minute and a half", "1:30", "ninety seconds"."""
    text = in_figures(
        re.findall(r"[0-9]+(?:[.:][0-9]+)?|[a-z]+", fold(_DECIMAL_COMMA.sub(".", text).replace("½", " and a half")))
    )
    for pattern, replacement in _IN_FIGURES:
        text = re.sub(pattern, replacement, text)  # type: ignore[call-overload]
    total, last_unit, end = 0.0, 0, 0
    for found in re.finditer(rf"(?<!not )\b({_AMOUNT}) ({_UNIT})", text):
        unit = _SECONDS_IN[found[2][0]]
        goes_on = unit < last_unit and text[end : found.start()].strip() in ("", "and")
        total, last_unit, end = total * goes_on + float(found[1]) * unit, unit, found.end()
    return round(total) if last_unit else None


def in_figures(words: list[str]) -> str:
    written, at = [], 0
    while at < len(words):
        length = 2 if number_in(tuple(words[at : at + 2])) else 1
        number = number_in(tuple(words[at : at + length]))
        written.append(words[at] if number is None else str(number))
        at += length
    return " ".join(written)
