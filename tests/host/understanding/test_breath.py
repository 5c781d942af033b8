"""Several things in one breath, and commands that are negated, taken back, put off or given an amount."""

import pytest

from audio.messages import Hypothesis
from host.understanding.questions import Act, Guess, Later, Question, Unsupported, Withdrawn
from host.understanding.understanding import Understanding

PLAYERS = ("Alfie", "Ben", "Cy", "Lily", "Grandma")

both_ways = pytest.mark.parametrize("typed", [False, True])


def acts(text, table="writing", *, players=PLAYERS, **more):
    return Understanding(players).understand(text, Question(table, "Lily"), **more)


def forms(*arguments, **more):
    return [act.plain_form if isinstance(act, Act) else act for act in acts(*arguments, **more)]


@both_ways
@pytest.mark.parametrize(
    ("text", "table", "expected"),
    [
        ("Host, timer off and another topic", "writing", ["timer off", "another topic"]),
        ("Host, louder, slower and no cards", "writing", ["louder", "slower", "no cards"]),
        ("Could you speak up and tell us who's ahead, Host?", "compliment", ["louder", "score"]),
        (
            "Host, make us topics about cats and turn the timer off",
            "writing",
            ["make us topics about cats", "timer off"],
        ),
        ("the compliments please, two rounds", "game", ["facade", "2 rounds"]),
        ("yep that's everyone, and we've only got forty minutes", "confirm_players", ["yes", "we have 40 minutes"]),
        (
            "Alfie goes with Ben and Lily goes with Grandma",
            "pairing",
            ["Alfie and Ben are a pair", "Lily and Grandma are a pair"],
        ),
        ("Host, more time, and order us a pizza", "writing", ["more time", Unsupported()]),
        ("Host, don't pause, and give us another topic", "writing", [Withdrawn(), "another topic"]),
    ],
)
def test_each_thing_in_a_breath_is_an_act(text, table, expected, typed):
    assert forms(text, table, typed=typed) == expected


@pytest.mark.parametrize(
    ("text", "table", "expected"),
    [
        ("Host, Ben and Cy are a pair", "writing", "Ben and Cy are a pair"),
        ("Host, hang on, what's the score?", "writing", "score"),
        ("Host, turn it down, the baby's asleep", "writing", "quieter"),
        ("Host, make us topics about cats and dogs", "writing", "make us topics about cats and dogs"),
        ("Ben, you are kind and you never mind a mess", "compliment", "To Ben: you are kind and you never mind a mess"),
        ("Host, another topic, no wait, pause", "writing", "pause"),
        ("Host, Ben is leaving, no wait, Cy", "writing", "Cy is leaving"),
        ("Host, don't talk so fast", "writing", "slower"),
        ("Host, why don't we take a break", "writing", "pause"),
        ("Host, we don't want to be timed", "writing", "timer off"),
        ("Host, let's stop after this round", "writing", "last round"),
        ("Host, dinner is in ten minutes", "writing", "we have 10 minutes"),
        ("Host, how many more of these rounds have we got?", "writing", "rounds left"),
        ("Host, a bit more quiet", "writing", "quieter"),
        ("yes please, Grandma loves hearing them", "confirm", "yes"),
        ("no I read up on it", "confirm", "no"),
        ("all fine", "confirm", "yes"),
    ],
)
def test_one_thing_in_many_words_is_one_act(text, table, expected):
    assert forms(text, table) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Host, don't turn off the family filter",
        "Host, this is not the last round",
        "Host, Cy isn't leaving",
        "Host, there's no need to skip anything",
        "Host, don't change the topic",
        "Host, another topic, actually never mind",
        "Host, make us topics about cats, no, forget it",
        "Host, timer off, scratch that",
        "Host, quit, no wait",
    ],
)
def test_a_command_that_is_negated_or_taken_back_is_withdrawn(text):
    assert acts(text) == (Withdrawn(),)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Host, pause in five minutes", Act("pause", is_command=True, later=Later(300))),
        ("Host, in a minute and a half, take a break", Act("pause", is_command=True, later=Later(90))),
        ("Host, Cy has to go after this round", Act("leave", "Cy", is_command=True, later=Later())),
        ("Host, pause when the pizza comes", Unsupported()),
        ("Host, turn the timer off later", Unsupported()),
        ("Host, can you do a countdown from ten", Unsupported()),
    ],
)
def test_what_is_put_off_says_until_when_or_is_declined(text, expected):
    assert acts(text) == (expected,)


@pytest.mark.parametrize(
    ("text", "meaning", "seconds"),
    [
        ("increase the timer by 20 seconds", "timer_longer", 20),
        ("increase the timer to 90 seconds", "timer_set", 90),
        ("make the timer ten seconds shorter", "timer_shorter", 10),
        ("two more minutes", "more_time", 120),
        ("a few more seconds", "more_time", None),
        ("a minute is never enough", "timer_longer", None),
        ("set the timer to 1,5 minutes", "timer_set", 90),
    ],
)
def test_by_how_much_is_read_in_seconds(text, meaning, seconds):
    assert acts(f"Host, {text}") == (Act(meaning, number=seconds, is_command=True),)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [("I have to go", "leave"), ("I'll sit this one out", "sits_out"), ("I'm blind", "blind"), ("I'm back", "is_back")],
)
@pytest.mark.parametrize(("speaker", "seat"), [("Ben", "Ben"), ("Eve", "Cy+Eve"), (None, None)])
def test_i_is_whoever_speaks(text, meaning, speaker, seat):
    found = acts(f"Host, {text}", players=("Ana", "Ben", "Cy+Eve"), speaker=speaker)
    assert found == (Act(meaning, seat, is_command=True),)


def test_i_is_whoever_speaks_in_an_answer_too():
    assert forms("I found Cy", "matches", speaker="Ben") == ["Ben found Cy"]
    assert forms("I'm with Cy", "pairing", speaker="Ben") == ["Ben and Cy are a pair"]


@both_ways
def test_somebody_who_introduces_themselves_is_the_i_of_the_rest(typed):
    found = acts("Hi, I'm Walter, I'm totally blind", "players", players=(), typed=typed)
    assert found == (Act("names", players=("Walter",)), Act("blind", "Walter", is_command=True))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("give him a moment", "wait"),
        ("hang on, she's still thinking", "wait"),
        ("come back to her at the end", "later"),
        ("could she go last, please", "later"),
        ("skip her", "nothing"),
    ],
)
def test_a_compliment_can_be_waited_for(text, meaning):
    assert [act.meaning for act in acts(text, "compliment")] == [meaning]


def test_a_breath_that_was_half_heard_is_asked_about_part_by_part():
    heard = [Hypothesis("Host, timer off and quit", 0.5), Hypothesis("Host, timer off and skip", 0.45)]
    first, second = acts(heard[0].text, hypotheses=heard)
    assert (first.meaning, second) == ("timer_off", Guess(Act("quit", is_command=True)))
