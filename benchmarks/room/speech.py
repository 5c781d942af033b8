"""Synthetic speech, cached on disk."""

import hashlib
import subprocess
import tempfile
import uuid
from functools import cache
from pathlib import Path

import numpy as np
import platformdirs
import soundfile

from audio.sound import LISTENING_RATE, Samples, Sound
from audio.voices.voice import Voice
from benchmarks.room.acoustics import at_level
from benchmarks.room.cast import Speaker

CACHE = platformdirs.user_cache_path("partyhost-benchmarks")
SILENT_BELOW = 0.02  # of the peak


def say(speaker: Speaker, text: str, speed: float = 1.0) -> Samples:
    """The words at talking level, with no silence at either end."""
    # A shifted voice keeps the quicker or slower pace that shifting gives it, so it needs no synthesis of its own.
    spoken = _synthesised(speaker.synthesiser, speaker.voice, text, speed)
    samples = Sound(spoken, round(LISTENING_RATE * speaker.shift)).at_rate(LISTENING_RATE).samples
    loud = np.flatnonzero(np.abs(samples) > SILENT_BELOW * np.abs(samples).max())
    return at_level(samples[loud[0] : loud[-1] + 1])


def _synthesised(synthesiser: str, voice: str, text: str, speed: float) -> Samples:
    key = hashlib.sha256(f"{synthesiser} {voice} {float(speed)} {text}".encode()).hexdigest()[:24]
    path = CACHE / "speech" / f"{key}.wav"
    if not path.exists():
        sound = _flite(voice, text, speed) if synthesiser == "flite" else _voice(synthesiser, voice).speak(text, speed)
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(f".{uuid.uuid4().hex}.wav")
        soundfile.write(unfinished, 0.8 * sound.at_rate(LISTENING_RATE).samples, LISTENING_RATE)
        unfinished.replace(path)
    samples: Samples = soundfile.read(path, dtype="float32")[0]
    return samples


@cache
def _voice(synthesiser: str, name: str) -> Voice:
    from audio.voices.espeak import EspeakVoice
    from audio.voices.piper import PiperVoice

    return PiperVoice(name) if synthesiser == "piper" else EspeakVoice(name)


def _flite(voice: str, text: str, speed: float) -> Sound:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "speech.wav")
        stretch = f"duration_stretch={1 / speed}"
        subprocess.run(["flite", "-voice", voice, "--setf", stretch, "-t", text, "-o", path], check=True)
        return Sound(*soundfile.read(path, dtype="float32"))
