"""Taking turns with an ESPHome voice device, which either speaks or listens.

Every line is an announcement that starts a conversation. The device then streams its microphone until it is told to
stop, which happens only when there is another sound to play. No audio from the time of a line is passed on. So there
is no echo reference either: the listener would look for an echo, and find one in a player's voice.
"""

import asyncio
import contextlib
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from aioesphomeapi.client import APIClient
from aioesphomeapi.model import MediaPlayerCommand, MediaPlayerInfo
from aioesphomeapi.model import VoiceAssistantEventType as Stage

from audio.address import Address
from audio.devices.device import DeviceListener
from audio.devices.esphome_clips import Clip, ClipServer
from audio.devices.remote_microphone import RemoteMicrophone
from audio.errors import AudioError
from audio.sound import LISTENING_RATE, Sound

PATIENCE = 6.0  # seconds that the device may take to fetch a clip, to finish it late, or to start its microphone
_LONGEST_GAP = 2.0  # in the microphone's audio, before it is opened anew
_PLAYER_LAG = 0.6  # allowed from fetching to playing, when "finished" came too early to be believed
_RINGING = 0.15  # after a sound, while it still hangs in the room
_LATE_MICROPHONE = 0.3  # Linux Voice Assistant opens its microphone 0.5 s after an announcement, unless told otherwise
_LONGEST_CHIME = 0.2
_TICK = 0.005
_SILENCE = Sound(np.zeros(LISTENING_RATE // 4, np.float32), LISTENING_RATE)


@dataclass(eq=False)
class Announcement:
    sound: Sound
    released: threading.Event = field(default_factory=threading.Event)  # set early, it cuts the line off


class TurnTaking:
    def __init__(
        self,
        client: APIClient,
        address: Address,
        player: MediaPlayerInfo | None,
        clips: ClipServer,
        listener: DeviceListener,
    ) -> None:
        self._client = client
        self._address = address
        self._player = player
        self._clips = clips
        self._microphone = RemoteMicrophone(listener)
        self._speaking = False
        self._streaming = False
        self._heard_at = 0.0
        self._spoke_until = 0.0
        self._opens_late = False
        client.subscribe_voice_assistant(
            handle_start=self._on_start, handle_stop=self._on_stop, handle_audio=self._on_audio
        )

    @property
    def deaf(self) -> bool:
        return time.monotonic() - max(self._heard_at, self._spoke_until) > _LONGEST_GAP

    async def open_microphone(self) -> None:
        await self.announce(Announcement(_SILENCE))
        if not await _soon(lambda: self._heard_at > self._spoke_until, PATIENCE):
            raise AudioError(f"The device at {self._address} sends no sound. Check that it is not muted.")

    async def announce(self, line: Announcement) -> None:
        # A microphone that is still about to open would do so in the middle of this line.
        await _soon(lambda: self._streaming, self._spoke_until + _LONGEST_GAP - time.monotonic())
        if line.released.is_set():
            return
        if self._player and self._opens_late and self._streaming and line.sound.seconds < _LONGEST_CHIME:
            await self._chime(line, self._player)
            return
        self._speaking = True
        await self._close_microphone()
        with self._clips.offering(line.sound) as clip:
            finished = asyncio.create_task(
                self._client.send_voice_assistant_announcement_await_response(
                    clip.url, line.sound.seconds + 2 * PATIENCE, start_conversation=True
                )
            )
            try:
                await self._follow(line, clip, finished)
            finally:
                finished.cancel()
                await asyncio.gather(finished, return_exceptions=True)
        self._speaking = False
        self._spoke_until = time.monotonic()
        self._microphone.interrupt()
        line.released.set()

    async def _chime(self, line: Announcement, player: MediaPlayerInfo) -> None:
        """A chime invites an answer at once, so it goes by the media player, which leaves the microphone open."""
        with self._clips.offering(line.sound) as clip:
            self._client.media_player_command(player.key, media_url=clip.url, announcement=True)
            self._opens_late = await _soon(lambda: clip.fetched_at is not None, _LONGEST_GAP)
            await asyncio.sleep(line.sound.seconds)
        line.released.set()

    async def _follow(self, line: Announcement, clip: Clip, finished: asyncio.Task[object]) -> None:
        """Wait until the clip is really over. Firmware that is slow to start says "finished" before it has begun."""
        await _soon(lambda: clip.fetched_at is not None, PATIENCE)
        if clip.fetched_at is None:
            raise AudioError(self._why_unfetched(answered=finished.done()))
        earliest_end = clip.fetched_at + line.sound.seconds
        if await _soon(line.released.is_set, earliest_end - time.monotonic()) and self._player:
            self._client.media_player_command(self._player.key, command=MediaPlayerCommand.STOP, announcement=True)
            earliest_end = time.monotonic()
        if finished.done():
            await asyncio.sleep(earliest_end + _PLAYER_LAG - time.monotonic())
        await finished

    def _why_unfetched(self, *, answered: bool) -> str:
        if answered:
            return (
                f"The device at {self._address} cannot fetch audio from this computer. "
                "Let partyhost accept connections in the firewall, and keep both on one network."
            )
        return (
            f"The device at {self._address} ignores us, as it does while Home Assistant holds it. "
            "Disable it there, under Settings, Devices & services, ESPHome, and try again."
        )

    async def _close_microphone(self) -> None:
        if self._streaming:
            await asyncio.sleep(0)  # the client answers a start one step after `_on_start`, which would undo the stop
            self._streaming = False
            self._client.send_voice_assistant_event(Stage.VOICE_ASSISTANT_STT_VAD_END, None)
            self._client.send_voice_assistant_event(Stage.VOICE_ASSISTANT_RUN_END, None)
            # One round trip lets the microphone stop, and lets by the stray "finished" that some devices send now.
            async with asyncio.timeout(PATIENCE):
                await self._client.device_info()

    async def _on_start(self, *_: object) -> int:
        self._streaming = True
        self._opens_late = not self._speaking and _LATE_MICROPHONE < time.monotonic() - self._spoke_until < _LONGEST_GAP
        self._client.send_voice_assistant_event(Stage.VOICE_ASSISTANT_RUN_START, None)
        self._client.send_voice_assistant_event(Stage.VOICE_ASSISTANT_STT_START, None)  # lights the ring
        return 0  # no UDP port: the audio comes over the encrypted link

    async def _on_stop(self, _aborted: bool) -> None:
        """Somebody pressed the button, and the game still needs its ears."""
        self._streaming = False
        if not self._speaking:
            self._heard_at = self._spoke_until = 0.0

    async def _on_audio(self, data: bytes, _second_channel: bytes | None = None) -> None:
        if data and not self._speaking:
            self._heard_at = time.monotonic()
            if self._heard_at > self._spoke_until + _RINGING:
                self._microphone.deliver(Sound.from_pcm16(data, LISTENING_RATE))


async def _soon(condition: Callable[[], bool], seconds: float) -> bool:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not condition():
                await asyncio.sleep(_TICK)
    return condition()
