"""The local recogniser. Phonemes settle a clear answer; Whisper weighs a doubtful one, and writes free text down."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import speech_recognition

from audio.listening.messages import Expecting, Fit
from audio.phonemes.network import LONGEST_HEARD, PhonemeNetwork
from audio.phonemes.paths import Path
from audio.recognition.candidates import MOST_CANDIDATES, Candidate, bare_call, candidates, words_of
from audio.recognition.cleaning import cleaned
from audio.recognition.recognizer import Recognizer, Transcript, priming
from audio.recognition.scoring import Scorer
from audio.recognition.weighing import Reading, clear_winner, winner
from audio.recognition.whisper_model import WhisperModel
from audio.sound import LISTENING_RATE, Samples, Sound

UNCLEAR = "…"  # somebody spoke, and the words are not to be trusted

READABLE, GUESSWORK = -0.7, -1.6  # a draft's confidence
NO_WORDS = -0.7  # log probability that not one phoneme was said
# Scores by phonemes for the wake name: to look further, and to say "sorry?" to what follows it.
MAY_BE_CALLED, SURELY_CALLED = -11.0, 1.5
CONTRADICTED = 6.0  # by which another target sounds likelier than the one that Whisper wrote
LONGEST_ANSWER, SHORTEST_DICTATION = 3.2, 1.6  # seconds, with the quiet around the words
DICTATION_SILENCE, DICTATION_BEAMS = 4.0, 4


class Draft(NamedTuple):
    text: str
    confidence: float  # mean log probability of a token


class WhisperRecognizer(Recognizer):
    def __init__(self, model: WhisperModel) -> None:
        super().__init__()
        self._phonemes, self._whisper = PhonemeNetwork(), Scorer(model)

    def glimpse(self, samples: Samples, expecting: Expecting) -> Transcript | None:
        is_short = len(samples) < LONGEST_HEARD * LISTENING_RATE
        if not is_short and _takes_more_than_commands(expecting):
            return None
        heard = self._heard(samples)
        if is_short and (text := clear_winner(candidates(heard, expecting))):
            return Transcript(text)
        return Transcript("") if _is_not_for_host(heard, expecting) else None

    def recognize(self, audio: speech_recognition.AudioData, expecting: Expecting) -> Transcript:
        sound = Sound.from_pcm16(audio.get_raw_data(), audio.sample_rate)
        heard = self._heard(sound.samples)
        found = candidates(heard, expecting) if sound.seconds < LONGEST_HEARD else []
        if text := clear_winner(found):
            return Transcript(text)
        if _is_not_for_host(heard, expecting) and sound.seconds < LONGEST_HEARD:
            return Transcript("")
        if not expecting.dictation or sound.seconds < SHORTEST_DICTATION:
            return self._take_answer(sound, heard, found, expecting)
        dictated = self._take_dictation(sound, heard, expecting)
        if sound.seconds > LONGEST_ANSWER or (len(words_of(dictated.text)) > 3 and _fits(dictated.text, expecting)):
            return dictated
        answer = self._take_answer(sound, heard, found, expecting)
        return answer if _fits(answer.text, expecting) or expecting.is_call(answer.text) else dictated

    def _heard(self, samples: Samples) -> Path:
        return Path.start(self._phonemes.hear(samples))

    def _take_answer(self, sound: Sound, heard: Path, found: Sequence[Candidate], expecting: Expecting) -> Transcript:
        encoded = self._whisper.encode(sound.samples)
        draft = self._draft(encoded, priming(expecting), round(3 + 4 * sound.seconds))
        if best := self._weigh(encoded, heard, found, draft, expecting):
            if expecting.dictation and expecting.meaning(best) == expecting.meaning(draft.text):
                best = max(best, draft.text, key=heard.is_all)  # "To Ben" may be all of it, or "To Ben, ace"
            return Transcript(best, sure=draft.confidence > READABLE or not expecting.dictation)
        text = UNCLEAR if _fits(draft.text, expecting) else draft.text
        if expecting.is_call(draft.text):
            if sound.seconds > LONGEST_ANSWER or heard.opens_with(expecting.wake_name) < SURELY_CALLED:
                return Transcript("")
            return Transcript(f"{bare_call(expecting)} {text}" if text == UNCLEAR else text)
        return Transcript(text if draft.confidence > GUESSWORK else "", sure=draft.confidence > READABLE)

    def _take_dictation(self, sound: Sound, heard: Path, expecting: Expecting) -> Transcript:
        """There is time for care here, since the turn stays open for a while in any case."""
        heads = [head for head in expecting.answers if head not in expecting.names and expecting.fit(head) is Fit.OPEN]
        encoded = self._whisper.model.encode(sound.samples, sound.seconds + DICTATION_SILENCE)
        most_tokens = round(6 + 6 * sound.seconds)
        scores = {head: heard.opens_with(head) for head in heads} if len(heads) > 1 else {}
        if scores and (head := self._head(encoded, scores)):
            text, confidence = self._draft(encoded, "", most_tokens, DICTATION_BEAMS, opening=head)
            return Transcript(text, confidence > READABLE)
        # Primed with a list of full stops, the model would stop after the name.
        primer = f"{listed}." if (listed := ", ".join(heads or expecting.names)) else ""
        text, confidence = self._draft(encoded, primer, most_tokens, DICTATION_BEAMS)
        sure = confidence > READABLE
        if scores and _fits(text, expecting):
            opening = " ".join(words_of(text)[:2])
            if not sure or heard.opens_with(opening) < max(scores.values()) - CONTRADICTED:
                return Transcript(UNCLEAR, sure=False)
        return Transcript(text if confidence > GUESSWORK else "", sure)

    def _head(self, encoded: Samples, scores: Mapping[str, float]) -> str | None:
        """Whom a compliment opens with. Left to itself, Whisper writes "To Ben" as "Tobin"."""
        finalists = sorted(scores, key=scores.__getitem__, reverse=True)[:MOST_CANDIDATES]
        evidence = self._whisper.evidence(encoded, finalists)
        return winner([Reading(head, scores[head], evidence[head]) for head in finalists])

    def _draft(self, encoded: Samples, primer: str, most_tokens: int, beams: int = 1, opening: str = "") -> Draft:
        text, confidence = self._whisper.model.decode(encoded, primer, most_tokens, beams, opening)
        return Draft(cleaned(text), confidence)

    def _weigh(
        self, encoded: Samples, heard: Path, found: Sequence[Candidate], draft: Draft, expecting: Expecting
    ) -> str | None:
        """The text that was said, if one clearly was."""
        drafted = expecting.meaning(draft.text)
        if _fits(draft.text, expecting) and all(expecting.meaning(each.text) != drafted for each in found):
            found = [*found, Candidate(draft.text, heard.is_all(draft.text))]
        if not found:
            return None
        evidence = self._whisper.evidence(encoded, [each.text for each in found])
        agreement = {
            each.text: math.exp(2 * draft.confidence) for each in found if expecting.meaning(each.text) == drafted
        }
        return winner([Reading(*each, evidence[each.text], agreement.get(each.text, 0)) for each in found], heard.doubt)


def _takes_more_than_commands(expecting: Expecting) -> bool:
    return bool(expecting.answers or expecting.dictation)


def _is_not_for_host(heard: Path, expecting: Expecting) -> bool:
    if heard.whole > NO_WORDS:
        return True
    return not _takes_more_than_commands(expecting) and heard.contains(expecting.wake_name) < MAY_BE_CALLED


def _fits(text: str, expecting: Expecting) -> bool:
    return expecting.fit(text) >= Fit.OPEN
