import re

import pytest

from host.faces.traits import all_traits, enquiry_in, groups_of_traits, name_for, traits_described
from host.understanding.words import any_of
from prompts import document

EVERY_QUESTION = [*(((f, value),) for f, values in all_traits().items() for value in values), *groups_of_traits()]


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("Is it smiling?", "a smile or a grin"),
        ("does he look happy", "a smile or a grin"),
        ("Can you see any teeth?", "a toothy grin"),
        ("Are her eyes closed?", "both eyes shut"),
        ("is one eye shut", "a wink"),
        ("Are the eyes shut or winking?", "both eyes shut or a wink"),
        ("Are the eyes shut, wide or looking up?", "both eyes shut, wide eyes or eyes looking up"),
        ("is it looking up or to the side", "eyes looking away"),
        ("Are the eyebrows up?", "raised eyebrows"),
        ("Is the mouth wide open?", "a wide open mouth"),
        ("Is its mouth open?", "an open mouth"),
        ("Is she sticking her tongue out?", "a tongue showing"),
        ("Is he using his hands?", "a hand in it"),
        ("Are the hands on the cheeks?", "hands on the cheeks"),
        ("Are the cheeks blown out?", "puffed cheeks"),
        ("Is it touching its nose?", "a finger on the nose"),
        ("Is it doing bunny ears?", "rabbit ears"),
        ("IS IT RED OR BLUE", "a red card or a blue card"),
        ("Tell me if it's frowning.", "a frown"),
        ("It isn’t winking, is it?", "a wink"),
    ],
)
def test_a_question_in_a_players_own_words(words, meant):
    assert name_for(enquiry_in(words).traits) == meant


@pytest.mark.parametrize(
    ("words", "feature"),
    [("What are the hands doing?", "hands"), ("what colour is it", "colour"), ("Has it got a beard?", None)],
)
def test_a_question_with_no_yes_or_no_asks_for_no_trait(words, feature):
    assert (enquiry_in(words).traits, enquiry_in(words).feature) == ((), feature)


def test_every_question_that_a_phone_offers_asks_what_it_says():
    assert [name_for(each) for each in EVERY_QUESTION if set(enquiry_in(name_for(each)).traits) != set(each)] == []


def test_every_wording_has_a_word_by_which_it_is_spotted():
    lists, missed = document("face_questions")["lists"], []
    for pattern in (pattern for patterns in document("face_questions")["patterns"].values() for pattern in patterns):
        words = " ".join(lists.get(term, term).split()[0] for term in pattern.split())
        missed += [] if re.search(any_of("ask"), words) else [words]
    assert missed == []


def test_a_description_gives_all_its_traits():
    said = traits_described("I'm winking, with my eyebrows raised and a finger on my nose")
    assert said == (("eyes", "wink"), ("brows", "raised"), ("hands", "nose"))
