"""Work on both cores."""

import multiprocessing
import time
from collections.abc import Callable, Iterator

import numpy as np
from torch import nn

WORKERS, REPORT_EVERY = 2, 100

# Takes a step for each share of the training that is done, and yields its loss.
Work = Callable[[np.random.Generator, Iterator[float]], Iterator[float]]


def train_together(network: nn.Module, work: Work, minutes: float) -> None:
    """Each worker steps the shared weights by itself, which uses two cores better than two threads in one step do."""

    def progress() -> Iterator[float]:
        began = time.monotonic()
        while (done := (time.monotonic() - began) / (60 * minutes)) < 1:
            yield done

    def run(number: int) -> None:
        losses = []
        for step, loss in enumerate(work(np.random.default_rng(number), progress()), 1):
            losses.append(loss)
            if step % REPORT_EVERY == 0:
                print(f"Worker {number}, step {step}: loss {np.mean(losses[-REPORT_EVERY:]):.3f}", flush=True)

    network.share_memory()
    in_workers(run)


def in_workers(run: Callable[[int], None]) -> None:
    """Each gets its number. Only tensors in shared memory carry their results back."""
    workers = [multiprocessing.get_context("fork").Process(target=run, args=(number,)) for number in range(WORKERS)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    if any(worker.exitcode for worker in workers):
        raise SystemExit("Training failed.")
