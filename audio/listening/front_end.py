"""The quick half of listening, which must keep up with the microphone: echo, speech detection and the shout."""

from dataclasses import dataclass

import numpy as np

from audio.listening.detector import SpeechDetector
from audio.listening.echo import EchoRemover
from audio.listening.frames import FRAME, Frame, block_start, frames_in
from audio.listening.own_voice import OwnVoice
from audio.listening.shout import ShoutSpotter
from audio.messages import Shout
from audio.sound import LISTENING_RATE, Samples

OFFSET_PULL = 0.3  # of the way to each frame's mean
SHOUT_SECONDS = 0.7
ECHO_FRAME = 0.6  # so like the reference that it must not start or prolong a turn
_RAMP = np.linspace(0, 1, FRAME, dtype=np.float32)


@dataclass(frozen=True)
class WasEcho:
    """The echo's delay has just been found, so the last moments held the host's voice."""


Noticed = Frame | Shout | WasEcho


class AudioFrontEnd:
    def __init__(self, own_voice: OwnVoice, own_networks: bool = True) -> None:
        """Without `own_networks`, "top face" is found as any other phrase is, for comparison."""
        self.shout = ""  # the phrase to listen out for
        self.shouter = ""
        self._own_voice, self._spotter = own_voice, ShoutSpotter(own_networks)
        self.loudness = self._spotter.loudness
        self._echo = EchoRemover()
        self._detector = SpeechDetector()
        self._waiting = np.zeros(0, np.float32)
        self._end: int | None = None
        self._offset: float | None = None

    def played(self, samples: Samples, at: float) -> None:
        self._echo.reference.add(samples, at)

    def feed(self, samples: Samples, at: float) -> list[Noticed]:
        self._end = block_start(len(samples), at, self._end) + len(samples)
        sane = np.where(np.isnan(samples), 0, samples).clip(-4, 4)  # one NaN would stay in every filter for good
        self._waiting = np.concatenate([self._waiting, sane], dtype=np.float32)
        noticed: list[Noticed] = []
        while len(self._waiting) >= FRAME:
            heard, self._waiting = self._waiting[:FRAME], self._waiting[FRAME:]
            cleaned = self._echo.clean(self._centred(heard), self._end - len(self._waiting))
            if cleaned.delay_changed:
                self._spotter.frames.clear()
                self._own_voice.echo_moved(at)
                noticed.append(WasEcho())
            speech, loud, masked = self._detector.judge(cleaned.samples, cleaned.others)
            speech = speech and (cleaned.host_likeness or 0) < ECHO_FRAME
            ended = at - len(self._waiting) / LISTENING_RATE
            frame = Frame(cleaned.samples, ended, speech, loud, masked, cleaned.host_likeness, cleaned.likeness_by_lag)
            noticed.append(frame)
            shouts = self._spotter.feed(frame, self.shout, self.shouter)
            noticed += [Shout(shouted) for shouted in shouts if not self._is_hosts(shouted)]
        return noticed

    def _centred(self, heard: Samples) -> Samples:
        """Without the constant offset that some microphones add, and that would dwarf a soft voice."""
        before = float(heard.mean()) if self._offset is None else self._offset
        self._offset = before + OFFSET_PULL * (float(heard.mean()) - before)
        return heard - before - (self._offset - before) * _RAMP

    def _is_hosts(self, ended: float) -> bool:
        frames = [frame for frame in self._spotter.frames if ended - SHOUT_SECONDS < frame.ended <= ended]
        if frames and sum(frame.host_likeness is not None for frame in frames) < len(frames) / 3:
            return False
        return sum(frame.speech for frame in frames) < frames_in(0.15) or self._own_voice.might_be_host(frames)
