"""Whisper's encoder as a source of features. It learnt from real people, which the shout's networks did not."""

from pathlib import Path

import numpy as np

from audio.recognition.models import open_model
from audio.recognition.whisper_model import WhisperModel
from audio.sound import Samples

WHISPER_SIZE = "tiny"


class Encoder:
    def __init__(self, models: Path | None = None) -> None:
        model = open_model(WHISPER_SIZE, models)
        assert isinstance(model, WhisperModel)
        self._whisper = model

    def encode(self, window: Samples) -> Samples:
        """One row for every four rows of the spectrum, whatever its loudness."""
        scaled = np.maximum(window - window.max(), -8) / 4 + 1.25
        [rows] = self._whisper.encode_bands(np.ascontiguousarray(scaled.T, np.float32))
        return np.asarray((rows[::2] + rows[1::2]) / 2, np.float32)
