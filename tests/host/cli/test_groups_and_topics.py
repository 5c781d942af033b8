"""`play --group`, `partyhost groups` and `partyhost topics`."""

import json

import pytest

from host.cli.main import main
from host.packs.pack import load_pack
from host.storage.family import Family, load_family, save_family
from host.storage.folders import family_path
from host.storage.group import Group
from tests.support.program import partyhost

MONDAY = Group("one", "the Monday group", ("Ana", "Ben", "Cy+Eve", "Di"), used_topics=("their laugh",))
THREE = Group("two", seats=("Kim", "Lee", "Max"))


@pytest.fixture(autouse=True)
def groups():
    save_family(Family().with_group(MONDAY).with_group(THREE))


def seats_at_the_start(*arguments):
    status, out, _ = partyhost("play", "facade", "--text", "--json", *arguments, typing="yes\nyes\n")
    assert status == 0
    return next(tuple(event["players"]) for event in map(json.loads, out.splitlines()) if event["event"] == "start")


def test_play_seats_a_group_and_can_name_a_new_one():
    assert seats_at_the_start("--group", "MONDAY GROUP") == MONDAY.seats
    seats_at_the_start("--group", "Quiz team", "--players", "Ana,Ben,Cy,Di")
    named = {name: (group.seats, len(group.used_topics)) for name, group in load_family().by_name.items()}
    assert named == {MONDAY.name: (MONDAY.seats, 2), "Quiz team": (("Ana", "Ben", "Cy", "Di"), 1)}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "--group", "Munday"], "Did you mean the Monday group?"),
        (["play", "--group", ""], "The groups are the Monday group"),
        (["play", "--group", "?", "--players", "A,B,C"], "needs a letter"),
        (["play", "facade", "--group", "Kim,Lee,Max"], "I need 4 to 8"),
        (["groups", "--forget", "chess"], 'no group called "chess"'),
        (["topics", "--ban", "food"], "needs --group"),
        (["topics", "--group", "monday", "--ban", "food", "--unban", "work"], '"work" is not banned'),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(capsys, arguments, cause):
    before = family_path().read_bytes()
    assert main(arguments) == 2
    assert cause in capsys.readouterr().err and family_path().read_bytes() == before


def test_groups_are_listed_and_one_is_forgotten(capsys):
    assert main(["groups"]) == 0
    assert "the Monday group: Ana, Ben, Cy+Eve, Di (0 games)" in capsys.readouterr().out
    assert main(["groups", "--forget", "max, kim and lee"]) == 0
    assert list(load_family().groups) == [MONDAY.id]


def test_topics_are_listed_with_what_a_group_has_had_and_banned(capsys):
    assert main(["topics", "--pack", "gentle"]) == 0
    assert tuple(capsys.readouterr().out.splitlines()) == load_pack(["gentle"]).topics
    assert main(["topics", "--pack", "gentle", "--group", "monday", "--ban", "Their smile", "--ban", "music"]) == 0
    assert "their kindness" not in capsys.readouterr().out
    assert main(["topics", "--pack", "gentle", "--group", "monday"]) == 0
    marked = {"their smile (banned)", "their taste in music (banned)", "their laugh (had)", "their kindness"}
    assert marked <= set(capsys.readouterr().out.splitlines())


def test_a_file_that_cannot_be_read_is_owned_up_to_and_kept():
    family_path().write_bytes(torn := family_path().read_bytes()[:-20])
    _, out, _ = partyhost("play", "--text", typing="")
    kept = family_path().with_name(family_path().name + ".unreadable-1")
    assert str(kept) in out and kept.read_bytes() == torn


def test_the_list_of_topics_says_what_it_has_left_out(tmp_path, capsys):
    (path := tmp_path / "ours.txt").write_text(f"their hat\n{'very ' * 60}long\ntheir coat\n", encoding="utf-8")
    assert main(["topics", "--pack", str(path)]) == 0
    out, err = capsys.readouterr()
    assert out.endswith("their hat\ntheir coat\n")
    assert "I left out 1 entry" in err
    assert "line 2" in err
