"""The whole listening path, with no thread and no clock of its own: microphone samples in, reports out."""

import threading
from collections.abc import Sequence
from dataclasses import replace

from audio.listening.front_end import AudioFrontEnd, Noticed
from audio.listening.own_voice import OwnVoice
from audio.listening.turns import Turns, shout_meaning
from audio.messages import Expecting, Heard, Phrase, Report, Shout
from audio.recognition.recognizer import Recognizer
from audio.sound import Samples

SAME_SHOUT = 0.35  # seconds by which the spotter and the recogniser may disagree about its end


class Listener:
    """Times are seconds on any one clock, and mark the end of a block. Feed blocks of well under a second."""

    def __init__(self, recognizer: Recognizer, shout: str = "") -> None:
        """`shout` is the table's own phrase, in place of the game's."""
        self.recognizer, self._shout = recognizer, shout
        self._own_voice = OwnVoice()
        self._front_end = AudioFrontEnd(self._own_voice)
        self._turns = Turns(recognizer, self._own_voice)
        self._claiming = threading.Lock()
        self._claimed = float("-inf")

    def expect(self, expecting: Expecting) -> None:
        if self._shout and expecting.shout:
            expecting = _with_shout(expecting, self._shout)
        self._turns.expecting = expecting
        self._front_end.shout, self._front_end.shouter = expecting.shout, expecting.shouter

    def host_says(self, text: str, at: float) -> None:
        self._own_voice.host_says(text, at)

    def played(self, samples: Samples, at: float) -> None:
        self._front_end.played(samples, at)

    def feed(self, samples: Samples, at: float) -> list[Report]:
        noticed = self.notice(samples, at)
        return [*(item for item in noticed if isinstance(item, Shout)), *self.consider(noticed)]

    def notice(self, samples: Samples, at: float) -> list[Noticed]:
        """The quick half of `feed`. Each `Shout` in it is to be reported."""
        noticed = self._front_end.feed(samples, at)
        return [item for item in noticed if not isinstance(item, Shout) or self._claim(item.ended)]

    def consider(self, noticed: Sequence[Noticed]) -> list[Report]:
        """The slow half of `feed`, which may run in another thread."""
        try:
            reports = self._turns.take(noticed)
        except Exception:
            self._turns.abandon()  # or every later frame would fail on the same turn
            raise
        return [report for report in reports if self._is_new(report)]

    def _is_new(self, report: Report) -> bool:
        if isinstance(report, Shout):
            return self._claim(report.ended)
        return not isinstance(report, Heard) or abs(report.ended - self._claimed) > SAME_SHOUT

    def _claim(self, ended: float) -> bool:
        """Both halves hear a shout, and the first one to do so reports it."""
        with self._claiming:
            if abs(ended - self._claimed) <= SAME_SHOUT:
                return False
            self._claimed = ended
            self._front_end.loudness.learn(self._front_end.shouter, ended)
            return True


def _with_shout(expecting: Expecting, shout: str) -> Expecting:
    """The game's own words for the shout are still known, so as to be ignored."""
    meaning = shout_meaning(expecting)
    others = (phrase._replace(meaning="") if phrase.meaning == meaning else phrase for phrase in expecting.answers)
    return replace(expecting, shout=shout, answers=(Phrase(shout, meaning or shout), *others))
