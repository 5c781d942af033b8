"""Opens the device, the voice and the listener that the settings name. The slow parts load during the hello."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from audio.devices.device import Device
from audio.devices.sound_card import SoundCard
from audio.errors import AudioError, explained
from audio.recognition.models import any_is_stored
from audio.voices.choose import check_voice, open_voice
from audio.voices.reader import Reader
from host.conversation.inputs import Notice
from host.runtime.speech import Speech
from host.runtime.table import Table
from host.speech.outputs import DeviceOutput
from host.speech.relay import ListeningRelay
from host.speech.voiced import VoicedSpeech
from host.storage.folders import voice_folder
from host.storage.settings import Settings
from host.understanding.intents import shipped_model
from prompts.wording import Wording

if TYPE_CHECKING:
    from audio.listening.listener import Listener
    from audio.recognition.larger_model import Download

SPEAKER_KEY = "PARTYHOST_SPEAKER_KEY"


class NoSoundDevice(AudioError):
    """The game can go on, by keyboard."""


async def open_speech(table: Table) -> Speech:
    """Raises `NoSoundDevice`, or `AudioError` for a device, voice or recogniser that was asked for by name."""
    settings = table.settings
    check_voice(settings.voice)
    hearing = ListeningRelay(table.post)
    device = device_for(settings)
    # Importing the hub's client is slow, so it is asked while the device opens.
    stored = asyncio.create_task(asyncio.to_thread(any_is_stored, models_folder(settings)))
    try:
        if settings.recognizer != "auto":
            _attach_listener(table, hearing)
        await _open_device(table, device, hearing)
    except BaseException:
        hearing.close()
        raise
    if isinstance(device, SoundCard) and device.why_no_microphone:
        _go_deaf(table, hearing, device.why_no_microphone)

    reader = None
    if settings.screen_reader != "reader-speaks":
        trouble = _teller(table, "speech.other_voice")
        reader = Reader(open_voice(settings.voice, models_folder(settings), trouble, voice_folder()))
    speech = VoicedSpeech(table, DeviceOutput(device), reader, hearing)
    if not hearing.settled.is_set():
        try:
            await _start_listening(table, speech, hearing, first_run=not await stored)
        except BaseException:
            await speech.close()
            raise
    return speech


def models_folder(settings: Settings) -> Path | None:
    return Path(settings.models).expanduser() if settings.models else None


def device_for(settings: Settings) -> Device:
    if settings.speaker:
        from audio.devices.smart_speakers import open_speaker

        return open_speaker(settings.speaker, os.environ.get(SPEAKER_KEY))
    return SoundCard(settings.input_device or None, settings.output_device or None)


def open_listener(
    settings: Settings, on_trouble: Callable[[str], None], download: "Download | None" = None
) -> "Listener":
    from audio.listening.listener import Listener
    from audio.recognition.choose import open_recognizer

    recognizer = open_recognizer(settings.recognizer, models_folder(settings), on_trouble, download)
    return Listener(recognizer, settings.shout)


async def _open_device(table: Table, device: Device, hearing: ListeningRelay) -> None:
    settings = table.settings
    try:
        await asyncio.to_thread(device.open, hearing)
    except AudioError as error:
        if settings.speaker or settings.input_device or settings.output_device:
            raise
        raise NoSoundDevice(table.words("speech.no_device", reason=str(error).rstrip("."))) from error


async def _start_listening(table: Table, speech: VoicedSpeech, hearing: ListeningRelay, first_run: bool) -> None:
    loop = asyncio.get_running_loop()

    def load() -> None:
        try:
            _attach_listener(table, hearing, _download_news(table, loop))
            shipped_model()  # or the first answer would wait for it
        except Exception as error:  # if this thread died, the table would wait for ever
            _go_deaf(table, hearing, str(explained(error, "Listening")))

    threading.Thread(target=load, name="loading the listener", daemon=first_run).start()
    if first_run:  # the progress bars need the terminal before the game takes it over
        print(notice := table.words("speech.fetching"), file=sys.stderr)
        await speech.say(notice)
        while not hearing.settled.is_set():
            await asyncio.sleep(0.1)
        speech.listens = hearing.works


def _attach_listener(table: Table, hearing: ListeningRelay, download: "Download | None" = None) -> None:
    from audio.listening.threaded import ThreadedListener

    trouble = _teller(table, "speech.listening_trouble")
    listener = open_listener(table.settings, trouble, download)
    hearing.careful_hearing = listener.recognizer.hear_again
    hearing.attach(ThreadedListener(listener, hearing.report, trouble))


def _download_news(table: Table, loop: asyncio.AbstractEventLoop) -> "Download":
    """Its start is said aloud, and the rest is only shown."""
    from audio.recognition.larger_model import Download

    def show(key: str, **slots: object) -> None:
        with suppress(RuntimeError):  # the night is over
            loop.call_soon_threadsafe(partial(table.show, key, **slots))

    def progressed(share: float) -> None:
        if not share:
            table.post(Notice(Wording().line("speech.larger.begun")))
        show("speech.larger.progress", percent=round(100 * share))

    return Download(progressed, lambda why: show("speech.larger.failed" if why else "speech.larger.ready", reason=why))


def _go_deaf(table: Table, hearing: ListeningRelay, reason: str) -> None:
    _teller(table, "speech.no_ears")(reason)
    hearing.close()


def _teller(table: Table, key: str) -> Callable[[str], None]:
    """For other threads, which must leave the table's own wording alone."""
    return lambda reason: table.post(Notice(Wording().line(key, reason=reason)))
