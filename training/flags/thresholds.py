"""Chooses how sure the classifier must be at each level, from the validation split alone."""

from collections.abc import Sequence

import numpy as np

from training.flags.cases import CHILD, IMPLIED, ORDINARY, TRICKY, Case

# The share of each kind group that a level may flag. Little ones get "plain", which holds to the aim for children.
ALLOWED = {
    "plain": {TRICKY: 0.003, ORDINARY: 0.0, CHILD: 0.002},
    "gentle": {TRICKY: 0.015, ORDINARY: 0.004, CHILD: 0.025},
    "strict": {TRICKY: 0.08, ORDINARY: 0.03, CHILD: 0.07},
}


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
