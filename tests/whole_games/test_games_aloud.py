"""Whole spoken games in audio time, with the host's own voice echoing into its microphone. The speech is synthetic."""

import pytest

from host.games.catalogue import GAMES
from prompts.screenplay import screenplay
from tests.support.audio_time_game import play_aloud

pytestmark = pytest.mark.usefixtures("steady_speech")

MOST_REPEATS, MOST_UNDOS = 2, 0


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_ends_as_meant_and_hardly_anybody_repeats_themselves(game):
    play = screenplay(game)
    troupe = play_aloud(play)
    assert {event["round"]: event["scores"] for event in troupe.all("scores")} == play.scores
    assert troupe.all("winner")[-1]["players"] == list(play.winners)
    assert troupe.repeats <= MOST_REPEATS and troupe.undos <= MOST_UNDOS
    assert troupe.heard_from_nobody == []
