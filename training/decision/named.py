"""Sentences with a player's name in them, and sentences that only seem to have one."""

import re
from collections import Counter
from dataclasses import replace
from functools import cached_property

import numpy as np

from audio.phonemes.pronouncing import words_in
from audio.recognition.likeness import likeness, phonemes_in
from benchmarks.room.corpus import Clip
from benchmarks.room.speech import say
from benchmarks.understanding.cases import Case, read_cases
from host.understanding.questions import Question
from host.understanding.understanding import Understanding
from training.decision.examples import NAMES, NATURAL, Example, Examples

REAL, STRANGER, SOUND_ALIKE = 0.25, 0.12, 0.3  # shares of turns
LONGEST_SECONDS, MOST_WORDS = 4.0, 13
FEWEST_PHONEMES = 4  # of a rare word that stands in for a name


class NamedExamples:
    def __init__(self, examples: Examples) -> None:
        self._examples = examples
        cases = read_cases("tune")
        self._names = sorted({*NAMES.split(), *(name for case in cases for name in case.players)})
        spoken = [case for case in cases if not case.typed and 2 < len(case.text.split()) <= MOST_WORDS]
        self._cases = [case for case in spoken if not case.question.last and _calls_or_names(case)]

    def turn(self, number: int) -> Example:
        """The same one for the same number."""
        self._examples.random = np.random.default_rng([2, number])
        return self._real() if self._examples.random.random() < REAL else self._synthetic()

    def _real(self) -> Example:
        """To a large model, a rare word is much like a name."""
        clip, word = self._examples.pick(self._rare_words)
        wait = self._examples.pick(("compliment", "compliment", "guess", "veto_window"))
        players = self._seated([word.title(), *self._drawn(3)], clip.text)
        return self._examples.staged(clip.samples(), clip.text, Understanding(players), Question(wait))

    def _synthetic(self) -> Example:
        case = self._examples.pick(self._cases)
        renamed = dict(zip(case.players, self._drawn(len(case.players)), strict=True))
        text = re.sub(r"\w+", lambda word: renamed.get(word[0], word[0]), case.text)
        players = self._seated([*renamed.values()], text)
        asked = renamed.get(case.question.player or "")
        question = replace(case.question, player=asked if asked in players else None, among=())
        return self._examples.staged(say(self._examples.pick(NATURAL), text), text, Understanding(players), question)

    def _seated(self, players: list[str], text: str) -> tuple[str, ...]:
        """Now and then a name that is said is nobody's, or somebody's name is like another word."""
        random, said = self._examples.random, words_in(text)
        if random.random() < STRANGER:
            players = [name for name in players if name.casefold() not in said] + self._drawn(1)
        if random.random() < SOUND_ALIKE:
            sounds = [phonemes_in(word) for word in said]
            unsaid = (name for name in self._names if name.casefold() not in said)
            players.append(max(unsaid, key=lambda name: max(likeness(phonemes_in(name), each) for each in sounds)))
        return tuple(dict.fromkeys(players))

    def _drawn(self, count: int) -> list[str]:
        return [*map(str, self._examples.random.choice(self._names, count, replace=False))]

    @cached_property
    def _rare_words(self) -> list[tuple[Clip, str]]:
        sentences = self._examples.corpus.sentences
        counts = Counter(word for clip in sentences for word in words_in(clip.text))
        return [
            (clip, word)
            for clip in sentences
            for word in words_in(clip.text) * (clip.seconds < LONGEST_SECONDS)
            if counts[word] == 1 and word.isalpha() and FEWEST_PHONEMES <= len(phonemes_in(word)) < 2 * FEWEST_PHONEMES
        ]


def _calls_or_names(case: Case) -> bool:
    said = set(re.findall(r"\w+", case.text))
    return case.kind != "introduction" and not said.isdisjoint((*case.players, "Host", "Veto", "veto"))
