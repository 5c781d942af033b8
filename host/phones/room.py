"""The pages as an outlet of the table: each is sent one frame, with all that its seat may know."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from engine.rules import Event, IllegalMove
from host.conversation.effects import Waiting
from host.journal.night import RoomKeys
from host.phones.address import LOOPBACK, listen
from host.phones.assets import Asset, game_assets, shared_assets
from host.phones.captions import Captions
from host.phones.client import Client
from host.phones.connections import Connections
from host.phones.controls import Controls, GameOnPages
from host.phones.invitation import Invitation
from host.phones.keepsakes import Keepsakes
from host.phones.keys import new_code
from host.phones.menu import Menu
from host.phones.messages import Message, Refusal
from host.phones.open_question import OpenQuestion
from host.phones.seating import Seating
from host.phones.server import WebServer
from host.runtime.outlet import Outlet
from host.runtime.table import Table
from host.understanding.origin import Origin, Source
from host.understanding.questions import Act, Question
from prompts.wording import refusal

if TYPE_CHECKING:
    from audio.sound import Sound


async def open_room(table: Table, bind: str | None, *, screen_only: bool = False) -> "Room":
    """A resumed game gets its room back, address and seats included. Raises UserError."""
    assets = await asyncio.to_thread(shared_assets)
    keys = table.facts.room or RoomKeys("")
    screen_only = (screen_only or keys.screen_only) and not bind
    return Room(
        table, assets, replace(keys, code=keys.code or new_code(), bind=bind or keys.bind, screen_only=screen_only)
    )


class Room(Outlet):
    def __init__(self, table: Table, assets: dict[str, Asset], keys: RoomKeys) -> None:
        self._table, self._assets = table, assets
        self._seating, self._captions, self._menu = Seating(table), Captions(), Menu(table)
        self._question, self._keepsakes = OpenQuestion(table, self._skipping), Keepsakes(table)
        self._last_controls: Controls[Any] | None = None
        self._phase: object = None
        self._speaking = self._closed = False
        self._seats: list[dict[str, object]] | None = None  # the same on every page, so listed once a redraw
        self._connections = Connections(self._seating, self._frame_for, self._act)
        self._servers: list[WebServer] = []
        self._listen(keys)
        table.outlets.append(self)
        self.moved(())

    def _listen(self, keys: RoomKeys) -> None:
        listener, address = listen(LOOPBACK if keys.screen_only else keys.bind, keys.port)
        self.invitation, self._screen_only = Invitation(address, keys.code), keys.screen_only
        self._connections.greet_with(
            self.invitation.welcome(for_phones=self.invitation.reaches_phones or bool(keys.bind))
        )
        self._servers.append(WebServer(listener, self._assets, self._connections.attend))
        self._table.note(room=replace(keys, port=address.port))

    @property
    def _controls(self) -> Controls[Any] | None:
        return self._last_controls if self._last_controls and self._last_controls.is_on_the_table else None

    def _skipping(self, question: Question, seat: str) -> Act | None:
        return self._controls.skipping(question, seat) if self._controls else None

    # What the table asks of the phones

    def has_phone(self, seat: str) -> bool:
        return any(map(self._seating.has_phone, self._table.night.people_at([seat])))

    async def announce(self) -> None:
        if self._screen_only and not self._seating.keys.screen_only:
            self._listen(self._seating.keys)
        await (self.invitation.announce_screen if self._screen_only else self.invitation.announce)(self._table)

    async def close(self) -> None:
        self._table.outlets.remove(self)
        self._last_controls, self._closed = None, True
        for client in (told := set(self._seating.clients)):
            client.send(self._farewell(client))
        for _ in range(50):  # a page hangs up once it has read that; a busy one could lose it if we hung up first
            if told.isdisjoint(self._seating.clients):
                break
            await asyncio.sleep(0.02)
        for server in self._servers:
            await server.close()
        self._seating.close()

    # What the table tells them

    def said(self, text: str) -> None:
        self._captions.add("said", text)
        self._question.close_if_left()
        self._redraw()

    def told(self, player: str, text: str) -> None:
        self._captions.add("told", text, tuple(person.name for person in self._table.night.people_at([player])))
        self._redraw()

    def flashed(self, text: str | None) -> None:
        self._redraw()

    def heard(self, text: str, typed: bool, by: str | None) -> None:
        is_private = self._controls and self._table.conversation.question.kind in self._controls.private_questions
        if by or not is_private:
            self._captions.add("heard", text, (by,) if by else None)
        self._redraw()

    def sounded(self, cue: str, caption: str) -> None:
        self._captions.add("sound", caption)
        self._redraw()

    def speaking(self, active: bool) -> None:
        self._speaking = active
        self._redraw()

    def voiced(self, sound: "Sound | None") -> None:
        for client in self._seating.clients:
            if client.plays_voice:
                client.send(sound.rate.to_bytes(4, "little") + sound.pcm16() if sound else b"")

    def waiting(self, waiting: Waiting | None) -> None:
        self._question.wait_for(waiting)
        if waiting and self._controls:
            self._controls.asked(waiting.question)
        self._redraw()

    def redraw(self) -> None:
        self._seating.follow()
        if not self._table.players:  # the last game's result gives way to the invitation
            self._last_controls = None
        if self._table.conversation.in_aside:
            self._question.close_if_left()
        self._redraw()

    def moved(self, events: Sequence[Event]) -> None:
        match = self._table.night.match
        if match and self._controls is None and isinstance(match.game, GameOnPages):
            self._assets.update(game_assets(match.game))
            self._last_controls = match.game.controls(self._table, match.id)
        phase, self._phase = self._phase, match and match.state.phase
        if phase != self._phase and not self._table.conversation.in_aside:
            self._question.wait_for(None)  # a phone's move has overtaken the question
        self._question.moved()
        if self._controls:
            self._controls.moved(events)
            for struck in self._controls.struck(events):
                self._captions.strike(struck)

    def announcing(self, events: Sequence[Event]) -> None:
        if self._controls:
            self._controls.announcing(events)
            self._redraw()

    # The pages

    def _redraw(self) -> None:
        self._seats = None
        for client in self._seating.clients:
            client.refresh()

    def _farewell(self, client: Client) -> Message:
        night = self._table.night
        return {
            "type": "stopped",
            "games": [{"key": m.game.key, "winners": m.winners} for m in night.matches.values() if m.winners],
            "wins": night.wins.most_common(),
            **client.if_changed(keepsakes=self._keepsakes.of(self._seating.last_owner(client), closing=True)),
        }

    def _frame_for(self, client: Client) -> Message:
        if self._closed:  # a frame that was due, or a quick reconnection, must not bring the page back to life
            return self._farewell(client)
        table, seating, controls = self._table, self._seating, self._controls
        seat, game = seating.seat_of(client), controls and controls.match.game.key
        self._seats = self._seats or seating.listing()
        frame = {
            "type": "frame",
            "seat": seat,
            "seats": self._seats,
            **client.if_changed(keepsakes=self._keepsakes.of(seating.last_owner(client))),
        }
        if not (seat or client.is_screen):
            return {**frame, "asks_for": client.asks_for and client.asks_for.name}
        page = "screen" if client.is_screen else "phone"
        paths = (f"/{game}/{name}" for name in (f"{page}-scenes.js", "theme.css", f"{page}-scenes.css"))
        return {
            **frame,
            **client.if_changed(menu=self._menu.sections(seat) if seat else ()),
            "history": self._captions.history,
            "lines": self._captions.news_for(client),
            "person": client.person and client.person.name,
            "watching": client.person and seating.why_watching(client.person),
            "requests": [person.name for person in seating.requests_for(client)],
            "question": (question := self._question.shown_to(seat)),
            "flash": table.conversation.secret if client.is_screen else None,
            "speaking": table.speech.speaks and (self._speaking or not question),  # or between two lines
            "paused": table.conversation.paused,
            "timer": table.timer.face(table.clock.now()) if table.timer else None,
            "game": game,
            "scenes": [path for path in paths if path in self._assets],
            "view": controls.picture(seat) if controls else None,
        }

    async def _act(self, client: Client, message: Message) -> Message | None:
        seat, name = self._seating.seat_of(client), client.person.name if client.person else None
        by = Origin(source=Source.PHONE, at=self._table.clock.now(), by=name, seat=seat)
        if message.get("type") == "command":
            self._table.post(self._menu.act(by, message))
            return None
        if self._question.act(by, message):
            return None
        if self._controls is None or seat is None:
            raise Refusal("too_late")
        try:
            return await self._controls.act(by, seat, message)
        except IllegalMove as error:
            return {"type": "refused", "text": self._table.words(refusal(error.rule))}
