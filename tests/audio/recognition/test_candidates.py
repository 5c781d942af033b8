import pickle

import pytest

from audio.recognition.candidates import candidates, spelled
from host.understanding import grammar
from host.understanding.questions import Question
from tests.support.listening import UNDERSTANDING, expecting
from tests.support.spelled_out import plainly


@pytest.mark.parametrize(
    ("wait", "said"),
    [
        ("guess", "Tom got it."),
        ("guess", "That was Lucy again."),
        ("confirm", "Yes, please."),
        ("confirm", "Host, who is winning."),
        ("matches", "Tom found Lucy."),
        ("matches", "Tom found Ana, Ben and Lucy."),
        ("writing", "Host, we're all finished."),
        ("writing", "Host,"),
    ],
)
def test_any_wording_of_an_answer_or_a_command_is_found(wait, said):
    found = candidates(plainly(said), expecting(wait))[0].match.text
    assert found.replace(",", "") == said.replace(",", "")


@pytest.mark.parametrize(
    ("wait", "said"), [("confirm", "Yes, I told her."), ("writing", "Done."), ("guess", "Jo got it.")]
)
def test_a_remark_that_holds_an_answer_is_not_one(wait, said):
    assert all(each.score < -5 for each in candidates(plainly(said), expecting(wait)))
    assert spelled(said, expecting(wait)) is None


def test_while_the_host_attends_a_command_needs_no_name():
    assert candidates(plainly("Hang on."), expecting("writing", attending=True))[0].match.text == "Hang on."


def test_a_compliment_is_known_by_its_opening():
    said, asked = "To Lucy, you make good soup.", expecting("compliment")
    assert candidates(plainly(said), asked)[0].match.text == spelled(said, asked).text == "To Lucy"


@pytest.mark.parametrize(
    ("said", "wait", "unfinished"),
    [
        ("Veto.", "veto_window", True),
        ("Veto Ben.", "veto_window", False),
        ("Ben", "guess", True),
        ("Ben got it.", "guess", False),
        ("Ana found Ben", "matches", True),
        ("I have nothing.", "compliment", False),
        ("Host,", "writing", True),
        ("Host, repeat.", "vote", False),
    ],
)
def test_half_an_answer_is_known_as_such(said, wait, unfinished):
    assert spelled(said, expecting(wait)).phrase.unfinished == unfinished


def test_a_call_of_the_moment_is_listened_for_while_the_host_narrates():
    narration = grammar.expecting(UNDERSTANDING, Question("", phrases="quiet", calls=("veto",)))
    assert spelled("Veto Ana.", narration) and not spelled("Pause.", narration)


def test_what_is_expected_is_plain_data():
    assert pickle.loads(pickle.dumps(expecting("guess"))) == expecting("guess")
