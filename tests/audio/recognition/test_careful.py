"""The real small network and Whisper. Where Parakeet is needed, its words are given."""

import numpy as np
import pytest

from audio.phonemes.network import PhonemeNetwork
from audio.recognition.careful import CarefulHearing, agreed
from audio.recognition.large_model import Word
from audio.recognition.local import LocalRecognizer
from audio.recognition.models import open_whisper
from audio.voices.espeak import EspeakVoice
from benchmarks.room.acoustics import at_level
from benchmarks.room.cast import TUNING
from benchmarks.room.noises import babble
from tests.support.listening import expecting, spoken, whisper

SAID = "To Ben, you make the best soup in the world."
GERMAN = "Du hast ein großes Herz."


def words(text, chance=0.9):
    return [Word(word, chance) for word in text.split()]


class Writes:
    def __init__(self, *versions):
        self._versions = iter(versions)

    def transcribe(self, samples):
        return words(next(self._versions))


def test_the_versions_vote_on_each_word_and_one_that_gave_up_has_no_say():
    versions = ["you bake good soup", "you make good soap", "you make wood soup", "yeah", "", ""]
    assert agreed([words(each) for each in versions]) == words("you make good soup")
    assert agreed([[], []]) == []


def test_clear_words_are_sure_in_both_hearings():
    first, again = (hear(spoken(SAID), expecting("compliment")) for hear in (whisper().hear, whisper().hear_again))
    assert first.sure and again.sure and "you make the best soup in the world" in again.text.lower()


def test_words_that_drown_in_talk_are_sure_in_neither():
    voice = spoken(SAID)
    mixed = voice + at_level(np.resize(babble(TUNING, 4, np.random.default_rng(0), talkers=3), len(voice)), 0)
    hearings = [hear(mixed, expecting("compliment")) for hear in (whisper().hear, whisper().hear_again)]
    assert hearings[-1].text and not any(each.text and each.sure for each in hearings)


@pytest.fixture(scope="module")
def german():
    return np.pad(EspeakVoice("de").speak(GERMAN).at_rate(16_000).samples, 6000)


def test_another_language_is_not_written_down_as_english(german):
    assert not whisper().hear_again(german, expecting("compliment")).sure
    heard = LocalRecognizer(open_whisper("base"), Writes(GERMAN)).hear(german, expecting("compliment"))
    assert (heard.text, heard.sure) == (GERMAN, False)


@pytest.mark.parametrize(("third", "sure"), [(GERMAN, True), ("Du hast ein großes Haus.", False)])
def test_another_language_is_sure_only_if_every_version_agrees(german, third, sure):
    hearing = CarefulHearing(PhonemeNetwork(), open_whisper("base"), Writes(GERMAN, GERMAN, third))
    heard = hearing.hear(german, expecting("compliment"))
    assert (heard.text, heard.sure) == (GERMAN, sure)
