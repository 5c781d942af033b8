from collections import Counter
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.changes import Leave
from engine.facade import events, game, moves
from engine.facade.state import Phase
from engine.rules import IllegalMove, shuffled
from tests.support.facade import new_game


def any_move(state, chance):
    """Legal or not."""
    somebody, target = chance.choice(state.setup.players), chance.choice([*state.setup.players, None])
    reader = next(iter(state.awaited or state.unrevealed), somebody)
    if chance.random() < 0.004:
        return Leave(somebody)
    return chance.choice(
        [
            moves.Deal(),
            moves.HandIn(chance.choice([reader, somebody]), target, "kind words"),
            moves.PensDown((somebody,)),
            moves.ReadOut(reader, target),
            moves.TurnOver(reader),
            moves.Challenge(somebody),
            moves.Ballots((somebody,), chance.random() < 0.7),
            moves.CallForPicks(),
            moves.Pick((somebody,), target),
            moves.Resolve(),
            moves.Applaud(target),
            moves.SwapCard(somebody),
        ]
    )


def expected_petals(before, after, caused):
    petals = Counter(before.petals)
    for event in caused:
        if isinstance(event, events.RoundDealt) and not after.round.is_tiebreak:
            petals.update(dict.fromkeys(after.seated, 2))
        elif isinstance(event, events.PetalsLost):
            petals[event.player] -= event.paid
        elif isinstance(event, events.PetalsWon):
            petals[event.player] += event.petals
    return dict(petals)


@settings(derandomize=True, deadline=None, max_examples=120)
@given(
    st.integers(4, 8),
    st.sampled_from(["majority", "unanimous"]),
    st.sampled_from(["seats", "grouped"]),
    st.sampled_from(["share", "applause"]),
    st.randoms(use_true_random=True),
)
def test_any_game_keeps_its_books_and_ends_with_a_leader_as_winner(count, veto, reveal, tie, chance):
    state = new_game(count, veto=veto, reveal=reveal, tie=tie)
    for _ in range(20_000):
        with suppress(IllegalMove):
            after, caused = game.apply(state, any_move(state, chance))
            assert after.petals == expected_petals(state, after, caused)
            assert min(after.petals.values()) >= 0
            held = [card for hand in after.hands.values() for card in hand]
            assert Counter([*held, *after.cards.pile, *after.cards.discards]) == Counter(after.setup.cards)
            state = after
        if state.phase is Phase.OVER:
            break
    assert state.phase is Phase.OVER and state.round.number <= 7
    assert state.winners and set(state.winners) <= set(state.seated)
    if len(state.seated) == count:
        assert {state.petals[winner] for winner in state.winners} == {max(state.petals.values())}


def test_the_shuffle_that_saved_games_rely_on_never_changes():
    assert "".join(shuffled("abcdefgh", "7/cards/0")) == "eabcghfd"
