import pytest
from hypothesis import given
from hypothesis import strategies as st

from audio.phonemes.pronouncing import PHONEMES, dictionary_words, pronunciations, words_in


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Host, what’s the TOPIC?", ["host", "what's", "the", "topic"]),
        ("Zoë-Anne", ["zoe", "anne"]),
        ("李 70 🙂", ["seventy"]),
    ],
)
def test_words_are_cut_down_to_english_letters(text, words):
    assert words_in(text) == words


@pytest.mark.parametrize(
    ("word", "phonemes"),
    [("veto", "V IY T OW"), ("the", "DH IY"), ("the", "DH AH"), ("chiko", "CH IY K OW"), ("chiko's", "CH IY K OW Z")],
)
def test_a_word_is_looked_up_or_else_guessed(word, phonemes):
    assert tuple(phonemes.split()) in pronunciations(word)


def test_every_word_of_the_dictionary_has_phonemes_that_the_network_knows():
    assert {phoneme for word in dictionary_words() for said in pronunciations(word) for phoneme in said} == set(
        PHONEMES[1:]
    )


@given(st.text(max_size=20) | st.text("abcdefghijklmnopqrstuvwxyz'", max_size=12))
def test_any_name_gets_phonemes_that_the_network_knows(name):
    for word in words_in(name):
        assert {phoneme for said in pronunciations(word) for phoneme in said} <= set(PHONEMES[1:])
