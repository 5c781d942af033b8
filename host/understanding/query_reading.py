"""Reads a question about the evening from its parts, so that no whole wording has to be foreseen."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import dropwhile, pairwise

from host.understanding.names import NameBook
from host.understanding.query import ME, Asks, Query, Span
from host.understanding.query_roles import PERSON, Clause, Roles
from host.understanding.query_times import Times, times_in
from host.understanding.terms import CALL, GAME_NAME, NO_TERM, NUMBER, ORDINAL, PLAYER, STRANGER, Term, terms_of
from host.understanding.words import fold
from prompts import document

MOST_CHARACTERS = 240
MOST_STRAY_WORDS = 2
QUESTION_WORDS = ("who", "what", "count", "when")
# With one of these it is about our games, and not about the football.
OUR_OWN = (PLAYER, GAME_NAME, "compliment", "praise", "defend", "veto", "topic", "quoting", "round", "aim", "face")
THINGS = ("compliment", "topic", "score", "record", "card", "face", "favourite", "win", "round")  # after "tell me"
HEADINGS, MOST_IN_A_HEADING = ("record our", "score final", "card left"), 3  # need no verb: "cards left?"
TIMES = ("round", "game", "last", "this", "tonight", "just", NUMBER, ORDINAL)
PRELUDE = ("lead_in", "and", "within", "to", "by", "from", *TIMES)


@dataclass(frozen=True)
class Cue:
    cue: str
    deeds: str
    timed: bool = False
    present: bool = False
    receives: bool = False
    vague: bool = False
    of_all: bool = False
    negated: bool = False
    asks: str = ""
    place: int | None = None


@dataclass(frozen=True)
class Reading:
    queries: tuple[Query, ...]
    words: str  # without the host's name
    is_exact: bool  # a question in its form, with no word that is not known
    is_plausible: bool  # nearly so, and about something of ours
    is_called: bool  # it has the host's name


def read_queries(text: str, names: NameBook, wake: NameBook, *, typed: bool) -> Reading | None:
    """None unless all of it may ask about what has happened."""
    terms = terms_of(text, names, wake, typed=typed) if len(text) <= MOST_CHARACTERS else []
    said = [term for term in terms if CALL not in term]
    words, is_called = re.sub(r" (?=['’]s)", "", " ".join(term.written for term in said)), len(said) < len(terms)
    if further := _further_question(said):
        return Reading((further,), words, is_exact=False, is_plausible=True, is_called=is_called)
    whole = _with_introduction(said)
    asked = _without_preamble(whole)
    parts = list(_questions(asked))
    queries = tuple(filter(None, map(_query, parts)))
    if not queries or len(queries) < len(parts):
        return None
    strays, is_a_question = sum(not term.classes or STRANGER in term for term in asked), all(map(_is_a_question, parts))
    is_our_own = not strays or any(term.any(*OUR_OWN) for term in asked)
    is_exact = is_a_question and not strays and asked is whole
    return Reading(queries, words, is_exact, is_a_question and is_our_own and strays <= MOST_STRAY_WORDS, is_called)


def deed_list(name: str) -> list[str]:
    return str(document("queries")[name]).split()


def _with_introduction(terms: list[Term]) -> list[Term]:
    """After "it's Ben", or "Ben here", "me" is Ben."""
    for at, (one, other) in enumerate(pairwise(terms[:4])):
        name = other if "introducing" in one else one if other.written.lower() == "here" else None
        if name and PLAYER in name and not any(term.any(*QUESTION_WORDS) for term in terms[:at]):
            return [
                replace(t, names=name.names, classes=t.classes | {PLAYER}) if "me" in t else t for t in terms[at + 2 :]
            ]
    return terms


def _without_preamble(terms: list[Term]) -> list[Term]:
    """As in "I was in the kitchen, who won?". A round or a game that it names still counts."""
    starts = (at for at, term in enumerate(terms) if at and term.follows_a_mark and _is_a_question(terms[at:]))
    start = next((at for at in starts if not any(term.any(*QUESTION_WORDS) for term in terms[:at])), 0)
    is_only_prelude = all(term.any(*PRELUDE) for term in terms[:start])
    return terms if is_only_prelude else [*(term for term in terms[:start] if term.any(*TIMES)), *terms[start:]]


def _further_question(terms: list[Term]) -> Query | None:
    """As in "and what about Ben?". It has no deed, since it goes on from the question before."""
    opening, *rest = [*dropwhile(lambda term: "lead_in" in term, terms)] or [NO_TERM]
    times = times_in(rest)
    names = tuple(name for term in times.rest if term.any(PLAYER, "me") for name in term.names)
    is_only_that = all(term.any(PLAYER, "me", "and", "within", "lead_in", *TIMES) for term in times.rest)
    goes_on = "instead" in opening or ("and" in opening and not names)  # "and Ben" may go on with a list
    if goes_on and is_only_that and (names or times.round or times.game) and not times.game_name:
        return Query(Asks.WHAT, (), names, round=times.round, game=times.game)
    return None


def _questions(terms: list[Term]) -> Iterator[list[Term]]:
    """As in "who won, and who came last?"."""
    start = 0
    for at in range(2, len(terms) - 1):
        if "and" in terms[at - 1] and terms[at].any(*QUESTION_WORDS) and _is_a_question(terms[start:at]):
            yield terms[start : at - 1]
            start = at
    if terms:
        yield terms[start:]


def _query(terms: list[Term]) -> Query | None:
    times = times_in(terms)
    terms = times.rest
    found = _classes(terms, times)
    cue = next((cue for cue in _cues() if found.issuperset(cue.cue.split())), None)
    if cue and _is_of_a_choice_being_made(cue, found):
        times.round, found = times.round or Span.THIS, found - {"present"}
    if not (cue and _is_about_the_past(cue, found, times)) or (cue.vague and not all(term.classes for term in terms)):
        return None
    asks, deeds, spent = _asks(terms), cue.deeds.split(), cue.cue.split()
    if "last_time" in found and deeds[0] in deed_list("of_games"):
        times.game = times.game or -1
    elif "last_time" in found and asks is not Asks.WHEN:
        times.round = times.round or Span.JUST_NOW
    if deeds[0] == "award":  # "the Sunshine Award" is nobody's name
        terms = [term for term in terms if STRANGER not in term]
    verb = max((at for at, term in enumerate(terms) if spent[0] in term), default=0)
    roles = Roles() if cue.of_all else Clause(terms, verb, cue.receives, deeds[0] in deed_list("taking")).roles()
    query = Query(
        Asks(cue.asks) if cue.asks and asks in (Asks.WHO, Asks.WHAT) else asks,
        tuple(deeds),
        roles.by,
        roles.by or (ME,) if "self" in spent and deeds[0] != "defend" else roles.to,
        roles.of_whom and asks is not Asks.WHAT and "who" in found,
        negated=cue.negated != bool(found.intersection(("not", "nobody")).difference(spent)),
        round=times.round,
        game=times.game,
        game_name=times.game_name,
        so_far="so_far" in found or (asks is Asks.WHAT and "topics" in found),
        words=tuple(fold(term.written) for term in terms if not term.classes),
        is_quoting="quoting" in found or ("say" in spent and asks is not Asks.WHAT),
    )
    if asks in (Asks.MOST, Asks.LEAST) and any(map(_is_yes_or_no, _from_its_opening(terms)[:1])):
        # "Did Ben defend the most?" is answered by who did.
        query = replace(query, by=(), to=query.to * bool(query.by), of_whom=bool(query.to and not query.by))
    return _with_its_sides(_with_its_number(query, cue, terms))


def _classes(terms: list[Term], times: Times) -> set[str]:
    found = {name for term in terms for name in term.classes}
    if found.intersection((*PERSON, "who")):
        found.add("person")
    if any(term.any(ORDINAL, "last") and "final" not in term for term in terms):
        found.add("rank")
    if any(term.any("most", "least") for term in terms) and "round" not in found and times.game is Span.THIS:
        found.discard("game")  # "who has lost the most this game?" is no question about who lost the game
    return found


def _is_a_question(terms: list[Term]) -> bool:
    """Unlike "what Ben said was rude", or "it was Ben who got it"."""
    first, second, *_ = *(rest := _from_its_opening(terms)), NO_TERM, NO_TERM
    found = {name for term in rest for name in term.classes}
    if "request" in first:
        return not found.isdisjoint((*QUESTION_WORDS, "whether", *THINGS))
    if first.any(*QUESTION_WORDS):
        return "past" in first or not second.any(*PERSON)  # "what'd Ben say" has its verb already
    if _is_yes_or_no(first):
        return len(rest) > 2 and "to" not in second
    is_a_heading = len(rest) <= MOST_IN_A_HEADING and any(found >= set(heading.split()) for heading in HEADINGS)
    return is_a_heading or (len(rest) > 2 and rest[0].any(*PERSON) and "who" in rest[-1])  # "Ben went for who?"


def _from_its_opening(terms: list[Term]) -> list[Term]:
    """As in "so, in round two, to whom ..."."""
    return list(dropwhile(lambda term: term.any(*PRELUDE) and not term.any(*QUESTION_WORDS, "request"), terms))


def _is_yes_or_no(opening: Term) -> bool:
    return "asking" in opening and not re.search("['’]re", opening.written)  # "we're" is spelt like "were"


def _asks(terms: list[Term]) -> Asks:
    if extreme := next((asks for asks in (Asks.MOST, Asks.LEAST) for term in terms if asks in term), None):
        return extreme
    if any(map(_is_yes_or_no, _from_its_opening(terms)[:1])) or any("whether" in term for term in terms):
        return Asks.WHETHER
    return next((Asks(name) for term in terms for name in QUESTION_WORDS if name in term), Asks.WHAT)


def _is_of_a_choice_being_made(cue: Cue, found: set[str]) -> bool:
    """As "who's Ben going for?" is. The answer is that it is a secret, and not what he did the round before."""
    is_of_now = "ongoing" in found and found.isdisjoint(("past", "most", "least", "game"))
    return (
        is_of_now and cue.deeds.startswith("compliment") and PLAYER in found and not found.isdisjoint(("who", "what"))
    )


def _is_about_the_past(cue: Cue, found: set[str], times: Times) -> bool:
    """And not about the rules, the future, the host, or how things stand."""
    is_timed = bool({times.round, times.game} - {None, Span.THIS} or times.game_name or "last_time" in found)
    is_supposing = "supposing" in found or ("whether" in found and "request" not in found)
    if not cue.deeds or is_supposing or ("host" in found and cue.deeds != "flag") or (cue.timed and not is_timed):
        return False
    is_a_habit = (
        not found.isdisjoint(("who", PLAYER))
        and not found.isdisjoint(("most", "least"))
        and not found >= {"win", "petals"}
    )
    if "present" in found and "request" not in found:
        return cue.present or is_a_habit
    return cue.present or is_a_habit or bool(times.round or is_timed) or not found.isdisjoint(("past", PLAYER, "me"))


def _with_its_number(query: Query, cue: Cue, terms: list[Term]) -> Query:
    """A place, a card, or which of tonight's games."""
    rank = next((term.number or -1 for term in terms if term.any(ORDINAL, "last") and "final" not in term), None)
    if query.deeds[0] in ("place", "score"):
        return replace(query, number=rank or cue.place)
    if query.deeds[0] == "play":
        return replace(query, game=rank or query.game)
    numerals = (term.number for before, term in pairwise(terms) if NUMBER in term or (term.number and "card" in before))
    return replace(query, number=next(numerals, None))


def _with_its_sides(query: Query) -> Query:
    """A deed with one side is about whoever is named, wherever the name stands."""
    two_sided = tuple(deed for deed in query.deeds if deed in deed_list("two_sided"))
    if query.deeds[0] not in deed_list("worded"):
        query = replace(query, words=())
    if query.to or query.of_whom:
        return (
            replace(query, deeds=two_sided)
            if two_sided
            else replace(query, by=query.by or query.to, to=(), of_whom=False)
        )
    return query


@cache
def _cues() -> list[Cue]:
    return [Cue(**each) for each in document("queries")["cues"]]
