"""Times of day: "nine", "9:30 pm", "half past eight", "ten to nine"."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from host.understanding.numbers import in_figures
from host.understanding.words import split_words
from prompts.listening import word_list

MOST_WORDS = 9
JUST_GONE = timedelta(hours=1)
_HOUR = r"(?P<hour>\d\d?|noon|midday|midnight)"
_HALF_OF_DAY = (
    r"(?: ?(?:(?P<am>a ?m|(?:in the|this) morning)"
    r"|(?P<pm>p ?m|tonight|at night|(?:in the|this) (?:afternoon|evening))))?"
)
_FORMS = [
    re.compile(rf"{form}(?: ?o ?clock)?{_HALF_OF_DAY}")
    for form in (
        rf"(?:a )?(?P<minute>\d\d?|quarter|half)(?: minutes?)? (?:past|after|(?P<before>to|before)) {_HOUR}",
        rf"(?P<minute>half) {_HOUR}",
        rf"{_HOUR}(?: (?:oh |o )(?=\d\b))?(?: ?(?P<minute>\d\d|(?<=[oh] )\d))?",
        r"(?P<hour>\d)(?P<minute>\d\d)",
    )
]
_IN_WORDS = {"quarter": 15, "half": 30, "noon": 12, "midday": 12, "midnight": 0}


@dataclass(frozen=True)
class ClockTime:
    minutes: int  # since midnight
    is_of_either_half: bool  # of the day

    def minutes_after(self, now: datetime) -> int:
        """Until it next comes round. Below zero if it has only just gone."""
        period = timedelta(hours=12 if self.is_of_either_half else 24)
        since_midnight = now - now.replace(hour=0, minute=0, second=0, microsecond=0)
        ahead = (timedelta(minutes=self.minutes) - since_midnight + JUST_GONE) % period - JUST_GONE
        return round(ahead / timedelta(minutes=1))


def clock_time(words: tuple[str, ...]) -> ClockTime | None:
    """If that is all that these words are."""
    text = " ".join(word if word.isdigit() else in_figures([word]) for word in words)
    if not any(word.isdigit() for word in words):  # "twenty five past", but not "20 5"
        text = in_figures(list(words))
    return next(filter(None, (_read(found) for form in _FORMS if (found := form.fullmatch(text)))), None)


def clock_time_in(text: str, *, expected: bool = False) -> tuple[ClockTime, str] | None:
    """The last one in a sentence, and its words. A bare number is one only after a word such as "until".

    Where a time is `expected`, "is" will do too. Elsewhere that may give an age.
    """
    words, found = split_words(text), []
    plain = tuple(word.plain for word in words)
    markers = (*word_list("before_a_time"), *(word_list("before_a_time_if_asked") if expected else ()))
    for start in range(len(words)):
        before = next((word for word in reversed(plain[:start]) if word not in word_list("roughly")), "")
        for end in range(start + 1, min(start + MOST_WORDS, len(words)) + 1):
            span, following = plain[start:end], plain[end : end + 1]
            is_a_time = before in markers or not set(span).isdisjoint(word_list("only_in_a_time"))
            if is_a_time and not set(following) & set(word_list("counted")) and (time := clock_time(span)):
                found.append((end, -start, time, text[words[start].start : words[end - 1].end]))
    return max(found, key=lambda each: each[:2])[2:] if found else None


def _read(found: re.Match[str]) -> ClockTime | None:
    parts = found.groupdict()
    hour, minute = (_IN_WORDS[said] if said in _IN_WORDS else int(said or 0) for said in found.group("hour", "minute"))
    if hour > 24 or minute > 59:
        return None
    is_plain = hour > 12 or parts["hour"] in _IN_WORDS or parts["hour"].startswith("0")
    if hour <= 12 and (parts["am"] or parts["pm"]):
        is_midnight = hour == 12 and "night" in (parts["pm"] or "")
        hour = hour % 12 + 12 * bool(parts["pm"] and not is_midnight)
    minutes = 60 * hour + (-minute if parts.get("before") else minute)
    return ClockTime(minutes, not (is_plain or parts["am"] or parts["pm"]))
