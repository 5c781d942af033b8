"""What the host's own players know, and how well they play."""

from dataclasses import replace
from random import Random

import pytest

from engine.facade import moves
from engine.facade.game import apply, start
from engine.facade.state import Setup
from engine.facade.view import view
from engine.top_face.moves import Shout
from engine.top_face.view import view as face_view
from host.games.facade.bots import compliment_for, target_for
from host.games.top_face.bots import glimpse, likeliest_cards
from tests.support.table import FOUR
from tests.support.top_face import FACES, begin, play


def writing(topic="their laugh"):
    return apply(start(Setup(FOUR, (topic,), ())), moves.Deal())[0]


def test_what_a_person_has_handed_in_sways_no_bot():
    def choices(target):
        state, _ = apply(writing(), moves.HandIn("Ana", target, "lovely"))
        return [target_for(view(state, "Ben"), "Ben", Random(seed)) for seed in range(50)]

    assert choices("Ana") == choices("Ben")


def test_the_rich_are_picked_most_and_defend_most():
    state = replace(writing(), petals={"Ana": 12, "Ben": 2, "Cy": 2, "Di": 2})
    picks = {seat: [target_for(view(state, seat), seat, Random(seed)) for seed in range(200)] for seat in FOUR}
    assert picks["Ben"].count("Ana") > 3 * picks["Ben"].count("Cy")
    assert picks["Ana"].count("Ana") > 2 * picks["Ben"].count("Ben") > 0


@pytest.mark.parametrize(
    ("topic", "target", "ending"),
    [
        ("the tree that they would be", "Ana", "the tree that you would be"),
        ("why they are fun on their day off", "Ben", "why I am fun on my day off"),
        ("why you miss them", "Ana", "to you"),
    ],
)
def test_a_compliment_is_on_the_topic_where_it_can_be(topic, target, ending):
    assert compliment_for(view(writing(topic), "Ben"), "Ben", target, seed=0).endswith(ending)


def test_a_glimpse_comes_only_once_the_face_is_made_and_finds_about_seven_in_ten():
    found = 0
    for seed in range(300):
        state, chance = begin("contest", own_deck=True, seed=seed), Random(seed)
        assert glimpse(state, "Ana", chance) == ()
        seen = glimpse(state := play(state, Shout()), "Ana", chance)
        assert "colour" not in dict(seen)
        found += likeliest_cards(face_view(state, "Ben"), FACES, seen, chance)[0] == state.hands["Ana"]
    assert 0.6 < found / 300 < 0.8
