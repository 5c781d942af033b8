"""A blind guesser's words through the real listener, in synthetic voices."""

import pytest

from audio.listening.listener import Listener
from audio.listening.replay import replay_clip
from audio.messages import Heard
from audio.recognition.choose import open_recognizer
from host.faces.traits import enquiry_in, name_for
from host.understanding.grammar import expecting
from host.understanding.questions import Question
from host.understanding.understanding import Understanding
from tests.support.table import FOUR
from tests.support.voices import spoken

pytestmark = pytest.mark.slow
WINDOW = Question("guess", "Ben", among=("Ana",), phrases="spoken_window")


def meant(recognizer, voice, words):
    understanding, listener = Understanding(FOUR), Listener(recognizer, "")
    listener.expect(expecting(understanding, WINDOW))
    turns = [turn for turn in replay_clip(listener, spoken(voice, words).samples) if isinstance(turn, Heard)]
    acts = [act for turn in turns for act in understanding.understand(turn.text, WINDOW, hypotheses=turn.hypotheses)]
    return [name_for(enquiry_in(act.text).traits) if act.text else act.number or act.meaning for act in acts]


def test_questions_places_and_numbers_are_told_apart():
    recognizer = open_recognizer("auto", None, print)
    wanted = {
        "Is it smiling?": "a smile or a grin",
        "Does the face have its eyes closed?": "both eyes shut",
        "Is the card green or yellow?": "a green card or a yellow card",
        "Describe my cards.": "describe_cards",
        "The middle one.": "middle",
        "Number twelve.": 12,
    }
    assert {words: meant(recognizer, "Ben", words) for words in wanted} == {k: [v] for k, v in wanted.items()}
