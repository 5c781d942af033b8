"""PortAudio as it is on Windows, which has four sound systems."""

from types import SimpleNamespace

import pytest

from audio.devices import portaudio
from audio.errors import AudioError

MME, DIRECT_SOUND, WASAPI, WDM_KS = range(4)
MICROPHONES = [
    (MME, "Microphone Array (Realtek(R) Au"),
    (MME, "Headset (Jabra Speak 510)"),
    (DIRECT_SOUND, "Microphone Array (Realtek(R) Audio)"),
    (WASAPI, "Microphone Array (Realtek(R) Audio)"),
    (WDM_KS, "Stereo Mix (Realtek HD Audio Stereo input)"),
    (WDM_KS, r"Headset (@System32\drivers\bthhfenum.sys,#2;%1 Hands-Free%0;(Jabra Speak 510))"),
]


@pytest.fixture
def microphones(monkeypatch):
    def blocked(**_):
        raise OSError("Unanticipated host error")

    devices = [
        {"name": name, "hostapi": system, "max_input_channels": 2, "default_samplerate": 44_100}
        for system, name in MICROPHONES
    ]
    default = SimpleNamespace(device={"input": 0}, hostapi=MME)
    library = SimpleNamespace(
        default=default, query_devices=lambda: devices, InputStream=blocked, PortAudioError=OSError
    )
    monkeypatch.setattr(portaudio, "_library", lambda: library)
    monkeypatch.setattr(portaudio, "sys", SimpleNamespace(platform="win32"))
    return portaudio.ports("input")


@pytest.mark.parametrize(("wanted", "number"), [("realtek", 0), ("jabra", 1), ("3", 3), ("Realtek(R) Audio", 2)])
def test_a_device_that_is_listed_four_times_is_not_ambiguous(microphones, wanted, number):
    assert portaudio.choose(microphones, wanted, "input").number == number


def test_a_blocked_microphone_brings_the_privacy_setting(microphones):
    with pytest.raises(AudioError, match="let desktop apps access your microphone"):
        portaudio.open_stream(microphones[0], print)
