import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audio.voices.text import plain, sentences


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("You're 𝓪𝓶𝓪𝔃𝓲𝓷𝓰", "You're amazing"),
        ("ｓｏ ⓒⓞⓞⓛ, ᴀɴᴅ k̶i̶n̶d̶", "so cool, and kind"),
        ("I <3 you :)", "I heart you smiley face"),
        ("2<3 and <30 and (note: x)", "2 3 and 30 and (note: x)"),
        ("You are the _ of ____.", "You are the blank of blank."),
        ("_so_ good", "so good"),
        ("Great soup 😂😂😂👍🏽!", "Great soup laughing face, thumbs up!"),
        ("🐱's turn. ❤️", "cat face's turn. heart"),
        ("👨‍🎨 🇫🇷", "man flag"),
        ("李明 and Наташа", "LiMing and Natasha"),
        ("An A** and an A*", "An A double star and an A star"),
        ("Zoë’s café, £5, 9.5 or .5", "Zoë’s café, five pounds, 9.5 or .5"),
    ],
)
def test_text_is_said_as_it_was_meant(typed, said):
    assert plain(typed) == said


def test_a_name_that_is_an_emoji_is_not_silent():
    assert sentences("🦊?") == ["fox face?"]


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_any_text_comes_out_free_of_markup(text):
    assert not set(plain(text)) & set("[]<>{}\\*_\0\n")
