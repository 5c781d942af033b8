"""Eight phones as WebSocket clients. They run in a process of their own, as real ones share nothing with the host."""

import asyncio
import json
import random
import time
from collections.abc import Callable, Iterator
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

PLAYERS = ("Ana", "Ben", "Cy", "Di", "Eve", "Finn", "Gus", "Hana")
BETWEEN_TAPS = (0.03, 0.09)  # seconds, drawn at random so that taps do not fall into step with the recogniser
PATIENCE = 60

View = dict[str, Any]
Tap = tuple[str, View, Callable[[View], object]]  # who taps, what is sent, and how a phone looks once it is updated


class Phones:
    def __init__(self) -> None:
        self.sockets: dict[str, ClientConnection] = {}
        self.views: dict[str, View] = {}
        self._news = asyncio.Event()

    async def read(self, player: str) -> None:
        async for data in self.sockets[player]:
            if view := json.loads(data).get("view"):
                self.views[player] = view
                self._news.set()

    async def all_show(self, updated: Callable[[View], object]) -> None:
        async with asyncio.timeout(PATIENCE):
            while not all(player in self.views and updated(self.views[player]) for player in PLAYERS):
                self._news.clear()
                await self._news.wait()


def _fingers(phones: Phones) -> Iterator[Tap]:
    """Ana races, and the others point at a wrong card each, which brings her next face."""
    face = None
    yield "", {}, lambda view: not view["before_go"]
    while True:
        deal, face, last_face = phones.views["Ana"]["deal"], phones.views["Ana"]["card"], face
        wrong = (card for card in phones.views["Ana"]["grid"] if card not in (face, last_face))
        for player, card in zip(PLAYERS[1:], wrong, strict=False):
            yield player, {"type": "point", "deal": deal, "card": card, "off_centre": 0.3}, _shows_finger(card)
        yield "", {}, _shows_a_deal_after(deal)


def _shows_finger(card: int) -> Callable[[View], object]:
    return lambda view: str(card) in view["claims"]


def _shows_a_deal_after(deal: int) -> Callable[[View], object]:
    return lambda view: view["deal"] > deal


def _shows_handed_in(player: str, handed_in: bool) -> Callable[[View], object]:
    return lambda view: (player in view["handed_in"]) == handed_in


def _hand_ins(phones: Phones) -> Iterator[Tap]:
    """Each text is new. As on the page, it is a draft for a moment before it is handed in."""
    for number in range(10**6):
        player = PLAYERS[number % len(PLAYERS)]
        yield player, {"type": "hand_in", **_compliment(number), "anyway": False}, _shows_handed_in(player, True)
        yield "", {"type": "take_back", "round": 1, "player": player}, _shows_handed_in(player, False)
        yield "", {"type": "draft", **_compliment(number + len(PLAYERS)), "player": player}, lambda view: True


def _compliment(number: int) -> View:
    return {"round": 1, "target": "Ana", "text": f"You have made me laugh {number} times this week."}


def _relayed(phones: Phones) -> Iterator[Tap]:
    for number in range(10**6):
        yield PLAYERS[number % len(PLAYERS)], {"deal": number + 1}, _shows_a_deal_after(number)


TAPS = {"relay": _relayed, "race": _fingers, "facade": _hand_ins}


async def _tap_away(kind: str, address: str, code: str, count: int) -> list[float]:
    phones, chance, delays = Phones(), random.Random(1), list[float]()
    readers = []
    for player in PLAYERS:
        socket = await connect(f"ws://{address}/socket", origin=Origin(f"http://{address}"), proxy=None)
        phones.sockets[player] = socket
        readers.append(asyncio.create_task(phones.read(player)))
        await socket.send(json.dumps({"type": "hello", "screen": False, "code": code}))
        await socket.send(json.dumps({"type": "sit", "name": player}))
    await phones.all_show(lambda view: True)
    for tapper, message, updated in TAPS[kind](phones):  # a step with no tapper only prepares the next tap
        await asyncio.sleep(chance.uniform(*BETWEEN_TAPS) if tapper else 0)
        tapped = time.perf_counter()
        if message:
            await phones.sockets[tapper or message["player"]].send(json.dumps(message))
        await phones.all_show(updated)
        if tapper:
            delays.append(time.perf_counter() - tapped)
        if len(delays) == count:
            break
    await asyncio.gather(*(socket.close() for socket in phones.sockets.values()), *readers)
    return delays


def tap_away(kind: str, address: str, code: str, count: int) -> list[float]:
    """The seconds from each tap until the last of the phones has the frame that shows it."""
    return asyncio.run(_tap_away(kind, address, code, count))
