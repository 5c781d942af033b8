"""Settings and a family file that commit a751ce3 left. Its saves are played to their end in `test_games.py`."""

import json
import os
import shutil
import tomllib
from pathlib import Path

import pytest

from host.storage.family import FIRST_GROUP, load_family
from host.storage.settings import load_settings
from tests.support.program import PLAY, partyhost

SAMPLES = Path(__file__).with_name("samples")


def home_from(sample):
    return Path(shutil.copytree(SAMPLES / sample, os.environ["PARTYHOST_HOME"]))


@pytest.mark.parametrize("sample", ["stored-facade", "stored-settings"], ids=["as first written", "all changed"])
def test_every_setting_keeps_its_value(sample):
    stored = tomllib.loads((home_from(sample) / "settings.toml").read_text())
    del stored["version"]
    stored["packs"] = tuple(stored["packs"])
    settings = load_settings()
    assert {name: getattr(settings, name) for name in stored} == stored


def test_the_family_is_remembered_whole_and_another_night_loses_nothing():
    stored = json.loads((home_from("stored-facade") / "partyhost-family.json").read_text())
    assert partyhost(*PLAY, "--text", typing="yes\nyes\n")[0] == 0
    group = load_family().groups[FIRST_GROUP]
    assert list(group.seats) == stored["last_players"]
    assert group.nicknames == stored["aliases"] == {"mum": "Ana"}
    assert list(group.used_topics[:-1]) == stored["used_topics"]  # the last is tonight's
    assert set(group.taught) >= set(stored["taught"])
