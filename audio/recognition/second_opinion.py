"""What the large model adds to a turn that the small network has left open."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from audio.phonemes.paths import LABEL_CREDIT, Path
from audio.phonemes.pronouncing import words_in
from audio.recognition.candidates import Candidate, Match, candidate, spelled
from audio.recognition.decision import Features, fit_name, fitted, probabilities
from audio.recognition.large_model import Draft, LargeModel, Reading, Word
from audio.recognition.respelling import Respelled, respelled
from audio.recognition.turn import Turn
from audio.sound import LISTENING_RATE

SHORT_SECONDS = 2.2  # with the quiet around the words; a turn so short is read quickly
JOINT_WORDS = 2  # after an opening, which may have been written into it: "Tobin" for "to Ben"


@dataclass(frozen=True)
class SecondOpinion:
    turn: Turn
    model: LargeModel

    @property
    def family(self) -> str:
        """The name of its numbers in decision.json."""
        return self.model.family

    @cached_property
    def chances(self) -> list[float]:
        """For each of the rivals."""
        short = self.turn.is_short
        return probabilities(fit_name(self.family, short=short), self.features(short=short))

    @property
    def readable(self) -> float:
        """The probability that most words of the draft are right."""
        return probabilities(f"{self.family} draft", self.draft_features)[0]

    @property
    def faithful(self) -> float:
        """The probability that what the draft means, if anything, was meant. Misheard words seldom make an answer."""
        return probabilities(f"{self.family} gist", self.draft_features)[0]

    @cached_property
    def reading(self) -> Reading:
        turn = self.turn
        careful = len(turn.samples) > SHORT_SECONDS * LISTENING_RATE
        is_prose = careful and turn.expecting.dictation
        # A model that is told the names spells them well, and writes them into any sentence that it cannot make out.
        names = [turn.expecting.wake_name] * turn.may_call + [*turn.expecting.names] * (not is_prose)
        return self.model.read(turn.samples, names, careful)

    @cached_property
    def draft(self) -> Draft:
        return self._best._replace(text=text_of(self.words))

    @cached_property
    def _best(self) -> Draft:
        """The one that suits both models best."""
        weight = fitted()[f"{self.model.family} words"]
        return max(self.reading.drafts, key=lambda draft: draft_score(draft, self.turn.heard, weight))

    @cached_property
    def written(self) -> list[Word]:
        """The words as the large model has them."""
        written = self._best.text.split()
        return list(map(Word, written, self.reading.confidences(self._best.text))) if written else []

    @cached_property
    def _respelled(self) -> Respelled:
        return respelled(self.written, self.turn)

    @property
    def words(self) -> list[Word]:
        return self._respelled.words

    def doubtful_words(self) -> tuple[str, ...]:
        return tuple(word.text for word in self.words if word.chance < fitted()[f"{self.family} doubts"])

    @cached_property
    def drafted(self) -> Match | None:
        return spelled(self.draft.text, self.turn.expecting)

    @cached_property
    def rivals(self) -> list[Candidate]:
        found, drafted = self.turn.candidates, self.drafted
        if drafted and not any(map(self.agrees, found)):
            return [*found, candidate(drafted, self.turn.heard.saying(drafted.text))]
        return found

    def agrees(self, each: Candidate) -> bool:
        return bool(self.drafted and self.drafted.found.meaning == each.match.found.meaning)

    def features(self, *, short: bool) -> Features:
        if not self.rivals:
            return []
        texts = [(each.match.text, each.match.phrase.opening) for each in self.rivals]
        *evidence, (written, _) = self.reading.evidence([*texts, (self._best.text or ".", False)])
        [[confidence, misfit, *_]] = self.draft_features
        rows = []
        for each, (score, prior) in zip(self.rivals, evidence, strict=True):
            own, agrees = self.turn.features(each, short=short), self.agrees(each)
            # Other words that fit both models better were most likely said, though they are on no list.
            behind = [0, 0] if agrees or each.match.phrase.opening else [misfit - own[0], written - score]
            rows.append([*own, score, prior, agrees, confidence * agrees, confidence, written, *behind])
        return rows

    @cached_property
    def draft_features(self) -> Features:
        return [self._draft_fit]

    @property
    def _draft_fit(self) -> list[float]:
        turn, path = self.turn, self.turn.heard.saying(self.draft.text)
        misfit, length = max(path.whole - LABEL_CREDIT * path.length, -200), path.length + 1
        calls = _holds(self.draft.text, turn.expecting.wake_name)
        confidence = self.draft.score / (self.draft.tokens + 1)
        sizes = [math.log(length), math.log((turn.length + 1) / length)]
        sound = [misfit, misfit / length, turn.doubt / length, *sizes, turn.wake_score * calls, turn.clarity]
        return [confidence, *sound, self._respelled.doubt, min((word.chance for word in self.words), default=0.0)]

    def worded(self, each: Candidate) -> str:
        """An opening is followed by the rest of the draft."""
        if not each.match.phrase.opening:
            return each.match.text
        # A large model may drop the "to" of "to Ben", without which a compliment could pass for a remark.
        if self.drafted and self.agrees(each) and self.drafted.text.count(" ") >= each.match.text.count(" "):
            return self.draft.text
        words, opened = self.draft.text.split(), self.turn.heard.saying(each.match.text)
        end = min(len(words), len(each.match.text.split()) + JOINT_WORDS)
        first = max(range(end + 1), key=lambda first: opened.saying(" ".join(words[first:end])).opening)
        return f"{each.match.text}, {' '.join(words[first:])}" if words[first:] else f"{each.match.text}."


def _holds(text: str, name: str) -> bool:
    return f" {' '.join(words_in(name))} " in f" {' '.join(words_in(text))} "


def text_of(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)


def draft_score(draft: Draft, heard: Path, phoneme_weight: float) -> float:
    return draft.score + phoneme_weight * max(heard.saying(draft.text).whole, -1000)
