import numpy as np
import pytest
import soxr

from audio.cues import TUNES, cue, sand
from audio.listening.frames import FRAME, Frame
from audio.listening.own_voice import OwnVoice
from audio.messages import Heard, Hypothesis, Shout
from audio.recognition.candidates import spelled
from audio.recognition.recognizer import Transcript
from audio.sound import LISTENING_RATE
from tests.support.listening import LivingRoom, expecting

PREAMBLE = "Here comes the last round, with two more petals for everybody, and a brand new topic to write about."


@pytest.mark.parametrize("delay", [0.0, 0.2, 2.0])
@pytest.mark.parametrize(
    ("wait", "line"),
    [("veto_window", "Veto Ana."), ("writing", "Host, done."), ("shout", "Top face!"), ("confirm", "Yes.")],
)
def test_the_host_does_not_answer_itself_even_in_its_first_words(wait, line, delay):
    room = LivingRoom(8, echo_delay=delay)
    room.host_says(line, room.host_says(line, 1) + 1)
    room.listen(wait)
    assert room.times(Heard | Shout) == []


def test_the_hosts_sounds_are_not_words():
    room = LivingRoom(14)
    room.host_plays(np.tile(sand().at_rate(LISTENING_RATE).samples, 3), 0.5)
    for number, name in enumerate(TUNES):
        room.host_plays(cue(name).at_rate(LISTENING_RATE).samples, 1 + number)
    room.listen("shout")
    assert room.times(Heard | Shout) == []


@pytest.mark.parametrize(("delay", "gain"), [(0.04, 2), (2.0, 2), (0, 0)], ids=["laptop", "airplay", "headphones"])
def test_a_player_may_say_the_hosts_example_straight_after_it(delay, gain):
    room = LivingRoom(9, echo_delay=delay, echo_gain=gain)
    ended = room.host_says("If one of them stings, say: veto Lucy.", 1)
    room.player_says("Veto Lucy.", ended + delay + 0.2)
    assert room.listen("veto_window") == ["veto Lucy"]


@pytest.mark.parametrize("clock", [1.0, 1.00008], ids=["one clock", "a speaker with its own clock"])
def test_the_host_can_be_interrupted(clock):
    room = LivingRoom(13, echo_gain=1.4)
    host_ends = room.host_says(PREAMBLE, room.host_says(PREAMBLE, 0.5))
    ended = room.player_says("Host, pause.", 8)
    assert room.listen("writing", distort=lambda echo: soxr.resample(echo, 1, clock)) == ["pause"]
    assert room.times(Heard)[0] < ended + 0.5 < host_ends


@pytest.mark.parametrize("change", ["turned up", "delayed"])
def test_a_loudspeaker_that_changes_in_mid_game_does_not_fool_the_host(change):
    room = LivingRoom(13)
    at = room.host_says(PREAMBLE, 0.5) + 0.6
    room.host_says("Host, done.", room.host_says("Host, done.", at + 0.2) + 0.8)

    def distort(echo):
        before, after = np.split(echo, [round(at * LISTENING_RATE)])
        return np.concatenate([before, 3 * after] if change == "turned up" else [before, 0 * after[:9000], after])

    assert room.listen("writing", distort=distort) == []


def test_a_loudspeaker_that_stutters_does_not_fool_the_host():
    room = LivingRoom(16)
    at = room.host_says(PREAMBLE, 0.5)
    for _ in range(3):
        at = room.host_says("Another card.", room.host_says("Host, done.", at + 0.5) + 0.5)

    def stutter(echo):
        late = np.random.default_rng(0).integers(0, 2400, len(echo))[np.arange(len(echo)) // 8000]
        return echo[np.arange(len(echo)) - late]

    assert room.listen("writing", distort=stutter) == []


@pytest.mark.parametrize(
    ("heard", "is_hosts"),
    [
        *((words, True) for words in ("Say host and then repeat.", "Kindest eye.", "Anytime.", "Kind as eyes.")),
        *((words, False) for words in ("Host, pause.", "Host, score.", "Yes.", "Keep it.")),
    ],
)
def test_only_a_stretch_of_the_hosts_line_counts_as_its_words(heard, is_hosts):
    guard = OwnVoice()
    guard.host_says("The kindest eyes! At any time, say Host, and then: repeat, score, undo or pause.", 0)
    doubtful = Frame(np.zeros(FRAME), 2, speech=True, loud=True, masked=False, host_likeness=0.3, likeness_by_lag=None)
    assert guard.repeats_host(Transcript(heard), [doubtful], expecting("writing")) == is_hosts


@pytest.mark.parametrize(("written", "is_hosts"), [("A card.", True), ("Garden.", False)])
def test_the_hosts_words_are_known_behind_a_phrase_that_took_their_place(written, is_hosts):
    guard = OwnVoice()
    guard.host_says("Say Host, and then: topic, my card, time left.", 0)
    doubtful = Frame(np.zeros(FRAME), 2, speech=True, loud=True, masked=False, host_likeness=0.3, likeness_by_lag=None)
    heard = Transcript("Pardon.", hypotheses=(Hypothesis("Pardon.", 0.8), Hypothesis(written, 0.1)))
    assert guard.repeats_host(heard, [doubtful], expecting("veto_window")) == is_hosts


@pytest.mark.parametrize(
    ("heard", "likeness", "is_hosts"),
    [
        ("Ben has Tom.", 0.3, True),
        ("Ben has Tom.", 0.1, False),
        ("Tom has Ben.", 0.3, False),
        ("That's all.", 0.3, False),
    ],
)
def test_another_wording_of_what_the_host_read_back_counts_as_its_words(heard, likeness, is_hosts):
    guard = OwnVoice()
    guard.host_says("Ben found Tom.", 0)
    guard.host_says("More?", 1)
    frame = Frame(
        np.zeros(FRAME), 1, speech=True, loud=True, masked=False, host_likeness=likeness, likeness_by_lag=None
    )
    asked = expecting("matches")
    assert guard.repeats_host(Transcript(heard, match=spelled(heard, asked)), [frame], asked) == is_hosts
