"""What the openai package leaves out: a limit on the size of a reply, and on the time that all of it may take."""

import time
from collections.abc import AsyncIterator, Callable, Iterator
from typing import Any

import httpx2


class Overlong(httpx2.TransportError):
    """The reply was too large or too slow, and has been dropped."""


def limited(most_bytes: int, seconds: float) -> dict[str, Any]:
    """Options for `openai.DefaultHttpxClient`. The time counts from the sending of the request."""
    return _options(lambda request: _start_clock(request, seconds), lambda response: _limit(response, most_bytes))


def limited_async(most_bytes: int) -> dict[str, Any]:
    """Options for `openai.DefaultAsyncHttpxClient`, whose caller has `asyncio.timeout` for the time."""

    async def limit(response: httpx2.Response) -> None:
        _limit(response, most_bytes)

    return _options(None, limit)


def _options(on_request: Callable[..., object] | None, on_response: Callable[..., object]) -> dict[str, Any]:
    hooks = {"request": [on_request] if on_request else [], "response": [on_response]}
    return {"headers": {"Accept-Encoding": "identity"}, "event_hooks": hooks}


def _start_clock(request: httpx2.Request, seconds: float) -> None:
    request.extensions.setdefault("deadline", time.monotonic() + seconds)  # a redirect inherits it


def _limit(response: httpx2.Response, most_bytes: int) -> None:
    if response.headers.get("content-encoding", "identity").lower() != "identity":
        raise Overlong("The reply is compressed, and could unpack to any size.")
    response.stream = _LimitedBody(response.stream, most_bytes, response.request.extensions.get("deadline"))


class _LimitedBody(httpx2.SyncByteStream, httpx2.AsyncByteStream):
    def __init__(self, body: Any, most_bytes: int, deadline: float | None) -> None:
        self._body, self._bytes_left, self._deadline = body, most_bytes, deadline

    def __iter__(self) -> Iterator[bytes]:
        return map(self._counted, self._body)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for chunk in self._body:
            yield self._counted(chunk)

    def close(self) -> None:
        self._body.close()

    async def aclose(self) -> None:
        await self._body.aclose()

    def _counted(self, chunk: bytes) -> bytes:
        self._bytes_left -= len(chunk)
        if self._bytes_left < 0 or (self._deadline and time.monotonic() > self._deadline):
            raise Overlong("The reply does not end.")
        return chunk
