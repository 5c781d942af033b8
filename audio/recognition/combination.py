"""Whisper's and Parakeet's words as one transcript.

Parakeet knows more words and accents. It also gives up in babble and has never heard of the players, where Whisper does
neither. So its words stand, but for the stretches in which Whisper's are likelier.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from audio.phonemes.pronouncing import words_in
from audio.recognition.candidates import Candidate, candidate, spelled
from audio.recognition.decision import Features, probabilities
from audio.recognition.large_model import Draft, Word
from audio.recognition.likeness import likeness, phonemes_in
from audio.recognition.second_opinion import SecondOpinion, text_of

LEAST = 1e-4  # of any probability


class Dispute(NamedTuple):
    """A stretch of Parakeet's words, and what Whisper has in its place. Either may be empty."""

    start: int
    end: int
    instead: list[Word]

    def applied(self, words: list[Word]) -> list[Word]:
        return [*words[: self.start], *self.instead, *words[self.end :]]


@dataclass(frozen=True)
class Combination(SecondOpinion):
    whisper: SecondOpinion
    parakeet: list[Word]

    @property
    def family(self) -> str:
        return "combined"

    @cached_property
    def _alignment(self) -> Sequence[tuple[str, int, int, int, int]]:
        first, second = ([tuple(words_in(word.text)) for word in each] for each in (self.parakeet, self.whisper.words))
        return SequenceMatcher(None, first, second, autojunk=False).get_opcodes()

    @cached_property
    def disputes(self) -> list[Dispute]:
        differing = (stretch for kind, *stretch in self._alignment if kind != "equal")
        return [Dispute(start, end, self.whisper.words[first:last]) for start, end, first, last in differing]

    def dispute_features(self, dispute: Dispute) -> Features:
        own, instead = self.parakeet[dispute.start : dispute.end], dispute.instead
        gain = self._fit(dispute.applied(self.parakeet)) - self._fit(self.parakeet)
        sizes = [math.log(1 + len(each)) for each in (own, instead, self.parakeet)]
        confidences = [_confidence(each) for each in (own, instead, self.parakeet, self.whisper.words)]
        named = self._names_in(instead) - self._names_in(own)
        return [[math.asinh(gain / 4), not own, not instead, named, *sizes, *confidences]]

    @cached_property
    def written(self) -> list[Word]:
        words = list(self.parakeet)
        for kind, start, end, first, last in self._alignment:
            if kind == "equal":  # wrong only if both are
                pairs = zip(words[start:end], self.whisper.words[first:last], strict=True)
                words[start:end] = [Word(one.text, 1 - (1 - one.chance) * (1 - two.chance)) for one, two in pairs]
        for dispute in reversed(self.disputes):
            if probabilities("combined words", self.dispute_features(dispute))[0] > 0.5:
                words = dispute.applied(words)
        return words

    @cached_property
    def _best(self) -> Draft:
        score = sum(math.log(max(word.chance, LEAST)) for word in self.written)
        return Draft(text_of(self.written), score, len(self.written))

    @cached_property
    def rivals(self) -> list[Candidate]:
        found, drafted = self.whisper.rivals, self.drafted
        if drafted and not any(map(self.agrees, found)):
            return [*found, candidate(drafted, self.turn.heard.saying(drafted.text))]
        return found

    @cached_property
    def chances(self) -> list[float]:
        return probabilities(self.family, self.features(short=False))

    def features(self, *, short: bool) -> Features:
        chances, text, sure = self.whisper.chances, text_of(self.parakeet), _confidence(self.parakeet)
        said, written, rows = phonemes_in(text), spelled(text, self.turn.expecting), []
        for each, chance in zip(self.rivals, [*chances, 0.0], strict=False):
            odds, is_opening = math.log(max(chance, LEAST) / max(1 - sum(chances), LEAST)), each.match.phrase.opening
            wanted = phonemes_in(each.match.text)
            alike = likeness(wanted, said[: len(wanted) + 1] if is_opening else said)
            agrees = bool(written and written.found.meaning == each.match.found.meaning)
            row = [odds, alike, sure * (1 - alike), agrees, self.agrees(each), is_opening, len(self.parakeet) < 2]
            rows.append(row)
        return rows

    @cached_property
    def draft_features(self) -> Features:
        agreement = likeness(phonemes_in(text_of(self.parakeet)), phonemes_in(self.whisper.draft.text))
        return [[*self._draft_fit, agreement, _confidence(self.parakeet), _confidence(self.whisper.words)]]

    def _fit(self, words: Sequence[Word]) -> float:
        return max(self.turn.heard.saying(text_of(words)).whole, -1000)

    def _names_in(self, words: Sequence[Word]) -> int:
        names = {*words_in(" ".join((self.turn.expecting.wake_name, *self.turn.expecting.names)))}
        return sum(word.removesuffix("'s") in names for word in words_in(text_of(words)))


def _confidence(words: Sequence[Word]) -> float:
    return sum(word.chance for word in words) / len(words) if words else 0.5
