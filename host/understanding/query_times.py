"""Which round and which game a question is about."""

from dataclasses import dataclass, field

from host.understanding.query import Span
from host.understanding.terms import GAME_NAME, NO_TERM, ORDINAL, Term

WHOLE_SPANS = {"earlier": Span.EARLIER, "tonight": Span.TONIGHT, "ever": Span.EVER}


@dataclass
class Times:
    round: int | Span | None = None
    game: int | Span | None = None
    game_name: str = ""
    rest: list[Term] = field(default_factory=list)  # without the words that counted rounds and games


def times_in(terms: list[Term]) -> Times:
    times, spent = Times(), set[int]()
    padded = [*terms, NO_TERM, NO_TERM]  # so that the first has a term before it too
    for at, term in enumerate(terms):
        if GAME_NAME in term:
            times.game_name = term.names[0]
        if GAME_NAME in term and "before" in padded[at + 1]:  # "have we played the race before?"
            times.game = Span.EVER
        elif term.any("round", "game") and (counted := _counted(padded, at)):
            which, places = counted
            spent |= places
            if "game" in term:
                times.game = -1 if which is Span.JUST_NOW else which
            else:
                times.round = which
        elif span := next((span for name, span in WHOLE_SPANS.items() if name in term), None):
            times.game = times.game or span
        elif term.any("just", "now"):
            times.round = times.round or (Span.JUST_NOW if "just" in term else Span.THIS)
        elif term.any("topic", "face") and (counted := _counted(padded, at)) and max(counted[1]) < at:
            times.round, spent = counted[0], spent | counted[1]  # "the last topic" is the last round's
    times.rest = [term for at, term in enumerate(terms) if at not in spent]
    return times


def _counted(terms: list[Term], at: int) -> tuple[int | Span, set[int]] | None:
    """Which one the word at this place is, and the places of the words that say so."""
    before, after = terms[at - 1], terms[at + 1]
    if before.number and "ago" in after:
        return -before.number, {at - 1, at + 1}
    if after.any("before_last", "before"):
        return -2 if "before_last" in after else -1, {at + 1}
    if ORDINAL in before and before.number:
        return before.number, {at - 1}
    for ahead in (1, 2) if after.written.lower() == "number" else (1,):
        if (number := terms[at + ahead].number) and ORDINAL not in terms[at + ahead]:
            return number, {at + 1, at + ahead}
    relative: dict[str, int | Span] = {"last": -1, "this": Span.THIS, "that": Span.JUST_NOW}
    return next(((which, {at - 1}) for name, which in relative.items() if name in before), None)
