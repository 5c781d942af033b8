"""The real hub client and the real conversion, in their own process, with a narrow Parakeet from a hub on loopback."""

import os
from unittest import mock

import pytest

from audio.recognition import choose, larger_model
from audio.recognition.choose import open_recognizer
from audio.recognition.larger_model import REFUSED, Download, join_later
from audio.recognition.models import CONVERTED, PARAKEET, PARAKEET_FILES, REPOS, converted, is_converted
from tests.support.hub import hub_serving
from tests.support.listening import expecting, spoken
from tests.support.narrow_parakeet import publish


@pytest.fixture
def models(tmp_path):
    base = converted("base")
    (folder := tmp_path / "models" / REPOS["base"]).mkdir(parents=True)
    (folder / base.name).symlink_to(base)
    return tmp_path / "models"


@pytest.fixture
def stored(models, monkeypatch):
    """On a machine that is fast enough."""
    (folder := models / REPOS[PARAKEET]).mkdir(parents=True)
    publish(folder)
    converted(PARAKEET, models)
    monkeypatch.delenv(REFUSED)
    monkeypatch.setattr(choose, "network_seconds", lambda: larger_model.TOO_SLOW / 2)
    return models


@pytest.fixture
def hub(tmp_path, models):
    with (
        hub_serving(publish(tmp_path), PARAKEET_FILES) as hub,
        mock.patch.dict(os.environ, hub.environment(tmp_path / "cache"), clear=True),
    ):
        yield hub


def joined(models):
    """The recogniser, and what was told of the download."""
    recognizer, news = open_recognizer("whisper:base", models), []
    join_later(recognizer, models, Download(news.append, news.append)).join()
    return recognizer, news


def test_it_comes_once_with_progress_and_is_used_at_once(hub, models):
    recognizer, (*shares, trouble) = joined(models)
    assert recognizer.larger and trouble == ""
    assert shares[0] == 0 and shares[-1] == 1 and shares == sorted(set(shares))
    connections = hub.connections
    recognizer, news = joined(models)
    assert recognizer.larger and news == [] and hub.connections == connections


def left_from_last_night(models, part):
    (folder := models / REPOS[PARAKEET]).mkdir(parents=True)
    (folder / "model.safetensors.partial").write_bytes(part)


def test_a_download_that_was_cut_short_goes_on_where_it_stopped(hub, models):
    weights = hub.files["model.safetensors"]
    left_from_last_night(models, part := weights[: len(weights) * 3 // 4])
    recognizer, news = joined(models)
    assert recognizer.larger and news[:2] == [0, 0.7]
    assert hub.sent == sum(map(len, hub.files.values())) - len(part)


def test_a_damaged_part_is_thrown_away_and_the_next_download_is_whole(hub, models):
    left_from_last_night(models, bytes(1000))
    recognizer, news = joined(models)
    assert "damaged" in news[-1] and recognizer.larger is None
    assert joined(models)[0].larger


def test_a_download_that_cannot_begin_is_not_mentioned(hub, models):
    hub.refusal = 403
    recognizer, news = joined(models)
    assert hub.connections and news == [] and recognizer.larger is None


def test_a_download_that_goes_wrong_is_explained_and_the_host_still_hears(hub, models):
    hub.files["tokenizer.json"] = b"{}"
    recognizer, news = joined(models)
    assert "could not load it" in news[-1] and recognizer.larger is None
    assert recognizer.hear(spoken("Keep it."), expecting("vote")).text == "Keep it."


def test_auto_takes_it_when_it_is_stored_and_whisper_refuses_it(stored):
    assert open_recognizer("auto", stored).larger
    assert open_recognizer("whisper", stored).larger is None


def test_a_middling_machine_does_without_it_unless_it_is_named(stored, monkeypatch):
    monkeypatch.setattr(choose, "network_seconds", lambda: larger_model.TOO_SLOW)
    assert open_recognizer("auto", stored).larger is None
    assert open_recognizer("parakeet", stored).larger


def test_a_damaged_one_is_cleared_away_and_holds_up_no_game(stored):
    with (stored / REPOS[PARAKEET] / CONVERTED / "model.bin").open("r+b") as weights:
        weights.write(bytes(1000))
    troubles = []
    assert open_recognizer("auto", stored, troubles.append).larger is None
    assert "damaged" in troubles[0] and not is_converted(PARAKEET, stored)
