"""The first stage of the offline flagger's training: from the pretrained encoder, on the model-written compliments."""

import argparse
import random
from pathlib import Path

import torch

from host.flagging.classifier import MODEL_FOLDER, as_heard
from training.flags.augment import retellings
from training.flags.cases import training_cases
from training.flags.encoder import PRETRAINED, Encoder
from training.flags.export import export, pruned_tokenizer
from training.flags.fitting import example, fine_tune

LAYERS = 10  # of its 12, which keeps the file under 50 MB
EPOCHS = 2


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.flags", description=__doc__)
    parser.add_argument("--out", type=Path, default=MODEL_FOLDER, metavar="FOLDER")
    arguments = parser.parse_args()
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    cases, chance = training_cases(), random.Random(0)
    heard = [as_heard(f"{case.topic} {case.card} {case.text}") for case in cases]
    tokenizer, pieces = pruned_tokenizer(PRETRAINED, heard)
    encoder, compiled = Encoder(PRETRAINED, LAYERS, pieces), tokenizer.compile()
    epochs = [[example(compiled, case) for case in retellings(cases, chance)] for _ in range(EPOCHS)]
    for loss in fine_tune(encoder, epochs):
        print(f"Loss {loss:.3f}", flush=True)
    export(encoder, tokenizer, arguments.out)


if __name__ == "__main__":
    main()
