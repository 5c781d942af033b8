from itertools import groupby, product

import numpy as np
import pytest

from audio.messages import Phrase
from audio.phonemes.paths import LABEL_CREDIT, Path
from audio.phonemes.pronouncing import BLANK, dictionary_words
from audio.phonemes.search import likeliest, tree_of
from tests.support.spelled_out import plainly

PLAYERS = (("{player}", ("Ana", "Ben", "Mary Jane", "李")),)


@pytest.mark.parametrize("phonemes", [(), (1,), (1, 2), (1, 1), (2, 1, 2)])
def test_a_path_sums_every_way_to_spread_its_phonemes_over_the_rows(phonemes):
    rows = np.random.default_rng(0).dirichlet(np.ones(3), 6)
    ways = (
        way
        for way in product(range(3), repeat=6)
        if tuple(phoneme for phoneme, _ in groupby(way) if phoneme != BLANK) == phonemes
    )
    path = Path.start(np.log(rows))
    for phoneme in phonemes:
        path = path.then(phoneme)
    assert path.whole == pytest.approx(
        np.log(sum(rows[range(6), way].prod() for way in ways))
        - np.log(rows.max(axis=1)).sum()
        + LABEL_CREDIT * len(phonemes)
    )


def search(texts, heard):
    tree = tree_of(tuple(Phrase(text, text) for text in texts), PLAYERS)
    return {found.text: path.whole for _, found, path in likeliest([(tree, heard)])}


def test_all_of_a_turn_its_opening_and_a_part_are_told_apart():
    heard = plainly("host pause")
    within = heard.anywhere()
    assert min(heard.saying("Host, pause.").whole, heard.saying("Host").opening, within.saying("pause").opening) > 0
    assert max(heard.saying("Host").whole, heard.saying("pause").opening, within.saying("undo").opening) < -10


@pytest.mark.parametrize("said", ["veto Ben", "veto Mary Jane", "Ana found Ben", "Ben's card", "go on"])
def test_the_search_fills_in_slots_and_finds_what_was_said(said):
    found = search(("go on", "veto {player}", "{player} found {player}", "{player}'s card"), plainly(said))
    assert found == {said: pytest.approx(plainly(said).saying(said).whole, abs=0.01)}


def test_the_search_finds_nothing_in_other_words():
    assert search(("go on", "veto {player}"), plainly("my pen has stopped working")) == {}


def test_a_name_with_no_phonemes_is_never_heard_in_the_words_around_it():
    assert "李 got it" not in search(["{player} got it"], plainly("got it"))


def test_the_search_takes_no_more_steps_among_thousands_of_phrases(monkeypatch):
    steps, then = [], Path.then
    monkeypatch.setattr(Path, "then", lambda path, label: steps.append(label) or then(path, label))
    others = [f"{first} {second}" for first, second in product(dictionary_words()[::1500], repeat=2)]
    assert [*search(["go on", *others], plainly("go on"))] == ["go on"]
    assert len(others) > 5000 and len(steps) < 12
