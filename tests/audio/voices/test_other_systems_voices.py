"""The voices as Windows and macOS have them."""

import io
import json
import os
import sys
import types
from difflib import SequenceMatcher

import numpy as np
import pytest

from audio.errors import AudioError
from audio.voices import espeak, pyttsx3_worker

LINE = "Ana is kind to Zoë"


def test_with_no_espeak_installed_the_wheels_library_says_the_same(monkeypatch):
    phonemes, sound = espeak.phonemes(LINE, "en-us"), espeak.EspeakVoice("en-gb").speak(LINE)
    monkeypatch.setenv("PATH", "")
    assert SequenceMatcher(None, espeak.phonemes(LINE, "en-us"), phonemes).ratio() > 0.9  # the versions differ
    voice = espeak.EspeakVoice("en-gb")
    ours = voice.speak(LINE)
    assert ours.seconds == pytest.approx(sound.seconds, abs=0.5) and np.abs(ours.samples).max() > 0.1
    assert voice.speak(LINE, 2).seconds < 0.7 * ours.seconds
    with pytest.raises(AudioError, match="does not exist"):
        espeak.EspeakVoice("martian")


def test_an_espeak_that_drops_the_last_byte_loses_no_sound(monkeypatch):
    whole, program = espeak.phonemes("Ben", "en-us"), espeak.program()
    monkeypatch.setattr(espeak, "program", lambda: ["sh", "-c", 'head -c -1 | "$@"', "sh", *program])
    assert espeak.phonemes("Ben", "en-us") == whole


def test_on_macos_every_line_is_written_to_its_end(monkeypatch):
    written = []

    class MacDriver:
        """As pyttsx3's nsss driver: it writes in the background, and its loop begins by declaring it idle."""

        def __init__(self, proxy):
            self.proxy, self.text, self.looping = proxy, None, False

        def save_to_file(self, text, filename):
            self.proxy.setBusy(True)
            self.text = text

        def startLoop(self):
            self.looping = True
            self.proxy.setBusy(False)
            while self.looping:
                written.append(self.text)
                self.proxy.setBusy(False)

        def endLoop(self):
            self.looping = False

        def stop(self):
            self.text = None

        def setProperty(self, name, value):
            pass

    import pyttsx3

    monkeypatch.setitem(sys.modules, "pyttsx3.drivers.mac", types.SimpleNamespace(buildDriver=MacDriver))
    monkeypatch.setattr(pyttsx3, "init", lambda: pyttsx3.Engine("mac"))
    monkeypatch.setattr(os, "dup2", lambda *_: None)
    lines = ["One.", "Two.", "Three."]
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(json.dumps({"text": t, "file": "x"}) for t in lines)))
    pyttsx3_worker.serve(165)
    assert written == lines
