"""One open page. It is sent the newest frame whenever it can take one, so a slow page holds nobody up."""

import asyncio
import json
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import is_dataclass

from starlette.websockets import WebSocket, WebSocketDisconnect

from engine.rules import Event
from host.journal.night import Person
from host.phones.messages import Message

MOST_QUEUED = 16


def _plain(value: object) -> object:
    if isinstance(value, Event):
        return {"kind": type(value).__name__, **vars(value)}
    if is_dataclass(value):
        return vars(value)
    raise TypeError(f"{type(value).__name__} cannot be sent to a page")


class Client:
    def __init__(self, socket: WebSocket) -> None:
        self.address = socket.client.host if socket.client else ""
        self.admitted = False
        self.is_screen = False
        self.person: Person | None = None
        self.old_digest: str | None = None  # of the token that it had until its player left the table
        self.asks_for: Person | None = None  # whose place it wants to take
        self.plays_voice = False
        self.history = self.lines_seen = 0
        self._sent: dict[str, object] = {}
        self._socket = socket
        self._queue: deque[Message | bytes] = deque(maxlen=MOST_QUEUED)
        self._outdated = False
        self._woken = asyncio.Event()

    def send(self, message: Message | bytes) -> None:
        self._queue.append(message)
        self._woken.set()

    def if_changed(self, **parts: object) -> Message:
        """The parts of a frame that are large and seldom change. The page keeps the last that it was sent."""
        changed = {name: part for name, part in parts.items() if self._sent.get(name) is not part}
        self._sent |= changed
        return changed

    def refresh(self) -> None:
        self._outdated = self.admitted
        self._woken.set()

    async def keep_sending(self, frame_for: Callable[["Client"], Message]) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # Starlette's two ways to say that the page has gone
            while await self._woken.wait():
                self._woken.clear()
                while self._queue:
                    await self._write(self._queue.popleft())
                if self._outdated:
                    self._outdated = False
                    await self._write(frame_for(self))

    async def _write(self, message: Message | bytes) -> None:
        if isinstance(message, bytes):
            await self._socket.send_bytes(message)
        else:
            await self._socket.send_text(json.dumps(message, default=_plain, separators=(",", ":")))
