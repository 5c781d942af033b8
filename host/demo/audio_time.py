"""An event loop whose clock is the sound itself: it jumps to the next timer, and stands still while models work."""

import asyncio
import selectors
from collections.abc import Callable
from typing import Any

from host.runtime.clock import RealClock

TICK = 1e-9  # seconds; if the clock stood quite still, a deadline that is a rounding error away would never come


class _SkippingSelector(selectors.DefaultSelector):
    now = 0.0

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        ready = super().select(None if timeout is None else 0)
        if timeout is not None and not ready:
            self.now += max(timeout, TICK)
        return ready


class AudioTimeLoop(asyncio.SelectorEventLoop):
    def __init__(self) -> None:
        self._skipping = _SkippingSelector()
        super().__init__(self._skipping)

    def time(self) -> float:
        return self._skipping.now

    def run_in_executor(self, executor: Any, func: Callable[..., Any], *args: Any) -> asyncio.Future[Any]:  # type: ignore[override]
        """Run it here, so that no time passes meanwhile."""
        result = self.create_future()
        try:
            result.set_result(func(*args))
        except Exception as error:  # raised again in whoever awaits it, as by any executor
            result.set_exception(error)
        return result


class LoopClock(RealClock):
    def now(self) -> float:
        return asyncio.get_running_loop().time()
