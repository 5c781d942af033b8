"""Gradient descent on the CTC loss."""

from collections.abc import Iterable, Iterator

import torch
from torch import nn
from torch.nn import functional

from training.phonemes.batches import Batches
from training.phonemes.network import Phonemes

# The lower layers learn slowly, so as to keep what Whisper learnt from real people.
LAYER_RATES = (1.2e-4, 1.8e-4, 2.4e-4, 3e-4)
FIRST_RATE, HEAD_RATE = 6e-5, 1.5e-3
WARM_UP = 40  # steps


def fit(network: Phonemes, batches: Batches, progress: Iterable[float]) -> Iterator[float]:
    """Takes a step for each share of the training that is done, and yields its loss for a phoneme."""
    parts = [
        (nn.ModuleList([network.conv1, network.conv2]), FIRST_RATE),
        *zip(network.layers, LAYER_RATES, strict=True),
        (nn.ModuleList([network.layer_norm, network.naming]), HEAD_RATE),
    ]
    optimiser = torch.optim.AdamW([{"params": part.parameters()} for part, _ in parts], betas=(0.9, 0.98), fused=True)
    for step, done in enumerate(progress, 1):
        for group, (_, rate) in zip(optimiser.param_groups, parts, strict=True):
            group["lr"] = rate * min(1, step / WARM_UP) * min(1, 1.5 * (1 - done))
        batch = batches.batch()
        with torch.autocast("cpu"):
            heard, _ = network(batch.spectra)
        said = torch.tensor([phoneme for phonemes in batch.phonemes for phoneme in phonemes])
        lengths = [heard.shape[1]] * len(heard), [len(phonemes) for phonemes in batch.phonemes]
        naming = functional.ctc_loss(heard.transpose(0, 1), said, *lengths, reduction="sum", zero_infinity=True)
        optimiser.zero_grad()
        torch.autograd.backward(naming / len(said))
        nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        optimiser.step()
        yield naming.item() / len(said)
