"""The routes, and uvicorn running inside the game's own event loop."""

import asyncio
import logging
import socket
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from host.phones.assets import Asset
from host.phones.limits import LARGEST_MESSAGE, MOST_CONNECTIONS
from host.phones.same_origin import SameOrigin

PING_SECONDS = 5  # a phone that has gone is noticed within twice this


class _Embedded(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl-C belongs to the game, which saves before it stops."""
        yield


class WebServer:
    def __init__(
        self, listener: socket.socket, assets: Mapping[str, Asset], attend: Callable[[WebSocket], Awaitable[None]]
    ) -> None:
        async def serve_asset(request: Request) -> Response:
            asset = assets.get(request.url.path)
            if asset is None:
                return Response("There is no such page.", 404, media_type="text/plain")
            if request.headers.get("if-none-match") == asset.tag:
                return Response(status_code=304)
            return Response(asset.body, media_type=asset.media_type, headers={"ETag": asset.tag})

        app = Starlette(routes=[WebSocketRoute("/socket", attend), Route("/{path:path}", serve_asset)])
        # Whatever a stranger sends, nothing may be printed into the game's terminal.
        logging.getLogger("uvicorn").addHandler(logging.NullHandler())
        config = uvicorn.Config(
            SameOrigin(app),
            interface="asgi3",
            http="h11",
            ws="websockets-sansio",
            ws_max_size=LARGEST_MESSAGE,
            ws_ping_interval=PING_SECONDS,
            ws_ping_timeout=PING_SECONDS,
            ws_per_message_deflate=False,
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,  # or a guesser could name a new address for each try
            server_header=False,
            limit_concurrency=4 * MOST_CONNECTIONS,  # a browser opens several for a page's files
            timeout_graceful_shutdown=1,
        )
        self._server = _Embedded(config)
        self._serving = asyncio.create_task(self._server.serve([listener]))

    async def close(self) -> None:
        self._server.should_exit = True
        await self._serving
