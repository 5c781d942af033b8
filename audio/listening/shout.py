"""Finds a phrase in a stream, with no pause needed around it, by scoring it against the last moments' phonemes."""

import math
from collections import deque

from audio.listening.frames import Frame, frames_in, joined
from audio.listening.loudness import Loudness
from audio.phonemes.network import ROWS_A_SECOND, PhonemeNetwork
from audio.phonemes.paths import LABEL_CREDIT, Path
from audio.recognition.decision import fitted, probabilities
from audio.shout.spotter import PHRASE, Look, TopFaceSpotter
from audio.sound import Samples

WINDOW = frames_in(2.0)  # a drawn-out shout fits in it
LOOK_EVERY = frames_in(0.19)
LINGERS = frames_in(0.45)  # after the last loud frame, in which a soft last sound may still come
EDGE_ROWS = 3  # at the window's end, where a sound may be only half heard
FRESH_ROWS = 35  # a phrase that ended earlier has had its looks
LAST_SOUND = 0.08  # seconds from where the network marks a phoneme to its end
ONE_SHOUT = 1.0  # seconds in which more voices are the same shout


class ShoutSpotter:
    """The game's own shout has networks of its own, which hear it much better in noise."""

    def __init__(self, own_networks: bool = True) -> None:
        self._any_phrase, self._top_face = PhraseSpotter(), TopFaceSpotter()
        self._own_networks, self._on_top_face = own_networks, False
        self._last = -math.inf
        self.frames, self.loudness = self._any_phrase.frames, Loudness()

    def feed(self, frame: Frame, phrase: str, shouter: str = "") -> list[float]:
        """The time at which the phrase ended, if it just has. `shouter` is whose turn it is."""
        for margin, ended in self.looks(frame, phrase):
            if ended > self._last + ONE_SHOUT and margin + self.loudness.lean(shouter, ended) > 0:
                self._last = ended
                return [ended]
        return []

    def looks(self, frame: Frame, phrase: str) -> list[Look]:
        self.loudness.hear(frame)
        was_on, self._on_top_face = self._on_top_face, self._own_networks and phrase.casefold() == PHRASE
        looks = self._any_phrase.feed(frame, "" if self._on_top_face else phrase)
        if self._on_top_face and not was_on:
            self._top_face.reset()
        return self._top_face.feed(frame.samples, frame.ended) if self._on_top_face else looks


class PhraseSpotter:
    def __init__(self) -> None:
        self._network = PhonemeNetwork()
        self.frames: deque[Frame] = deque(maxlen=WINDOW)
        self._unseen, self._since_loud = 0, LINGERS

    def feed(self, frame: Frame, phrase: str) -> list[Look]:
        self.frames.append(frame)
        self._unseen += 1
        self._since_loud = 0 if frame.loud else self._since_loud + 1
        if not phrase or self._since_loud > LINGERS or self._unseen < LOOK_EVERY:
            return []
        self._unseen = 0
        features, ago = spotted(self._network.hear(joined(self.frames)).phonemes, phrase)
        return [Look(_logit(probabilities("shout", [features])[0]) - _logit(fitted()["shouted"]), frame.ended - ago)]


def _logit(probability: float) -> float:
    return math.log((probability + 1e-12) / (1 - probability + 1e-12))


def spotted(phonemes: Samples, phrase: str) -> tuple[list[float], float]:
    """The features of the phrase's best fit that ends late in the window, and the seconds since its end."""
    start = Path.start(phonemes)
    path = start.anywhere().saying(phrase)
    first = max(0, len(phonemes) - FRESH_ROWS)
    end = first + int(path.within[first : len(phonemes) - EDGE_ROWS + 1].argmax())
    misfit = max(float(path.within[end]) - LABEL_CREDIT * path.length, -50)
    doubt = -float(phonemes[max(0, end - 6 * path.length) : end].max(axis=1).sum())
    # A longer word that only begins like the phrase goes on at once.
    goes_on = max(float(start.heard[0, end + 1 : end + 6].sum()), -10)
    features = [misfit, misfit / path.length, math.log(path.length), doubt / path.length, goes_on]
    return features, max(0.0, (len(phonemes) - end) / ROWS_A_SECOND - LAST_SOUND)
