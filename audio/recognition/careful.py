"""A second hearing of a turn, for when nobody is waiting: each model hears it at three speeds, and the versions vote.

A model that is guessing guesses differently each time, so this also shows which words can be trusted.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Protocol

from audio.language.detection import foreign_language
from audio.messages import Expecting
from audio.phonemes.network import PhonemeNetwork
from audio.recognition.large_model import LargeModel, Word
from audio.recognition.second_opinion import SecondOpinion
from audio.recognition.turn import Turn
from audio.recognition.verbatim import Evidence, RatedWords, Versions, backing, letters
from audio.sound import LISTENING_RATE, Samples, Sound

SPEEDS = (0.9, 1.1)  # besides its own


class Transcriber(Protocol):
    def transcribe(self, samples: Samples) -> list[Word]: ...


@dataclass(frozen=True)
class CarefulHearing:
    network: PhonemeNetwork
    model: LargeModel
    larger: Transcriber | None
    give_way: Callable[[], object] = lambda: None  # called before each pass of a large model

    def hear(self, samples: Samples, expecting: Expecting) -> RatedWords:
        evidence = self.evidence(samples, expecting)
        return _in_another_language(evidence.by_model[-1], expecting) or evidence.rated()

    def evidence(self, samples: Samples, expecting: Expecting) -> Evidence:
        turn = Turn(samples, self.network, expecting)
        turns = [turn, *(Turn(_faster(turn.samples, speed), self.network, expecting) for speed in SPEEDS)]
        by_model = [[SecondOpinion(each, self.model).words for each in self._unhurried(turns)]]
        if self.larger:
            by_model.append([self.larger.transcribe(each.samples) for each in self._unhurried(turns)])
        return Evidence(agreed([version for versions in reversed(by_model) for version in versions]), by_model, turn)

    def _unhurried(self, turns: Sequence[Turn]) -> Iterator[Turn]:
        for turn in turns:
            self.give_way()
            yield turn


def _in_another_language(versions: Versions, expecting: Expecting) -> RatedWords | None:
    """Only the larger model can write it, so it is sure only if all of that model's versions have every word."""
    foreign = [each for each in versions if foreign_language(" ".join(word.text for word in each), expecting.names)]
    if 2 * len(foreign) <= len(versions):
        return None
    words = agreed(foreign)
    shares = (
        sum(map(bool, each)) / len(each) for each in zip(*(backing(words, each) for each in versions), strict=True)
    )
    return RatedWords(tuple(map(Word, (word.text for word in words), shares)), bar=1.0)


def agreed(versions: Versions) -> list[Word]:
    """The words that differ least from all the versions, by how sure each is. A tie goes to the earlier one."""
    longest = max(map(len, versions))
    voters = [each for each in versions if 2 * len(each) > longest]  # in babble, Parakeet may give up halfway

    def distance(words: Sequence[Word]) -> float:
        changes = (
            max(end - start, len(instead)) * sum(word.chance for word in voter) / len(voter)
            for voter in voters
            for start, end, instead in _differences(words, voter)
        )
        return sum(changes)

    best = list(min(voters, key=distance, default=()))
    for voter in voters:
        for start, end, instead in reversed(_differences(best, voter)):
            best = min(best, [*best[:start], *instead, *best[end:]], key=distance)
    return best


def _differences(words: Sequence[Word], others: Sequence[Word]) -> list[tuple[int, int, Sequence[Word]]]:
    first, second = ([letters(word.text) for word in each] for each in (words, others))
    opcodes = SequenceMatcher(None, first, second, autojunk=False).get_opcodes()
    return [(start, end, others[begin:stop]) for kind, start, end, begin, stop in opcodes if kind != "equal"]


def _faster(samples: Samples, factor: float) -> Samples:
    return Sound(samples, round(LISTENING_RATE * factor)).at_rate(LISTENING_RATE).samples
