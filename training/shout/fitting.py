"""Gradient descent for either network."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.precision import FAST
from training.shout.lessons import UNMARKED, Lessons


def fit(
    network: nn.Module,
    lessons: Lessons,
    steps: int,
    batch: int,
    weight: float = 1,
    disturb: Callable[[Tensor], Tensor] = torch.detach,
) -> None:
    """`weight` is how much more a shout counts than its absence."""
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=steps, pct_start=0.1)
    network.train()
    recent = 0.0
    for step in range(1, steps + 1):
        chosen = torch.randint(len(lessons.inputs), (batch,))
        answers = lessons.answers[chosen]
        with torch.autocast("cpu", FAST, enabled=torch.float32 != FAST):
            logits = network(disturb(lessons.inputs[chosen].float()))
        weights = (answers != UNMARKED) * (1 + (weight - 1) * answers)
        loss = functional.binary_cross_entropy_with_logits(logits.float(), answers.clamp(min=0), weights)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        recent += loss.item() / 250
        if step % 250 == 0:
            print(f"{type(network).__name__} step {step} of {steps}: loss {recent:.4f}", flush=True)
            recent = 0.0
    network.eval()


def recolour(spectra: Tensor) -> Tensor:
    """Another microphone, a slightly different throat, and a few bands lost."""
    count, _, bands = spectra.shape
    places = torch.arange(bands)
    colour = functional.interpolate(0.25 * torch.randn(count, 1, 8), bands, mode="linear", align_corners=True)
    moved = (places + int(torch.randint(-1, 2, ()))).clamp(0, bands - 1)
    lost = (places - torch.randint(bands, (count, 1, 1))).abs() < torch.randint(5, (count, 1, 1))
    return torch.where(lost, spectra.mean((1, 2), keepdim=True), spectra[:, :, moved] + colour)
