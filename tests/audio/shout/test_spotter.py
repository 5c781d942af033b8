from itertools import pairwise

import numpy as np
import pytest

from audio.errors import AudioError
from audio.shout.spotter import TopFaceSpotter
from audio.sound import LISTENING_RATE
from benchmarks.room.acoustics import silence
from benchmarks.shout.trials import LAUGHTER, MANNERS, QUIET, Stage
from tests.support.shouting import ANA, BEN, FAMILY, ben_shouts


def hear(samples, block=320, since=0.0, spotter=None):
    spotter, ends = spotter or TopFaceSpotter(), []
    for start in range(0, len(samples), block):
        part = samples[start : start + block]
        ends += [
            look.ended for look in spotter.feed(part, since + (start + len(part)) / LISTENING_RATE) if look.margin > 0
        ]
    return [ended for before, ended in pairwise([-np.inf, *ends]) if ended > before + 1]


@pytest.mark.parametrize("manner", MANNERS)
def test_every_kind_of_shout_counts_once_and_is_dated(manner):
    trial = Stage(FAMILY, manner).trial("Top face!", BEN, manner, QUIET)
    assert hear(trial.samples) == [pytest.approx(trial.end, abs=0.3)]


def test_most_shouts_get_through_laughter_and_sand():
    trials = [Stage(FAMILY, manner).trial("Top face!", BEN, manner, LAUGHTER) for manner in MANNERS]
    assert [len(hear(trial.samples)) for trial in trials].count(1) >= 5


@pytest.mark.parametrize("words", ["Stop, please!", "Top place!", "That face!", "Top!", "Face!", "Pass!"])
def test_a_near_miss_in_a_high_voice_is_not_the_shout(words):
    assert hear(Stage(FAMILY, words).trial(words, ANA, "spoken", QUIET).samples) == []


@pytest.mark.parametrize("block", [7, 1000, 10 * LISTENING_RATE])
def test_the_time_is_when_the_shout_was_made_however_the_stream_is_cut(block):
    [in_small_blocks] = hear(ben_shouts(2))
    assert hear(ben_shouts(2), block, since=500) == [pytest.approx(500 + in_small_blocks)]


def test_reset_forgets_half_a_shout():
    track, middle = ben_shouts(2), round(1.65 * LISTENING_RATE)
    going_on, forgetting = TopFaceSpotter(), TopFaceSpotter()
    assert hear(track[:middle], spotter=going_on) + hear(track[:middle], spotter=forgetting) == []
    forgetting.reset()
    assert len(hear(track[middle:], spotter=going_on)) == 1
    assert hear(track[middle:], spotter=forgetting) == []


def test_broken_samples_and_empty_blocks_do_not_deafen_it():
    track = ben_shouts(2)
    track[8000:8003] = [np.nan, np.inf, -1e30]
    assert (spotter := TopFaceSpotter()).feed(silence(0), 0.0) == []
    assert len(hear(track, spotter=spotter)) == 1


def test_a_damaged_network_is_named(monkeypatch, tmp_path):
    (tmp_path / "lookout.onnx").write_text("not a network")
    monkeypatch.setattr("audio.shout.spotter.LOOKOUT_FILE", tmp_path / "lookout.onnx")
    with pytest.raises(AudioError, match=r"lookout\.onnx is missing or damaged"):
        TopFaceSpotter()
