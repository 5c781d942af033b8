"""The real small network and Whisper, beside words such as Parakeet writes."""

from functools import cache

import pytest

from audio.phonemes.network import PhonemeNetwork
from audio.recognition.combination import Combination
from audio.recognition.large_model import Word
from audio.recognition.local import has_free_words, weighed
from audio.recognition.models import open_whisper
from audio.recognition.second_opinion import SecondOpinion
from audio.recognition.turn import Turn
from tests.support.listening import expecting, spoken

model = cache(open_whisper)


def whispers(text, wait):
    return SecondOpinion(Turn(spoken(text), PhonemeNetwork(), expecting(wait)), model("base"))


def combined(opinion, written, doubted=()):
    words = [Word(word, 0.3 if word in doubted else 0.99) for word in written.split()]
    return weighed(Combination(opinion.turn, opinion.model, opinion, words))


@pytest.mark.parametrize("written", ["", "Yeah."])
def test_where_parakeet_gives_up_whispers_words_stand(written):
    transcript = combined(whispers("My watch has stopped working.", "confirm"), written, doubted=["Yeah."])
    assert transcript.text == "My watch has stopped working." and transcript.match is None


def test_a_rare_word_comes_from_parakeet_and_a_players_name_from_whisper():
    opinion = whispers("I think Lucy makes the best focaccia.", "confirm")
    assert "focaccia" not in opinion.draft.text
    transcript = combined(opinion, "I think loosely makes the best focaccia.", doubted=["loosely"])
    assert transcript.text == "I think Lucy makes the best focaccia."


def test_words_that_both_wrote_are_trusted_more():
    opinion = whispers("My watch has stopped working.", "confirm")
    agreed, disputed = (combined(opinion, text) for text in (opinion.draft.text, "Why what is top walking."))
    assert agreed.hypotheses[0].probability > disputed.hypotheses[0].probability


def test_nobody_waits_for_parakeet_after_a_short_answer():
    assert not has_free_words(whispers("Keep it.", "vote"))
    assert has_free_words(whispers("To Ben, you make good soup.", "compliment"))
