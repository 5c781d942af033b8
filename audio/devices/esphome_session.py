"""One connection to an ESPHome voice device, on an event loop of its own."""

import asyncio
import queue
import threading
from collections.abc import Callable

from aioesphomeapi.client import APIClient

from audio.address import Address
from audio.devices.device import DeviceListener
from audio.devices.esphome_client import connect, explained, new_client
from audio.devices.esphome_clips import ClipFormat, ClipServer
from audio.devices.esphome_turn_taking import Announcement, TurnTaking
from audio.errors import AudioError
from audio.sound import Sound

_TICK = 0.02


class EsphomeSession:
    def __init__(self, address: Address, key: str | None) -> None:
        self._address = address
        self._key = key
        self._lines: queue.SimpleQueue[Announcement] = queue.SimpleQueue()
        self._unreleased: set[Announcement] = set()
        self._closing = threading.Event()

    def run(self, listener: DeviceListener, ready: Callable[[], None]) -> None:
        try:
            with explained(self._address):
                asyncio.run(self._run(listener, ready))
        finally:
            self.close()

    def play(self, sound: Sound) -> None:
        line = Announcement(sound)
        self._unreleased.add(line)
        if not self._closing.is_set():
            self._lines.put(line)
            line.released.wait()
        self._unreleased.discard(line)

    def cut_off(self) -> None:
        for line in self._unreleased.copy():
            line.released.set()

    def loop(self, sound: Sound | None) -> None:
        """Stays silent: the players could not be heard while it played."""

    def close(self) -> None:
        self._closing.set()
        self.cut_off()

    async def _run(self, listener: DeviceListener, ready: Callable[[], None]) -> None:
        client = await new_client(self._address, self._key)
        gone = asyncio.Event()
        work = asyncio.create_task(self._converse(client, gone, listener, ready))
        try:
            while not (work.done() or gone.is_set() or self._closing.is_set()):
                await asyncio.wait([work], timeout=0.1)
            if not work.done() and gone.is_set():
                raise AudioError(f"The link to {self._address} was cut.")
            if work.done():
                work.result()
        finally:
            work.cancel()
            await asyncio.gather(work, return_exceptions=True)
            await client.disconnect(force=True)  # the firmware closes the microphone when its subscriber goes

    async def _converse(
        self, client: APIClient, gone: asyncio.Event, listener: DeviceListener, ready: Callable[[], None]
    ) -> None:
        player = await connect(client, self._address, gone)
        by_number = Address(client.connected_address or self._address.host, self._address.port)
        with ClipServer(by_number, ClipFormat.wanted_by(player)) as clips:
            device = TurnTaking(client, self._address, player, clips, listener)
            await device.open_microphone()
            ready()
            while True:
                if not self._lines.empty():
                    await device.announce(self._lines.get())
                elif device.deaf:
                    await device.open_microphone()
                else:
                    await asyncio.sleep(_TICK)
