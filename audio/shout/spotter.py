"""Finds the shout in a stream. A tiny network keeps a lookout; what it finds likely, a judge hears through Whisper."""

from pathlib import Path

import numpy as np

from audio.errors import AudioError
from audio.network import shipped_network
from audio.shout.encoder import Encoder
from audio.shout.spectrum import FLOOR, HEARD_ROWS, OVERLAP, spectrum_rows
from audio.sound import LISTENING_RATE, Samples
from audio.spectrogram import BANDS, HOP

LOOKOUT_FILE, JUDGE_FILE = (Path(__file__).with_name(f"{name}.onnx") for name in ("lookout", "judge"))
PHRASE = "top face"
LOOK_ROWS = 8
LOOK_SAMPLES = LOOK_ROWS * HOP

WORTH_JUDGING = -2.0  # the lookout's logit
LOOKOUT_SAY = 0.4  # the lookout's share in the verdict
CONVINCED = 0.6  # the verdict's logit
ONE_SHOUT_LOOKS = 13  # about a second, in which more voices are the same shout


class TopFaceSpotter:
    """`models` is the user's folder of models, if there is one. Raises `AudioError` if Whisper cannot be had."""

    def __init__(self, models: Path | None = None) -> None:
        self._lookout = shipped_network(LOOKOUT_FILE)
        self._judge = shipped_network(JUDGE_FILE)
        self._encoder = Encoder(models)
        self.reset()

    def reset(self) -> None:
        """Forget what was heard, as after a gap in the stream."""
        self._unheard = np.zeros(OVERLAP, np.float32)
        self._window = np.full((HEARD_ROWS, BANDS), FLOOR, np.float32)
        self._resting = 0

    def feed(self, samples: Samples, at: float) -> list[float]:
        """Hear a block of any size that ended at the time `at`, and return the times at which shouts ended."""
        self._unheard = np.concatenate([self._unheard, np.nan_to_num(samples).clip(-1, 1)], dtype=np.float32)
        ends = []
        while len(self._unheard) >= OVERLAP + LOOK_SAMPLES:
            rows = spectrum_rows(self._unheard[: OVERLAP + LOOK_SAMPLES])
            self._window = np.concatenate([self._window[LOOK_ROWS:], rows])
            self._unheard = self._unheard[LOOK_SAMPLES:]
            if self._resting:
                self._resting -= 1
            elif self._shout_just_ended():
                self._resting = ONE_SHOUT_LOOKS
                ends.append(at - (len(self._unheard) - OVERLAP) / LISTENING_RATE)
        return ends

    def _shout_just_ended(self) -> bool:
        likeness, guess = self._lookout.run(None, {"window": self._window[None]})[0][0][-1]
        if likeness < WORTH_JUDGING:
            return False
        judged = self._judge.run(None, {"window": self._encoder.encode(self._window)[None]})[0][0]
        return bool(LOOKOUT_SAY * guess + (1 - LOOKOUT_SAY) * judged > CONVINCED)


def open_top_face(models: Path | None = None) -> TopFaceSpotter | None:
    """Without its Whisper model, "top face" is found as any other phrase is."""
    try:
        return TopFaceSpotter(models)
    except AudioError:
        return None
