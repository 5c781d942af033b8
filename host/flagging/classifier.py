"""The offline flagger: a small fine-tuned encoder, run as quantised ONNX."""

import json
import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from host.encoder import Encoder
from host.flagging.context import RoundContext
from host.flagging.data_files import wording
from host.flagging.family_filter import is_obscene
from host.flagging.kinds import Kind, Thorn
from host.flagging.player_names import with_stand_ins

MODEL_FOLDER = Path(__file__).with_name("model")
WINDOW_WORDS = 40
MOST_WORDS = 480
NO_CONTEXT = RoundContext()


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
        self.thresholds: dict[str, float] = json.loads((folder / "thresholds.json").read_text(encoding="utf-8"))
        """The least odds that each level flags."""

    def thorn(self, text: str, context: RoundContext = NO_CONTEXT) -> Thorn | None:
        reading = self.read(text, context)
        if reading is None or reading.odds < self.thresholds["strict"]:
            return None
        return Thorn(reading.kind, reading.odds >= self.thresholds["gentle"], reading.odds >= self.thresholds["plain"])

    def read(self, text: str, context: RoundContext = NO_CONTEXT) -> Reading | None:
        """None if there is no English, or if too much of it may have been misheard."""
        doubtful = set(as_heard(" ".join(context.doubtful)).split())
        if is_obscene(text, context.players) and is_obscene(_without(text, doubtful), context.players):
            return Reading(float("inf"), Kind.crude)
        heard = as_heard(_with_one_name(text, context.players))
        readings = [self._read(each) for each in {heard, _without(heard, doubtful)}]
        return None if None in readings else min(filter(None, readings), key=lambda reading: reading.odds)

    def telling_words(self, text: str, context: RoundContext = NO_CONTEXT) -> str:
        """The few words in a row on which the suspicion rests most. It takes a second or so."""
        words = text.split()[-WINDOW_WORDS:]

        def odds_without(first: int) -> float:
            reading = self.read(" ".join(words[:first] + words[first + 3 :]), context)
            return reading.odds if reading else -99

        first = min(range(max(1, len(words) - 2)), key=odds_without)
        return " ".join(words[first : first + 3]).strip(".,;:!?")

    def _read(self, heard: str) -> Reading | None:
        """Read a speech in overlapping windows, since the sting tends to come last."""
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


def _without(text: str, words: Collection[str]) -> str:
    return " ".join(word for word in text.split() if as_heard(word) not in words)


def _with_one_name(text: str, players: Sequence[str]) -> str:
    """Nobody's name may sway the verdict. A name such as Will or Grace is an ordinary word unless capitalised."""
    capitalised = [name for name in players if name[:1].upper() + name[1:] in text]
    return with_stand_ins(text, dict.fromkeys(capitalised, wording("classifier")["stand_in"]))
