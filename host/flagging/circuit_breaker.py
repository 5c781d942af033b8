"""Gives a failing server a rest."""

import time
from collections.abc import Callable

FAILURES_BEFORE_REST = 3
REST_SECONDS = 180.0


class CircuitBreaker:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._failures = 0
        self._last_failure = 0.0

    @property
    def resting(self) -> bool:
        return self._failures >= FAILURES_BEFORE_REST and self._now() < self._last_failure + REST_SECONDS

    def succeeded(self) -> None:
        self._failures = 0

    def failed(self) -> None:
        self._failures += 1
        self._last_failure = self._now()
