"""What every recogniser offers, on top of the `speech_recognition` package's types."""

import io
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Self

import speech_recognition

from audio.listening.messages import Expecting
from audio.sound import LISTENING_RATE, Samples, Sound

PRIMED_COMMANDS = 4
PRIMED_ANSWERS = 10


@dataclass(frozen=True)
class Transcript:
    text: str  # empty where there were no words, or none for the host
    sure: bool = True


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


class Recognizer(speech_recognition.Recognizer, ABC):  # type: ignore[misc]
    def glimpse(self, samples: Samples, expecting: Expecting) -> Transcript | None:
        """The words, if they can be told at a glance. It is asked early in a pause, and must be quick."""
        return None

    def hear(self, samples: Samples, expecting: Expecting) -> Transcript:
        """The words of one turn, however loud it was."""
        with SoundSource(samples * (0.5 / max(float(abs(samples).max()), 1e-6))) as source:
            return self.recognize(self.record(source), expecting)

    @abstractmethod
    def recognize(self, audio: speech_recognition.AudioData, expecting: Expecting) -> Transcript:
        """Raises `AudioError`."""


def as_sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def addressed(expecting: Expecting) -> list[str]:
    return [f"{expecting.wake_name}, {command}" for command in expecting.commands]


def priming(expecting: Expecting) -> str:
    """Text that a model takes for what was said just before, and so leans towards."""
    answers = expecting.answers[:PRIMED_ANSWERS]
    names = [name for name in expecting.names if not any(name in answer for answer in answers)]
    said_before = [*([", ".join(names)] if names else []), *addressed(expecting)[:PRIMED_COMMANDS], *answers]
    return " ".join(map(as_sentence, said_before))
