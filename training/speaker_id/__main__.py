"""Rebuilds the speaker networks and their decision: `python -m training.speaker_id SPEECH PRETRAINED`."""

import argparse
import json
from pathlib import Path

import numpy as np
import torch

from audio.speaker_id.decision import DECISION_FILE
from audio.speaker_id.embedding import GENERAL_FILE, TABLE_FILE
from audio.speaker_id.spectra import MEL_BANDS, MEL_ROWS
from benchmarks.room.corpus import Corpus
from training.speaker_id import decision
from training.speaker_id.batches import Batches
from training.speaker_id.export import export
from training.speaker_id.fitting import Naming, train
from training.speaker_id.general import GeneralEncoder, whiten
from training.speaker_id.network import BANDS


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.speaker_id", description=__doc__)
    parser.add_argument(
        "speech", type=Path, help="the folder of recordings that docs/developers/listening.md describes"
    )
    parser.add_argument("pretrained", type=Path, help="pretrained.pt, from the Resemblyzer package")
    parser.add_argument("--minutes", type=float, default=10, help="of training for the table encoder (default: 10)")
    parser.add_argument("--checkpoint", type=Path, help="keep the table encoder here, and go on from it if it exists")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    corpus, random = Corpus(arguments.speech, "training"), np.random.default_rng(0)

    general = GeneralEncoder(arguments.pretrained)
    whiten(general, corpus, random)
    export(general, (1, MEL_ROWS, MEL_BANDS), 0, GENERAL_FILE)

    batches = Batches(corpus, random)
    naming = Naming(batches.speakers)
    if arguments.checkpoint and arguments.checkpoint.exists():
        naming.load_state_dict(torch.load(arguments.checkpoint))
    train(naming, batches, arguments.minutes)
    if arguments.checkpoint:
        torch.save(naming.state_dict(), arguments.checkpoint)
    export(naming.encoder, (1, 100, BANDS), 1, TABLE_FILE)

    numbers = decision.fit([*decision.trials(decision.recorded(arguments.speech, random), random)])
    DECISION_FILE.write_text(json.dumps(numbers) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
