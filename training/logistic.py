"""Logistic regression, for decisions with few features and little data."""

from collections.abc import Sequence

import numpy as np


def fit_logistic(
    features: Sequence[Sequence[float]], outcomes: Sequence[bool], penalty: float
) -> tuple[list[float], float]:
    """The weights and the bias, by Newton's method. The penalty is on the weights of the standardised features."""
    rows = np.array(features, float)
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-6
    scaled = np.column_stack([(rows - mean) / spread, np.ones(len(rows))])
    weights, ridge = np.zeros(scaled.shape[1]), np.diag([*[penalty] * len(mean), 0])
    for _ in range(30):
        chances = 1 / (1 + np.exp(-scaled @ weights))
        slope = scaled.T @ (chances - np.array(outcomes)) + ridge @ weights
        weights -= np.linalg.solve(scaled.T * (chances * (1 - chances)) @ scaled + ridge, slope)
    plain = weights[:-1] / spread
    return plain.round(4).tolist(), round(float(weights[-1] - plain @ mean), 4)
