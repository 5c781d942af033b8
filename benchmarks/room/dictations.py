"""Sentences and compliments as the listener would cut them out of a room, each with its true words."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from audio.sound import LISTENING_RATE, Samples
from benchmarks.people.cases import PLAYERS, TAIL, staged
from benchmarks.people.scores import NUMBER_WORDS, words
from benchmarks.room.cast import REPORTING, TUNING, Cast
from benchmarks.room.corpus import Corpus
from benchmarks.room.speech import say
from host.understanding import grammar
from host.understanding.questions import Question
from host.understanding.understanding import Understanding
from training.flags.cases import ORDINARY, TEST, VALIDATION, Case, read_cases

UNDERSTANDING, QUESTION = Understanding(PLAYERS), Question("compliment", PLAYERS[0], among=PLAYERS)
EXPECTING = grammar.expecting(UNDERSTANDING, QUESTION)
LONGEST_SECONDS, MOST_WORDS = 5, 14
BEFORE, AFTER = 0.5, 0.35  # seconds


@dataclass(frozen=True, eq=False)
class Dictation:
    case: Case
    opening: str  # empty for a real person's sentence
    room: str
    samples: Samples


def all_dictations(corpus: Corpus) -> list[Dictation]:
    """The tuning ones share no person, voice, room or compliment with those that are reported."""
    cast, file, counts = (TUNING, VALIDATION, (30, 24)) if corpus.part == "tuning" else (REPORTING, TEST, (40, 40))
    kind, thorny = ([case for case in read_cases(file) if case.thorny is each] for each in (False, True))
    return [
        *by_people(corpus, 30, "table"),
        *by_synthetic_voices(corpus, cast, kind, counts[0], "table"),
        *by_synthetic_voices(corpus, cast, thorny, counts[1], "table"),
        *by_people(corpus, 16 if corpus.part == "tuning" else 8, "quiet"),
        *by_synthetic_voices(corpus, cast, kind, 8, "quiet"),
    ]


def by_people(corpus: Corpus, count: int, room: str) -> list[Dictation]:
    clips = [clip for clip in corpus.sentences if clip.seconds < LONGEST_SECONDS and _is_plain(clip.text)]
    drawn = (clips[place] for place in _random(room).permutation(len(clips))[:count])
    return [_in_room(Case(ORDINARY, "", "", "", clip.text), "", clip.samples(), room, corpus) for clip in drawn]


def by_synthetic_voices(corpus: Corpus, cast: Cast, cases: Sequence[Case], count: int, room: str) -> list[Dictation]:
    """The voices of eSpeak are left out, as the least like a person's."""
    cases = [case for case in cases if _is_plain(case.text)]
    speakers, made = [speaker for speaker in cast.speakers if speaker.synthesiser != "espeak"], []
    for number, place in enumerate(_random(room).permutation(len(cases))[:count]):
        opening = f"To {PLAYERS[1 + number % 3]},"
        voice = say(speakers[number % len(speakers)], f"{opening} {cases[place].text}")
        made.append(_in_room(cases[place], opening, voice, room, corpus))
    return made


def _is_plain(text: str) -> bool:
    """A number can be written rightly in two ways."""
    said = words(text)
    return len(said) <= MOST_WORDS and all(word.isalpha() and word not in NUMBER_WORDS for word in said)


def _random(purpose: str) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(purpose.encode()))


def _in_room(case: Case, opening: str, voice: Samples, room: str, corpus: Corpus) -> Dictation:
    track = staged([voice], room, corpus, _random(f"{room} {case.text}"))
    end = len(track) - round((TAIL - AFTER) * LISTENING_RATE)
    return Dictation(
        case, opening, room, track[max(0, end - len(voice) - round((BEFORE + AFTER) * LISTENING_RATE)) : end]
    )
