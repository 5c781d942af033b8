"""Neural speech that is the same on every run, and is synthesised only on the first."""

import hashlib
import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import numpy as np

from audio.sound import Sound
from audio.voices import piper
from scripts.peers import CACHE

FOLDER = CACHE / "speech"
SYNTHESISER = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(Path(piper.__file__).parent.glob("*.py"))))).digest()
PiperVoice = piper.PiperVoice


class SteadyVoice:
    """Takes `PiperVoice`'s place, with the model's randomness off."""

    def __init__(self, name, models=None, *_, **__):
        self._name, self._models = name, models

    @cached_property
    def _voice(self):
        return PiperVoice(self._name, self._models, threads=1, variation=0)

    def speak(self, text, speed=1.0):
        file = FOLDER / f"{hashlib.sha256(ascii((SYNTHESISER, self._name, text, speed)).encode()).hexdigest()}.npz"
        with suppress(FileNotFoundError), np.load(file) as kept:
            return Sound(kept["samples"], int(kept["rate"]))
        sound = self._voice.speak(text, speed)
        FOLDER.mkdir(parents=True, exist_ok=True)
        np.savez(unfinished := file.with_suffix(f".{os.getpid()}.npz"), samples=sound.samples, rate=sound.rate)
        unfinished.replace(file)
        return sound

    def close(self):
        pass
