"""Turns away requests that another web site has sent here, and puts the security policy on every answer."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from host.phones.address import local_name


def _headers(host: str) -> dict[str, str]:
    # Older Safari does not count a WebSocket as 'self'.
    # A keepsake that the page opens falls under this policy too, and has its styles and its sound inside it.
    policy = (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "media-src data:; font-src 'self'; "
        f"connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    )
    return {
        "Content-Security-Policy": policy,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
    }


class SameOrigin:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._names = {"localhost", local_name(), local_name().removesuffix(".local")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        is_socket = scope["type"] == "websocket"
        our_page = origin == f"http://{host}" or (origin is None and not is_socket)
        if not (self._names_us(host, scope["server"][0]) and our_page):
            if is_socket:
                await send({"type": "websocket.close"})
            else:
                await PlainTextResponse("Use the address that the host gave.", 403)(scope, receive, send)
            return

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_headers(host))
            await send(message)

        await self._app(scope, receive, send_with_policy)

    def _names_us(self, host: str, own_address: str) -> bool:
        """A foreign name that resolves to this computer is how DNS rebinding looks."""
        try:
            parts = urlsplit(f"//{host}")
            port = "" if parts.port is None else f":{parts.port}"
        except ValueError:
            return False
        own = f"[{own_address}]" if ":" in own_address else own_address
        return host.lower() in {name + port for name in (own, *self._names)}
