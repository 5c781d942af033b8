"""The loop that trains the encoder's corrections."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from tokenizers import CompiledTokenizer
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.swa_utils import get_ema_multi_avg_fn
from tqdm import tqdm

from host.flagging.classifier import setting_of
from host.flagging.kinds import Kind
from training.flags.cases import Case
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


def example(tokenizer: CompiledTokenizer, case: Case) -> Example:
    """Of a case whose text is already as heard."""
    tokens = tokenizer.encode((setting_of(case.context), case.text)).ids
    return Example(tokens, [float(case.thorny), *(float(case.kind == kind) for kind in Kind)])


def fine_tune(encoder: Encoder, epochs: Sequence[Sequence[Example]], pace: float = 1.0) -> Iterator[float]:
    """Yields each epoch's mean loss. The last leaves the encoder with a moving average of its weights."""
    steps = sum(-(-len(examples) // BATCH) for examples in epochs)
    weights = [weight for weight in encoder.parameters() if weight.requires_grad]
    rates = {1: pace * NORM_RATE, 2: pace * RATE}
    groups = [{"params": [w for w in weights if w.ndim == ndim], "lr": rate} for ndim, rate in rates.items()]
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
        for batch in tqdm(list(_batches(examples, random.Random(number))), mininterval=10):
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
