"""The espeak-ng program, as a voice and as a source of phonemes."""

import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from audio.errors import AudioError
from audio.sound import Sound
from audio.voices.text import plain

WORDS_A_MINUTE = 165
WAV_HEADER_BYTES = 44
PATIENCE_SECONDS = 30


class EspeakVoice:
    """`name` is an accent with an optional variant, such as "en-us" or "en-gb-scotland+f3". `pitch` runs to 99."""

    def __init__(self, name: str = "en-us", pitch: int = 50, prepare: Callable[[str], str] = plain) -> None:
        self._options, self._prepare = ["-v", name, "-p", str(pitch)], prepare
        _run(["-q", *self._options], "a")

    def speak(self, text: str, speed: float = 1.0) -> Sound:
        wav = _run([*self._options, "-s", str(round(WORDS_A_MINUTE * speed)), "--stdout"], self._prepare(text))
        # Written to a pipe, the header holds the rate but no true length.
        return Sound.from_pcm16(wav[WAV_HEADER_BYTES:], int.from_bytes(wav[24:28], "little") or 22_050)

    def close(self) -> None:
        """Nothing stays open between lines."""


def phonemes(text: str, accent: str) -> str:
    """The text in IPA, without its punctuation."""
    ipa = _run(["-q", "--ipa", "-v", accent], plain(text)).decode("utf-8", "ignore")
    without_language_switches = re.sub(r"\([a-z-]+\)", "", ipa)
    return " ".join(without_language_switches.split())


def program() -> list[str]:
    """The system's own, or else ours around the library that pip installs on Windows and macOS."""
    if found := shutil.which("espeak-ng"):
        return [found]
    try:
        from espeakng_loader import get_library_path
    except ImportError as error:
        raise AudioError("The espeak-ng program is missing. Run scripts/run.py to install it.") from error
    return [sys.executable, "-I", str(Path(__file__).with_name("espeak_library.py")), get_library_path()]


def _run(options: list[str], text: str) -> bytes:
    command = [*program(), "-b", "1", "--stdin", *options]
    line = f"{text}\n".encode()  # up to 1.52.0 it drops the last byte
    try:
        done = subprocess.run(command, input=line, capture_output=True, timeout=PATIENCE_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise AudioError(f"espeak-ng could not be run: {error}") from error
    if done.returncode:
        raise AudioError(f"espeak-ng failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout
