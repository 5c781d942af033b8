import threading
import urllib.error
from urllib.parse import urlsplit

import pytest
import zeroconf
from aioesphomeapi.model import VoiceAssistantFeature as Feature

from audio.cues import cue
from audio.devices.smart_speakers import open_speaker
from audio.errors import AudioError
from tests.support.esphome_device import KEY, VOICE_PE, EsphomeDevice, fetch
from tests.support.sound_card import virtual_sound_card
from tests.support.speaker_log import HOST_PITCH, SAND_PITCH, borrowed, tone, wait_until

OTHER_KEY = "B" + KEY[1:]


@pytest.fixture(scope="module")
def card():
    with virtual_sound_card() as card:
        yield card


@pytest.fixture(autouse=True)
def no_mdns(monkeypatch):
    attempts = []

    def refuse(*_, **__):
        attempts.append("mDNS")
        raise OSError

    monkeypatch.setattr(zeroconf.Zeroconf, "__init__", refuse)
    yield
    assert not attempts


def on(device, key=KEY, host="127.0.0.1"):
    return borrowed(f"esphome://{host}:{device.port}", key)


@pytest.mark.parametrize("like_linux", [False, True])
def test_sentences_back_to_back_are_played_whole_and_never_into_an_open_microphone(card, like_linux):
    lengths = [0.5, 0.1, 0.7, 0.2, 0.3]
    with EsphomeDevice(card, like_linux=like_linux) as device, on(device) as (speaker, log):
        for count, seconds in enumerate(lengths, start=2):
            speaker.play(tone(HOST_PITCH, seconds))
            assert len(device.played) == count
        assert log.hears_a_player(card)
    assert [clip[-1] for clip in device.played[1:]] == lengths
    assert device.clashes == 0


def test_a_line_that_is_due_just_as_the_microphone_opens_closes_it(card, monkeypatch):
    monkeypatch.setattr("audio.devices.esphome_turn_taking._TICK", 0)  # so that it is seen the moment that it opens
    with EsphomeDevice(card, listens_late=0.1) as device, on(device) as (speaker, _):
        for _ in range(3):
            speaker.play(tone(HOST_PITCH, 0.3))
    assert (len(device.played), device.clashes) == (4, 0)


def test_a_microphone_that_opens_before_playback_has_ended_does_not_pass_on_the_hosts_voice(card):
    with EsphomeDevice(card) as device, on(device) as (speaker, log):
        device.starts_late = 1
        speaker.play(tone(HOST_PITCH, 5))
        wait_until(lambda: len(device.played) == 2)
        assert log.hears_a_player(card)
    assert log.heard(HOST_PITCH) < 1  # none, unless a busy machine holds up the stand-in's player
    assert log.reference == []


def test_a_microphone_that_opens_late_is_open_by_the_end_of_the_chime(card):
    with EsphomeDevice(card, like_linux=True, listens_late=0.5) as device, on(device) as (speaker, log):
        speaker.play(tone(HOST_PITCH, 0.5))
        speaker.play(cue("listening"))
        assert device.streaming
        wait_until(lambda: len(device.played) == 3)
        assert log.hears_a_player(card)


def test_players_are_heard_while_the_sand_runs(card):
    with EsphomeDevice(card) as device, on(device) as (speaker, log):
        speaker.loop(tone(SAND_PITCH, 1))
        assert log.hears_a_player(card)
        assert len(device.urls) == 1


def test_the_button_does_not_leave_the_host_deaf(card):
    with EsphomeDevice(card) as device, on(device) as (_, log):
        device.press_button()
        wait_until(lambda: device.streaming)
        assert log.hears_a_player(card)
    assert log.link == []


def test_a_device_that_stops_sending_pauses_the_game_until_it_is_unmuted(card):
    with EsphomeDevice(card) as device, on(device) as (_, log):
        device.muted = True
        wait_until(lambda: log.reasons)
        assert "muted" in log.reasons[0]
        device.muted = False
        wait_until(lambda: log.link == ["lost", "restored"])


@pytest.mark.parametrize(
    ("wanted", "served"),
    [
        (("flac", 48_000, 1), ("FLAC", 48_000, 1)),
        (("wav", 16_000, 2), ("WAV", 16_000, 2)),
        (("mp3", 44_100, 1), ("MP3", 44_100, 1)),
        (None, ("WAV", 48_000, 1)),
    ],
)
def test_clips_come_in_the_format_that_the_device_names(card, wanted, served):
    with EsphomeDevice(card, clip_format=wanted) as device, on(device):
        assert device.played[0][:3] == served


def test_a_clip_is_served_only_toward_the_device_at_a_secret_path_while_it_plays(card):
    with EsphomeDevice(card) as device, on(device) as (speaker, _):
        threading.Thread(target=speaker.play, args=(tone(HOST_PITCH, 60),), daemon=True).start()
        wait_until(lambda: len(device.urls) == 2)
        old, current = device.urls
        assert urlsplit(current).hostname == "127.0.0.1"
        assert len(urlsplit(current).path) > 32
        with fetch(current) as response:
            assert response.headers["Content-Type"] == "audio/flac"
        for url in old, current[:-6], current.rpartition("/")[0]:
            with pytest.raises(urllib.error.HTTPError, match="404"):
                fetch(url)
    with pytest.raises(urllib.error.URLError, match="refused"):
        fetch(current)


@pytest.mark.parametrize(("device_key", "given"), [(None, None), (None, ""), (KEY, f' "{KEY}"\r\n')])
def test_a_device_is_reached_by_name_with_no_key_or_a_pasted_one(card, device_key, given):
    with EsphomeDevice(card, key=device_key) as device, on(device, given, host="localhost") as (_, log):
        assert log.hears_a_player(card)


@pytest.mark.parametrize(
    ("habits", "key", "hint"),
    [
        ({}, None, "needs its encryption key"),
        ({}, OTHER_KEY, "does not accept the key"),
        ({"key": None}, KEY, "no encryption"),
        ({"features": 0}, KEY, "not a voice assistant"),
        ({"features": VOICE_PE & ~Feature.START_CONVERSATION}, KEY, "Update its firmware"),
        ({"firewalled": True}, KEY, "firewall"),
    ],
)
def test_a_device_that_cannot_be_used_says_why_and_keeps_the_key_secret(card, capfd, caplog, habits, key, hint):
    with EsphomeDevice(card, **habits) as device, pytest.raises(AudioError, match=hint) as refusal, on(device, key):
        pass
    assert KEY[1:] not in str(refusal.value) + caplog.text
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("key", ["my wifi password", KEY[:-4], KEY + KEY, "ключ"])
def test_a_key_of_the_wrong_shape_is_refused_before_anything_is_sent(key):
    with pytest.raises(AudioError, match="PARTYHOST_SPEAKER_KEY does not hold") as refusal:
        open_speaker("esphome://127.0.0.1", key)
    assert key not in str(refusal.value)
