"""The real `partyhost play`, in a process of its own, against the demo's players on a virtual sound card."""

import asyncio
import json
import os
from contextlib import asynccontextmanager, closing, suppress

from host.demo.actors import Actors
from host.storage.settings import remember
from tests.support.audio_time_game import WitnessedTroupe
from tests.support.program import COMMAND

LONGEST_GAME_SECONDS = 10 * 60
PATIENCE_SECONDS = 20  # on a busy machine, recognition can be slow


async def until(condition):
    while not condition():
        await asyncio.sleep(0.05)


@asynccontextmanager
async def hosted(play, card, speaker=None):
    """Yields the troupe. With the address of a smart `speaker`, the host has no sound card of its own."""

    async def speak(player, text, pace):
        await asyncio.to_thread(lambda: card.speak(actors.voice(player, text, pace)))

    async def follow():
        async for line in host.stdout:
            troupe.notice(json.loads(line))
        raise AssertionError(f"The host ended with status {await host.wait()}.")

    remember(speed=1.5, short_talk=True, speaker=speaker or "", **play.settings)
    troupe = WitnessedTroupe(play, speak, patience=PATIENCE_SECONDS)
    host = await asyncio.create_subprocess_exec(
        *(*COMMAND, "play", play.game, "--players", ",".join(play.cast), "--seed", str(play.seed), "--json"),
        env={**os.environ, "PULSE_SERVER": "unix:/no/sound/card"} if speaker else None,
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        with closing(Actors(play.cast)) as actors:
            async with asyncio.timeout(LONGEST_GAME_SECONDS), asyncio.TaskGroup() as tasks:
                following = tasks.create_task(follow())
                yield troupe
                following.cancel()
    finally:
        with suppress(ProcessLookupError):
            host.kill()
        await host.communicate()
