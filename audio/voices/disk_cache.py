"""Keeps each run's first sentences on disk, so that the next run can speak while its voice is still loading."""

import hashlib
import wave
from contextlib import suppress
from pathlib import Path

from audio.sound import Sound
from audio.voices.voice import Voice

SENTENCES_A_RUN = 6
MOST_FILES = 100
EDITION = 2  # goes up when the same text comes to be spoken differently, so that older files go unused


class DiskCachedVoice:
    """The folder is only a cache: a file that cannot be read or written is synthesised instead."""

    def __init__(self, voice: Voice, name: str, folder: Path) -> None:
        self._voice = voice
        self._name = name
        self._folder = folder
        self._sentences = 0

    def speak(self, text: str, speed: float = 1.0) -> Sound:
        self._sentences += 1
        if self._sentences > SENTENCES_A_RUN:
            return self._voice.speak(text, speed)
        key = ascii((EDITION, self._name, speed, text)).encode()
        file = self._folder / f"{hashlib.sha256(key).hexdigest()[:32]}.wav"
        with suppress(OSError, EOFError, RuntimeError, wave.Error), wave.open(str(file)) as kept:
            pcm = kept.readframes(kept.getnframes())
            if pcm and len(pcm) == 2 * kept.getnframes():
                file.touch()
                return Sound.from_pcm16(pcm, kept.getframerate())
        sound = self._voice.speak(text, speed)
        with suppress(OSError):
            self._keep(sound, file)
        return sound

    def close(self) -> None:
        self._voice.close()

    def _keep(self, sound: Sound, file: Path) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        with file.open("wb") as stream, wave.open(stream, "wb") as kept:
            kept.setparams((1, 2, sound.rate, len(sound.samples), "NONE", ""))
            kept.writeframes(sound.pcm16())
        for stale in sorted(self._folder.glob("*.wav"), key=lambda path: path.stat().st_mtime)[:-MOST_FILES]:
            stale.unlink()
