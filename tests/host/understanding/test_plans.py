from datetime import datetime

import pytest

from host.understanding.clock_times import clock_time_in
from host.understanding.plans import ages_in, games_in
from host.understanding.questions import Act, Question
from host.understanding.understanding import Understanding
from tests.support.table import FOUR


@pytest.mark.parametrize(
    ("words", "minutes"),
    [
        *(
            (f"until {nine}", 45)
            for nine in ("nine", "9", "9pm", "9 p.m.", "nine o'clock", "21:00", "9.00", "nine tonight")
        ),
        *((f"by {time}", 15) for time in ("half past eight", "half eight", "8:30", "eight thirty", "830", "20:30")),
        ("till quarter to nine", 30),
        ("until ten minutes to nine", 35),
        ("until twenty-five past nine", 70),
        ("until nine oh five", 50),
        ("until 9:05", 50),
        ("until eight forty five", 30),
        ("until midnight", 225),
        ("until one", 285),
        ("until eight", -15),
        ("until 9 am", 765),
        ("the six of us must go at nine", 45),
        ("we have forty minutes", None),
        ("dinner is in about 10 minutes", None),
        ("my son is six", None),
        ("we have about twenty", None),
        ("until about nine", 45),
        ("until 25:70", None),
    ],
)
def test_a_time_of_day_is_the_next_one_unless_it_has_just_gone(words, minutes):
    found = clock_time_in(words)
    assert (found and found[0].minutes_after(datetime(2026, 12, 28, 20, 15))) == minutes


@pytest.mark.parametrize(
    ("words", "ages"),
    [
        ("a six-year-old and two grandparents", [6]),
        ("two nine year olds", [9]),
        ("kids aged 4, 7 and 12", [4, 7, 12]),
        ("my son who's five", [5]),
        ("seventy five years old", [75]),
        ("there is six of us", []),
    ],
)
def test_ages_are_told_from_other_numbers(words, ages):
    assert ages_in(words) == ages


def test_games_are_found_in_the_order_in_which_they_are_named():
    assert games_in("All Nuts, then the infernal race and Facade") == ["all-nuts", "race", "facade"]


@pytest.mark.parametrize("words", ["it's the way you hold the family", "we're a great group", "it's Ben"])
def test_other_words_are_not_taken_for_a_group(words):
    understanding = Understanding(FOUR, groups=("the Smiths", "Ben"))
    acts = understanding.understand(words, Question("compliment", "Ana"), typed=True)
    assert not any(isinstance(act, Act) and act.meaning == "is_group" for act in acts)
