"""Finds the shout in a stream. A tiny network keeps a lookout, and a judge hears what it finds likely."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from audio.network import shipped_network
from audio.phonemes.network import PhonemeNetwork
from audio.shout.encoder import encoded
from audio.shout.spectrum import FLOOR, HEARD_ROWS, OVERLAP, spectrum_rows
from audio.sound import LISTENING_RATE, Samples
from audio.spectrogram import BANDS, HOP

LOOKOUT_FILE, JUDGE_FILE = (Path(__file__).with_name(f"{name}.onnx") for name in ("lookout", "judge"))
THRESHOLDS_FILE = Path(__file__).with_name("thresholds.json")
PHRASE = "top face"
LOOK_ROWS = 8
LOOK_SAMPLES = LOOK_ROWS * HOP


class Thresholds(NamedTuple):
    """`python -m training.shout` sets them."""

    worth_judging: float  # the lookout's logit
    lookout_say: float  # its share in the verdict
    convinced: float  # the verdict's logit


class Look(NamedTuple):
    margin: float  # the logit by which the sound passes for the shout; below 0 it does not
    ended: float


class TopFaceSpotter:
    def __init__(self) -> None:
        self._thresholds = Thresholds(**json.loads(THRESHOLDS_FILE.read_text(encoding="utf-8")))
        self._lookout = shipped_network(LOOKOUT_FILE)
        self._judge = shipped_network(JUDGE_FILE)
        self._network = PhonemeNetwork()
        self.reset()

    def reset(self) -> None:
        """Forget what was heard, as after a gap in the stream."""
        self._unheard = np.zeros(OVERLAP, np.float32)
        self._window = np.full((HEARD_ROWS, BANDS), FLOOR, np.float32)

    def feed(self, samples: Samples, at: float) -> list[Look]:
        """Hear a block of any size that ended at the time `at`, and judge each moment that the lookout finds likely."""
        self._unheard = np.concatenate([self._unheard, np.nan_to_num(samples).clip(-1, 1)], dtype=np.float32)
        looks = []
        while len(self._unheard) >= OVERLAP + LOOK_SAMPLES:
            rows = spectrum_rows(self._unheard[: OVERLAP + LOOK_SAMPLES])
            self._window = np.concatenate([self._window[LOOK_ROWS:], rows])
            self._unheard = self._unheard[LOOK_SAMPLES:]
            if (margin := self._margin()) is not None:
                looks.append(Look(margin, at - (len(self._unheard) - OVERLAP) / LISTENING_RATE))
        return looks

    def _margin(self) -> float | None:
        worth_judging, say, convinced = self._thresholds
        likeness, guess = self._lookout.run(None, {"window": self._window[None]})[0][0][-1]
        if likeness < worth_judging:
            return None
        judged = self._judge.run(None, {"window": encoded(self._network, self._window)[None]})[0][0]
        return float(say * guess + (1 - say) * judged - convinced)
