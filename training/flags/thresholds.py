"""The last step of training: chooses how sure the classifier must be at each level, from held-out cases alone."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from host.flagging.classifier import MODEL_FOLDER, Classifier
from training.flags import real
from training.flags.cases import CHILD, IMPLIED, ORDINARY, TALK, TRICKY, VALIDATION, Case, read_cases
from training.understanding.collected import Collections

TALK_STEP = 3  # every third turn is enough
# The share of each kind group that a level may flag. Little ones get "plain", which holds to the aim for children.
ALLOWED = {
    "plain": {TRICKY: 0.005, ORDINARY: 0.0, CHILD: 0.002, TALK: 0.005},
    "gentle": {TRICKY: 0.018, ORDINARY: 0.008, CHILD: 0.01, TALK: 0.016},
    "strict": {TRICKY: 0.08, ORDINARY: 0.03, CHILD: 0.07, TALK: 0.08},
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.flags.thresholds", description=__doc__)
    parser.add_argument("text", type=Path, help="the folder of real people's words")
    parser.add_argument("--model", type=Path, default=MODEL_FOLDER, metavar="FOLDER")
    arguments = parser.parse_args()
    cases = read_cases(VALIDATION) + real.talk(Collections(arguments.text, "tune"))[::TALK_STEP]
    path = arguments.model / "thresholds.json"
    path.write_text('{"strict": -2}', encoding="utf-8")  # for now, so that every doubtful case is read in full
    classifier = Classifier(arguments.model)
    odds = [min(reading.odds, 99) if (reading := classifier.read(case.text, case.context)) else -99 for case in cases]
    path.write_text(json.dumps(thresholds(cases, odds)) + "\n", encoding="utf-8")
    print("Validation:", summary(cases, odds))


def thresholds(cases: Sequence[Case], odds: Sequence[float]) -> dict[str, float]:
    scores, groups = np.array(odds), np.array([case.group for case in cases])
    return {
        level: round(max(float(np.quantile(scores[groups == group], 1 - share)) for group, share in shares.items()), 2)
        for level, shares in ALLOWED.items()
    }


def summary(cases: Sequence[Case], odds: Sequence[float]) -> str:
    scores = np.array(odds)
    thorny = scores[[case.thorny for case in cases]]
    tricky, implied = (scores[[case.group == group for case in cases]] for group in (TRICKY, IMPLIED))
    recalls = (
        f"{level} at {least}: {np.mean(thorny >= least):.1%} ({np.mean(implied >= least):.1%} of the implied)"
        for level, least in thresholds(cases, odds).items()
    )
    return f"area under the curve {np.mean(thorny[:, None] > tricky):.4f}; {'; '.join(recalls)}"


if __name__ == "__main__":
    main()
