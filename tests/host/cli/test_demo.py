import wave

import pytest

from host.cli.main import main
from host.storage.folders import data_folder


def test_the_demo_writes_a_game_to_listen_to_and_leaves_the_familys_files_alone(tmp_path, steady_speech):
    assert main(["demo", "all-nuts", "--out", str(tmp_path / "game.wav")]) == 0
    transcript = (tmp_path / "game.txt").read_text(encoding="utf-8")
    assert "Ana: Ana found Ben and Di." in transcript and "understood the game" in transcript
    minutes, seconds = transcript.splitlines()[-2].split()[0].split(":")
    with wave.open(str(tmp_path / "game.wav")) as sound:
        assert sound.getnframes() / sound.getframerate() == pytest.approx(60 * int(minutes) + int(seconds), abs=3)
    assert not list(data_folder().glob("*.json"))


@pytest.mark.parametrize(
    ("out", "complaint"),
    [("notes.wav", "would replace"), ("game.mp3", ".wav"), ("no/game.wav", "could not be written")],
)
def test_a_bad_file_name_is_refused_and_loses_nothing(tmp_path, capsys, out, complaint):
    (tmp_path / "notes.txt").write_text("Shopping")
    assert main(["demo", "--out", str(tmp_path / out)]) == 2
    assert complaint in capsys.readouterr().err
    assert (tmp_path / "notes.txt").read_text() == "Shopping"
