import pytest

from benchmarks.understanding.cases import KINDS, Case, Label, read_cases
from benchmarks.understanding.marking import Mark, mark
from host.understanding.questions import Answer, Answered, Correction, Guess, Question, Unmet
from host.understanding.words import plain_words
from prompts.listening import phrases

SETS = ("tune", "report", "tune-transcribed", "report-transcribed", "documented")
FOUR = ("Ana", "Ben", "Cy", "Di")
READING = Question("compliment", "Ana")
SOUP = Case("Ben, what soup!", "compliment", FOUR, READING, (Label("other", "Ben", words=("soup",)),))
CHATTER = Case("Ben, shut the door", "chatter", FOUR, READING, ())
AFTER_BEN = Question("shout", "Di", last=Answered(Question("guess", "Ana"), Answer("found", "Ben")))
NOT_BEN = Case("no, Cy", "correction", FOUR, AFTER_BEN, (Label("found", "Cy"),), corrects=True)
MUTUAL = Case("Ana, Ben, each other", "answer", FOUR, Question("matches"), (Label("each_other", players=FOUR[:2]),))
ANA_FOUND_BEN, BEN_FOUND_ANA = Answer("found", "Ana", ("Ben",)), Answer("found", "Ben", ("Ana",))


def meanings(table):
    return {meaning for source in (table, *phrases(table).also) for meaning in phrases(source).answers}


@pytest.mark.parametrize("name", SETS)
def test_every_label_is_a_meaning_that_exists_and_names_people_at_the_table(name):
    for case in read_cases(name):
        question = case.question.last.question if case.corrects else case.question
        assert case.kind in KINDS, case
        assert (case.kind == "chatter") == (not case.means), case
        for label in case.means:
            known = meanings("commands" if label.is_command else question.table) | {"unmet", "stranger"}
            assert {label.meaning, *label.alternatives} <= known, case
            assert label.player in (None, *case.players), case
            assert label.meaning in ("names", "add", "join") or set(label.players) <= set(case.players), case
            said = f"{case.text} {case.question.last.answer.text}" if case.corrects else case.text
            assert set(label.words) <= set(plain_words(said)), case


def test_the_splits_share_no_sentence_and_no_player():
    tune, report = read_cases("tune"), read_cases("report")
    assert not {plain_words(case.text) for case in tune} & {plain_words(case.text) for case in report}
    assert not {name for case in tune for name in case.players} & {name for case in report for name in case.players}


@pytest.mark.parametrize(
    ("case", "found", "expected"),
    [
        (SOUP, Answer("other", "Ben", text="what soup!"), Mark.AT_ONCE),
        (SOUP, Guess(Answer("other", "Ben", text="what soup!")), Mark.AFTER_A_QUESTION),
        (SOUP, Guess(Answer("other", "Cy", text="what soup!")), Mark.MISSED),
        (SOUP, Answer("untargeted", text="what soup!"), Mark.MISSED),
        (SOUP, None, Mark.MISSED),
        (SOUP, Answer("other", "Cy", text="what soup!"), Mark.WRONG),
        (SOUP, Answer("other", "Ben"), Mark.WRONG),
        (CHATTER, None, Mark.AT_ONCE),
        (CHATTER, Guess(Answer("other", "Ben")), Mark.NEEDLESS_QUESTION),
        (CHATTER, Unmet(), Mark.NEEDLESS_QUESTION),
        (CHATTER, Answer("other", "Ben"), Mark.WRONG),
        (NOT_BEN, Correction(Answer("found", "Cy")), Mark.AT_ONCE),
        (NOT_BEN, Answer("found", "Cy"), Mark.WRONG),
        (MUTUAL, Answer("found", "Ana", ("Ben",), more=(BEN_FOUND_ANA,)), Mark.AT_ONCE),
        (MUTUAL, ANA_FOUND_BEN, Mark.WRONG),
    ],
)
def test_an_answer_is_marked_by_its_effect(case, found, expected):
    assert mark(case, found) is expected
