"""The model-labelled sentences, with their slots still open.

A file in `sentences/` has one sentence a line, under a heading such as `[found]`, or `[found correction]` where it
puts an earlier answer right. `(one|other)` gives alternatives, and `<...>` marks free text. `filling.py` has the slots.
"""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path

from host.understanding.matching import CHECKED_TEXT
from host.understanding.slots import TEXT_IS_A_NAME
from prompts.listening import phrases, sentences

FOLDER = Path(__file__).with_name("sentences")
HELD_OUT = 16  # one sentence in so many
MOST_OF_A_TEMPLATE = 4
GAMES = {"facade": "facade", "top_face": "contest"}  # by the file's name


@dataclass(frozen=True)
class Sentence:
    intent: str
    text: str
    corrects: bool = False
    game: str = ""  # the one that it belongs to, if any
    is_real: bool = False  # a person's words

    @property
    def held_out(self) -> bool:
        """Kept for calibration. The shortest are too basic to leave untaught, and one with alternatives is many."""
        return (
            len(self.text.split()) > 2 and self.text.count("|") < 3 and zlib.crc32(self.text.encode()) % HELD_OUT == 0
        )


def written_sentences() -> list[Sentence]:
    found = []
    for file in sorted(FOLDER.glob("*.txt")):
        intent, corrects = "", False
        for line in file.read_text(encoding="utf-8").splitlines():
            if heading := re.fullmatch(r"\[(\S+)( correction)?]", line):
                intent, corrects = heading[1], bool(heading[2])
            elif line.strip() and not line.startswith("#"):
                found.append(Sentence(intent, line, corrects, GAMES.get(file.stem.removeprefix("about_"), "")))
    return found


def _can_be_filled(sentence: str) -> bool:
    return len(sentence) > 1 and not any(f"{{{slot}}}" in sentence for slot in CHECKED_TEXT)


def template_sentences() -> list[Sentence]:
    """A few sentences of each, so that the model knows the plain forms in their wrappings too."""
    found, learnt = [], {sentence.intent for sentence in written_sentences()}
    for meaning, templates in phrases("commands").answers.items():
        free_text = "{name}" if meaning in TEXT_IS_A_NAME else "{text}"
        for template in templates if meaning in learnt else ():
            said = sorted(
                (each for each in sentences(template) if _can_be_filled(each)), key=lambda s: zlib.crc32(s.encode())
            )
            found += [Sentence(meaning, each.replace("{text}", free_text)) for each in said[:MOST_OF_A_TEMPLATE]]
    return found
