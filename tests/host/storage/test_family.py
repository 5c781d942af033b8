from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from host.storage.family import FIRST_GROUP, Family, load_family, save_family
from host.storage.folders import family_path
from host.storage.group import MOST_HEARD, Deed, GameRecord, Group, Part

FIRST = Group(
    FIRST_GROUP, seats=("Ana", "Zoë"), nicknames={"mum": "Ana"}, used_topics=("their laugh",), taught=("veto",)
)
WON = Part("Cy", "Cy+Eve", 14, True, "award.admired", (Deed("defended", 2), Deed("stole", 1, "Ben")))
MONDAY = Group(
    "group-1",
    "Monday group",
    ("Ben", "Cy+Eve", "Di"),
    "2026-12-28T19:00:00.000000+00:00",
    {"gran": "Di"},
    {"speed": 0.85, "short_talk": True, "writing_seconds": 90},
    audience="gentle_pace",
    own_settings=("speed",),
    pack="gentle",
    no_cards=True,
    no_singing=True,
    banned=("food",),
    blind=("Di",),
    speaks_first=("Di", "Eve"),
    by_clues=("Di",),
    used_topics=("their walk",),
    taught=("facade.rule.veto",),
    heard=("a1", "b2"),
    records=(GameRecord("game-1", "facade", date(2026, 12, 28), (WON,)),),
)
OURS = Family({FIRST.id: FIRST, MONDAY.id: MONDAY}, {"speed": 1.0})
SAMPLE, SAMPLE_2 = ((Path(__file__).parent / f"samples/family-v{version}.json").read_bytes() for version in (1, 2))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("PARTYHOST_HOME", str(tmp_path))
    return tmp_path


def test_a_family_is_remembered_the_next_night():
    assert load_family() == Family()
    save_family(OURS)
    assert load_family() == OURS


def test_version_1_becomes_the_first_group():
    family_path().write_bytes(SAMPLE)
    family = load_family()
    assert family == Family({FIRST.id: FIRST})
    save_family(family.with_group(MONDAY), since=family)
    assert load_family().groups == OURS.groups


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"], ids=["as written", "after Notepad"])
def test_version_2_still_reads(mark):
    family_path().write_bytes(mark + SAMPLE_2)
    assert load_family() == OURS


@pytest.mark.parametrize(("sound", "damaged"), [(b'2026-12-28"', b'Monday"'), (b"0.85", b"85")])
def test_one_damaged_group_costs_no_other_and_the_whole_file_is_kept(sound, damaged):
    family_path().write_bytes(written := SAMPLE_2.replace(sound, damaged))
    assert load_family().set_aside.read_bytes() == written
    assert load_family().groups == {FIRST.id: FIRST}


@pytest.mark.parametrize("mishap", [Path.unlink, lambda path: path.write_text("torn")], ids=["deleted", "torn"])
def test_a_file_that_is_lost_in_mid_game_is_written_again_whole(mishap):
    save_family(OURS)
    mishap(family_path())
    save_family(later := OURS.with_group(replace(MONDAY, banned=())), since=OURS)
    assert load_family() == later


def test_a_group_that_another_host_has_forgotten_is_not_brought_back():
    save_family(OURS)
    save_family(OURS.without(MONDAY.id), since=OURS)
    save_family(OURS.with_group(later := replace(FIRST, banned=("hair",))), since=OURS)
    assert load_family().groups == {FIRST.id: later}


def test_only_the_latest_wordings_are_kept_each_once():
    heard = Group().having_heard(map(str, range(MOST_HEARD + 1))).having_heard(["7"]).heard
    assert (len(heard), heard[0], heard[-1], heard.count("7")) == (MOST_HEARD, "1", "7", 1)


@pytest.mark.parametrize(
    "damaged",
    [
        b"",
        SAMPLE[:40],
        b"\xff\x00\xfe",
        b"[]",
        b"[" * 5000,
        SAMPLE.replace(b'"veto"', b"7"),
        SAMPLE.replace(b"1", b"3"),
    ],
    ids=["empty", "torn", "binary", "a list", "deep", "wrong type", "newer"],
)
def test_a_damaged_memory_is_set_aside_each_time_and_the_night_goes_on(home, damaged):
    family_path().write_bytes(damaged)
    assert load_family() == Family()
    family_path().write_bytes(damaged)
    save_family(OURS)
    assert load_family() == OURS
    assert [path.read_bytes() for path in home.iterdir() if path != family_path()] == [damaged, damaged]


def test_a_home_that_cannot_be_used_stops_only_the_saving(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("PARTYHOST_HOME", str(home / "file"))
    assert load_family() == Family()
    with pytest.raises(OSError):
        save_family(OURS)
