"""A remote recogniser, with the local one standing by."""

import time
from collections.abc import Callable
from functools import cache

from audio.errors import AudioError
from audio.messages import Expecting
from audio.recognition.recognizer import Recognizer, Transcript
from audio.sound import Samples

FIRST_REST = 30.0  # seconds until a failed service is tried again; it doubles, since each try may hold up a turn


class WithFallback(Recognizer):
    def __init__(
        self,
        remote: Recognizer,
        open_local: Callable[[], Recognizer],
        on_trouble: Callable[[str], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._remote, self._on_trouble, self._clock = remote, on_trouble, clock
        self._local = cache(open_local)
        self._failures = 0
        self._resting_until = float("-inf")

    def hear(self, samples: Samples, expecting: Expecting) -> Transcript:
        if self._clock() >= self._resting_until:
            try:
                transcript = self._remote.hear(samples, expecting)
            except AudioError as error:
                if not self._failures:
                    self._on_trouble(f"{error} This computer's own recogniser takes over.")
                self._resting_until = self._clock() + FIRST_REST * 2**self._failures
                self._failures += 1
            else:
                self._failures = 0
                return transcript
        return self._local().hear(samples, expecting)
