"""An ESPHome voice device on loopback for the real client to talk to, with the virtual sound card as its room.

It follows the voice_assistant component of ESPHome 2026.6, and on request the habits of Linux Voice Assistant.
"""

import base64
import contextlib
import io
import os
import socket
import subprocess
import threading
import time
import urllib.request
from dataclasses import dataclass, field

import soundfile
from aioesphomeapi import api_pb2 as api
from aioesphomeapi.model import MediaPlayerCommand
from aioesphomeapi.model import VoiceAssistantEventType as Stage
from aioesphomeapi.model import VoiceAssistantFeature as Feature

from tests.support.esphome_wire import Wire
from tests.support.speaker_log import recording

KEY = base64.b64encode(b"a key for the tests, of 32 bytes").decode()
VOICE_PE = Feature.VOICE_ASSISTANT | Feature.API_AUDIO | Feature.ANNOUNCE | Feature.START_CONVERSATION
fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


@dataclass
class EsphomeDevice:
    card: object
    key: str | None = KEY
    features: int = VOICE_PE
    clip_format: tuple | None = ("flac", 48_000, 1)
    like_linux: bool = False  # says "finished" after every run, and then listens again unless that run was started
    starts_late: float = 0  # says "finished" and opens the microphone, and only so much later plays
    listens_late: float = 0  # after "finished", as Linux Voice Assistant does
    firewalled: bool = False
    muted: bool = False

    subscriber: Wire | None = None
    streaming: bool = False
    urls: list = field(default_factory=list)
    played: list = field(default_factory=list)  # (format, rate, channels, seconds), once it is over
    clashes: int = 0  # announcements that found the microphone or the loudspeaker busy

    def __enter__(self):
        self._environment = {**os.environ, **self.card.environment}
        self._server = socket.create_server(("127.0.0.1", 0))
        self.port = self._server.getsockname()[1]
        self._player = None
        self._goes_on = False
        self._parts = contextlib.ExitStack()
        self._parts.enter_context(recording(self.card, self._stream))
        _in_background(self._accept)
        return self

    def __exit__(self, *_):
        self._server.shutdown(socket.SHUT_RDWR)
        self._server.close()
        self._stop_playing()
        self._parts.close()

    def press_button(self):
        self.streaming = False
        self._tell(api.VoiceAssistantRequest(start=False))

    def _accept(self):
        while True:
            _in_background(self._serve, self._server.accept()[0])

    def _stream(self, block):
        if self.streaming and not self.muted:
            self._tell(api.VoiceAssistantAudio(data=block))

    def _serve(self, connection):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with connection:
            wire = Wire(connection, self.key)
            try:
                while True:
                    self._answer(wire, wire.receive())
            finally:
                if wire is self.subscriber:
                    self.streaming = self._goes_on = False
                    self._stop_playing()
                    self.subscriber = None

    def _answer(self, wire, message):
        match message:
            case api.HelloRequest():
                wire.send(api.HelloResponse(api_version_major=1, api_version_minor=14, name="table"))
            case api.PingRequest():
                wire.send(api.PingResponse())
            case api.DeviceInfoRequest():
                wire.send(api.DeviceInfoResponse(name="table", voice_assistant_feature_flags=self.features))
            case api.ListEntitiesRequest():
                player = api.ListEntitiesMediaPlayerResponse(key=7, name="Media Player")
                if self.clip_format:
                    name, rate, channels = self.clip_format
                    player.supported_formats.add(format="flac", sample_rate=44_100, num_channels=2, purpose=0)
                    player.supported_formats.add(format=name, sample_rate=rate, num_channels=channels, purpose=1)
                wire.send(player)
                wire.send(api.ListEntitiesDoneResponse())
            case api.MediaPlayerCommandRequest(key=7, command=MediaPlayerCommand.STOP, announcement=True):
                self._stop_playing()
            case api.MediaPlayerCommandRequest(key=7, has_media_url=True):
                _in_background(self._play, message.media_url)
            case api.SubscribeVoiceAssistantRequest(subscribe=True):
                self.subscriber = self.subscriber or wire  # a second one is refused in silence
            case _ if wire is self.subscriber:
                self._obey(message)

    def _obey(self, message):
        match message:
            case api.VoiceAssistantAnnounceRequest():
                self.clashes += self.streaming or self._player is not None
                self.streaming, self._goes_on = False, message.start_conversation
                self.urls.append(message.media_id)
                _in_background(self._announce, message.media_id)
            case api.VoiceAssistantResponse(port=0, error=False):
                self.streaming = True
            case api.VoiceAssistantEventResponse(event_type=Stage.VOICE_ASSISTANT_RUN_START):
                self._goes_on = False
            case api.VoiceAssistantEventResponse(event_type=Stage.VOICE_ASSISTANT_RUN_END):
                self.streaming = False
                if self.like_linux:
                    self._finish()

    def _announce(self, url):
        if self.starts_late or self.firewalled:
            self._finish()
            time.sleep(self.starts_late)
        if not self.firewalled:
            self._play(url)
            if not self.starts_late:
                self._finish()

    def _play(self, url):
        with fetch(url, timeout=30) as response, soundfile.SoundFile(io.BytesIO(response.read())) as clip:
            pcm = clip.read(dtype="int16").tobytes()
            shape = (clip.format, clip.samplerate, clip.channels, round(clip.frames / clip.samplerate, 2))
        command = ["pacat", "--format=s16le", f"--rate={shape[1]}", f"--channels={shape[2]}", "--latency-msec=50"]
        player = self._player = subprocess.Popen(command, env=self._environment, stdin=subprocess.PIPE)
        player.communicate(pcm)
        self._player = None
        self.played.append(shape)

    def _stop_playing(self):
        if player := self._player:
            player.kill()

    def _finish(self):
        goes_on = self._goes_on
        self._tell(api.VoiceAssistantAnnounceFinished(success=True))
        if goes_on:
            time.sleep(self.listens_late)
            self._tell(api.VoiceAssistantRequest(start=True))

    def _tell(self, message):
        if wire := self.subscriber:
            with contextlib.suppress(OSError):
                wire.send(message)


def _in_background(job, *arguments):
    def until_hang_up():
        with contextlib.suppress(OSError):
            job(*arguments)

    threading.Thread(target=until_hang_up, daemon=True).start()
