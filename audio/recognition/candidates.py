"""The expected phrases that one turn sounds like, by its phonemes."""

import re
from typing import NamedTuple

from audio.listening.messages import Expecting, Fit
from audio.phonemes.paths import Path
from audio.phonemes.search import likeliest, tree_of
from audio.recognition.recognizer import addressed, as_sentence

RARE = 2.0  # log odds against a wording that is not the plain one
MOST_CANDIDATES = 4


class Candidate(NamedTuple):
    text: str
    score: float  # log odds against other talk


def candidates(heard: Path, expecting: Expecting) -> list[Candidate]:
    """The likeliest wording of each of the likeliest meanings, best first."""
    call = bare_call(expecting)
    plain = (*expecting.answers, *addressed(expecting), call)
    polite = (f"{answer}, please" for answer in plain if answer != call)
    called = (f"{call} {words}" for words in (*expecting.command_wordings(), *expecting.answers))
    found = likeliest(tree_of((*plain, *polite, *expecting.wordings(), *called), expecting.slots), heard)
    scores = {phrase: score - RARE * (phrase not in plain) for phrase, score in found.items()}
    best: list[Candidate] = []
    meanings: list[object] = []
    for phrase in sorted(scores, key=scores.__getitem__, reverse=True)[: 3 * MOST_CANDIDATES]:
        text = call if phrase == call else as_sentence(phrase)
        if (meant := expecting.meaning(text)) not in meanings and expecting.fit(text) is not Fit.NOTHING:
            best.append(Candidate(text, scores[phrase]))
            meanings.append(meant)
    return best[:MOST_CANDIDATES]


def bare_call(expecting: Expecting) -> str:
    return f"{expecting.wake_name},"


def words_of(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[\w'’]+", text.casefold()))
