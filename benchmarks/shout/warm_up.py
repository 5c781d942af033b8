"""The whole listener at tables that talk and shout: `python -m benchmarks.shout.warm_up SPEECH`."""

import argparse
from collections import Counter
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from unittest import mock

import numpy as np

from audio.listening.listener import Listener
from audio.listening.replay import replay
from audio.messages import Shout
from audio.recognition.choose import open_recognizer
from audio.recognition.recognizer import Recognizer
from audio.shout.spotter import PHRASE
from audio.sound import LISTENING_RATE
from benchmarks.room.cast import REPORTING
from benchmarks.room.corpus import Corpus
from benchmarks.shout.tables import LATEST, ROOMS, Table, real_tables, synthetic_tables
from host.understanding.grammar import expecting
from host.understanding.questions import Question
from host.understanding.understanding import Understanding

NAMES = ("Ana", "Ben", "Cy", "Di")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.shout.warm_up", description=__doc__)
    parser.add_argument(
        "speech", type=Path, help="the folder of recordings that docs/developers/listening.md describes"
    )
    parser.add_argument("--tables", type=int, default=6, help="of each kind, in each room (default: 6)")
    parser.add_argument("--rooms", nargs="+", choices=ROOMS, default=list(ROOMS))
    arguments = parser.parse_args()
    corpus, random = Corpus(arguments.speech, "reporting"), np.random.default_rng(0)
    recognizer = open_recognizer("whisper:base")
    for room in arguments.rooms:
        kinds = {
            "synthetic": synthetic_tables(REPORTING, corpus, room, random),
            "real": real_tables(corpus, room, random),
        }
        for kind, tables in kinds.items():
            sample = list(islice(tables, arguments.tables))
            for title, loudness in (
                ("loudness ignored", mock.patch("audio.listening.loudness.weights", lambda: [0, 0])),
                ("after the warm-up", nullcontext()),
            ):
                with loudness:
                    total = sum((_played(table, recognizer) for table in sample), Counter[str]())
                caught, false = (
                    f"{total['caught']} of {total['shouts']}",
                    f"{total['false']} in {total['talk'] / 60:.0f} min",
                )
                print(f"{room}, {kind}, {title}: caught {caught}; false {false}", flush=True)


def _played(table: Table, recognizer: Recognizer) -> Counter[str]:
    listener = Listener(recognizer, "" if table.phrase == PHRASE else table.phrase)
    understanding, counts, done = Understanding(NAMES), Counter[str](), 0
    for turn in (*table.warm_up, *table.turns):
        listener.expect(expecting(understanding, Question("shout", NAMES[int(turn.shouter)])))
        until = round((turn.shout_ended + LATEST) * LISTENING_RATE)
        reports = replay(listener, table.samples[done:until], done / LISTENING_RATE)
        ends, done = [report.ended for _, report in reports if isinstance(report, Shout)], until
        if turn in table.turns:
            false = sum(turn.began < ended <= turn.shout_began for ended in ends)
            caught = any(ended > turn.shout_began for ended in ends)
            counts.update(shouts=1, caught=caught, false=false, talk=round(turn.shout_began - turn.began))
    return counts


if __name__ == "__main__":
    main()
