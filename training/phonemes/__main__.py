"""Run as `python -m training.phonemes SPEECH`. It overwrites audio/phonemes/phonemes.onnx."""

import argparse
import multiprocessing
import time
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

CHECKPOINT = CACHE / "phonemes.pt"
KEPT_OF_START = 0.25  # after a short training, this mean hears unseen words better than either network
WORKERS, REPORT_EVERY = 2, 100


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.phonemes")
    parser.add_argument("speech", type=Path, help="the folder of real recordings and rooms")
    parser.add_argument("--minutes", type=float, default=40, help="of training in all (default: 40)")
    parser.add_argument("--part", type=float, nargs=2, default=(0, 1), help="such as 0 0.5, and later 0.5 1")
    parser.add_argument("--start", type=Path, metavar="ONNX", help="an earlier network, in place of plain Whisper")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    takes = recorded([*REAL, *SYNTHETIC], partial(record, arguments.speech), CACHE / "takes")
    rooms = Corpus(arguments.speech, "training").responses()
    first, last = arguments.part
    network = Phonemes()
    if first:
        network.load_state_dict(torch.load(CHECKPOINT))
    elif arguments.start:
        restore(network, arguments.start)
    network.share_memory()

    def progress() -> Iterator[float]:
        began = time.monotonic()
        while (done := first + (time.monotonic() - began) / (60 * arguments.minutes)) < last:
            yield done

    def work(number: int) -> None:
        losses = []
        batches = Batches(takes, rooms, np.random.default_rng([number, round(1000 * first)]))
        for step, loss in enumerate(fit(network, batches, progress()), 1):
            losses.append(loss)
            if step % REPORT_EVERY == 0:
                print(f"Worker {number}, step {step}: loss {np.mean(losses[-REPORT_EVERY:]):.3f}", flush=True)

    # Each worker steps the shared weights by itself, which uses two cores better than two threads in one step do.
    workers = [multiprocessing.get_context("fork").Process(target=work, args=(number,)) for number in range(WORKERS)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    if any(worker.exitcode for worker in workers):
        raise SystemExit("Training failed.")
    torch.save(network.state_dict(), CHECKPOINT)
    if arguments.start and last == 1:
        blend(network, arguments.start, KEPT_OF_START)
    export(network, NETWORK_FILE)


if __name__ == "__main__":
    main()
