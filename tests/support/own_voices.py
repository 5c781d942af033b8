"""A table whose host is told how it heard each spoken turn, the first time and the second."""

import asyncio
import re
import zlib

import numpy as np

from audio.recognition.large_model import Word
from audio.recognition.verbatim import RatedWords
from audio.sound import LISTENING_RATE, Sound
from host.conversation.inputs import Said
from host.runtime.speech import Speech
from host.understanding.origin import Source
from tests.support.table import Evening, keepsake

NOTHING = "I have nothing"


def sound_of(text):
    """A second of a tone of its own."""
    hertz = 200 + zlib.crc32(text.encode()) % 2000
    return Sound(
        0.1 * np.sin(2 * np.pi * hertz * np.arange(LISTENING_RATE, dtype="f") / LISTENING_RATE), LISTENING_RATE
    )


def voices_on(name):
    """Whose, by the labels of the page's players."""
    return re.findall(r'<audio [^>]*aria-label="In the voice of ([^,]+),', keepsake(name))


class ToldSpeech(Speech):
    def __init__(self):
        self.played, self.second, self.may_finish = [], {}, asyncio.Event()
        self.may_finish.set()

    async def replay(self, sound, words):
        self.played.append(words)

    async def hear_again(self, sound, expecting):
        await self.may_finish.wait()
        return self.second.get(sound)


class Aloud(Evening):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.speech = self.table.speech = ToldSpeech()

    async def hears(self, text, *, sure=True, then=None, then_sure=True, by=None):
        """`then` is what the second hearing makes of it."""
        sound = sound_of(text)
        if then:
            words = tuple(Word(word, 0.99 if then_sure else 0.9) for word in then.split())
            self.speech.second[sound] = RatedWords(words, bar=0.95)
        return await self.post(Said(text, Source.VOICE, self.table.clock.now(), sure=sure, sound=sound, by=by))

    async def finish(self):
        """From a round's vetoes. Whoever has the most petals wins."""
        await self.say("go on")
        await self.agree()
        return await self.say("finish the game", "yes")
