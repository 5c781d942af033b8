import asyncio
import threading

import numpy as np
import pytest

from audio.errors import AudioError
from audio.messages import Heard
from audio.sound import Sound
from audio.voices.reader import Reader
from host.conversation.inputs import Notice, Said
from host.runtime.clock import RealClock
from host.runtime.household import Household
from host.runtime.outlet import Outlet
from host.runtime.table import Table
from host.speech.outputs import DeviceOutput
from host.speech.relay import ListeningRelay
from host.speech.voiced import VOICE_REST_SECONDS, VoicedSpeech, respelled
from host.storage.family import Family
from host.storage.settings import Settings
from host.understanding.origin import Source
from tests.support.table import posted


class Hum:
    def __init__(self):
        self.asked = []

    def speak(self, text, speed=1.0):
        self.asked.append((text, speed))
        if text == "Broken.":
            raise AudioError("The voice is gone.")
        return Sound(np.full(800, 0.8, np.float32), 8000)

    def close(self):
        pass


class Loudspeaker:
    def __init__(self, listens_while_speaking=True, endless=False):
        self.listens_while_speaking, self.endless = listens_while_speaking, endless
        self.sounds, self.loops = [], []
        self.cut = threading.Event()

    def play(self, sound):
        self.sounds.append(sound)
        if self.endless:
            self.cut.wait(60)

    def cut_off(self):
        self.cut.set()

    def loop(self, sound):
        self.loops.append(sound)


class Screen(Outlet):
    def __init__(self):
        self.sounds = []

    def voiced(self, sound):
        self.sounds.append(sound)


class Ears:
    def __init__(self):
        self.told = []

    def __getattr__(self, name):
        return lambda *arguments: self.told.append((name, *arguments))


def host(device, voice=None, **settings):
    table = Table(Household(Settings(**settings), Family()), RealClock(), [Screen()])
    hearing = ListeningRelay(table.post)
    return table, VoicedSpeech(table, DeviceOutput(device), Reader(voice or Hum()), hearing), hearing


async def test_a_line_is_spoken_with_the_tables_speed_volume_and_spellings():
    device, voice = Loudspeaker(), Hum()
    _, speech, _ = host(device, voice, speed=1.4, volume=0.5, say_as={"Siobhan": "shiv awn"})
    await speech.say("Siobhan wins! Take a bow.")
    assert voice.asked == [("shiv awn wins!", 1.4), ("Take a bow.", 1.4)]
    assert [sound.samples.max() for sound in device.sounds] == pytest.approx([0.4, 0.4])


@pytest.mark.parametrize("words", ["Du hast ein großes Herz.", "У тебя доброе сердце"])
async def test_another_language_is_not_given_to_the_english_voice(words):
    device, voice = Loudspeaker(), Hum()
    _, speech, _ = host(device, voice)
    await speech.say(f"For Ben! “{words}” For Cy! “ur da bestest”")
    assert [text for text, _ in voice.asked] == ["For Ben!", "For Cy!", "“ur da bestest”"]
    assert 0.7 < device.sounds[1].seconds < 2.5  # spelt out, it would take far longer


async def test_a_language_that_no_voice_knows_is_left_to_the_caption():
    _, speech, _ = host(Loudspeaker(), voice := Hum())
    await speech.say("For Ben! “いつも優しくしてくれてありがとう”")
    assert "can't pronounce" in voice.asked[-1][0]


async def test_a_players_voice_is_played_as_loud_as_the_hosts_and_is_not_taken_for_a_player():
    _, speech, hearing = host(device := Loudspeaker(), volume=0.5)
    hearing.attach(ears := Ears())
    await speech.replay(Sound(np.full(8000, 0.01, np.float32), 8000), "you hum well")
    assert (device.sounds[0].samples[0], device.sounds[0].samples.max()) == pytest.approx((0, 0.4))
    assert [told[:2] for told in ears.told] == [("host_says", "you hum well")]


def test_only_whole_names_are_respelled():
    spellings = {"Will": "wil", "di": "dee", "Mary": "x", "Mary Jo": r"\1"}
    assert respelled("Will will dine with Di's Mary Jo.", spellings) == r"wil will dine with dee's \1."


async def test_the_loudest_volume_does_not_clip():
    _, speech, _ = host(device := Loudspeaker(), volume=2.0)
    await speech.say("Hello.")
    assert 0.8 < device.sounds[0].samples.max() < 1


async def test_an_interruption_cuts_the_sentence_and_drops_the_rest():
    table, speech, _ = host(device := Loudspeaker(endless=True))
    saying = asyncio.create_task(speech.say("One. Two. Three."))
    while not device.sounds:
        await asyncio.sleep(0.01)
    saying.cancel()
    await asyncio.wait([saying])
    assert device.cut.is_set() and len(device.sounds) == 1
    assert table.outlets[0].sounds[-1] is None


async def test_a_speaker_that_cannot_listen_meanwhile_gets_the_line_in_one_piece():
    _, speech, _ = host(device := Loudspeaker(listens_while_speaking=False))
    await speech.say("One. Two. Three.")
    await speech.say("...")
    assert len(device.sounds) == 1 and device.sounds[0].seconds > 0.3


async def test_a_whisper_reaches_no_screen():
    table, speech, _ = host(device := Loudspeaker())
    await speech.whisper("Wink, and smile.")
    assert device.sounds and not table.outlets[0].sounds


async def test_a_voice_that_fails_is_rested_and_tried_again_and_each_outage_is_told_once(monkeypatch):
    rests = []
    monkeypatch.setattr(RealClock, "now", lambda _: sum(rests))
    table, speech, _ = host(device := Loudspeaker())
    for line in ("Broken.", "Broken.", "Hello.", "Broken."):
        await speech.say(line)
        assert speech.speaks == (line == "Hello.")
        rests.append(VOICE_REST_SECONDS)
        assert speech.speaks
    assert len(device.sounds) == 1
    assert len(await posted(table)) == 2
    assert (await posted(table))[0] == Notice("The voice is gone. I'll go on with captions for now.")


async def test_the_listening_sound_waits_for_the_ears_which_then_catch_up():
    table, speech, hearing = host(device := Loudspeaker())
    hearing.captured("early answer", 1.0)
    speech.expect("the question")
    cue = asyncio.create_task(speech.cue("listening"))
    await asyncio.sleep(0.1)
    assert not device.sounds
    hearing.attach(ears := Ears())
    await cue
    assert device.sounds and ears.told == [("expect", "the question"), ("captured", "early answer", 1.0)]
    hearing.report(Heard("yes", started=0.5, ended=1.0, sure=False))
    assert (await posted(table))[0] == Said("yes", Source.VOICE, 0.5, sure=False)


async def test_the_sand_starts_and_stops_once():
    _, speech, _ = host(device := Loudspeaker())
    for running in (False, True, True, False):
        speech.sand(running)
    assert [sound is not None for sound in device.loops] == [True, False]
