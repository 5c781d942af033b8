import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from roman_numerals import RomanNumeral

from audio.voices.espeak import phonemes
from audio.voices.text import plain, sentences

SAID = {
    "You eat like Henry VIII.": "You eat like Henry the eighth.",
    "henry viii's wives": "henry the eighth's wives",
    "Louis XIV, Henry V and Pope John Paul II": "Louis the fourteenth, Henry the fifth and Pope John Paul the second",
    "As grand as Queen Elizabeth I.": "As grand as Queen Elizabeth the first.",
    "World War I and World War II": "World War one and World War two",
    "Rocky IV, Part I, Super Bowl LVIII": "Rocky four, Part one, Super Bowl fifty eight",
    "an IV drip": "an I V drip",
    "to vi, LIV and VI": "to Vi, Liv and Vi",
    "Love you Mary xx": "Love you Mary kiss kiss",
    "$1, £5.50 or €20": "one dollar, five pounds fifty or twenty euros",
    "£0.01, $0.50, 20€ and ₹1,500": "one penny, fifty cents, twenty euros and one thousand five hundred rupees",
    "Worth $2.5m or £1 million!": "Worth two point five million dollars or one million pounds!",
    "since 1984, in 1066, 2005": "since nineteen eighty four, in ten sixty six, two thousand five",
    "the 1990s and '80s, 1939-1945": "the nineteen nineties and eighties, nineteen thirty nine to nineteen forty five",
    "25/12/2024": "the twenty fifth of December twenty twenty four",
    "12/25/2024": "the twenty fifth of December twenty twenty four",
    "2024-12-25": "the twenty fifth of December twenty twenty four",
    "3/4/2024": "three, four, twenty twenty four",
    "on 3 May, the 4th of July or Oct 31": "on the third of May, the fourth of July or the thirty first of October",
    "7:05, 10:00 or 6:00pm": "seven oh five, ten o'clock or six PM",
    "11/10, 24/7, 1/2": "eleven out of ten, twenty four seven, a half",
    "My #1, our no. 1, 6'2\", won 3-1": "My number 1, our number 1, 6 foot 2, won 3 to 1",
}


@pytest.mark.parametrize("typed", SAID)
def test_figures_are_said_as_people_say_them(typed):
    assert plain(typed) == SAID[typed] == plain(SAID[typed])


@pytest.mark.parametrize(
    "text",
    [
        "Elizabeth I love you, and Henry I think so too",
        "Queen Mum I adore you",
        "That's the part I like, said Henry and I.",
        "Di, Vi, Max, Liv, Xi and Mimi",
        "King Max, Queen Vi and Henry Liv",
        "Malcolm X wears XL to MIX a CD in DC",
        "I'm sure I'll win, Mary X",
        "May 3, June 2, April 1.",
        "1234 points, 3.1415, 12,000 and 555-1984",
        "No. 3 of you are right.",
        "31 February",
    ],
)
def test_words_names_and_scores_are_left_alone(text):
    assert plain(text) == text


def test_the_voice_never_says_roman():
    numerals = [str(RomanNumeral(number)) for number in range(1, 101)]
    assert "ɹˌoʊmən" not in phonemes(" and ".join([*numerals, *map(str.lower, numerals)]), "en-us")


def test_a_numeral_is_read_before_its_sentence_is_cut():
    assert sentences("You're our no. 1. Henry VIII agrees.") == ["You're our number 1.", "Henry the eighth agrees."]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*"0123$£/-:., IVX", "00", "19", "31", "2024", "May", "King ", "٣", "²", "9" * 20])))
def test_any_run_of_figures_can_be_said(parts):
    text = "".join(parts)
    assert any(map(str.isalnum, plain(text))) == any(map(str.isalnum, text))
