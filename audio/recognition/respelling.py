"""Puts back the words that matter most, and that a large model has least reason to expect.

It writes "prayer" for Priya, "ghost" for Host and "Vito" for veto. The small network has no such leanings, so each
stretch of a transcript is tried as each of these words against the phonemes.
"""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from audio.messages import Expecting
from audio.phonemes.paths import LABEL_CREDIT, Path
from audio.phonemes.pronouncing import words_in
from audio.recognition.decision import probabilities
from audio.recognition.large_model import Word
from audio.recognition.likeness import likeness, phonemes_in
from audio.recognition.turn import Turn

MOST_REPLACED = 2  # words in a row
FOLLOWING = 2  # words after them, which tie a stretch to its place in the sound
LEAST_LIKENESS = 0.3  # unless the word is written as a name is
LEAST_GAIN = -8.0
MOST_TRIED = 8
WORTH_CHANGING = 0.75  # a wrong name costs a wrong act, which is as bad as three repeats
KEY_PHONEMES = 4  # an answer's shorter words are too like others
_ENDING = re.compile(r"(['’]s)?\W*$")


class Respelling(NamedTuple):
    """`word` in the place of a stretch of the transcript, which may be empty."""

    start: int
    end: int
    word: str
    gain: float  # in the phonemes' score
    fit: float  # of the word by itself in that place, for each phoneme

    def applied(self, words: Sequence[Word], chance: float = 1.0) -> list[Word]:
        return [*words[: self.start], Word(self.written_among(words), chance), *words[self.end :]]

    def written_among(self, words: Sequence[Word]) -> str:
        """With the punctuation of what it replaces."""
        if self.start == self.end:
            return self.word + ("." if self.start else ",")
        [ending, *_] = _ENDING.finditer(words[self.end - 1].text)
        return self.word + ending[0]

    def rivals(self, other: "Respelling") -> bool:
        overlaps = max(self.start, other.start) < min(self.end, other.end) or self.start == other.start
        return overlaps or self.word == other.word


class Respelled(NamedTuple):
    words: list[Word]
    doubt: float  # the probability that the least sure change is wrong


def respelled(words: list[Word], turn: Turn) -> Respelled:
    tried = respellings(words, turn)
    chances = (probabilities("respelling", [features(each, tried, words, turn)])[0] for each in tried)
    chosen: dict[Respelling, float] = {}
    for chance, each in sorted(zip(chances, tried, strict=True), reverse=True):
        if chance > WORTH_CHANGING and not any(map(each.rivals, chosen)):
            chosen[each] = chance
    for each in sorted(chosen, reverse=True):
        words = each.applied(words, chosen[each])
    return Respelled(words, 1 - min(chosen.values(), default=1.0))


def respellings(words: Sequence[Word], turn: Turn) -> list[Respelling]:
    """Those that suit the phonemes best."""
    texts, wanted = [word.text for word in words], _wanted(turn)
    before = list(accumulate(texts, Path.saying, initial=turn.heard))
    kept = stems(" ".join(wanted))
    found = []
    for start, end in _stretches(len(words)):
        stretch, last = " ".join(texts[start:end]), min(end + FOLLOWING, len(words))
        if not kept.isdisjoint(stems(stretch)):
            continue
        sounds, is_name = phonemes_in(stretch), end == start + 1 and _is_capitalised(words, start)
        for word in wanted:
            if is_name or start == end or likeness(sounds, phonemes_in(word)) >= LEAST_LIKENESS:
                named = before[start].saying(word)
                new = named.saying(" ".join(texts[end:last]))
                gain = new.whole - before[last].whole if last == len(words) else new.opening - before[last].opening
                fit = (named.opening - before[start].opening) / len(phonemes_in(word)) - LABEL_CREDIT
                found += [Respelling(start, end, word, gain, fit)] * (LEAST_GAIN < gain < math.inf)
    return sorted(found, key=lambda each: -each.gain)[:MOST_TRIED]


def features(each: Respelling, tried: Sequence[Respelling], words: Sequence[Word], turn: Turn) -> list[float]:
    expecting, stretch = turn.expecting, words[each.start : each.end]
    old, new = phonemes_in(" ".join(word.text for word in stretch)), phonemes_in(each.word)
    others = [other for other in tried if other is not each and each.rivals(other)]
    ahead = each.gain - max((other.gain for other in others), default=LEAST_GAIN)
    ahead_of_others = each.gain - max((other.gain for other in others if other.word != each.word), default=LEAST_GAIN)
    sound = [math.asinh(each.gain / 2), each.fit, math.asinh(ahead / 2), math.asinh(ahead_of_others / 2)]
    spelling = [likeness(old, new), math.log(len(new)), abs(len(new) - len(old)), not stretch, len(stretch) > 1]

    written, names = stems(" ".join(word.text for word in words)), _names(expecting)
    is_wake_name, is_name = each.word == expecting.wake_name, each.word in names
    is_missing = written.isdisjoint(words_in(" ".join(names) if is_name else each.word))
    at_edge = not each.start or each.end == len(words)
    kind = [is_name, is_wake_name and at_edge, is_missing, is_name and is_missing and expecting.dictation]
    sure = min((word.chance for word in stretch), default=0.5)
    whole = sum(word.chance for word in words) / len(words)
    as_a_name = len(stretch) == 1 and _is_capitalised(words, each.start)
    call = is_name and len(stretch) == 1 and not each.start and stretch[0].text.endswith(",")
    return [*sound, *spelling, *kind, sure, whole, as_a_name, as_a_name * spelling[0], call, spelling[0] == 1]


def _stretches(count: int) -> Iterator[tuple[int, int]]:
    """A word at either end may have been left out altogether."""
    yield from ((0, 0), (count, count)) if count > 1 else ()
    for length in range(1, min(MOST_REPLACED, count - 1) + 1):  # a word by itself is for the search to settle
        yield from ((start, start + length) for start in range(count - length + 1))


def _wanted(turn: Turn) -> list[str]:
    expecting = turn.expecting
    plain = (phrase.text for phrase in (*expecting.answers, *expecting.addressed_answers) if not phrase.prior)
    keys = (word for text in plain for word in text.split() if word.isalpha())
    keys = (word for word in keys if len(phonemes_in(word)) >= KEY_PHONEMES)
    wanted = (*_names(expecting), *[expecting.wake_name] * turn.may_call, *keys)
    return [word for word in dict.fromkeys(wanted) if phonemes_in(word)]


def _names(expecting: Expecting) -> list[str]:
    return re.findall(r"[^\W\d_]+(?:['’-][^\W\d_]+)*", " ".join(expecting.names))


def stems(text: str) -> set[str]:
    """Its words, with "Tom" for "Tom's"."""
    return {word.removesuffix("'s") for word in words_in(text)}


def _is_capitalised(words: Sequence[Word], place: int) -> bool:
    """Where no sentence begins."""
    text = words[place].text
    return place > 0 and text[:1].isupper() and not re.match(r"I\b", text) and words[place - 1].text[-1] not in ".?!"
