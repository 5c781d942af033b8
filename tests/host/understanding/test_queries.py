import pytest

from benchmarks.questions.__main__ import PLAYERS, WAIT, cases, is_read_as
from host.understanding.query import ME, Asks, Query
from host.understanding.questions import Act
from host.understanding.understanding import Understanding
from prompts import document
from prompts.wording import all_lines

NEEDS_THE_MODEL = {"Who wrote that I was brave?"}


def first(text, players=PLAYERS, **how):
    return next(iter(Understanding(players).understand(text, WAIT, **how)), None)


def test_each_question_that_the_rules_were_written_for_is_read_by_its_parts():
    marked = (case for case in cases("tune") if case[0] not in NEEDS_THE_MODEL)
    assert [question for question, expected in marked if not is_read_as(first(f"Host, {question}"), expected)] == []


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("who's winning", "score"),
        ("who has the most petals?", "score"),
        ("how many rounds have we got left?", "rounds_left"),
        ("what's a veto", "about.veto"),
        ("what happens if nobody picks me?", "about.unpicked"),
        ("why did I lose petals?", "why"),
        ("what did you say?", "repeat"),
        ("that's not what Ben said", "misheard"),
        ("what was it Ben said?", "what_said"),
        ("which compliments did Ben get?", "my_compliments"),
        ("who won the election?", None),
        ("when did I last get paid?", None),
    ],
)
def test_other_questions_keep_their_meaning(text, meaning):
    act = first(f"Host, {text}")
    assert (act.meaning if isinstance(act, Act) else None) == meaning


@pytest.mark.parametrize(
    ("heard", "said"),
    [
        ("who one the last game", "who won the last game"),
        ("who went four Ben in round to", "who went for Ben in round 2"),
    ],
)
def test_words_that_sound_the_same_are_read_the_same(heard, said):
    assert first(f"Host, {heard}").queries == first(f"Host, {said}").queries != ()


def test_a_name_may_be_a_word_of_the_question():
    act = first("did Rob rob me?", ("Rob", "Nick", "Cy", "Di"), typed=True)
    assert act.queries == (Query(Asks.WHETHER, ("rob",), ("Rob",), (ME,)),)


def test_every_cue_is_made_of_classes_that_exist_and_every_deed_can_be_worded():
    data = document("queries")
    classes = {*data["words"], "person", "player", "rank", "numeral"}
    assert {name for cue in data["cues"] for name in cue["cue"].split()} <= classes
    assert {f"recall.{deed}.none" for cue in data["cues"] for deed in cue["deeds"].split()} <= set(all_lines())
