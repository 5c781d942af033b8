import numpy as np
import pytest

from audio.listening.frames import FRAME, FRAME_SECONDS, Frame
from audio.listening.listener import Listener
from audio.listening.loudness import Loudness
from audio.listening.replay import replay
from audio.messages import Expecting, Shout
from audio.recognition.recognizer import Recognizer, Transcript
from audio.shout.spotter import Look
from tests.support.shouting import ben_shouts

TALK, CHILD, FATHER = -40, -34, -28  # decibels


class Room:
    def __init__(self):
        self.loudness, self.now = Loudness(), 0.0

    def sounds(self, decibels, seconds=0.6, host_likeness=None):
        """The time at which it ends."""
        self.now += 1
        samples = np.random.default_rng(0).standard_normal(FRAME) * 10 ** (decibels / 20)
        for _ in range(round(seconds / FRAME_SECONDS)):
            self.now += FRAME_SECONDS
            self.loudness.hear(Frame(samples, self.now, True, True, False, host_likeness, None))
        return self.now

    def lean(self, shouter, decibels):
        return self.loudness.lean(shouter, self.sounds(decibels))


def warmed_up(**shouts):
    (room := Room()).sounds(TALK, 10)
    for name, decibels in shouts.items():
        room.loudness.learn(name, room.sounds(decibels))
    return room


@pytest.mark.parametrize("shouts", [{}, {"Ana": TALK}, {"Ana": TALK - 6}])
def test_loudness_counts_for_nothing_until_somebody_has_shouted_louder_than_talk(shouts):
    room = warmed_up(**shouts)
    assert [room.lean("Ana", decibels) for decibels in (TALK, FATHER)] == [0, 0]


def test_a_call_is_weighed_against_the_shout_of_whoever_has_the_turn():
    room = warmed_up(Ana=CHILD, Ben=FATHER)
    assert room.lean("Ben", TALK) < room.lean("Ben", CHILD) < 0 < room.lean("Ana", CHILD) < room.lean("Ben", FATHER)


@pytest.mark.parametrize("shouter", ["", "Latecomer"])
def test_where_anybody_may_shout_the_softest_shout_is_enough(shouter):
    room = warmed_up(Ana=CHILD, Ben=FATHER)
    assert room.lean(shouter, CHILD) == pytest.approx(room.lean("Ana", CHILD))


def test_a_bang_counts_no_more_than_a_shout_and_the_hosts_voice_is_not_talk():
    room = warmed_up(Ben=FATHER)
    before = room.lean("Ben", FATHER)
    room.sounds(0, 60, host_likeness=0.3)
    assert room.lean("Ben", 0) == pytest.approx(before)


class Deaf(Recognizer):
    def hear(self, samples, expecting):
        return Transcript("")


def test_the_listener_learns_from_a_shout_and_then_catches_a_doubtful_one_as_loud(monkeypatch):
    def doubtful_shouts_caught(*, has_shouted):
        listener, shout = Listener(Deaf()), ben_shouts(2)
        listener.expect(Expecting(("Ben",), "Host"))
        list(replay(listener, ben_shouts(2, 4, 6, 8) / 4))
        listener.expect(Expecting(("Ben",), "Host", shout="top face" * has_shouted, shouter="Ben"))
        list(replay(listener, shout, 20))
        listener.expect(Expecting(("Ben",), "Host", shout="top face", shouter="Ben"))
        with monkeypatch.context() as patch:
            patch.setattr(
                "audio.shout.spotter.TopFaceSpotter.feed", lambda _, __, at: [Look(-0.5, at)] * (42 < at < 42.1)
            )
            return sum(isinstance(report, Shout) for _, report in replay(listener, shout, 40))

    assert (doubtful_shouts_caught(has_shouted=False), doubtful_shouts_caught(has_shouted=True)) == (0, 1)
