import re

from prompts.listening import phrases
from prompts.wording import all_lines

ASKED = {meaning.removeprefix("about.") for meaning in phrases("commands").answers if meaning.startswith("about.")}
ANSWERS = {tuple(key.split(".")[1:]): wordings for key, wordings in all_lines().items() if key.startswith("about.")}
SCOPES = {
    "facade": {"facade", "any"},
    "contest": {"contest", "top_face", "any"},
    "race": {"race", "top_face", "any"},
    "all-nuts": {"all-nuts", "top_face", "any"},
}


def test_every_question_has_an_answer_and_every_answer_a_question():
    assert {topic for _, topic in ANSWERS} == ASKED
    assert len(ASKED) >= 60
    assert {scope for scope, _ in ANSWERS} == set().union(*SCOPES.values())


def test_a_question_that_the_games_answer_differently_has_an_answer_for_each():
    for topic in ASKED:
        scopes = {scope for scope, answered in ANSWERS if answered == topic}
        if len(scopes) > 1:
            games = SCOPES.keys() if scopes & {"facade", "any"} else SCOPES.keys() - {"facade"}
            assert all(scopes & SCOPES[game] for game in games), topic


def test_an_answer_is_at_most_two_sentences_and_names_only_the_host():
    for key, wordings in ANSWERS.items():
        for wording in wordings:
            assert len(re.findall(r"[.!?](?: |$)", wording)) in (1, 2), key
            assert set(re.findall(r"{(.*?)}", wording)) <= {"host"}, key
