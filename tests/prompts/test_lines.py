import re
import tomllib
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest

from prompts.wording import Wording, all_lines

ROOT = Path(__file__).parents[2]


def test_every_line_that_the_source_names_exists():
    sources = "".join(path.read_text("utf-8") for path in (ROOT / "host").rglob("*.py"))
    named = set(re.findall(r'(?:\.say|\.teach|\.confirm|\.words|\.show|\bLine)\(\s*"([\w.-]+)"', sources))
    assert len(named) > 50
    assert named - {key.removesuffix("_colour") for key in all_lines()} == set()


@pytest.mark.parametrize("folder", ["lines", "phrases"])
def test_no_two_files_define_the_same_key(folder):
    def keys(table, prefix=""):
        for name, value in table.items():
            yield from keys(value, f"{prefix}{name}.") if isinstance(value, dict) else [prefix + name]

    files = (ROOT / "prompts" / folder).glob("*.toml")
    counts = Counter(key for file in files for key in keys(tomllib.loads(file.read_text("utf-8"))))
    added_to = (".choices", ".also")  # by each game, and by each subject's file
    assert [key for key, count in counts.items() if count > 1 and not key.endswith(added_to)] == []


def test_every_wording_can_be_filled_in():
    for key, wordings in all_lines().items():
        slots = {name: 2 for wording in wordings for _, name, _, _ in Formatter().parse(wording) if name}
        wording = Wording(0)
        assert all("{" not in wording.line(key, **slots) for _ in wordings), key


def test_every_wording_is_used_before_one_is_repeated():
    wording, count = Wording(3), len(all_lines()["facade.call"])
    assert len({wording.line("facade.call", author="Ana") for _ in range(count)}) == count > 1


def test_the_voice_can_be_told_what_comes_next():
    wording = Wording(3)
    assert wording.peek("facade.call", author="Ana") == wording.line("facade.call", author="Ana")


@pytest.mark.parametrize(("players", "text"), [(("Ana",), "Ana leads."), (("A", "B", "C"), "A, B and C lead.")])
def test_names_are_joined_and_the_verb_agrees(players, text):
    wording = Wording()
    wording.short = True
    assert wording.line("facade.standings", leaders=players) == text
