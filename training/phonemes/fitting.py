"""Gradient descent on the CTC loss."""

from collections.abc import Iterator

import torch
from torch import nn
from torch.nn import functional

from training.phonemes.lessons import Lessons
from training.phonemes.network import Phonemes

# The lower layers learn slowly, so as to keep what Whisper learnt from real people.
LAYER_RATES = (6e-5, 1.2e-4, 2.4e-4, 4e-4)
NAMING_RATE = 2e-3
NAMING_ALONE = 60  # steps, before the new layer's errors reach Whisper's


def fit(network: Phonemes, lessons: Lessons, steps: int) -> Iterator[float]:
    """Yields each step's loss for a phoneme."""
    parts = [
        *zip(network.layers, LAYER_RATES, strict=True),
        (nn.ModuleList([network.layer_norm, network.naming]), NAMING_RATE),
    ]
    optimiser = torch.optim.AdamW(
        [{"params": part.parameters(), "lr": rate} for part, rate in parts], betas=(0.9, 0.98), fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(1, 1.4 * (1 - step / steps)) * min(1, 0.3 + step / 200)
    )
    network.conv1.requires_grad_(False)
    network.conv2.requires_grad_(False)
    for step in range(steps):
        network.layers.requires_grad_(step >= NAMING_ALONE)
        batch = lessons.batch()
        heard = network(batch.spectra).transpose(0, 1)
        said = torch.tensor([phoneme for phonemes in batch.phonemes for phoneme in phonemes])
        lengths = [len(heard)] * len(batch.phonemes), [len(phonemes) for phonemes in batch.phonemes]
        loss = functional.ctc_loss(heard, said, *lengths, reduction="sum", zero_infinity=True) / len(said)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        yield loss.item()
