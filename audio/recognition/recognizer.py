"""What every recogniser offers, on top of the `speech_recognition` package's types."""

import io
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Self

import speech_recognition

from audio.messages import Expecting, Hypothesis
from audio.recognition.candidates import Match, spelled
from audio.sound import LISTENING_RATE, Samples, Sound

if TYPE_CHECKING:
    from audio.recognition.verbatim import RatedWords

PRIMED_ANSWERS = 10


@dataclass(frozen=True)
class Transcript:
    text: str  # empty where there were no words, or none for the host
    sure: bool = True
    hypotheses: tuple[Hypothesis, ...] = ()
    match: Match | None = None  # the expected phrase that it most likely is
    doubtful: tuple[str, ...] = ()  # words of a dictation that may have been misheard
    finish: "Callable[[], Transcript] | None" = field(default=None, compare=False)  # if this is only a first hearing


class SoundSource(speech_recognition.AudioSource):  # type: ignore[misc]
    """Captured samples as an `AudioSource`. The package's own `Microphone` would need PyAudio."""

    SAMPLE_RATE, SAMPLE_WIDTH, CHUNK = LISTENING_RATE, 2, 1024

    def __init__(self, samples: Samples) -> None:
        self._pcm = io.BytesIO(Sound(samples, LISTENING_RATE).pcm16())
        self.stream = self

    def read(self, frames: int) -> bytes:
        return self._pcm.read(frames * self.SAMPLE_WIDTH)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass


class Recognizer(ABC):
    def partial_result(self, samples: Samples, expecting: Expecting) -> Transcript | None:
        """The words, if they can be told at a glance. It is asked early in a pause, and must be quick."""
        return None

    def begin_hearing(self, samples: Samples, expecting: Expecting) -> Transcript:
        """As `hear`, but what is slow may be left to the transcript's `finish`, since the turn may not be over."""
        return self.hear(samples, expecting)

    def hear_again(self, samples: Samples, expecting: Expecting) -> "RatedWords | None":
        """Slowly and with more care, on another thread. None if it would only write the same."""
        return None

    @abstractmethod
    def hear(self, samples: Samples, expecting: Expecting) -> Transcript:
        """The words of one turn, however loud it was. Raises `AudioError`."""


class TextRecognizer(Recognizer):
    """One that gives only text, which is taken as it is."""

    def hear(self, samples: Samples, expecting: Expecting) -> Transcript:
        with SoundSource(samples * (0.5 / max(float(abs(samples).max()), 1e-6))) as source:
            transcript = self.recognize(speech_recognition.Recognizer().record(source), expecting)
        return replace(transcript, match=spelled(transcript.text, expecting))

    @abstractmethod
    def recognize(self, audio: speech_recognition.AudioData, expecting: Expecting) -> Transcript: ...


def priming(expecting: Expecting) -> str:
    """Text that a model takes for what was said just before, and so leans towards."""
    plain = [phrase.text for phrase in expecting.answers if not phrase.prior and "{" not in phrase.text]
    said_before = [", ".join((expecting.wake_name, *expecting.names)), *plain[:PRIMED_ANSWERS]]
    return " ".join(f"{words[:1].upper()}{words[1:]}." for words in said_before)
