"""Run as `python -m training.phonemes SPEECH`. It overwrites audio/phonemes/phonemes.onnx."""

import argparse
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import torch

from audio.phonemes.network import NETWORK_FILE
from benchmarks.room.corpus import Corpus
from training.cache import CACHE, recorded
from training.phonemes.batches import Batches
from training.phonemes.fitting import fit
from training.phonemes.network import Phonemes, blend, export, restore
from training.phonemes.takes import REAL, SYNTHETIC, record
from training.workers import train_together

KEPT_OF_START = 0.25  # this mean hears unseen words better than either network


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.phonemes")
    parser.add_argument("speech", type=Path, help="the folder of real recordings and rooms")
    parser.add_argument("--minutes", type=float, default=20, help="(default: 20)")
    parser.add_argument("--start", type=Path, metavar="ONNX", help="an earlier network, in place of plain Whisper")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    takes = recorded([*REAL, *SYNTHETIC], partial(record, arguments.speech), CACHE / "takes")
    rooms = Corpus(arguments.speech, "training").responses()
    network = Phonemes()
    if arguments.start:
        restore(network, arguments.start)

    def work(random: np.random.Generator, progress: Iterator[float]) -> Iterator[float]:
        return fit(network, Batches(takes, rooms, random), progress)

    train_together(network, work, arguments.minutes)
    if arguments.start:
        blend(network, arguments.start, KEPT_OF_START)
    export(network, NETWORK_FILE)


if __name__ == "__main__":
    main()
