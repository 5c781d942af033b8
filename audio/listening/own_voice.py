"""The last guard against taking the host's voice for a player's, for when the echo canceller is caught out."""

import re
from collections import deque
from collections.abc import Sequence
from difflib import get_close_matches

import numpy as np

from audio.listening.frames import Frame
from audio.messages import Expecting
from audio.recognition.candidates import spelled
from audio.recognition.recognizer import Transcript

SURELY_OWN = 0.4  # mean likeness to the reference
PERHAPS_OWN = 0.2
OTHER_LAG = 0.85  # the best of many lags resembles anybody a little
LEAST_OVER_HOST = 5  # frames of speech
SAME_WORDS = 0.7  # share of their letters
ECHO_LINGERS = 2.6
UNSETTLED_SECONDS = 4.0  # after the delay has changed, little of the echo is cancelled


class OwnVoice:
    def __init__(self) -> None:
        self._lines: deque[tuple[float, str]] = deque(maxlen=8)
        self._moved_at = float("-inf")

    def echo_moved(self, at: float) -> None:
        self._moved_at = at

    def host_says(self, text: str, at: float) -> None:
        self._lines.append((at, text))

    def sounds_like_host(self, frames: Sequence[Frame]) -> bool:
        spoken = [frame for frame in frames if frame.speech]
        blip = len(spoken) < LEAST_OVER_HOST and any(frame.host_likeness is not None for frame in spoken)
        unsettled = frames[0].ended < self._moved_at + UNSETTLED_SECONDS
        return blip or _likeness(frames) > (PERHAPS_OWN if unsettled else SURELY_OWN)

    def might_be_host(self, frames: Sequence[Frame]) -> bool:
        return _likeness(frames) > PERHAPS_OWN

    def repeats_host(self, transcript: Transcript, frames: Sequence[Frame], expecting: Expecting) -> bool:
        """The words are from a line that was in the air, and the sound does not rule the host out."""
        if not self.might_be_host(frames):
            return False
        lines = self._in_the_air(frames[0].ended)
        # The recogniser may give another wording of an answer that the host read back.
        read_back = [match.found.meaning for line in lines if (match := spelled(line, expecting))]
        if transcript.match and transcript.match.found.meaning in read_back:
            return True
        # An expected phrase may have taken the place of the words that were written down.
        readings = {transcript.text, *(each.text for each in transcript.hypotheses)}
        return any(_is_part_of(lines, reading) for reading in readings)

    def _in_the_air(self, at: float) -> list[str]:
        lines = list(self._lines)
        ends = [start for start, _ in lines[1:]] + [float("inf")] * bool(lines)
        return [line for (_, line), end in zip(lines, ends, strict=True) if end + ECHO_LINGERS > at]


def _is_part_of(lines: list[str], text: str) -> bool:
    heard, said = "".join(_words(text)), _words(" ".join(lines))
    # A stretch of the line, since a player's "Host, pause" is not the "host" and the "pause" of a list of commands.
    # It is measured in letters, since what is left of an echo is heard as other words.
    stretches = (
        "".join(said[start : start + len(heard)])[: len(heard)].ljust(len(heard)) for start in range(len(said))
    )
    return bool(get_close_matches(heard, list(stretches), 1, SAME_WORDS))


def _likeness(frames: Sequence[Frame]) -> float:
    """At the known delay or, since a loudspeaker may stutter, at the best one near it."""
    if not (loud := [frame for frame in frames if frame.loud]):
        return 1.0
    by_lag = np.sum([frame.likeness_by_lag for frame in loud if frame.likeness_by_lag is not None], axis=0)
    return max(sum(frame.host_likeness or 0.0 for frame in loud), OTHER_LAG * float(np.max(by_lag))) / len(loud)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())
