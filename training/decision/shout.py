"""Fits the shout's verdict on several phrases, so that it suits one that a table chooses."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from audio.listening.frames import FRAME
from audio.listening.shout import WINDOW, spotted
from audio.recognition.decision import Features, probabilities
from audio.sound import Samples
from benchmarks.room.cast import TUNING
from benchmarks.room.corpus import PHRASE_SOURCES
from benchmarks.room.speech import say
from benchmarks.shout.manners import drawn_out, shouted
from training.decision.examples import Examples
from training.decision.fitting import fit
from training.lists import word_lists

SHOUT = "top face"
OTHER_PHRASES = ("snow boy", "computer", "jackpot", "banana", "eureka", "gotcha now", "funny face", "abracadabra")
WORDS = word_lists(Path(__file__).parents[1] / "shout" / "lists.toml")
SHOUTS, NEAR_MISSES, TALK = 260, 150, 900  # windows
FALSE_IN_TALK = 1 / 4000  # of windows that do not overlap much: about two in an hour of talk
FALSE_IN_NEAR_MISSES = 0.12


def fit_shout(examples: Examples, numbers: dict[str, Any]) -> None:
    shouts, near, talk = list(_shouts(examples)), list(_near_misses(examples)), list(_talk(examples))
    numbers["shout"] = fit([*(([row], 0) for row in shouts), *(([row], None) for row in near + talk)], hidden=2)

    def chances(rows: Features) -> list[float]:
        return [probabilities("shout", [row])[0] for row in rows]

    bars = np.quantile(chances(talk), 1 - FALSE_IN_TALK), np.quantile(chances(near), 1 - FALSE_IN_NEAR_MISSES)
    numbers["shouted"] = round(float(max(bars)), 3)
    print(f"Bars {bars}; {np.mean(np.array(chances(shouts)) > max(bars)):.1%} of the shouts pass")


def _shouts(examples: Examples) -> Iterator[list[float]]:
    clips = [clip for clip in examples.corpus.clips if clip.source in PHRASE_SOURCES and clip.seconds < 1.6]
    for _ in range(SHOUTS // 2):
        clip = examples.pick(clips)
        yield _best_look(examples, clip.samples(), clip.text)
        yield _best_look(examples, _called(examples, "Top face!"), SHOUT)


def _near_misses(examples: Examples) -> Iterator[list[float]]:
    texts = [f"top {word}" for word in WORDS["not_face"][1:40:3]] + [f"{word} face" for word in WORDS["not_top"][::2]]
    for _ in range(NEAR_MISSES):
        yield _best_look(examples, _called(examples, f"{examples.pick(texts)}!"), SHOUT)


def _talk(examples: Examples) -> Iterator[list[float]]:
    for _ in range(TALK):
        voice = examples.pick(examples.corpus.sentences).samples()
        end = examples.random.integers(len(voice) // 3, len(voice))
        window = examples.in_room(voice[max(0, end - 2 * WINDOW * FRAME) : end], 0.5, 0)[-WINDOW * FRAME :]
        phonemes = examples.network.hear(window).phonemes
        yield from (spotted(phonemes, phrase)[0] for phrase in (SHOUT, *OTHER_PHRASES))


def _called(examples: Examples, text: str) -> Samples:
    voice = say(examples.pick(TUNING.speakers), text)
    voice = drawn_out(voice, examples.random.uniform(0.2, 0.7)) if examples.random.random() < 0.15 else voice
    return shouted(voice, examples.random.uniform(1.1, 1.6)) if examples.random.random() < 0.6 else voice


def _best_look(examples: Examples, voice: Samples, phrase: str) -> list[float]:
    track = examples.in_room(voice, 1.5, 0.4)
    windows = (track[:end][-WINDOW * FRAME :] for end in (len(track) - 6 * FRAME, len(track)))
    return max(spotted(examples.network.hear(window).phonemes, phrase)[0] for window in windows)
