"""Numbers in English words, by the rules of Unicode's CLDR."""

from functools import cache

from unicode_rbnf import FormatPurpose, RbnfEngine


def cardinal(number: int) -> str:
    return _spelled(number, FormatPurpose.CARDINAL)


def ordinal(number: int) -> str:
    return _spelled(number, FormatPurpose.ORDINAL)


def year(number: int) -> str:
    return _spelled(number, FormatPurpose.YEAR)


@cache
def below_a_hundred() -> tuple[str, ...]:
    return tuple(map(cardinal, range(100)))


def _spelled(number: int, purpose: FormatPurpose) -> str:
    return _engine().format_number(number, purpose).text.replace("-", " ")


@cache
def _engine() -> RbnfEngine:
    return RbnfEngine.for_language("en")
