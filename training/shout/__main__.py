"""Run as `python -m training.shout SPEECH VOICES`. It overwrites the networks and thresholds in audio/shout/."""

import argparse
import json
from functools import partial
from pathlib import Path

import torch

from audio.shout.spotter import JUDGE_FILE, LOOKOUT_FILE, THRESHOLDS_FILE
from benchmarks.room.corpus import Corpus
from training.cache import CACHE, recorded
from training.shout.fitting import fit, recolour
from training.shout.lessons import for_judge, for_lookout
from training.shout.networks import Judge, Lookout, export
from training.shout.scenes import Party
from training.shout.takes import HEARD, KEPT_BACK, record
from training.shout.thresholds import thresholds


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.shout")
    parser.add_argument("speech", type=Path, help="the folder of real recordings and rooms")
    parser.add_argument("voices", type=Path, help="the folder of Kokoro's voices, as .bin files")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    takes = partial(recorded, record=partial(record, arguments.voices), folder=CACHE / "shout")
    party = Party(takes(HEARD), Corpus(arguments.speech, "training"))

    lookout = Lookout()
    fit(lookout, for_lookout(party, scenes=14_000), steps=6000, batch=16, weight=4, disturb=recolour)
    judge, lessons = Judge(), for_judge(party, lookout, windows=24_000)
    judge.standardise_on(lessons.inputs[:1000])
    fit(judge, lessons, steps=4500, batch=32)
    chosen = thresholds(Party(takes(KEPT_BACK), Corpus(arguments.speech, "tuning")), lookout, judge)
    export(lookout, LOOKOUT_FILE)
    export(judge, JUDGE_FILE)
    THRESHOLDS_FILE.write_text(json.dumps(chosen._asdict()) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
