"""Each page's WebSocket, from its hello to its end."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from host.phones import limits
from host.phones.client import Client
from host.phones.keys import digest, is_code
from host.phones.messages import Message, Refusal
from host.phones.seating import Seating


class _Misbehaved(Exception):
    """No page of ours sends this, so the socket is closed."""


class Connections:
    def __init__(
        self,
        seating: Seating,
        frame_for: Callable[[Client], Message],
        act: Callable[[Client, Message], Awaitable[Message | None]],
    ) -> None:
        self._seating = seating
        self._frame_for, self._act = frame_for, act
        self._welcome: Message = {}
        self._wrong_codes = limits.WrongCodes()

    def greet_with(self, welcome: Message) -> None:
        """Pages that are already in are told too, since the address in it has changed."""
        self._welcome = welcome
        for client in self._seating.clients:
            if client.admitted:
                client.send(welcome)

    async def attend(self, socket: WebSocket) -> None:
        client, clients = Client(socket), self._seating.clients
        neighbours = sum(other.address == client.address for other in clients)
        if len(clients) >= limits.MOST_CONNECTIONS or neighbours >= limits.MOST_CONNECTIONS_AN_ADDRESS:
            await socket.close()
            return
        clients.append(client)
        sending = asyncio.create_task(client.keep_sending(self._frame_for))
        sending.add_done_callback(lambda task: task.cancelled() or task.result())  # or a fault would leave no trace
        try:
            await socket.accept()
            await self._listen(socket, client)
        except (_Misbehaved, TimeoutError):
            with suppress(WebSocketDisconnect, RuntimeError):
                await socket.close(WS_1008_POLICY_VIOLATION)
        finally:
            sending.cancel()
            self._seating.disconnect(client)

    async def _listen(self, socket: WebSocket, client: Client) -> None:
        allowance = limits.Allowance(limits.MESSAGES_AT_ONCE, limits.MESSAGES_A_SECOND)
        hello_by = asyncio.get_running_loop().time() + limits.SECONDS_TO_SAY_HELLO
        while True:
            async with asyncio.timeout_at(None if client.admitted else hello_by):
                received = await socket.receive()
            if received["type"] == "websocket.disconnect":
                return
            try:
                message = json.loads(received.get("text") or "")
            except (ValueError, RecursionError):
                raise _Misbehaved from None
            if not (allowance.spend() and isinstance(message, dict)):
                raise _Misbehaved
            try:
                await self._handle(client, message)
            except Refusal as refusal:
                self._seating.refuse(client, refusal)

    async def _handle(self, client: Client, message: Message) -> None:
        match message:
            case {"type": "hello", "screen": bool(is_screen)} if not client.admitted:
                self._admit(client, is_screen, message.get("token"), message.get("code"))
            case _ if not client.admitted:
                raise _Misbehaved
            case {"type": "ping"}:
                client.send({"type": "pong"})
            case {"type": "voice", "on": bool(on)} if client.is_screen:
                client.plays_voice = on
            case {"type": "sit", "name": str(name)} if not client.is_screen:
                self._seating.sit(client, name, moving=bool(message.get("moving")))
            case {"type": "stand"}:
                self._seating.stand_up(client)
            case _ if client.person is None:
                raise Refusal("not_understood")
            case {"type": "let_in", "seat": str(seat), "allowed": bool(allowed)}:
                self._seating.answer_request(client, seat, allowed=allowed)
            case _:
                if reply := await self._act(client, message):
                    client.send(reply)

    def _admit(self, client: Client, is_screen: bool, token: object, code: object) -> None:
        """A token is too long to guess, so a locked-out address can still come back with one."""
        given = digest(token) if isinstance(token, str) else None
        person = None if is_screen else self._seating.owner_of(given)
        known_screen = is_screen and given in self._seating.keys.screens
        moved = not is_screen and given in self._seating.replaced
        has_left = not is_screen and given in self._seating.former
        if not (person or known_screen or moved or has_left):
            self._check_code(client, code)
        client.admitted, client.is_screen, client.old_digest = True, is_screen, given if has_left else None
        client.send(self._welcome)
        client.refresh()
        if person:
            self._seating.come_back(client, person)
        elif moved:
            self._seating.unseat(client, Refusal("moved"))
        elif is_screen and not known_screen:
            self._seating.add_screen(client)

    def _check_code(self, client: Client, code: object) -> None:
        if not isinstance(code, str):
            raise Refusal("old_token")
        if self._wrong_codes.locked_out(client.address):
            raise Refusal("locked_out")
        if not is_code(code, self._seating.keys.code):
            self._wrong_codes.count(client.address)
            raise Refusal("wrong_code")
