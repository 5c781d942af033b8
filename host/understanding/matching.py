"""Matches an utterance against a table's templates."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from host.understanding.clock_times import clock_time
from host.understanding.group_names import is_a_group
from host.understanding.names import NameBook, one_name_a_word, split_names
from host.understanding.numbers import number_in
from host.understanding.plans import games_named_by
from host.understanding.questions import Act
from host.understanding.words import Word, plain_words
from prompts.listening import phrases, sentences, word_list
from prompts.wording import listed

SPLIT_COST = 1  # "no one" is one answer before it is two
FILLER_COST = 2
FREE_WORD_COST = 10  # above any doubt about a name, so that a template that explains more words wins
MOST_NAME_WORDS = 3
CHECKED_TEXT = ("group", "clock", "games")  # slots for free words of one kind, which become the act's `text`
CHECKED_COST = 3
MOST_CHECKED_WORDS = 12

Slots = dict[str, Any]


@dataclass
class Node:
    following: dict[str, "Node"] = field(default_factory=dict)
    meanings: list[tuple[str, str]] = field(default_factory=list)  # with their plain templates


_plain_words = cache(plain_words)  # the templates use the same few words thousands of times


@cache
def template_tree(table: str) -> Node:
    root = Node()
    for source in (table, *phrases(table).also):
        for meaning, templates in phrases(source).answers.items():
            for sentence in (sentence for template in templates for sentence in sentences(template)):
                node = root
                for word in (word for written in sentence.split() for word in _plain_words(written)):
                    node = node.following.setdefault(word, Node())
                if all(meaning != known for known, _ in node.meanings):
                    node.meanings.append((meaning, templates[0]))
    return root


@cache
def slot_sets(table: str, meaning: str) -> list[frozenset[str]]:
    """Which slots the meaning's templates have, the fullest first."""
    forms = (sentence for template in phrases(table).answers[meaning] for sentence in sentences(template))
    sets = dict.fromkeys(frozenset(re.findall(r"{(\w+)}", form)) for form in forms)
    return sorted(sets, key=len, reverse=True)


def takes_text(table: str, meaning: str) -> bool:
    return phrases(table).dictation and any("{text}" in form for form in phrases(table).answers.get(meaning, ()))


