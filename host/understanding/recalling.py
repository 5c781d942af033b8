"""A question about the evening, as a command."""

from collections.abc import Sequence
from dataclasses import replace

from host.understanding.matching import with_slots
from host.understanding.query import ME, Asks, Query
from host.understanding.questions import Act
from host.understanding.templates import COMMANDS

RECALL, WHAT_SAID, MY_COMPLIMENTS = RECALLING = ("recall", "what_said", "my_compliments")


def as_command(queries: Sequence[Query], words: str, speaker: str | None) -> Act:
    """Two such questions have wordings and intents of their own, and go by those names."""
    asker = speaker if any(query.is_personal for query in queries) else None
    match queries:
        case [Query(by=(name,)) as query] if name != ME and query == _latest_words_of(name):
            return with_slots(COMMANDS, Act(WHAT_SAID, name, is_command=True))
        case [Query(to=(name,)) as query] if replace(query, so_far=False) == _kind_words_for(name):
            return with_slots(COMMANDS, Act(MY_COMPLIMENTS, asker if name == ME else name, is_command=True))
    return Act(RECALL, asker, is_command=True, plain_form=words, queries=tuple(queries))


def queries_in(act: Act) -> tuple[Query, ...]:
    """In those two, the act's player stands where the asker would."""
    return {WHAT_SAID: (_latest_words_of(ME),), MY_COMPLIMENTS: (_kind_words_for(ME),)}.get(act.meaning, act.queries)


def _latest_words_of(name: str) -> Query:
    return Query(Asks.WHAT, ("compliment", "point"), by=(name,))


def _kind_words_for(name: str) -> Query:
    return Query(Asks.WHAT, ("compliment",), to=(name,))
