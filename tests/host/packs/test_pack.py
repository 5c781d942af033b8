import re
from collections import Counter

import pytest

from engine.facade.cards import Card, CardKind
from engine.facade.state import USUAL_ROUNDS
from host.errors import UserError
from host.games.facade.topic_writer import gist_of
from host.packs.pack import SHIPPED, load_pack, shipped_packs


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("PARTYHOST_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("name", shipped_packs())
def test_a_shipped_pack_has_topics_for_twenty_five_games_with_tie_breaks_and_cards_of_every_kind(name):
    pack = load_pack([name])
    kinds = Counter(card.kind for card in pack.cards)
    assert len(pack.topics) >= 25 * (USUAL_ROUNDS + 1)
    assert all(kinds[kind] >= 12 for kind in CardKind)


@pytest.mark.parametrize("name", shipped_packs())
def test_no_two_topics_of_a_shipped_pack_differ_only_in_small_words(name):
    gists = Counter(frozenset(gist_of(topic)) for topic in load_pack([name]).topics)
    assert [gist for gist, count in gists.items() if count > 1] == []


@pytest.mark.parametrize("name", shipped_packs())
def test_every_line_of_a_shipped_pack_is_dealt_once_and_is_easy_to_say(name):
    lines = (SHIPPED / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    written = [line for line in lines if line and line != "replace" and line[0] != "#" and line[-1] != ":"]
    pack = load_pack([name])
    dealt = Counter([*pack.topics, *(card.text for card in pack.cards)])
    assert all(dealt[line] == 1 for line in written)
    assert len(set(written)) == len(written)
    assert all(re.fullmatch(r"[A-Za-z ,.:']+", line) and len(line.split()) <= 11 for line in written)


def test_a_familys_file_adds_to_the_decks_without_doubles(folder):
    (folder / "ours.txt").write_text("their tractor\nTheir Laugh\nreason: Blame the goat")
    standard, pack = load_pack([]), load_pack(["ours.txt"])
    assert len(pack.topics) == len(standard.topics) + 1
    assert "their tractor" in pack.topics
    assert pack.cards == (*standard.cards, Card(CardKind.REASON, "Blame the goat."))


def test_replace_takes_out_only_the_deck_that_the_file_has_entries_for(folder):
    (folder / "ours.txt").write_text("REPLACE\ntheir tractor")
    pack = load_pack(["ours.txt"])
    assert pack.topics == ("their tractor",)
    assert pack.cards == load_pack([]).cards


def test_named_packs_add_up_in_any_order():
    both = set(load_pack(["children"]).topics) | set(load_pack(["holidays"]).topics)
    assert set(load_pack(["children", "Holidays"]).topics) == set(load_pack(["holidays", "children"]).topics) == both
    assert set(load_pack(["standard", "holidays"]).topics) > set(load_pack([]).topics)


def test_too_few_cards_to_replace_the_deck_are_refused(folder):
    (folder / "ours.txt").write_text("replace\nform: Make it a haiku")
    with pytest.raises(UserError, match="at least 8"):
        load_pack(["ours.txt"])


def test_a_pack_may_lie_beside_the_settings(folder):
    (folder / "home" / "ours.txt").write_text("their tractor")
    assert "their tractor" in load_pack(["ours.txt"]).topics


@pytest.mark.parametrize(
    ("name", "message"), [("holiday", 'Did you mean "holidays"'), ("home", "it is a folder"), ("", "no pack or file")]
)
def test_a_pack_that_is_not_there_is_explained(name, message):
    with pytest.raises(UserError, match=message):
        load_pack([name])
