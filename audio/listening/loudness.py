"""How loudly this table talks and shouts. Where the two differ, loudness is evidence for the shout."""

import json
from collections import defaultdict, deque
from functools import cache
from pathlib import Path
from statistics import median

from audio.listening.detector import decibels
from audio.listening.frames import Frame, frames_in

WEIGHTS_FILE = Path(__file__).with_name("loudness.json")
CALL_SECONDS = 0.9  # a call is as loud as the loudest frame in so long
TALK_FRAMES = frames_in(0.5)  # of speech, which such a stretch of talk holds
KEPT_FRAMES = frames_in(8.0)  # the recogniser may report a shout that late
MOST_TALK, MOST_SHOUTS = 120, 5  # the latest stretches of talk, and shouts by each player
WIDEST_GAP = 12.0  # decibels; nobody keeps up a warm-up's roar all evening


@cache
def weights() -> list[float]:
    """For `Loudness.features`, by `python -m training.shout_loudness`."""
    return list(json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))


class Loudness:
    """One thread hears and weighs. Any thread may teach."""

    def __init__(self) -> None:
        self._levels: deque[tuple[float, float]] = deque(maxlen=KEPT_FRAMES)  # a frame's end, and its decibels
        self._stretch: list[float] = []
        self._talk: deque[float] = deque(maxlen=MOST_TALK)
        self._shouts: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=MOST_SHOUTS))

    def hear(self, frame: Frame) -> None:
        if not frame.speech:
            return
        self._levels.append((frame.ended, level := decibels(frame.samples)))
        if frame.host_likeness is None:
            self._stretch.append(level)
        if len(self._stretch) == TALK_FRAMES:
            self._talk.append(max(self._stretch))
            self._stretch.clear()

    def learn(self, shouter: str, ended: float) -> None:
        """A shout ended then, in that player's turn. With no name, it was anybody's."""
        if (level := self._level(ended)) is not None:
            self._shouts[shouter].append(level)

    def lean(self, shouter: str, ended: float) -> float:
        """The log odds that the loudness adds to a call that ended then."""
        return sum(weight * each for weight, each in zip(weights(), self.features(shouter, ended), strict=True))

    def features(self, shouter: str, ended: float) -> tuple[float, float]:
        """How far it rose from talk towards this player's shout, and how far it fell short, each times that gap."""
        everybodys = [median(own.copy()) for own in self._shouts.copy().values() if own]
        if not (everybodys and self._talk) or (level := self._level(ended)) is None:
            return 0.0, 0.0
        own, talk = shouter and self._shouts.get(shouter), median(self._talk)
        gap = min(max((median(own.copy()) if own else min(everybodys)) - talk, 0), WIDEST_GAP)
        over = min(max(level - talk, 0), gap)
        return gap * over, gap * (gap - over)

    def _level(self, ended: float) -> float | None:
        return max((level for at, level in self._levels.copy() if ended - CALL_SECONDS < at <= ended), default=None)
