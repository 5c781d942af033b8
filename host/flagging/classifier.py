"""The offline flagger: a fine-tuned encoder, run as quantised ONNX."""

import json
import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from audio.language.detection import foreign_language
from host.encoder import Encoder
from host.flagging.context import RoundContext
from host.flagging.family_filter import is_obscene, obscenities
from host.flagging.kinds import Kind, Thorn
from host.flagging.player_names import with_stand_ins
from prompts import document

MODEL_FOLDER = Path(__file__).with_name("model")
WINDOW_WORDS = 40
MOST_WORDS = 480
SETTING_WORDS = 24
TELLING_WORDS = 4
STOPS = ".,;:!?"
MISHEARD = "?"  # what the model reads in place of a doubtful word
NO_CONTEXT = RoundContext()


@dataclass(frozen=True)
class Rating:
    odds: float
    """The log-odds that the compliment has a thorn."""
    kind: Kind


def as_heard(text: str) -> str:
    """Reduce text to what a bare transcript holds, so that typing it and saying it get one verdict."""
    letters = unicodedata.normalize("NFKD", re.sub("[’‘`´]", "'", text)).casefold()
    plain = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    return " ".join(re.findall(r"[^\W_]+(?:'[^\W_]+)*", plain))


def setting_of(context: RoundContext) -> str:
    """What the model reads before the compliment."""
    words = as_heard(_with_one_name(" ".join([context.topic, *context.cards]), context.players)).split()
    return " ".join(words[:SETTING_WORDS])


class Classifier:
    def __init__(self, folder: Path = MODEL_FOLDER) -> None:
        self._encoder = Encoder(folder)
        self.thresholds: dict[str, float] = json.loads((folder / "thresholds.json").read_text(encoding="utf-8"))
        """The least odds that each level flags."""

    def thorn(self, text: str, context: RoundContext = NO_CONTEXT) -> Thorn | None:
        rating = self.read(text, context)
        if rating is None or rating.odds < self.thresholds["strict"]:
            return None
        return Thorn(rating.kind, rating.odds >= self.thresholds["gentle"], rating.odds >= self.thresholds["plain"])

    def read(self, text: str, context: RoundContext = NO_CONTEXT) -> Rating | None:
        """A thorn counts only as far as it stands without the doubtful words. None if no English is left."""
        doubtful = doubtful_words(context)
        if is_obscene(text, context.players) and is_obscene(without(text, doubtful), context.players):
            return Rating(math.inf, Kind.crude)
        heard = as_heard(_with_one_name(text, context.players))
        trusted = without(heard, doubtful)
        if not re.search("[a-z]", trusted) or foreign_language(text, context.players):
            return None
        ratings = (self._under(setting_of(context), each.split()) for each in dict.fromkeys([heard, trusted]))
        return min(ratings, key=lambda rating: rating.odds)

    def telling_words(self, text: str, context: RoundContext = NO_CONTEXT) -> str:
        """The few words in a row, as they were written, without which it would be least suspect."""
        written, doubtful = text.split()[-MOST_WORDS:], doubtful_words(context)
        trusted = without(" ".join(written), doubtful)
        for start, stop in obscenities(trusted, context.players):
            return trusted[start:stop]
        words = [without(as_heard(_with_one_name(word, context.players)), doubtful) for word in written]
        _, start = self._worst(words, setting := setting_of(context))
        window = words[start : start + WINDOW_WORDS]
        length = min(TELLING_WORDS, max(1, len(window) // 2))

        def odds_without(first: int) -> float:
            return self._read_window(setting, [*window[:first], *[MISHEARD] * length, *window[first + length :]]).odds

        last = max(len(window) - length, 0)
        first = start + min([*range(0, last, 1 + len(window) // 20), last], key=odds_without)
        return _to_a_stop(written[first:], length)

    def _under(self, setting: str, words: list[str]) -> Rating:
        """A topic excuses in full but accuses by half, since kind words that stray from it look like a dig."""
        rating, _ = self._worst(words, setting)
        if not setting or rating.odds < self.thresholds["strict"]:
            return rating
        alone, _ = self._worst(words, "")
        return Rating(min(rating.odds, (rating.odds + alone.odds) / 2), rating.kind)

    def _worst(self, words: list[str], setting: str) -> tuple[Rating, int]:
        """Of a speech's overlapping windows, the most suspect, and where it starts. The sting tends to come last."""
        last = max(len(words) - WINDOW_WORDS, 0)
        starts = [*range(max(len(words) - MOST_WORDS, 0), last, WINDOW_WORDS // 2), last]
        ratings = ((self._read_window(setting, words[start : start + WINDOW_WORDS]), start) for start in starts)
        return max(ratings, key=lambda each: each[0].odds)

    def _read_window(self, setting: str, words: list[str]) -> Rating:
        pair = (setting, " ".join(filter(None, words)))
        [scores] = self._encoder.run(tokens=self._encoder.tokenizer.encode(pair).ids)
        return Rating(float(scores[0]), list(Kind)[int(scores[1:].argmax())])


def _to_a_stop(words: list[str], least: int) -> str:
    """At least so many, and on towards the end of the clause: "smart for a" is no phrase."""
    stops = (count for count, word in enumerate(words, 1) if count >= least and word[-1] in STOPS)
    return " ".join(words[: min(next(stops, len(words)), 2 * TELLING_WORDS)]).strip(STOPS)


def doubtful_words(context: RoundContext) -> set[str]:
    return set(as_heard(" ".join(context.doubtful)).split())


def without(text: str, doubtful: set[str], gap: str = MISHEARD) -> str:
    """No flag can hang on a word that a model never saw."""
    return re.sub(r"\S+", lambda word: gap if set(as_heard(word[0]).split()) & doubtful else word[0], text)


def _with_one_name(text: str, players: Sequence[str]) -> str:
    """Nobody's name may sway the verdict. A name such as Will or Grace is an ordinary word unless capitalised."""
    capitalised = [name for name in players if name[:1].upper() + name[1:] in text]
    return with_stand_ins(text, dict.fromkeys(capitalised, document("flagging/classifier")["stand_in"]))
