"""Rebuilds the understanding's model from the files in sentences/."""

import argparse
from itertools import islice
from pathlib import Path

import torch

from host.understanding.model import MODEL_FOLDER
from training.cache import CACHE
from training.understanding.corpus import command_templates, written_sentences
from training.understanding.fitting import fine_tune
from training.understanding.network import Network, export


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.understanding", description=__doc__)
    parser.add_argument("--out", type=Path, default=MODEL_FOLDER, metavar="FOLDER")
    parser.add_argument("--checkpoint", type=Path, default=CACHE / "understanding.pt", metavar="FILE", help="go on from here")
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--stop-after", type=int, metavar="EPOCHS", help="do only so many in this run")
    arguments = parser.parse_args()
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    arguments.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    written = written_sentences()
    taught = [sentence for sentence in written if not sentence.held_out] + command_templates()
    network = Network(sorted({sentence.intent for sentence in taught}))
    for loss in islice(fine_tune(network, taught, arguments.epochs, arguments.checkpoint), arguments.stop_after):
        print(f"Loss {loss:.3f}", flush=True)
    export(network, arguments.out)


if __name__ == "__main__":
    main()
