"""The real small network, beside words such as a large model writes. A word with a star was written unsurely."""

import pytest

from audio.phonemes.network import PhonemeNetwork
from audio.recognition.large_model import Word
from audio.recognition.respelling import respelled
from audio.recognition.second_opinion import text_of
from audio.recognition.turn import Turn
from host.understanding import grammar
from host.understanding.questions import Question
from host.understanding.understanding import Understanding
from tests.support.listening import spoken


def mended(said, written, wait="compliment", players=("Priya", "Oliver", "Tom", "Di", "Maya")):
    turn = Turn(spoken(said), PhonemeNetwork(), grammar.expecting(Understanding(players), Question(wait)))
    words = [Word(word.replace("*", ""), 0.4 if "*" in word else 0.97) for word in written.split()]
    return text_of(respelled(words, turn).words)


@pytest.mark.parametrize(
    ("said", "written", "wait"),
    [
        ("This one is for Priya, you are kind.", "This one is for *prayer, you are kind.", "compliment"),
        ("Nobody bakes like Oliver.", "Nobody bakes like *all *over.", "compliment"),
        ("I love Priya's laugh.", "I love *Prier's laugh.", "compliment"),
        ("You are kind, Maya.", "You are kind, Meyer.", "compliment"),
        ("Host, can we have a break?", "*Ghost, can we have a break?", "writing"),
        ("I would like to veto Oliver.", "I would like to *Vito Oliver.", "veto_window"),
    ],
)
def test_a_misheard_name_or_key_word_is_put_back(said, written, wait):
    assert mended(said, written, wait) == said


@pytest.mark.parametrize(
    "said",
    ["Oliver, you always have time for me.", "I would die for your soup, Tom.", "This one is for Peter, you are kind."],
)
def test_a_word_that_is_only_like_a_name_stays(said):
    assert mended(said, said) == said


@pytest.mark.parametrize("written", ["", "Hello.", "... !"])
def test_few_words_and_names_with_no_phonemes_are_left_alone(written):
    assert mended("Hello.", written, players=("李", "Tom")) == written
