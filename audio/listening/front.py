"""The quick half of listening, which must keep up with the microphone: echo, speech detection and the shout."""

from collections import deque
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from audio.errors import AudioError
from audio.listening.detector import SpeechDetector
from audio.listening.echo import EchoRemover
from audio.listening.frames import FRAME, Frame, block_start, frames_in
from audio.listening.messages import Shout
from audio.listening.own_voice import OwnVoice
from audio.shout.spotter import ShoutSpotter
from audio.sound import LISTENING_RATE, Samples

SHOUT_SECONDS = 0.7
ECHO_FRAME = 0.6  # so like the reference that it must not start or prolong a turn


@dataclass(frozen=True)
class WasEcho:
    """The echo's delay has just been found, so the last moments held the host's voice."""


Noticed = Frame | Shout | WasEcho


class Front:
    def __init__(self, own_voice: OwnVoice, models: Path | None) -> None:
        self.wants_shout = False
        self._own_voice, self._models = own_voice, models
        self._spotting = False
        self._echo = EchoRemover()
        self._detector = SpeechDetector()
        self._waiting = np.zeros(0, np.float32)
        self._end: int | None = None
        self._recent: deque[Frame] = deque(maxlen=frames_in(2.0))

    def played(self, samples: Samples, at: float) -> None:
        self._echo.reference.add(samples, at)

    def feed(self, samples: Samples, at: float) -> list[Noticed]:
        self._end = block_start(len(samples), at, self._end) + len(samples)
        sane = np.clip(np.nan_to_num(samples), -4, 4)  # one NaN would stay in every filter for good
        self._waiting = np.concatenate([self._waiting, sane], dtype=np.float32)
        noticed: list[Noticed] = []
        while len(self._waiting) >= FRAME:
            heard, self._waiting = self._waiting[:FRAME], self._waiting[FRAME:]
            cleaned = self._echo.clean(heard, self._end - len(self._waiting))
            if cleaned.delay_changed:
                self._recent.clear()
                self._own_voice.echo_moved(at)
                noticed.append(WasEcho())
            speech, loud, masked = self._detector.judge(cleaned.samples, cleaned.others)
            speech = speech and (cleaned.host_likeness or 0) < ECHO_FRAME
            ended = at - len(self._waiting) / LISTENING_RATE
            self._recent.append(
                Frame(cleaned.samples, ended, speech, loud, masked, cleaned.host_likeness, cleaned.likeness_by_lag)
            )
            noticed += [self._recent[-1], *self._shouts(self._recent[-1])]
        return noticed

    @cached_property
    def _spotter(self) -> ShoutSpotter | None:
        """Loaded for the first game that has a shout. Without its model, the recogniser hears shouts, more slowly."""
        try:
            return ShoutSpotter(self._models)
        except AudioError:
            return None

    def _shouts(self, frame: Frame) -> list[Shout]:
        was_spotting, self._spotting = self._spotting, self.wants_shout
        if not self._spotting or self._spotter is None:
            return []
        if not was_spotting:
            self._spotter.reset()
        return [Shout(ended) for ended in self._spotter.feed(frame.samples, frame.ended) if not self._is_hosts(ended)]

    def _is_hosts(self, ended: float) -> bool:
        frames = [frame for frame in self._recent if ended - SHOUT_SECONDS < frame.ended <= ended]
        if frames and sum(frame.host_likeness is not None for frame in frames) < len(frames) / 3:
            return False
        return sum(frame.speech for frame in frames) < frames_in(0.15) or self._own_voice.might_be_host(frames)
