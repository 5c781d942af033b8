"""The offline flagger: a small fine-tuned encoder, run as quantised ONNX."""

import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from host.encoder import Encoder
from host.flagging.data_files import wording
from host.flagging.family_filter import is_obscene
from host.flagging.kinds import Kind, Thorn
from host.flagging.player_names import with_stand_ins

MODEL_FOLDER = Path(__file__).with_name("model")
WINDOW_WORDS = 40
MOST_WORDS = 480


@dataclass(frozen=True)
class Reading:
    odds: float
    """The log-odds that the compliment has a thorn."""
    kind: Kind


def as_heard(text: str) -> str:
    """Reduce text to what a bare transcript holds, so that typing it and saying it get one verdict."""
    letters = unicodedata.normalize("NFKD", re.sub("[’‘`´]", "'", text)).casefold()
    plain = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    return " ".join(re.findall(r"[^\W_]+(?:'[^\W_]+)*", plain))


class Classifier:
    def __init__(self, folder: Path = MODEL_FOLDER) -> None:
        self._encoder = Encoder(folder)
        self._thresholds: dict[str, float] = json.loads((folder / "thresholds.json").read_text(encoding="utf-8"))

    def thorn(self, text: str, players: Sequence[str] = ()) -> Thorn | None:
        if is_obscene(text, players):
            return Thorn(Kind.crude, clear=True)
        reading = self.read(_with_one_name(text, players))
        if reading is None or reading.odds < self._thresholds["strict"]:
            return None
        return Thorn(reading.kind, clear=reading.odds >= self._thresholds["gentle"])

    def read(self, text: str) -> Reading | None:
        """Read a speech in overlapping windows, since the sting tends to come last. None if there is no English."""
        heard = as_heard(text)
        if not re.search("[a-z]", heard):
            return None
        words = heard.split()[-MOST_WORDS:]
        last = max(len(words) - WINDOW_WORDS, 0)
        starts = [*range(0, last, WINDOW_WORDS // 2), last]
        readings = (self._read_window(" ".join(words[start : start + WINDOW_WORDS])) for start in starts)
        return max(readings, key=lambda reading: reading.odds)

    def _read_window(self, heard: str) -> Reading:
        [scores] = self._encoder.run(tokens=self._encoder.tokenizer.encode(heard).ids)
        return Reading(float(scores[0]), list(Kind)[int(scores[1:].argmax())])


def _with_one_name(text: str, players: Sequence[str]) -> str:
    """Nobody's name may sway the verdict. A name such as Will or Grace is an ordinary word unless capitalised."""
    capitalised = [name for name in players if name[:1].upper() + name[1:] in text]
    return with_stand_ins(text, dict.fromkeys(capitalised, wording("classifier")["stand_in"]))
