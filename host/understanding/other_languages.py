"""A compliment that is not in English, of which the learned model would make nonsense."""

import re
from collections.abc import Mapping, Sequence

from audio.language.detection import foreign_language
from host.understanding.matching import with_slots
from host.understanding.names import members
from host.understanding.questions import Act, Guess, Question
from host.understanding.words import any_of

_LATIN = "A-Za-z\u00c0-\u024f"  # Chinese and Japanese put no space after a name
_STOPS = r"[:,.!;，：、！–—-]"


def foreign_compliment(
    text: str, question: Question, players: Sequence[str], aliases: Mapping[str, str], *, typed: bool
) -> Act | Guess | None:
    """Its words are kept whole. Aloud, one that does not open with its target may be table talk, and is asked about."""
    seats = {**aliases, **{name: seat for seat in players for name in members(seat)}}
    if question.kind not in ("compliment", "wording") or not seats or not foreign_language(text, seats):
        return None
    if question.kind == "wording":
        return with_slots(question.kind, Act("words"), text=re.sub(r"(?i)^i said\W+", "", text))
    name = "|".join(map(re.escape, sorted(seats, key=len, reverse=True)))
    seat_of = {spelling.casefold(): seat for spelling, seat in seats.items()}
    to, myself = f"(?:{any_of('aiming')}|{any_of('foreign_to')})", any_of("foreign_myself")
    whom = rf"(?:{to}\s*)?(?:(?P<name>(?i:{name}))|{myself})(?![{_LATIN}])"
    # Without a stop after it, the name may be the subject: "Ben ist der Beste".
    opening = re.match(rf"\W*{whom}\s*{_STOPS}+\s*(?=\S)", text) or re.match(rf"(?={any_of('aiming')}){whom}\s+", text)
    if opening:
        target = seat_of.get((opening["name"] or "").casefold())
        return with_slots(question.kind, Act("other" if target else "self"), player=target, text=text[opening.end() :])
    # With its capital, since "di" and "ben" are Italian words.
    mentions = re.findall(rf"(?<![{_LATIN}])(?=[^a-z])(?i:{name})(?![{_LATIN}])", text)
    named = {seat_of.get(each.casefold()) for each in mentions}
    target = named.pop() if len(named) == 1 else None
    act = with_slots(question.kind, Act("other" if target else "untargeted"), player=target, text=text)
    return act if typed else Guess(act)
