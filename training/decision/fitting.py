"""Fits one model of `audio.recognition.decision`: a softmax over rivals and "none", with a few hidden units."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from audio.recognition.decision import Features

PENALTY = 3.0  # on the hidden units' weights, against the summed log loss

Choice = tuple[Features, int | None]  # the rivals, and the one that was said


def fit(choices: Sequence[Choice], hidden: int = 6) -> dict[str, Any]:
    choices = [choice for choice in choices if choice[0]]
    rows = np.array([row for features, _ in choices for row in features], float)
    least, most = np.quantile(rows, [0.002, 0.998], axis=0)
    scaling = {"least": least, "most": most, "mean": rows.mean(axis=0), "spread": rows.std(axis=0) + 1e-6}
    widest, width = max(len(features) for features, _ in choices), rows.shape[1]
    scaled, absent = torch.zeros(len(choices), widest, width), torch.full((len(choices), widest), -1e4)
    for number, (features, _) in enumerate(choices):
        scaled[number, : len(features)] = torch.tensor(
            (np.clip(features, least, most) - scaling["mean"]) / scaling["spread"]
        )
        absent[number, : len(features)] = 0
    said = torch.tensor([widest if right is None else right for _, right in choices])
    torch.manual_seed(0)
    shapes = {"direct": (width,), "hidden": (width, hidden), "offsets": (hidden,), "out": (hidden,), "bias": (1,)}
    model = {name: (0.2 * torch.randn(shape)).requires_grad_() for name, shape in shapes.items()}
    optimiser = torch.optim.LBFGS(model.values(), max_iter=300, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        odds = scaled @ model["direct"] + torch.tanh(scaled @ model["hidden"] + model["offsets"]) @ model["out"]
        odds = torch.nn.functional.pad(odds + model["bias"] + absent, (0, 1))
        size = model["hidden"].square().sum() + 0.3 * model["out"].square().sum() + 0.1 * model["direct"].square().sum()
        total = (torch.nn.functional.cross_entropy(odds, said, reduction="sum") + PENALTY * size) / len(choices)
        total.backward()
        return total

    optimiser.step(loss)
    numbers = scaling | {name: weight.detach().double().numpy() for name, weight in model.items()}
    return {
        name: np.vectorize(lambda number: float(f"{number:.4g}"), [float])(each).tolist()
        for name, each in numbers.items()
    }
