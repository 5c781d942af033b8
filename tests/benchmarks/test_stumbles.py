from benchmarks.stumbles import game
from benchmarks.stumbles.lines import own_words
from tests.support.listening import PLAYER


def test_a_wrong_act_and_a_repeat_are_each_counted_once(monkeypatch):
    """The table twice means "yes". Once it says the opposite, and once something else."""
    monkeypatch.setitem(game.VOICES, "tune", [PLAYER] * 4)
    monkeypatch.setattr("benchmarks.stumbles.intentions.TALKATIVE", 0)
    monkeypatch.setattr("benchmarks.stumbles.intentions.OFFERS", ())
    words = {"confirm yes": ["No, thank you.", "The train was late."]}
    counts = game.play(game.Plan("facade", "quiet", 0, "tune", "whisper:base", 2, "", words, [], hellos=False))
    assert [counts.get(kind, 0) for kind in ("turns", "wrong acts", "repeats", "questions")] == [2, 1, 1, 0]


def test_a_sentence_names_nobody_but_the_player_who_is_meant():
    found = own_words("report")
    assert all("{player}" in text for text in found["compliment other"] + found["guess found"])
    assert not any("{player}" in text for text in found["compliment self"] + found["vote keep"])
