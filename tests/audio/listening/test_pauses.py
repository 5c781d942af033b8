"""When a turn is read, frame by frame: "#" is speech, "b" a peak of the babble, and "." is none."""

import numpy as np
import pytest

from audio.listening.frames import FRAME, FRAME_SECONDS, Frame
from audio.listening.own_voice import OwnVoice
from audio.listening.turns import Turns
from audio.messages import Heard
from audio.recognition.candidates import spelled
from audio.recognition.recognizer import Recognizer, Transcript
from tests.support.listening import expecting


class Counting(Recognizer):
    def __init__(self, text="Hmm."):
        self.text, self.readings, self.finished = text, 0, 0

    def hear(self, samples, expecting):
        self.finished += 1
        return Transcript(self.text, match=spelled(self.text, expecting))

    def begin_hearing(self, samples, expecting):
        self.readings += 1
        return Transcript(self.text, match=spelled(self.text, expecting), finish=lambda: self.hear(samples, expecting))


def frames(pattern, noisy=False, over_host=False):
    likeness = 0.0 if over_host else None
    return [
        Frame(
            np.full(FRAME, mark == "#", np.float32), at * FRAME_SECONDS, mark != ".", mark != ".", noisy, likeness, None
        )
        for at, mark in enumerate(pattern)
    ]


def listening(recognizer, wait="confirm"):
    turns = Turns(recognizer, OwnVoice(), lambda frames, start: frames[start].samples.any())
    turns.expecting = expecting(wait)
    return turns


def ends(pattern, recognizer, wait="confirm", **room):
    """The frames at which turns were reported."""
    turns = listening(recognizer, wait)
    return [at for at, frame in enumerate(frames(pattern, **room)) if Heard in map(type, turns.take([frame]))]


def readings(pattern, noisy=False, over_host=False):
    ends(pattern, recognizer := Counting(), noisy=noisy, over_host=over_host)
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
    assert [readings(word + "." * 20, noisy=True) for word in ("bbbbbbbb", "####")] == [0, 1]


def test_peaks_of_the_babble_do_not_hold_a_compliment_open():
    alone, in_babble = ("#" * 30 + rest * 10 for rest in ("." * 20, "." * 14 + "bbbb.."))
    [ended], [later] = (ends(each, Counting(), "compliment", noisy=True) for each in (alone, in_babble))
    assert ended <= later < ended + 25


def test_the_slow_part_of_recognition_is_done_once_when_the_turn_is_over():
    assert ends(("#" * 10 + "." * 8) * 3 + "." * 20, recognizer := Counting()) == [64]
    assert (recognizer.readings, recognizer.finished) == (3, 1)


def test_with_a_backlog_a_pause_that_is_known_to_be_short_is_not_read():
    listening(recognizer := Counting()).take(frames(("#" * 10 + "." * 8) * 3 + "." * 20))
    assert recognizer.readings == 1


@pytest.mark.parametrize(("before", "pause"), [(20, 12), (100, 25)])
def test_a_word_that_comes_long_after_the_question_may_open_a_remark(before, pause):
    assert ends("." * before + "#" * 10 + "." * 30, Counting("No.")) == [before + 9 + pause]
