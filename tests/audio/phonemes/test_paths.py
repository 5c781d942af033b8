from itertools import groupby, product

import numpy as np
import pytest

from audio.phonemes.paths import PHONEME_CREDIT, Path
from audio.phonemes.pronouncing import BLANK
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
        np.log(sum(rows[range(6), way].prod() for way in ways)) + PHONEME_CREDIT * len(phonemes)
    )


def test_all_of_a_turn_its_opening_and_a_part_are_told_apart():
    heard = plainly("host pause")
    assert min(heard.is_all("Host, pause."), heard.opens_with("Host"), heard.contains("pause")) > 0
    assert max(heard.is_all("Host"), heard.opens_with("pause"), heard.contains("undo")) < -10


@pytest.mark.parametrize("said", ["veto Ben", "veto Mary Jane", "Ana found Ben", "Ben's card", "go on"])
def test_the_search_fills_in_slots_and_finds_what_was_said(said):
    tree = tree_of(("go on", "veto {player}", "{player} found {player}", "{player}'s card"), PLAYERS)
    found = likeliest(tree, plainly(said))
    assert found == {said: pytest.approx(plainly(said).is_all(said))}


def test_the_search_finds_nothing_in_other_words():
    assert likeliest(tree_of(("go on", "veto {player}"), PLAYERS), plainly("my pen has stopped working")) == {}


def test_a_name_with_no_phonemes_is_never_heard_in_the_words_around_it():
    assert "李 got it" not in likeliest(tree_of(("李 got it", "{player} got it"), PLAYERS), plainly("got it"))
