"""Keeps the whole listening path at work in the host's process, on synthetic speech."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

import numpy as np

from audio.listening.listener import Listener
from audio.messages import Heard
from audio.recognition.choose import open_recognizer
from audio.sound import LISTENING_RATE
from audio.voices.espeak import EspeakVoice
from benchmarks.phones.tappers import PLAYERS
from host.understanding import grammar
from host.understanding.questions import Question
from host.understanding.understanding import Understanding

WORDS = "To Ben: you always know how to make a rainy day feel like a holiday."
PAUSE_SECONDS = 3
BLOCK = LISTENING_RATE // 50


class Talker:
    """It feeds sound as fast as the listener takes it, so the recogniser is never idle, as it mostly is at a table."""

    def __init__(self) -> None:
        self._listener = Listener(open_recognizer("auto"))
        self._listener.expect(grammar.expecting(Understanding(PLAYERS), Question("compliment", "Ana")))
        spoken = EspeakVoice().speak(WORDS).at_rate(LISTENING_RATE).samples
        self._sound = np.concatenate([0.3 * spoken, np.zeros(PAUSE_SECONDS * LISTENING_RATE, np.float32)])
        self._blocks = count()

    @contextmanager
    def talking(self) -> Iterator[list[Heard]]:
        heard: list[Heard] = []
        enough = threading.Event()

        def feed() -> None:
            while not enough.is_set():
                number = next(self._blocks)
                block = self._sound.take(range(number * BLOCK, (number + 1) * BLOCK), mode="wrap")
                reports = self._listener.feed(block, (number + 1) * BLOCK / LISTENING_RATE)
                heard.extend(report for report in reports if isinstance(report, Heard))

        thread = threading.Thread(target=feed)
        thread.start()
        try:
            yield heard
        finally:
            enough.set()
            thread.join()
