"""The loop that trains the encoder's corrections."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.swa_utils import get_ema_multi_avg_fn

from training.flags.encoder import Encoder

BATCH = 32
RATE = 1e-3
NORM_RATE = 2e-4  # for biases and norms, which are pretrained
KIND_WEIGHT = 0.3
THORN_WEIGHT = 0.7  # a miss costs less than a false flag
SMOOTHING = 0.004  # a few labels are wrong, and must not be learnt at any price
WARM_UP = 0.06
AVERAGE_DECAY = 0.99


@dataclass(frozen=True)
class Example:
    tokens: list[int]
    target: Sequence[float]
    """Whether it has a thorn, then whether that is of each kind."""


def fine_tune(encoder: Encoder, epochs: Sequence[Sequence[Example]]) -> Iterator[float]:
    """Yields each epoch's mean loss. The last leaves the encoder with a moving average of its weights."""
    steps = sum(-(-len(examples) // BATCH) for examples in epochs)
    weights = [weight for weight in encoder.parameters() if weight.requires_grad]
    groups = [{"params": [w for w in weights if w.ndim == ndim], "lr": lr} for ndim, lr in ((1, NORM_RATE), (2, RATE))]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * steps), (steps - step) / ((1 - WARM_UP) * steps))
    )
    values = [weight.detach() for weight in weights]
    averages = [value.clone() for value in values]
    update_averages = get_ema_multi_avg_fn(AVERAGE_DECAY)  # type: ignore[no-untyped-call]
    for number, examples in enumerate(epochs, 1):
        encoder.train()
        losses = []
        for batch in _batches(examples, random.Random(number)):
            loss = _loss(encoder(_padded([each.tokens for each in batch])), torch.tensor([e.target for e in batch]))
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(weights, 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            update_averages(averages, values, None)
            losses.append(loss.item())
        if number == len(epochs):
            for value, average in zip(values, averages, strict=True):
                value.copy_(average)
        yield sum(losses) / len(losses)


@torch.no_grad()
def predict(encoder: Encoder, sentences: Sequence[list[int]]) -> list[float]:
    encoder.eval()
    order = torch.tensor([len(tokens) for tokens in sentences]).argsort()
    scores = torch.cat([encoder(_padded([sentences[index] for index in part])) for part in torch.split(order, 64)])
    return scores[order.argsort(), 0].tolist()


def _padded(sentences: Sequence[list[int]]) -> Tensor:
    return nn.utils.rnn.pad_sequence([torch.tensor(tokens) for tokens in sentences], batch_first=True)


def _loss(scores: Tensor, targets: Tensor) -> Tensor:
    thorn = functional.binary_cross_entropy_with_logits(
        scores[:, 0], targets[:, 0].clamp(SMOOTHING, 1 - SMOOTHING), pos_weight=torch.tensor(THORN_WEIGHT)
    )
    kind = functional.cross_entropy(scores[:, 1:], targets[:, 1:], reduction="none")
    return thorn + KIND_WEIGHT * (kind * targets[:, 0]).mean()


def _batches(examples: Sequence[Example], chance: random.Random) -> Iterator[Sequence[Example]]:
    """Batches of like length, since padding costs as much as words."""
    ordered = sorted(examples, key=lambda each: len(each.tokens) + chance.uniform(0, 1.5))
    starts = list(range(0, len(ordered), BATCH))
    chance.shuffle(starts)
    return (ordered[start : start + BATCH] for start in starts)
