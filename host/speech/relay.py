"""Carries sound from a device to the listener, and what that makes of it to the table."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from audio import messages
from audio.sound import Samples, Sound
from audio.speaker_id.known_voices import KnownVoices
from host.conversation.inputs import Input, Lost, Restored, Said, Shouted, Talking
from host.understanding.origin import Source

if TYPE_CHECKING:
    from audio.recognition.verbatim import RatedWords

EARLY_BLOCKS = 500  # about five seconds


class AnyListener(Protocol):
    def expect(self, expecting: messages.Expecting) -> None: ...

    def host_says(self, text: str, at: float) -> None: ...

    def captured(self, samples: Samples, at: float) -> None: ...

    def played(self, samples: Samples, at: float) -> None: ...

    def close(self) -> None: ...


class ListeningRelay:
    """The host starts to talk while the listener loads, which is then caught up on the last moments."""

    def __init__(self, post: Callable[[Input], None]) -> None:
        self._post, self.voices = post, KnownVoices()
        self._lock = threading.Lock()
        self._listener: AnyListener | None = None
        self._early: deque[Callable[[AnyListener], None]] = deque(maxlen=EARLY_BLOCKS)
        self._expecting: messages.Expecting | None = None
        self._closed = False
        self.careful_hearing: Callable[[Samples, messages.Expecting], RatedWords | None] | None = None
        self.settled = threading.Event()  # the listener has come, or never will

    def attach(self, listener: AnyListener) -> None:
        with self._lock:
            if self._closed:
                listener.close()
                return
            if self._expecting:
                listener.expect(self._expecting)
            while self._early:
                self._early.popleft()(listener)
            self._listener = listener
        self.settled.set()

    def close(self) -> None:
        with self._lock:
            listener, self._listener, self._closed = self._listener, None, True
        self.settled.set()
        if listener:
            listener.close()

    @property
    def works(self) -> bool:
        return not self._closed

    def expect(self, expecting: messages.Expecting) -> None:
        with self._lock:
            self._expecting = expecting
            if self._listener:
                self._listener.expect(expecting)

    def host_says(self, text: str, at: float) -> None:
        self._tell(lambda listener: listener.host_says(text, at))

    def captured(self, samples: Samples, at: float) -> None:
        self._tell(lambda listener: listener.captured(samples, at))

    def played(self, samples: Samples, at: float) -> None:
        self._tell(lambda listener: listener.played(samples, at))

    def hear_again(self, sound: Sound, expecting: messages.Expecting) -> "RatedWords | None":
        """On the caller's thread. A fault costs only the second hearing."""
        try:
            return self.careful_hearing(sound.samples, expecting) if self.careful_hearing and self.works else None
        except Exception:
            logging.getLogger(__name__).exception("The second hearing failed")
            return None

    def lost(self, reason: str) -> None:
        if self.works:
            self._post(Talking(False))
            self._post(Lost(reason))

    def restored(self) -> None:
        if self.works:
            self._post(Restored())

    def report(self, report: messages.Report) -> None:
        match report:
            case messages.Heard():
                details = report.sure, report.hypotheses, report.noisy, report.doubtful
                speaker = self.voices.who_spoke(report.sound) if report.sound else None
                by = speaker.surely if speaker else None
                self._post(Said(report.text, Source.VOICE, report.started, None, *details, by, speaker, report.sound))
            case messages.Shout():
                self._post(Shouted(Source.VOICE, report.ended))
            case messages.Talking():
                self._post(Talking(report.active))

    def _tell(self, news: Callable[[AnyListener], None]) -> None:
        with self._lock:
            if self._listener:
                news(self._listener)
            else:
                self._early.append(news)
