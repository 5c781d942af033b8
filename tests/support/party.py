"""A real table with its room open on loopback, and bare WebSocket phones that keep every frame."""

import asyncio
import json
from contextlib import suppress
from dataclasses import replace

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from host.conversation.inputs import Closed, Said, Tick
from host.night.saves import open_latest
from host.phones.room import open_room
from host.runtime.clock import Clock
from host.runtime.household import Household
from host.runtime.outlet import Outlet
from host.runtime.speech import Speech
from host.runtime.table import Table
from host.storage.family import load_family
from host.storage.settings import load_settings
from host.understanding.origin import Source
from tests.support.table import seated

FOUR = ("Ana", "Ben", "Cy", "Di")
EIGHT = (*FOUR, "Eve", "Finn", "Gus", "Hana")
OWN_DECK = {"box": False, "own_deck": True, "by_clues": []}
PATIENCE = 90


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (result := condition()):
            await asyncio.sleep(0.005)
    return result


class QuickVoice(Speech):
    """Takes no time over a line, unless a test holds it in mid-sentence."""

    speaks = True

    def __init__(self):
        self.hold_when = lambda text: False
        self.held = None
        self._released = asyncio.Event()

    async def say(self, text):
        if self.hold_when(text):
            self.held = text
            self._released.clear()
            await self._released.wait()

    def go_on(self):
        self.held = None
        self._released.set()


class PatientClock(Clock):
    """No wait runs out until a test says so, however slow the machine is."""

    def __init__(self):
        self._now = 0.0
        self.deadline = None

    def now(self):
        self._now += 1e-6
        return self._now

    def rest(self, state, feed):
        self.deadline = state.deadline

    async def run_out(self, table):
        self._now = await until(lambda: self.deadline)
        self.deadline = None
        table.post(Tick())


class Party(Outlet):
    """`async with Party("facade") as party:` stops at "take your seats". Then `await party.begin()`."""

    def __init__(self, game=None, players=FOUR, *, resume=False, notes=None, bind="127.0.0.1:0", **settings):
        self.lines, self.reports, self.question = [], [], None
        self.announced = ()
        self._phones = []
        household = Household(replace(load_settings(), **settings), load_family())
        self.table = Table(household, PatientClock(), [self], seed=1, open_phones=lambda table: open_room(table, bind))
        self.voice = self.table.speech = QuickVoice()
        self._night = seated(self.table, () if resume else players, notes)
        self._game, self._resume = game, resume

    async def __aenter__(self):
        night = self._night
        evening = night.resume(open_latest()) if self._resume else night.play(self._game, phones=True)
        self._playing = asyncio.create_task(night.until_quit(evening))
        await self.until(lambda: self.question)
        self.invitation = self.table.phones.invitation
        return self

    async def __aexit__(self, *_):
        self.voice.hold_when = lambda text: False
        self.voice.go_on()
        self.table.post(Closed())
        try:
            await self._playing
        finally:
            await self.table.close()
            await asyncio.gather(*(phone.close() for phone in self._phones))

    def said(self, text):
        self.lines.append(text)

    def waiting(self, waiting):
        self.question = waiting and waiting.question

    def moved(self, events):
        self.question = None

    def announcing(self, events):
        self.announced = events

    def reported(self, event, fields):
        self.reports.append({"event": event, **fields})

    def all(self, event):
        return [report for report in self.reports if report["event"] == event]

    @property
    def is_over(self):
        return self._playing.done()

    @property
    def state(self):
        return self.table.state

    async def until(self, condition):
        try:
            return await until(lambda: (self._playing.done() and self._playing.result()) or condition())
        except TimeoutError:
            raise AssertionError(f"still at {self.question}, after {self.lines[-4:]}") from None

    async def asked(self, *waits):
        return await self.until(lambda: self.question and self.question.wait in waits and self.question)

    async def answer(self, wait, text):
        """As if typed at the laptop."""
        await self.asked(wait)
        self.question = None
        self.table.post(Said(text, Source.KEYBOARD, self.table.clock.now()))

    async def silence(self, wait):
        await self.asked(wait)
        self.question = None
        await self.table.clock.run_out(self.table)

    async def begin(self):
        await self.answer("ready", "ready")
        while await self.until(lambda: self.question) and not self.table.night.match:
            await self.answer("confirm", "yes")

    async def connect(self, **options):
        address = self.invitation.address
        options = {"origin": f"http://{address}", "proxy": None, "max_size": None, **options}
        self._phones.append(phone := BarePhone(await connect(f"ws://{address}/socket", **options)))
        return phone

    async def enter(self, *, screen=False, token=None):
        phone = await self.connect()
        await phone.send(type="hello", screen=screen, **({"token": token} if token else {"code": self.invitation.code}))
        await until(lambda: phone.frame)
        return phone

    async def sit(self, *names):
        """Phones by name."""
        phones = {}
        for name in names:
            phone = phones[name] = await self.enter()
            await phone.send(type="sit", name=name)
            await until(lambda phone=phone: phone.frame["seat"])
        return phones


class BarePhone:
    def __init__(self, socket):
        self.socket = socket
        self.messages = []
        self.frame = self._answered = None
        self.on_message = lambda message: None
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        with suppress(ConnectionClosed):
            async for data in self.socket:
                message = json.loads(data) if isinstance(data, str) else {"type": "voice", "data": data}
                self.messages.append(message)
                if message["type"] == "frame":
                    self.frame = {**{part: (self.frame or {}).get(part) for part in ("menu", "keepsakes")}, **message}
                self.on_message(message)

    def all(self, kind):
        return [message for message in self.messages if message["type"] == kind]

    @property
    def token(self):
        return self.all("token")[-1]["token"]

    @property
    def view(self):
        return self.frame.get("view") or {}

    async def send(self, **message):
        await self.socket.send(json.dumps(message))

    async def act(self, kind, **fields):
        """Send a move, and wait until the host has dealt with it."""
        await self.send(**{"type": kind, "round": self.view.get("round"), "deal": self.view.get("deal"), **fields})
        await self.catch_up()

    async def tap(self, choice):
        """A button of the host's next question that has it."""

        def offered():
            question = self.frame["question"]
            return question and question["number"] != self._answered and choice in question["choices"] and question

        self._answered = (await until(offered))["number"]
        await self.send(type="answer", question=self._answered, choice=choice)

    async def catch_up(self):
        """A frame that was due comes after the first pong at the latest, so before the second."""
        for _ in range(2):
            before = len(self.all("pong"))
            await self.send(type="ping")
            await until(lambda before=before: len(self.all("pong")) > before)

    async def refused(self, **message):
        before = len(self.all("refused"))
        await self.send(**message)
        await until(lambda: len(self.all("refused")) > before)
        return self.all("refused")[-1]["text"]

    async def close(self):
        await self.socket.close()
        await self.reading
