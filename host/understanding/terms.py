"""The words of a question about the evening, each with its classes from prompts/queries.toml."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from host.understanding.names import NameBook
from host.understanding.numbers import number_in
from host.understanding.query import ME
from host.understanding.words import Word, plain_words, split_words
from prompts import document
from prompts.listening import sentences, word_list

PLAYER, STRANGER, CALL, NUMBER, ORDINAL, GAME_NAME = "player", "stranger", "call", "numeral", "ordinal", "game_name"
LONGEST_PHRASE = 5


@dataclass(frozen=True)
class Term:
    written: str
    classes: frozenset[str] = frozenset()  # none: the word is not known
    names: tuple[str, ...] = ()  # of players, or of a game
    number: int | None = None
    follows_a_mark: bool = False

    def __contains__(self, name: str) -> bool:
        return name in self.classes

    def any(self, *names: str) -> bool:
        return not self.classes.isdisjoint(names)


NO_TERM = Term("")


def terms_of(text: str, names: NameBook, wake: NameBook, *, typed: bool) -> list[Term]:
    for pattern, meant in document("queries")["misheard"]:
        text = re.sub(pattern, meant, text, flags=re.IGNORECASE)
    words, terms, end = split_words(text), list[Term](), 0
    while words:
        follows_person = bool(terms) and terms[-1].any(PLAYER, "me")
        # Of readings that are equally long, the first is taken.
        length, term = max(_readings(text, words, names, wake, typed, follows_person), key=lambda each: each[0])
        gap = text[end : words[0].start]
        if terms and not term.classes and term.written.istitle() and not re.search(r"[.!?:\"“]", gap):
            term = Term(term.written, frozenset({STRANGER}), (term.written,))
        terms.append(replace(term, follows_a_mark=bool(re.search(r"[,;:.!?—–]", gap))))
        words, end = words[length:], words[length - 1].end
    return terms


def _readings(
    text: str, words: Sequence[Word], names: NameBook, wake: NameBook, typed: bool, follows_person: bool
) -> Iterator[tuple[int, Term]]:
    for length in range(1, min(len(words), max(LONGEST_PHRASE, names.most_words)) + 1):
        plain, written = tuple(word.plain for word in words[:length]), text[words[0].start : words[length - 1].end]
        known = _vocabulary().get(plain)
        if wake.spells(plain):
            yield length, Term(written, frozenset({CALL}))
        is_a_verb = known and follows_person and written.islower()  # "did Rob rob me?"
        if names.spells(plain) and not is_a_verb:
            yield length, _player(plain, written, names, typed)
        if known:
            yield length, Term(written, known.classes, known.names, known.number)
        elif (number := number_in(plain)) is not None:
            yield length, Term(written, frozenset({NUMBER}), number=number)
        elif length == 1 and (player := _player(plain, written, names, typed)).names:
            yield length, player
        elif length == 1:
            yield length, Term(written, frozenset({CALL} if wake.sounds_like(plain[0]) else ()))


def _player(plain: tuple[str, ...], written: str, names: NameBook, typed: bool) -> Term:
    """A recogniser may drop the apostrophe of "Ben's"."""
    costs, classes = dict(names.find(plain, written, typed=typed)), {PLAYER}
    if not costs and plain[0].endswith("s") and names.spells(bare := (plain[0][:-1],)):
        costs, classes = dict(names.find(bare, written, typed=typed)), {PLAYER, "my"}
    nearest = tuple(name for name, cost in costs.items() if cost == min(costs.values()))
    return Term(written, frozenset(classes), tuple(name for name in nearest if name == written) or nearest)


@cache
def _vocabulary() -> Mapping[tuple[str, ...], Term]:
    data, classes = document("queries"), defaultdict[tuple[str, ...], set[str]](set)
    for name, templates in data["words"].items():
        for phrase in _phrases(templates):
            classes[phrase].add(name)
    for phrase, found in classes.items():
        # A phrase has the tense of its words: "went for" is as past as "went".
        if "request" not in found and any(w.endswith("ed") or "past" in classes.get((w,), ()) for w in phrase):
            found.add("past")
    terms = {
        phrase: Term("", frozenset(found), (ME,) * ("me" in found), number_in(phrase))
        for phrase, found in classes.items()
    }
    for place, word in enumerate(word_list("ordinals"), 1):
        figures = f"{place}{word[-2:]}"
        terms |= dict.fromkeys(((word,), (figures,)), Term("", frozenset({ORDINAL}), number=place))
    for key, templates in data["games"].items():
        terms |= dict.fromkeys(_phrases(templates), Term("", frozenset({GAME_NAME, "game"}), (key,)))
    return terms


def _phrases(templates: Sequence[str]) -> Iterator[tuple[str, ...]]:
    return (plain_words(sentence) for template in templates for sentence in sentences(template))
