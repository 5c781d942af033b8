"""Time at the table: real, or standing still until a script lets it pass."""

import asyncio
import time
from collections.abc import Callable
from datetime import datetime
from typing import Protocol

from host.conversation.inputs import Closed, Input, Said, Silence, Tick
from host.conversation.state import Conversation, Patience
from host.understanding.origin import Source

Feed = Callable[[Input], None]


class Clock(Protocol):
    stands_still: bool = False

    def now(self) -> float: ...

    def timestamp(self) -> float:
        """For a time that must mean the same after a restart."""
        return time.time()

    def time_of_day(self) -> datetime:
        return datetime.now()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    def rest(self, state: Conversation, feed: Feed) -> None:
        """The conversation has nothing more to do for now. Feed it when time has passed."""


class RealClock(Clock):
    _alarm: asyncio.TimerHandle | None = None

    def now(self) -> float:
        return time.monotonic()

    def rest(self, state: Conversation, feed: Feed) -> None:
        if self._alarm:
            self._alarm.cancel()
        if state.next_tick is not None:
            self._alarm = asyncio.get_running_loop().call_later(state.next_tick - self.now(), feed, Tick())


class StillClock(Clock):
    """Asks for one line at each wait. An empty line is silence until that wait runs out."""

    stands_still = True

    def __init__(self, next_line: Callable[[], "asyncio.Future[str | None]"]) -> None:
        self._now, self._began = 0.0, time.time()
        self._next_line = next_line
        self._reading: asyncio.Future[str | None] | None = None
        self._state = Conversation()

    def now(self) -> float:
        return self._now

    def timestamp(self) -> float:
        return self._began + self._now

    async def sleep(self, seconds: float) -> None:
        pass

    @property
    def _wants_a_line(self) -> bool:
        return self._state.waiting is not None and self._state.waiting.patience is not Patience.WHILE_BUSY

    def rest(self, state: Conversation, feed: Feed) -> None:
        self._state = state
        if self._wants_a_line and (self._reading is None or self._reading.done()):
            self._reading = self._reading or self._next_line()
            self._reading.add_done_callback(lambda reading: self._deliver(reading, feed))

    def _deliver(self, reading: "asyncio.Future[str | None]", feed: Feed) -> None:
        if reading is not self._reading or not self._wants_a_line:
            return
        self._reading, line = None, reading.result()
        if line is None:
            feed(Closed())
        elif line.strip():
            feed(Said(line, Source.KEYBOARD, self._now))
        else:
            self._now = max(self._now, self._state.deadline or 0)
            feed(Silence())
