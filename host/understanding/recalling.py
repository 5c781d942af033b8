"""A question about the evening, as a command."""

from collections.abc import Sequence
from dataclasses import replace

from host.understanding.matching import with_slots
from host.understanding.query import ME, Asks, Query
from host.understanding.questions import Act
from host.understanding.templates import COMMANDS

RECALL, WHAT_SAID, MY_COMPLIMENTS = RECALLING = ("recall", "what_said", "my_compliments")
LATEST_WORDS = Query(Asks.WHAT, ("compliment", "point"))
KIND_WORDS = Query(Asks.WHAT, ("compliment",))


def as_command(queries: Sequence[Query], words: str, speaker: str | None) -> Act:
    """Two such questions have wordings and intents of their own, and go by those names."""
    only, asker = queries[0], speaker if any(query.is_personal for query in queries) else None
    for meaning, (name, *others) in ((WHAT_SAID, only.by or [ME]), (MY_COMPLIMENTS, only.to or [ME])):
        act = Act(meaning, asker if name == ME else name, is_command=True)
        is_the_same = (meaning, name) != (WHAT_SAID, ME) and not others and len(queries) == 1
        if is_the_same and replace(only, deeds=only.deeds[:1]) == replace(
            _plain(meaning, name), deeds=KIND_WORDS.deeds
        ):
            return with_slots(COMMANDS, act)
    return Act(RECALL, asker, is_command=True, plain_form=words, queries=tuple(queries))


def queries_in(act: Act) -> tuple[Query, ...]:
    return act.queries if act.meaning == RECALL else (_plain(act.meaning, ME),)


def _plain(meaning: str, name: str) -> Query:
    return replace(LATEST_WORDS, by=(name,)) if meaning == WHAT_SAID else replace(KIND_WORDS, to=(name,))
