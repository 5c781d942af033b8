"""Run as `python -m training.phonemes`. It overwrites audio/phonemes/phonemes.onnx."""

import torch

from audio.phonemes.network import NETWORK_FILE
from training.cache import CACHE, recorded
from training.phonemes.fitting import fit
from training.phonemes.lessons import Lessons
from training.phonemes.network import Phonemes, export
from training.phonemes.takes import TAKES, record

STEPS, REPORT_EVERY = 3200, 200


def main() -> None:
    lessons = Lessons(recorded(TAKES, record, CACHE / "phonemes"), seed=0)
    torch.manual_seed(0)
    network, losses = Phonemes(), []
    for step, loss in enumerate(fit(network, lessons, STEPS), 1):
        losses.append(loss)
        if step % REPORT_EVERY == 0:
            print(f"Step {step} of {STEPS}: loss {sum(losses[-REPORT_EVERY:]) / REPORT_EVERY:.3f}", flush=True)
    export(network, NETWORK_FILE)


if __name__ == "__main__":
    main()
