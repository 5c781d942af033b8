"""What a veto takes out of the history."""

from types import SimpleNamespace

import pytest

from host.phones.captions import Captions, Struck


@pytest.mark.parametrize(
    ("vetoed", "kind", "line", "left"),
    [
        ("You smell of cheese.", "said", "For Ana! “You smell of cheese.”", "For Ana! “X”"),
        ("You smell of cheese.", "heard", "To Ana: you smell of cheese", "To Ana: X"),
        ("You smell of cheese.", "said", "I wondered about the words “of cheese”.", "I wondered about the words “X”."),
        ("You are “clever” (not)", "said", "For Ana! “You are “clever” (not)”", "For Ana! “X”"),
        ("You are kind", "said", "For Cy! “You are kind and brave”", "For Cy! “You are kind and brave”"),
        ("You are kind of odd", "said", "For Cy! “You are”", "For Cy! “You are”"),
        ("You", "said", "Thank you. For Ana! “You”", "Thank you. For Ana! “X”"),
        ("💩", "said", "For Ana! “💩”", "For Ana! “X”"),
        ("Smelly", "heard", "Ana, smelly", "Ana, X"),
    ],
)
def test_only_the_vetoed_words_go(vetoed, kind, line, left):
    captions, client = Captions(), SimpleNamespace(history=0, lines_seen=0, person=None)
    captions.add("said", "Round one.")
    captions.add(kind, line)
    captions.news_for(client)
    captions.strike(Struck(vetoed, ["You are kind and brave", "You are"], "X"))
    assert [each["text"] for each in captions.news_for(client)] == ["Round one.", left]
