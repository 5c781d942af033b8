"""The expected phrases that one turn sounds like, or that a text spells."""

from typing import NamedTuple

import numpy as np

from audio.messages import Expecting, Phrase
from audio.phonemes.paths import Path
from audio.phonemes.pronouncing import words_in
from audio.phonemes.search import Branch, Filled, likeliest, tree_of

MOST_CANDIDATES = 5
CALL = "call"  # the meaning of the wake name by itself


class Match(NamedTuple):
    found: Filled
    wake_name: str = ""  # if that came first

    @property
    def phrase(self) -> Phrase:
        return self.found.phrase

    @property
    def text(self) -> str:
        """With a full stop, unless more is to come."""
        words = f"{self.wake_name}, {self.found.text}" if self.wake_name else self.found.text
        return words[:1].upper() + words[1:] + ("" if self.phrase.opening else "," if self.is_bare_call else ".")

    @property
    def is_bare_call(self) -> bool:
        return self.phrase.meaning == CALL


class Candidate(NamedTuple):
    match: Match  # the likeliest wording of its meaning
    score: float  # by phonemes, over all its wordings
    length: int  # in phonemes


def candidates(heard: Path, expecting: Expecting) -> list[Candidate]:
    """The likeliest meanings, best first."""
    called = heard.saying(expecting.wake_name)
    trees = trees_for(expecting)
    wordings: dict[Match, Candidate] = {}
    for number, found, path in likeliest([(tree, called if name else heard) for tree, name in trees]):
        new = candidate(Match(found, trees[number][1]), path)
        wordings[new.match] = max(new, wordings.get(new.match, new), key=lambda each: each.score)
    meanings: dict[object, Candidate] = {}
    for each in sorted(wordings.values(), key=lambda each: -each.score):
        best = meanings.setdefault(each.match.found.meaning, each)
        if best is not each:
            meanings[each.match.found.meaning] = best._replace(score=float(np.logaddexp(best.score, each.score)))
    return sorted(meanings.values(), key=lambda each: -each.score)[:MOST_CANDIDATES]


def candidate(match: Match, path: Path) -> Candidate:
    return Candidate(match, (path.opening if match.phrase.opening else path.whole) + match.phrase.prior, path.length)


def spelled(text: str, expecting: Expecting) -> Match | None:
    """The phrase that is these very words, or else the longest that opens them."""
    words, matches = words_in(text), []
    for tree, name in trees_for(expecting):
        if words[: len(called := words_in(name))] == called:
            matches += [
                (len(called) + taken, Match(found, name)) for found, taken in tree.written(words[len(called) :])
            ]
    return max(matches, key=lambda each: each[0])[1] if matches else None


def trees_for(expecting: Expecting) -> list[tuple[Branch, str]]:
    """Each with the name that must come before it, if any. The commands' tree outlasts the question."""
    call = Phrase("{host}", CALL, unfinished=True)
    own = [tree_of(each, expecting.slots) for each in (expecting.answers, expecting.addressed_answers)]
    trees = [*own, tree_of(expecting.commands, expecting.slots)]
    bare = [*(trees if expecting.attending else own[:1]), tree_of((call,), (("{host}", (expecting.wake_name,)),))]
    # A name in another script has no phonemes, and what follows it must not pass for a command.
    return [(tree, "") for tree in bare] + [
        (tree, expecting.wake_name) for tree in trees if words_in(expecting.wake_name)
    ]
