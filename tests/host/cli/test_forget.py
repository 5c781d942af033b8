import argparse
import io
import sys
from datetime import date

import pytest

from host.cli import forget
from host.errors import UserError
from host.journal.spelling import HEADER
from host.keepsake.layout import Paid
from host.keepsake.pages import pages, write_keepsakes
from host.runtime.save import PUT_AWAY
from host.storage import folders
from host.storage.family import Family, save_family
from host.storage.group import Group
from host.storage.save_file import SaveFile
from host.storage.settings import remember


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("PARTYHOST_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    return tmp_path


def play_a_night():
    remember(models="/big/disk")
    folders.family_path().write_text("torn")
    save_family(Family().with_group(Group("ours", "Monday group", ("Ana", "Ben"))))
    day, paid = date(2026, 1, 2), Paid("Ana", "Ben", "their laugh", "Like bells")
    write_keepsakes(pages((("Ana", ("Ana",)), ("Ben", ("Ben",))), (paid,), day), day)
    folders.voice_folder().mkdir()
    (folders.voice_folder() / "0a1b.wav").write_bytes(b"RIFF")
    (folders.data_folder() / ".settings.toml.x1.partyhost-unfinished").write_text("say_as")
    (folders.data_folder() / "partyhost-fault.log").write_text(
        'Traceback (most recent call last):\n  File "host/cli/main.py"'
    )
    journal = SaveFile()
    journal.append(HEADER + PUT_AWAY)
    journal.release()
    journal.path.with_name("copy.bak").write_bytes(journal.path.read_bytes())
    return journal


def run(*, yes=False, voices=False):
    return forget.run(argparse.Namespace(yes=yes, voices=voices))


def test_the_voices_can_go_and_the_words_stay(home, capsys):
    day, paid = date(2026, 1, 2), Paid("Ana", "Ben", "their laugh", "Like bells", 1, "0a1b", b"some sound")
    [page] = write_keepsakes(pages((("Ben", ("Ben",)),), (paid,), day), day).iterdir()
    assert "<audio" in page.read_text()
    assert run(voices=True) == 0
    assert "<audio" not in page.read_text() and "Like bells" in page.read_text()
    run(voices=True)
    assert capsys.readouterr().out == "The voices are removed from 1 of 1 keepsakes.\nNo voices are stored.\n"


def test_it_removes_everything_and_says_what_and_where_the_models_stay(home, capsys):
    play_a_night()
    assert run() == 0
    assert not list(home.iterdir())
    said = capsys.readouterr().out
    assert all(words in said for words in ("saved games: 2 files", "keepsakes: 2 files", "stay in /big/disk"))
    assert run() == 0
    assert "Nothing is stored" in capsys.readouterr().out


def test_in_somebodys_home_folder_it_takes_only_its_own_files(home):
    play_a_night()
    theirs = {"family.json", "settings.toml", "saves/chess.jsonl", "keepsakes/2026-01-02/wedding.html", "fault.log"}
    for name in theirs:
        (home / name).write_text('theme = "dark"\nfont = 12\nvolume = 1\n')
    run()
    assert {path.relative_to(home).as_posix() for path in home.rglob("*") if path.is_file()} == theirs


@pytest.mark.parametrize("text", ["sped = 9", '[say_as]\nCy = "sigh"', 'host_name = "Robin'])
def test_settings_typed_by_hand_go_too_even_with_a_mistake(home, text):
    folders.settings_path().write_text(text)
    run()
    assert not list(home.iterdir())


@pytest.mark.parametrize(
    ("typed", "yes", "removed"),
    [("no\n", False, False), ("\n", False, False), ("", False, False), ("Yes\n", False, True), ("", True, True)],
)
def test_at_a_terminal_it_asks_first(home, monkeypatch, typed, yes, removed):
    play_a_night()
    before = set(home.rglob("*"))
    monkeypatch.setattr(sys, "stdin", Keyboard(typed))
    run(yes=yes)
    assert set(home.rglob("*")) == (set() if removed else before)


def test_it_waits_for_the_end_of_a_game():
    journal = play_a_night()
    journal.claim()
    with pytest.raises(UserError, match="being played"):
        run()
    assert journal.path.exists()
