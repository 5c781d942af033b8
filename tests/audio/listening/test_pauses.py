"""When a turn is read, frame by frame: "#" is speech and "." is none."""

import numpy as np
import pytest

from audio.listening.frames import FRAME, FRAME_SECONDS, Frame
from audio.listening.own_voice import OwnVoice
from audio.listening.turns import Turns
from audio.recognition.recognizer import Recognizer, Transcript
from tests.support.listening import expecting


class Counting(Recognizer):
    readings = 0

    def hear(self, samples, expecting):
        self.readings += 1
        return Transcript("Hmm.")


def readings(pattern, noisy=False, over_host=False):
    turns = Turns(recognizer := Counting(), OwnVoice())
    turns.expecting = expecting("confirm")
    for number, mark in enumerate(pattern):
        speech, likeness = mark == "#", 0.0 if over_host else None
        turns.take([Frame(np.zeros(FRAME, np.float32), number * FRAME_SECONDS, speech, speech, noisy, likeness, None)])
    return recognizer.readings


@pytest.mark.parametrize(
    ("noisy", "over_host", "pause"), [(False, False, 6), (True, True, 6), (True, False, 11)], ids=str
)
def test_only_noise_makes_the_large_model_wait_and_not_for_an_interruption(noisy, over_host, pause):
    assert [readings("#" * 10 + "." * each, noisy, over_host) for each in (pause - 1, pause)] == [0, 1]


def test_a_blip_of_the_hosts_voice_does_not_start_the_pause_again_but_a_word_does():
    assert readings("##########....#.", over_host=True) == 1
    assert readings("##########...###.", over_host=True) == 0
    assert readings("##########....#.") == 0


def test_a_peak_of_the_babble_is_no_turn():
    assert [readings(word + "." * 20, noisy=True) for word in ("####", "#####")] == [0, 1]
    assert readings("####" + "." * 20) == 1
