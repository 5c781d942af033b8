"""Di cannot see, and earns her clues."""

import pytest

from engine.rules import IllegalMove
from engine.top_face.clues import showing
from engine.top_face.moves import Ask
from engine.top_face.view import view
from tests.support.top_face import FACES, NAMES, begin, play, point

RED_OR_BLUE, RED_OR_GREEN = ((("colour", "red"), ("colour", other)) for other in ("blue", "green"))


def window(variant="contest", players=4, **options):
    return begin(variant, players, own_deck=True, by_clues=(NAMES[2],), **{"questions": 2, **options})


@pytest.mark.parametrize("variant", ["contest", "race", "all-nuts"])
def test_replies_are_true_and_the_clues_come_exactly_when_the_goal_is_reached(variant):
    outcomes = set()
    for seed in range(40):
        state = window(variant, seed=seed)
        card = state.hands[state.riddles["Cy"].maker]
        for traits in (RED_OR_BLUE, RED_OR_GREEN):
            before = state.riddles["Cy"]
            state = play(state, Ask("Cy", traits))
            riddle, fitting = state.riddles["Cy"], showing(FACES, before.shortlist, traits)
            assert riddle.replies[-1].yes == (card in fitting) and card in riddle.shortlist
        left = len(fitting) if card in fitting else len(before.shortlist) - len(fitting)
        assert set(riddle.clues) <= set(FACES[card - 1])
        assert (len(riddle.shortlist) < left) == bool(riddle.clues)
        outcomes.add((left <= riddle.goal, bool(riddle.clues)))
    assert outcomes - {(True, False)} == {(True, True), (False, False)}


def test_nobody_else_can_tell_that_a_question_was_asked():
    before = window()
    after = play(before, Ask("Cy", RED_OR_BLUE))
    assert [seat for seat in (None, *before.present) if view(after, seat) != view(before, seat)] == ["Cy"]


def test_questions_end_when_they_are_used_up_or_a_card_is_claimed():
    state = window(players=3)
    used_up = play(state, Ask("Cy", RED_OR_BLUE), Ask("Cy", RED_OR_GREEN))
    claimed = play(state, point("Cy", state.riddles["Cy"].shortlist[0]))
    for later, player in ((used_up, "Cy"), (claimed, "Cy"), (state, "Ben")):
        with pytest.raises(IllegalMove, match="no_questions_left"):
            play(later, Ask(player, (("brows", "raised"),)))


def test_a_question_that_could_tell_nothing_is_not_spent():
    with pytest.raises(IllegalMove, match="tells_nothing"):
        play(window(), Ask("Cy", RED_OR_BLUE), Ask("Cy", RED_OR_BLUE))


def test_easy_mode_gives_the_clues_unasked():
    assert window(easy=True).riddles == window(questions=0).riddles != window().riddles
