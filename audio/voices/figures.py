"""Money, dates, times and marks out of ten as people say them. A voice reads a plain number well by itself."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import cache

from babel.dates import get_month_names
from babel.numbers import get_currency_name, get_currency_symbol, list_currencies

from audio.number_words import cardinal, ordinal, year

Found = re.Match[str]

_START, _END = r"(?<![\w/:#])(?<!\d[.,-])", r"(?![\w/%]|[.,:-]\d)"
_DAY, _YEAR = r"(?P<day>[0-3]?\d)(?P<th>st|nd|rd|th)?", r"(?:,? (?P<year>[12]\d{3}))?"
_AMOUNT = r"(?P<whole>\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:\.(?P<part>\d{1,6}))?"
_SCALES = {"k": "thousand", "m": "million", "b": "billion", "bn": "billion"}
_SCALE = r"(?P<scale>(?i:k|m|bn?| (?:thousand|million|billion|trillion)))?"
_SMALL_CHANGE = {"GBP": ("penny", "pence"), "USD": ("cent", "cents"), "EUR": ("cent", "cents")}
_ALSO_NAMES = (4, 5, 6, 8)  # April, May, June and August may be players, with a score beside them
_LEADS_TO_A_DATE = re.compile(r"(?i)\b(?:on|in|since|until|till|by|from|of|year|born|circa) $")
_FRACTIONS = {(1, 2): "a half", (1, 3): "a third", (2, 3): "two thirds", (1, 4): "a quarter", (3, 4): "three quarters"}


def with_figures_in_words(text: str) -> str:
    for pattern, say in _rules():
        text = pattern.sub(say, text)
    return text


@cache
def _rules() -> list[tuple[re.Pattern[str], str | Callable[[Found], str]]]:
    """In order: a date before the year in it."""
    sign, month = f"(?P<sign>[{''.join(_currencies())}])", f"(?P<month>{'|'.join(_months())})"
    rules: list[tuple[str, str | Callable[[Found], str]]] = [
        (rf"(?:\b[A-Z]{{1,2}}(?=\$))?{sign} ?{_AMOUNT}{_SCALE}(?!\w|[.,]\d)", _money),
        (rf"{_START}{_AMOUNT}{_SCALE} ?{sign}(?!\w)", _money),
        (rf"{_START}(?P<year>[12]\d{{3}})-(?P<month>\d\d)-(?P<day>\d\d){_END}", _iso_date),
        (rf"{_START}(\d\d?)([/.-])(\d\d?)\2([12]\d{{3}}|(?<=/)\d\d){_END}", _date_in_figures),
        (rf"{_START}(?P<the>[Tt]he )?{_DAY} (?:of )?{month}\b{_YEAR}{_END}", _date_with_month),
        (rf"\b{month} {_DAY}{_YEAR}{_END}", _date_with_month),
        (rf"{_START}([01]?\d|2[0-3]):([0-5]\d)(?: ?((?i:[ap]m)))?{_END}", _time),
        (rf"{_START}['’]?(1\d\d0|20\d0|[2-9]0)['’]?s\b", _decade),
        (rf"{_START}(1\d{{3}}|20\d\d)[-–](1\d{{3}}|20\d\d){_END}", _years),
        (rf"{_START}(?:1\d{{3}}|20\d\d){_END}", _year),
        (rf"{_START}(\d{{1,4}})/(\d{{1,3}}){_END}", _over),
        (rf"{_START}(\d\d?)[-–](\d\d?){_END}", r"\1 to \2"),
        (r"(?<!\w)(?:#|No\.)(?=\d)|(?<=[a-z] )[Nn]o\. (?=\d)", "number "),
        (r"(?<!\w)([3-7])['’] ?(\d|1[01])(?:[\"”]|(?!\w))", r"\1 foot \2"),
    ]
    return [(re.compile(pattern), say) for pattern, say in rules]


@cache
def _currencies() -> dict[str, str]:
    """By sign, those that have one to themselves in English."""
    signs = {get_currency_symbol(code, "en"): code for code in sorted(list_currencies())}
    return {sign: code for sign, code in signs.items() if len(sign) == 1 and unicodedata.category(sign) == "Sc"}


@cache
def _months() -> dict[str, int]:
    """In full, and cut short. Jan and Jun are more often names."""
    names = (get_month_names(width, locale="en") for width in ("wide", "abbreviated"))
    return {name: number for each in names for number, name in each.items() if name not in ("Jan", "Jun")}


def _money(found: Found) -> str:
    code, whole, part = _currencies()[found["sign"]], int(found["whole"].replace(",", "")), found["part"] or ""
    scale = (found["scale"] or "").strip().lower()
    is_exact = not scale and len(part) <= 2
    unit = get_currency_name(code, whole if is_exact else 2, "en").split()[-1]  # nobody says "US dollars"
    if not is_exact:
        decimals = ["point", *(cardinal(int(digit)) for digit in part)] if part else []
        return " ".join(["", cardinal(whole), *decimals, _SCALES.get(scale, scale), unit, ""])
    change = int(part.ljust(2, "0"))
    if change and not whole and code in _SMALL_CHANGE:
        return f" {cardinal(change)} {_SMALL_CHANGE[code][change != 1]} "
    return f" {cardinal(whole)} {unit} {cardinal(change) if change else ''} "


def _date(day: int, month: int, in_year: str | None, the: str = "the ") -> str:
    """Raises ValueError if there is no such day."""
    date(int(in_year or 2000), month, day)
    said = f"{the}{ordinal(day)} of {get_month_names(locale='en')[month]}"
    return f"{said} {year(int(in_year))}" if in_year else said


def _iso_date(found: Found) -> str:
    with suppress(ValueError):
        return _date(int(found["day"]), int(found["month"]), found["year"])
    return found[0]


def _date_in_figures(found: Found) -> str:
    """3/4/2024 is in April or in March, by the writer's country, so it is read as it stands."""
    first, second, readings = int(found[1]), int(found[3]), set()
    for day, month in ((first, second), (second, first)):
        with suppress(ValueError):
            readings.add(_date(day, month, found[4]))
    return readings.pop() if len(readings) == 1 else f"{cardinal(first)}, {cardinal(second)}, {year(int(found[4]))}"


def _date_with_month(found: Found) -> str:
    month = _months()[found["month"]]
    if month not in _ALSO_NAMES or found["th"] or found["year"] or _is_led_to(found):
        with suppress(ValueError):
            return _date(int(found["day"]), month, found["year"], found.groupdict().get("the") or "the ")
    return found[0]


def _is_led_to(found: Found) -> bool:
    return bool(_LEADS_TO_A_DATE.search(found.string, max(found.start() - 10, 0), found.start()))


def _time(found: Found) -> str:
    hour, minutes, half = int(found[1]), int(found[2]), found[3]
    past = f"{'oh ' * (minutes < 10)}{cardinal(minutes)}" if minutes else "" if half else "o'clock"
    return " ".join(filter(None, [cardinal(hour), past, half and half.upper()]))


def _decade(found: Found) -> str:
    return re.sub("y$", "ie", year(int(found[1]))) + "s"


def _years(found: Found) -> str:
    return f"{year(int(found[1]))} to {year(int(found[2]))}"


def _year(found: Found) -> str:
    return year(int(found[0])) if int(found[0]) >= 1900 or _is_led_to(found) else found[0]


def _over(found: Found) -> str:
    top, bottom = int(found[1]), int(found[2])
    between = " out of " if bottom in (5, 10, 20, 100) else " "
    return _FRACTIONS.get((top, bottom)) or f"{cardinal(top)}{between}{cardinal(bottom)}"
