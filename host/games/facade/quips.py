"""Now and then the host answers what a compliment says. It waits until the vetoes are over."""

from collections.abc import Iterator, Sequence
from functools import cache

from audio.language.detection import foreign_language
from engine.facade.state import Compliment, PastRound, State
from host.conversation.line import Line
from host.flagging.context import RoundContext
from host.games.facade.story import CARDS_IN_A_BUSY_ROUND
from host.runtime.table import Table
from host.understanding.words import plain_words
from prompts import document
from prompts.wording import COLOUR


async def answer_one(table: Table, state: State) -> bool:
    """Of the round that has just been scored. No group hears a quip twice."""
    if table.settings.short_talk or not _is_due(state.history, table.names):
        return False
    now = state.history[-1]
    for compliment, line in _quips(now, table.names):
        if 0 in table.wording.last_heard(line.key) and await _is_plainly_kind(table, compliment, now):
            await table.say(line)
            return True
    return False


def _is_due(rounds: Sequence[PastRound], names: Sequence[str]) -> bool:
    """Not in the first round, nor in one that is long with cards, nor twice running."""
    is_due = False
    for past in rounds[1:]:
        has_room = sum(map(len, past.hands.values())) <= CARDS_IN_A_BUSY_ROUND
        is_due = not is_due and has_room and any(_quips(past, names))
    return is_due


def _quips(past: PastRound, names: Sequence[str]) -> Iterator[tuple[Compliment, Line]]:
    """For words that are sure, and that nobody has put to a vote."""
    for compliment in past.round.standing:
        if not (compliment.doubtful or compliment.author in (*past.round.vetoed, *past.round.unkept)):
            yield from ((compliment, line) for line in quips_on(compliment, names))


def quips_on(compliment: Compliment, names: Sequence[str]) -> Iterator[Line]:
    """By its words alone, the best first. What the topic itself names is no news."""
    words, whom = plain_words(compliment.text), "self" if compliment.target == compliment.author else "other"
    if not _listed("no_joke").isdisjoint(words):
        return
    not_subjects = {word for text in (*names, compliment.topic) for word in plain_words(text)}
    sayings = document("quips")["sayings"][whom] if _listed("negations").isdisjoint(words) else {}
    subjects = [(subject, "") for subject, forms in sayings.items() if any(_has(words, form) for form in forms)]
    subjects += [(_subjects()[word], word) for word in words if word in _subjects() and word not in not_subjects]
    for subject, word in subjects:
        yield Line(f"quip.{subject}{COLOUR}", author=compliment.author, target=compliment.target, word=word)


def _has(words: Sequence[str], saying: str) -> bool:
    return f" {' '.join(plain_words(saying))} " in f" {' '.join(words)} "


async def _is_plainly_kind(table: Table, compliment: Compliment, past: PastRound) -> bool:
    """Whatever the table's level of flags, the strictest would find nothing."""
    text, cards = compliment.text, tuple(card.text for card in past.hands[compliment.author])
    if table.clean(text) != text or foreign_language(text, table.names):
        return False
    return await table.flagger.finds_nothing(text, RoundContext(compliment.topic, cards, tuple(table.names)))


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(plain_words(document("quips")[name]))


@cache
def _subjects() -> dict[str, str]:
    """By each word that names one."""
    return {word: subject for subject, words in document("quips")["subjects"].items() for word in words.split()}
