"""Fits how much a call's loudness counts towards the shout: `python -m training.shout_loudness SPEECH`."""

import argparse
import json
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path

import numpy as np

from audio.listening.frames import FRAME, Frame
from audio.listening.front_end import AudioFrontEnd
from audio.listening.loudness import WEIGHTS_FILE
from audio.listening.own_voice import OwnVoice
from audio.listening.shout import ShoutSpotter
from audio.sound import LISTENING_RATE
from benchmarks.room.cast import Cast, Speaker
from benchmarks.room.corpus import Corpus
from benchmarks.shout.tables import ROOMS, Table, real_tables, synthetic_tables

# The shout's networks never heard these voices.
CAST = Cast(
    "tuning",
    (
        *(Speaker("piper", "en_US-bryce-medium", shift) for shift in (0.92, 1.0, 1.1, 1.2)),
        *(Speaker("espeak", f"en-gb+{variant}") for variant in ("Denis", "Jacky", "caleb", "steph3")),
    ),
)
TABLES = 6  # of each kind in each room
LATEST = 0.6  # seconds after a shout's end
FALSE_COST = 3  # in missed shouts: a false one starts the sand, where a missed one is only shouted again
SOFTNESS = 1.0  # of the bar, in logits, so that the few cases near it do not decide alone

Looks = list[list[float]]  # a margin and the features, for each look at one shout or at a second of talk


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.shout_loudness", description=__doc__)
    parser.add_argument(
        "speech", type=Path, help="the folder of recordings that docs/developers/listening.md describes"
    )
    corpus, random = Corpus(parser.parse_args().speech, "tuning"), np.random.default_rng(0)
    kinds = [synthetic_tables(CAST, corpus, room, random) for room in ROOMS]
    kinds += [real_tables(corpus, room, random) for room in ROOMS]
    cases = [case for tables in kinds for table in islice(tables, TABLES) for case in _cases(table)]
    WEIGHTS_FILE.write_text(json.dumps(fit(cases)) + "\n", encoding="utf-8")


def _cases(table: Table) -> Iterator[tuple[bool, Looks]]:
    """Whether it was the shout, and the looks at it. Every shout is learnt from."""
    front, spotter, done = AudioFrontEnd(OwnVoice()), ShoutSpotter(), 0
    for turn in (*table.warm_up, *table.turns):
        found: dict[int | None, Looks] = {None: [[-np.inf, 0, 0]]}
        until = round((turn.shout_ended + LATEST) * LISTENING_RATE / FRAME) * FRAME
        frames = [
            each for each in front.feed(table.samples[done:until], until / LISTENING_RATE) if isinstance(each, Frame)
        ]
        for frame in frames:
            for margin, ended in spotter.looks(frame, table.phrase * (turn in table.turns)):
                moment = None if ended > turn.shout_began else int(ended)
                if ended > turn.began:
                    found.setdefault(moment, []).append([margin, *spotter.loudness.features(turn.shouter, ended)])
        spotter.loudness.learn(turn.shouter, turn.shout_ended)
        done = until
        if turn in table.turns:
            yield from ((moment is None, looks) for moment, looks in found.items())


def fit(cases: list[tuple[bool, Looks]]) -> list[float]:
    is_shout, rows = np.array([each for each, _ in cases]), np.concatenate([looks for _, looks in cases])
    firsts = np.cumsum([0, *(len(looks) for _, looks in cases[:-1])])

    def margins(weights: tuple[float, float]) -> np.ndarray:
        return np.maximum.reduceat(rows @ [1, *weights], firsts)

    def cost(weights: tuple[float, float]) -> float:
        passes = (1 + np.tanh(margins(weights) / SOFTNESS)) / 2
        return float((1 - passes[is_shout]).sum() + FALSE_COST * passes[~is_shout].sum())

    steps = np.arange(0, 0.062, 0.002).round(3)
    best = min(product(steps, -steps), key=cost)
    for weights in ((0.0, 0.0), best):
        caught = margins(weights) > 0
        print(f"{np.array(weights)}: {caught[is_shout].mean():.1%} caught, {caught[~is_shout].sum()} false")
    return [float(each) for each in best]


if __name__ == "__main__":
    main()
