import re
from pathlib import Path

from prompts.wording import all_lines

HOST = Path(__file__).parents[3] / "host"
SOURCE = "".join(path.read_text("utf-8") for path in HOST.rglob("*.js"))
KEYS = {key.removeprefix("pages.") for key in all_lines() if key.startswith("pages.")}


def test_every_line_that_the_pages_name_exists():
    named = set(re.findall(r'words\("([\w.]+)"', SOURCE))
    assert len(named) > 100
    assert named - KEYS == set()


def test_the_pages_hold_no_sentence_of_their_own():
    code = re.sub(r"//.*|/\*[\s\S]*?\*/", "", SOURCE)
    assert re.findall(r'["`][A-Z][a-z]+[ ’][^"`]*["`]', code) == []
