import pytest

from audio.recognition.candidates import Candidate, candidates
from audio.recognition.weighing import clear_winner
from tests.support.listening import expecting
from tests.support.spelled_out import plainly


@pytest.mark.parametrize(
    ("wait", "said"),
    [
        ("guess", "Tom got it."),
        ("guess", "That was Lucy again."),
        ("confirm", "Yes, please."),
        ("confirm", "Host, who is winning."),
        ("matches", "Tom found Lucy."),
        ("writing", "Host, we're all finished."),
        ("writing", "Host,"),
    ],
)
def test_any_wording_of_an_answer_or_a_command_is_found(wait, said):
    found = clear_winner(candidates(plainly(said), expecting(wait)))
    assert found.replace(",", "") == said.replace(",", "")


@pytest.mark.parametrize(
    ("wait", "said"), [("confirm", "Yes, I told her."), ("writing", "Done."), ("guess", "Jo got it.")]
)
def test_a_remark_that_holds_an_answer_is_not_one(wait, said):
    assert clear_winner(candidates(plainly(said), expecting(wait))) is None


def test_after_the_wake_name_a_command_needs_no_name():
    assert clear_winner(candidates(plainly("Hang on."), expecting("writing").attentive())) == "Hang on."


def test_a_close_rival_calls_for_a_second_opinion():
    assert clear_winner([Candidate("Host, score.", 5), Candidate("Host, slower.", 4)]) is None
