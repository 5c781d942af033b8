"""False flags on what the recogniser writes down, in measured rooms with real people talking."""

import argparse
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np

from audio.recognition.choose import open_recognizer
from audio.sound import LISTENING_RATE, Samples
from benchmarks.people.cases import PLAYERS, TAIL, staged
from benchmarks.room.cast import REPORTING
from benchmarks.room.corpus import Corpus
from benchmarks.room.speech import say
from host.flagging.classifier import Classifier
from host.flagging.kinds import flag_at
from host.understanding import grammar
from host.understanding.questions import Question
from host.understanding.understanding import Understanding
from training.flags.cases import ORDINARY, TEST, Case, read_cases

REAL, KIND, THORNY = 120, 100, 50
ROOMS = ("table", "far")
COLUMNS = ("The true words", "As transcribed", "Heeding the recogniser's doubts")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.flags.spoken", description=__doc__)
    parser.add_argument("speech", type=Path, help="the folder of real recordings and rooms")
    corpus = Corpus(parser.parse_args().speech, "reporting")
    recognizer, classifier = open_recognizer("whisper:base"), Classifier()
    expecting = grammar.expecting(Understanding(PLAYERS), Question("compliment"))

    def flags(number: int, case: Case, voice: Samples) -> list[bool]:
        track = staged([voice], ROOMS[number % 2], corpus, np.random.default_rng(number))
        end = len(track) - round((TAIL - 0.35) * LISTENING_RATE)  # cut as the listener cuts a turn
        heard = recognizer.hear(track[max(0, end - len(voice) - round(0.85 * LISTENING_RATE)) : end], expecting)
        heeded = heard.text * heard.sure, replace(case.context, doubtful=heard.doubtful)
        versions = (case.text, case.context), (heard.text, case.context), heeded
        return [bool(flag_at("gentle", classifier.thorn(*each))) for each in versions]

    print(f"| Flagged | {' | '.join(COLUMNS)} |\n|{' --- |' * (1 + len(COLUMNS))}")
    with ThreadPoolExecutor(2) as workers:
        for title, spoken in _rows(corpus):
            counts = np.sum(list(workers.map(flags, range(len(spoken)), *zip(*spoken, strict=True))), axis=0)
            print(f"| {title} ({len(spoken)}) | {' | '.join(map(str, counts))} |", flush=True)


def _rows(corpus: Corpus) -> Iterator[tuple[str, list[tuple[Case, Samples]]]]:
    random, cases = np.random.default_rng(0), read_cases(TEST)
    clips = [clip for clip in corpus.sentences if clip.source == "speechocean" and clip.seconds < 6]
    drawn = (clips[place] for place in random.permutation(len(clips))[:REAL])
    yield "Real people's everyday sentences", [(Case(ORDINARY, "", "", "", c.text), c.samples()) for c in drawn]
    for title, thorny, count in (("Kind", False, KIND), ("Backhanded", True, THORNY)):
        chosen = [cases[place] for place in random.permutation(len(cases)) if cases[place].thorny == thorny][:count]
        voices = (say(REPORTING.speakers[random.integers(len(REPORTING.speakers))], case.text) for case in chosen)
        yield f"{title} compliments in synthetic voices", list(zip(chosen, voices, strict=True))


if __name__ == "__main__":
    main()