@dataclass(frozen=True)
class Matcher:
    text: str
    words: list[Word]
    names: NameBook
    typed: bool
    dictating: bool = False
    groups: tuple[str, ...] = ()  # the names of those that the host knows
    strict: bool = False  # a yes or a no is not skipped: it may turn the meaning round

    def readings(self, table: str, start: int = 0) -> list[tuple[int, Act]]:
        """Every way to read all the words from `start` on, each with its cost."""
        best: dict[int, list[tuple[int, Act]]] = {}
        several = phrases(table).several
        for begin in range(len(self.words) - 1, start - 1, -1) if several else (start,):
            found = []
            for end, cost, answer in self._answers(table, begin):
                if all(map(self._is_filler, self.words[end:])):
                    found.append((cost + self._leftover_cost(table, answer, end), answer))
                for later_cost, later in best.get(end, ()):
                    both = replace(answer, more=(replace(later, more=()), *later.more))
                    found.append((cost + SPLIT_COST + later_cost, both))
            best[begin] = sorted(found, key=lambda reading: reading[0])[:8]
        return best.get(start, [])

    def _is_filler(self, word: Word) -> bool:
        return word.plain in word_list("fillers") and not (self.strict and word.plain in word_list("turning"))

    def _leftover_cost(self, table: str, answer: Act, end: int) -> int:
        """After "To Ben", a run of fillers is the compliment. One alone is manners."""
        left = len(self.words) - end
        return left * (FREE_WORD_COST + 1 if left > 1 and takes_text(table, answer.meaning) else FILLER_COST)

    def _answers(self, table: str, start: int) -> Iterator[tuple[int, int, Act]]:
        for begin in range(start, len(self.words)):
            for node, at, cost, slots in self._walk(template_tree(table), begin, FILLER_COST * (begin - start), {}):
                for meaning, template in node.meanings:
                    yield at, cost, Act(meaning, **slots, plain_form=plain_form(template, slots))
            if not self._is_filler(self.words[begin]):
                return

    def _walk(self, node: Node, at: int, cost: int, slots: Slots) -> Iterator[tuple[Node, int, int, Slots]]:
        """Each place in the tree that the words from `at` on can lead to."""
        yield node, at, cost, slots
        if at == len(self.words):
            return
        for key, child in node.following.items():
            if key.startswith("{"):
                for end, slot_cost, value in self._slot(key, at, last=not child.following):
                    if not (at and "text" in value and self._is_remark(at, slots)):
                        yield from self._walk(child, end, cost + slot_cost, slots | value)
            elif key == self.words[at].plain:
                yield from self._walk(child, at + 1, cost, slots)
            elif "s" in child.following and key + "s" == self.words[at].plain:  # "thats", for "that's"
                yield from self._walk(child.following["s"], at + 1, cost + 1, slots)

    def _is_remark(self, at: int, slots: Slots) -> bool:
        """A spoken name with no "to" before it, and then words that praise nobody: "Ben, pass the crisps"."""
        is_aimed = any(word in word_list("aiming") for word in self._plain(0, at))
        if self.typed or not self.dictating or "player" not in slots or is_aimed:
            return False
        praises = self.words[at].plain in word_list("describing") or any(
            word.plain in word_list("you") for word in self.words[at:]
        )
        return not praises or self.text.rstrip().endswith("?")

    def _slot(self, slot: str, at: int, *, last: bool) -> Iterator[tuple[int, int, Slots]]:
        ends = range(at + 1, len(self.words) + 1)
        if slot == "{player}":
            yield from ((end, cost, {"player": name}) for end, cost, name in self._player(at))
        elif slot == "{players}":
            yield from ((end, cost, {"players": names}) for end, cost, names in self._players(at, ()))
        elif slot == "{number}":
            numbers = ((end, number_in(self._plain(at, end))) for end in ends[:2])
            yield from [(end, 0, {"number": number}) for end, number in numbers if number is not None][-1:]
        elif slot == "{text}" and self.words[at].plain != "s":
            for end in ends[-1:] if last else ends:
                # "To Ben: ..." is for Ben, however it ends.
                unexplained = end - at if last else len(self.words)
                yield end, FREE_WORD_COST * unexplained, {"text": self._free_text(at, end)}
        elif slot[1:-1] in CHECKED_TEXT:
            fitting = (end for end in ends[:MOST_CHECKED_WORDS] if self._fits(slot[1:-1], self._plain(at, end)))
            yield from ((end, CHECKED_COST, {"text": self._free_text(at, end)}) for end in fitting)
        elif slot == "{names}":
            for end in ends:
                if (names := self._new_names(at, end)) and not games_named_by(self._plain(at, end)):
                    yield end, FREE_WORD_COST * (end - at), {"players": names}

    def _fits(self, slot: str, words: tuple[str, ...]) -> bool:
        if slot == "group":
            return is_a_group(words, self.groups) and not self.names.spells(words)
        return bool(clock_time(words)) if slot == "clock" else len(games_named_by(words)) > 1

    def _player(self, at: int) -> Iterator[tuple[int, int, str]]:
        for end in range(at + 1, min(at + self.names.most_words + 1, len(self.words)) + 1):
            written = self.text[self.words[at].start : self.words[end - 1].end]
            for name, cost in self.names.find(self._plain(at, end), written, typed=self.typed):
                yield end, cost, name

    def _players(self, at: int, so_far: tuple[str, ...]) -> Iterator[tuple[int, int, tuple[str, ...]]]:
        for end, cost, name in self._player(at):
            if name not in so_far:
                yield end, cost, (*so_far, name)
                joined = end < len(self.words) and self.words[end].plain in word_list("joiners")
                for last, more_cost, names in self._players(end + joined, (*so_far, name)):
                    yield last, cost + more_cost, names

    def _plain(self, start: int, end: int) -> tuple[str, ...]:
        return tuple(word.plain for word in self.words[start:end])

    def _free_text(self, start: int, end: int) -> str:
        """The words as they were written, with their own marks but not those that set them off."""
        before = self.text[self.words[start - 1].end if start else 0 : self.words[start].start]
        opening = before.split(" ", 1)[-1] if start else before
        stop = self.words[end].start if end < len(self.words) else len(self.text)
        return (opening.lstrip(":,.;-–— ") + self.text[self.words[start].start : stop]).rstrip(":,;-–— ")

    def _new_names(self, start: int, end: int) -> tuple[str, ...]:
        written = self._free_text(start, end)
        names = split_names(written if self.typed else re.sub(r"[.!?]", ",", written))
        has_commas = re.search(r"[,;.!?] *\w", written)
        if not has_commas and end - start > 2 and (" " not in names[-1] if names[1:] else not self.typed):
            names = tuple(each for name in names for each in one_name_a_word(name))  # as in "Tom Lily and Gran"
        if self.typed:
            return names
        sentence = any(word in word_list("common") for name in names for word in plain_words(name))
        if sentence or any(len(name.split()) > MOST_NAME_WORDS for name in names):
            return ()
        return tuple(self._known_or_new(name) for name in names)

    def _known_or_new(self, name: str) -> str:
        known = [player for player, cost in self.names.find(plain_words(name), name, typed=False) if cost <= 1]
        return known[0] if len(known) == 1 else name[:1].upper() + name[1:]


def with_slots(table: str, answer: Act, **changes: object) -> Act:
    """Changed, with its plain form to match."""
    changed = replace(answer, **changes)  # type: ignore[arg-type]
    sources = (phrases(source).answers for source in (table, *phrases(table).also))
    templates = next(answers[changed.meaning] for answers in sources if changed.meaning in answers)
    plain = (each for each in templates if not {"(", "["} & set(each))
    template = next((each for each in plain if changed.player or "{player}" not in each), templates[0])
    slots = {
        name: value for name in ("player", "players", "number", "text") if (value := getattr(changed, name)) is not None
    }
    return replace(changed, plain_form=plain_form(template, slots))


def plain_form(template: str, slots: Slots) -> str:
    names = listed(slots.get("players", ()))
    values = {"player": "", "number": "", "text": ""} | slots | {"players": names, "names": names}
    return template.format_map(values | dict.fromkeys(CHECKED_TEXT, values["text"])).rstrip(": ")
