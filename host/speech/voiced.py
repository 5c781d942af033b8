"""The table's `Speech`, with real sound."""

import asyncio
import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

from audio import cues
from audio.cool_down import CoolDown
from audio.errors import AudioError
from audio.language.detection import foreign_language
from audio.messages import Expecting
from audio.sound import Sound
from audio.voices.other_languages import in_own_language
from audio.voices.reader import Reader
from host.conversation.inputs import Notice
from host.runtime.outlet import Outlet
from host.runtime.speech import Speech
from host.runtime.table import Table
from host.speech.outputs import Output
from host.speech.relay import ListeningRelay
from host.storage.settings import Settings

if TYPE_CHECKING:
    from audio.recognition.verbatim import RatedWords

QUOTATION = re.compile(r"(?<=[.!:] )(“.+?”)(?=[\s)]|$)")  # that is a sentence of its own
BREATH_SECONDS = 0.12
LOOK_AGAIN_SECONDS = 0.02
VOICE_REST_SECONDS = 20  # a voice can take long to fail, so a broken one is not tried for every line


class VoicedSpeech(Speech):
    """With no `reader` it plays only the cues."""

    def __init__(self, table: Table, output: Output, reader: Reader | None, relay: ListeningRelay) -> None:
        self._table, self._output, self._reader, self._relay = table, output, reader, relay
        self._sand_runs, self._voice_rest = False, CoolDown(VOICE_REST_SECONDS, clock=table.clock.now)
        self._rehearing = ThreadPoolExecutor(1, "second hearing")
        self.listens, self.voices = relay.works, relay.voices
        self.listens_while_speaking = output.listens_while_speaking

    @property
    def speaks(self) -> bool:  # type: ignore[override]
        return self._reader is not None and not self._voice_rest.resting

    async def say(self, text: str) -> None:
        await self._speak(text, self._table.outlets)

    async def whisper(self, text: str) -> None:
        await self._speak(text, ())

    async def _speak(self, text: str, outlets: Sequence[Outlet]) -> None:
        if self._reader is None:
            return
        sentences = await self._read(self._reader, text)
        # A device that is deaf while it speaks starts slowly too, so it gets a whole line at once.
        pieces = [[sentence] for sentence in sentences] if self.listens_while_speaking else [sentences]
        try:
            with self._sounding(outlets):
                for number, piece in enumerate(filter(None, pieces)):
                    sound = self._at_volume(_joined([await self._made(part) for part in piece], follows=number > 0))
                    self._voice_rest.succeeded()
                    if number == 0:
                        self._relay.host_says(text, self._table.clock.now())
                    _show(outlets, sound)
                    await self._output.play(sound)
        finally:
            for sentence in sentences:
                sentence.cancel()

    @contextmanager
    def _sounding(self, outlets: Sequence[Outlet]) -> Iterator[None]:
        """A fault rests the voice, and a sound that is cut off stops on the pages too."""
        try:
            yield
        except AudioError as error:
            self._rest_the_voice(error)
        except asyncio.CancelledError:
            _show(outlets, None)
            raise

    async def _read(self, reader: Reader, text: str) -> list[Future[Sound]]:
        """A quotation in another language is said in that language."""
        settings, sentences = self._table.settings, []
        for place, part in enumerate(QUOTATION.split(text)):
            if place % 2 and (language := foreign_language(part, self._table.names)):
                if sound := await asyncio.to_thread(in_own_language, part, language, settings.speed):
                    sentences.append(Future[Sound]())
                    sentences[-1].set_result(sound)
                    continue
                part = self._table.words("speech.unpronounceable")
            sentences += reader.read(respelled(part, settings.say_as), settings.speed)
        return sentences

    async def replay(self, sound: Sound, words: str) -> None:
        sound, outlets = self._at_volume(sound.levelled()), self._table.outlets
        self._relay.host_says(words, self._table.clock.now())
        _show(outlets, sound)
        with self._sounding(outlets):
            await self._output.play(sound)

    async def hear_again(self, sound: Sound, expecting: Expecting) -> "RatedWords | None":
        return await asyncio.get_running_loop().run_in_executor(
            self._rehearing, self._relay.hear_again, sound, expecting
        )

    def _rest_the_voice(self, error: AudioError) -> None:
        if not self._voice_rest.failures:
            self._table.post(Notice(self._table.words("speech.no_voice", reason=error)))
        self._voice_rest.failed()

    async def cue(self, name: str) -> None:
        while name == "listening" and not self._relay.settled.is_set():  # it is a promise
            await asyncio.sleep(LOOK_AGAIN_SECONDS)
        await self._output.play(self._at_volume(cues.cue(name)))

    def sand(self, running: bool) -> None:
        if running != self._sand_runs:
            self._sand_runs = running
            self.adjust(self._table.settings)

    def adjust(self, settings: Settings) -> None:
        self._output.loop(self._at_volume(cues.sand()) if self._sand_runs else None)

    def prepare(self, texts: Sequence[str]) -> None:
        settings = self._table.settings
        if self._reader:
            self._reader.prepare((respelled(text, settings.say_as) for text in texts), settings.speed)

    def expect(self, expecting: Expecting) -> None:
        self.listens = self._relay.works
        self._relay.expect(expecting)

    async def close(self) -> None:
        self._rehearing.shutdown(wait=False, cancel_futures=True)
        for part in (self._output, self._relay, self._reader):
            if part:
                await asyncio.to_thread(part.close)

    @staticmethod
    async def _made(sentence: Future[Sound]) -> Sound:
        return sentence.result() if sentence.done() else await asyncio.to_thread(sentence.result)

    def _at_volume(self, sound: Sound) -> Sound:
        volume = self._table.settings.volume
        samples = sound.samples * np.float32(volume)
        return Sound(np.tanh(samples) if volume > 1 else samples, sound.rate)  # rounded peaks, not clipped ones


def _show(outlets: Sequence[Outlet], sound: Sound | None) -> None:
    for outlet in outlets:
        outlet.voiced(sound)


def respelled(text: str, say_as: Mapping[str, str]) -> str:
    """Names as they sound. "Will" is a name, and "will" is not."""
    spellings = {written: sound for name, sound in say_as.items() if name for written in (name, name.title())}
    if not spellings:
        return text
    names = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda name: spellings[name[0]], text)


def _joined(sentences: Sequence[Sound], *, follows: bool) -> Sound:
    rate = sentences[0].rate
    breath = np.zeros(round(BREATH_SECONDS * rate), np.float32)
    parts = [part for sentence in sentences for part in (breath, sentence.at_rate(rate).samples)]
    return Sound(np.concatenate(parts if follows else parts[1:]), rate)
