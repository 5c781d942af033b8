"""The demo's players against the real host, with real synthesis and recognition, on a clock that waits for both."""

import asyncio
from itertools import pairwise

import pytest

from host.demo import performance, simulated_room
from host.demo.audio_time import AudioTimeLoop
from host.demo.troupe import Troupe
from host.storage.settings import Settings


class WitnessedTroupe(Troupe):
    """Keeps the host's events, with a `spoke` event for each thing that a player says."""

    def __init__(self, play, speak, echo_delay=0.0, **options):
        async def witnessed(player, text, pace):
            await asyncio.sleep(echo_delay)  # people answer what they hear
            self._keep({"event": "spoke", "player": player, "text": text})
            await speak(player, text, pace)

        super().__init__(play, witnessed, **options)
        self.events = []

    def notice(self, event):
        self._keep(event)
        super().notice(event)

    def all(self, kind):
        return [event for event in self.events if event["event"] == kind]

    @property
    def heard_from_nobody(self):
        """What the host took in when no player had spoken since it last did."""
        turns = [{"event": "heard"}, *(event for event in self.events if event["event"] in ("spoke", "heard"))]
        return [this["text"] for last, this in pairwise(turns) if last["event"] == this["event"] == "heard"]

    def _keep(self, event):
        self.events.append(event)
        print(f"{asyncio.get_running_loop().time() % 10_000:7.1f}", *event.values(), flush=True)


def play_aloud(play, echo_delay=0.04, perform=Troupe.perform):
    """Gives the troupe, once it has done `perform`. By default that is the whole game, with every score as meant."""

    class Players(WitnessedTroupe):
        def __init__(self, play, speak):
            super().__init__(play, speak, echo_delay)

    Players.perform = perform
    with pytest.MonkeyPatch.context() as patch, asyncio.Runner(loop_factory=AudioTimeLoop) as runner:
        patch.setattr(performance, "Troupe", Players)
        patch.setattr(simulated_room, "ECHO_BLOCKS", round(echo_delay / simulated_room.BLOCK_SECONDS))
        return runner.run(performance.perform(play, Settings(), lambda line: None, lambda sound: None))
