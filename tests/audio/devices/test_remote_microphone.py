from unittest.mock import Mock

import numpy as np

from audio.devices.remote_microphone import MOST_AHEAD, RemoteMicrophone
from audio.sound import LISTENING_RATE, Sound


def test_a_flood_of_audio_is_dropped_and_the_microphone_then_works_again(monkeypatch):
    now, listener = 100.0, Mock()
    monkeypatch.setattr("audio.devices.remote_microphone.time", Mock(monotonic=lambda: now))
    microphone, second = RemoteMicrophone(listener), Sound(np.zeros(LISTENING_RATE, np.float32), LISTENING_RATE)
    for _ in range(1000):
        microphone.deliver(second)
    assert listener.captured.call_count == MOST_AHEAD
    for _ in range(1000):
        now += 1
        microphone.deliver(second)
    assert listener.captured.call_count == MOST_AHEAD + 1000
