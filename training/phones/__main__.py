"""Run as `python -m training.phones`. It overwrites audio/phones/phones.onnx."""

import torch

from audio.phones.network import NETWORK_FILE
from training.cache import CACHE, recorded
from training.phones.fitting import fit
from training.phones.lessons import Lessons
from training.phones.network import Phones, export
from training.phones.takes import TAKES, record

STEPS, REPORT_EVERY = 3200, 200


def main() -> None:
    lessons = Lessons(recorded(TAKES, record, CACHE / "phones"), seed=0)
    torch.manual_seed(0)
    network, losses = Phones(), []
    for step, loss in enumerate(fit(network, lessons, STEPS), 1):
        losses.append(loss)
        if step % REPORT_EVERY == 0:
            print(f"Step {step} of {STEPS}: loss {sum(losses[-REPORT_EVERY:]) / REPORT_EVERY:.3f}", flush=True)
    export(network, NETWORK_FILE)


if __name__ == "__main__":
    main()
