"""The local recogniser. The small network settles a clear answer, and a large model writes down and weighs the rest."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from audio.messages import Expecting, Hypothesis
from audio.phonemes.network import PhonemeNetwork
from audio.recognition.careful import CarefulHearing
from audio.recognition.combination import Combination
from audio.recognition.decision import fit_name, probabilities
from audio.recognition.large_model import LargeModel
from audio.recognition.recognizer import Recognizer, Transcript
from audio.recognition.second_opinion import SecondOpinion
from audio.recognition.turn import Turn
from audio.recognition.verbatim import RatedWords, foreign_words, is_verbatim
from audio.sound import Samples

if TYPE_CHECKING:
    from audio.recognition.parakeet import ParakeetModel

SURE = 0.95  # a phrase so likely needs no second opinion, and stands in place of what was transcribed
LIKELY = 0.75  # enough for the latter if the phrase is whole, so that the caption is what the host acts on
WORTH_REPORTING = 0.02
READABLE = 0.5
FEWEST_FREE_WORDS = 3  # Parakeet hears fewer no better, and writes "Yeah" for any short noise
UNCLEAR = "…"  # somebody spoke, and no words were written down


class LocalRecognizer(Recognizer):
    def __init__(self, model: LargeModel, larger: "ParakeetModel | None" = None) -> None:
        self._network, self._model = PhonemeNetwork(), model
        self.larger = larger  # any thread may set it
        self._idle = threading.Event()
        self._idle.set()

    def partial_result(self, samples: Samples, expecting: Expecting) -> Transcript | None:
        return settled(Turn(samples, self._network, expecting))

    def hear(self, samples: Samples, expecting: Expecting) -> Transcript:
        begun = self.begin_hearing(samples, expecting)
        return begun.finish() if begun.finish else begun

    def begin_hearing(self, samples: Samples, expecting: Expecting) -> Transcript:
        turn = Turn(samples, self._network, expecting)
        if transcript := settled(turn):
            return transcript
        opinion = SecondOpinion(turn, self._model)
        with self._going_first():
            first = weighed(opinion)
        is_plain = opinion.readable >= SURE and not expecting.dictation  # and no word of it is kept
        if is_plain or not ((larger := self.larger) and has_free_words(opinion)):
            return first

        def finish() -> Transcript:
            with self._going_first():
                return weighed(Combination(turn, self._model, opinion, larger.transcribe(turn.samples)))

        return replace(first, finish=finish)

    def hear_again(self, samples: Samples, expecting: Expecting) -> RatedWords:
        return CarefulHearing(self._network, self._model, self.larger, self._idle.wait).hear(samples, expecting)

    @contextmanager
    def _going_first(self) -> Iterator[None]:
        """Somebody is waiting for this turn, so a second hearing of an earlier one stands back."""
        self._idle.clear()
        try:
            yield
        finally:
            self._idle.set()


def has_free_words(opinion: SecondOpinion) -> bool:
    """Where it has, the larger model is worth its wait."""
    whole = (p for p, each in zip(opinion.chances, opinion.rivals, strict=True) if not each.match.phrase.opening)
    return len(opinion.draft.text.split()) >= FEWEST_FREE_WORDS and max(whole, default=0) < SURE


def settled(turn: Turn) -> Transcript | None:
    if turn.is_wordless:
        return Transcript("")
    found, expecting, short = turn.candidates, turn.expecting, turn.is_short
    chances = probabilities(fit_name("phonemes", short=short), [turn.features(each, short=short) for each in found])
    for each, chance in zip(found, chances, strict=True):
        if chance >= SURE and not each.match.phrase.opening:
            return Transcript(each.match.text, hypotheses=(Hypothesis(each.match.text, chance),), match=each.match)
    unnamed = expecting.addressed and not expecting.attending and not turn.may_call
    return Transcript("") if unnamed and sum(chances) < 5 * WORTH_REPORTING else None


def weighed(opinion: SecondOpinion) -> Transcript:
    text, chances = opinion.draft.text, opinion.chances
    ranked = sorted(zip(chances, opinion.rivals, strict=True), key=lambda pair: -pair[0])
    hypotheses = [Hypothesis(opinion.worded(each), chance) for chance, each in ranked if chance >= WORTH_REPORTING]
    best, match = (ranked[0][0], ranked[0][1].match) if ranked else (0.0, None)
    if match and best >= (SURE if match.phrase.opening else LIKELY):
        text = hypotheses[0].text
    if opinion.draft.text and (not opinion.drafted or not hypotheses):
        chance = 0.0 if opinion.drafted else opinion.faithful * (1 - sum(chances))
        hypotheses.append(Hypothesis(opinion.draft.text, chance))
    hypotheses.sort(key=lambda each: -each.probability)
    sure = opinion.readable > READABLE or bool(best >= SURE and match and not match.phrase.opening)
    doubtful = opinion.doubtful_words() if opinion.turn.expecting.dictation else ()
    match = match if best > 0.5 else None
    if opinion.turn.expecting.dictation and not (match and not match.phrase.opening):
        if (foreign := foreign_words(opinion)) and not match:
            return Transcript(foreign, sure=False)
        sure = sure and not foreign and is_verbatim(opinion, text.removeprefix(match.text if match else ""))
    return Transcript(text or UNCLEAR * bool(hypotheses), sure, tuple(hypotheses), match, doubtful)
