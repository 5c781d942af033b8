"""A pretrained encoder with our head, and the loop that fine-tunes it."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.swa_utils import get_ema_multi_avg_fn
from transformers import AutoConfig, AutoModel, AutoTokenizer

from host.flagging.kinds import Kind
from training.quantising import in_four_bits

BATCH = 32
FARTHEST = 24
FROZEN_LAYERS = 2
LAYER_DECAY = 0.9  # lower layers hold general English, and learn more slowly
KIND_WEIGHT = 0.4
THORN_WEIGHT = 0.6  # a miss costs less than a false flag
WARM_UP = 0.08
NUDGE = 0.02  # of the length of a sentence's word vectors
AVERAGE_DECAY = 0.993


@dataclass(frozen=True)
class Lesson:
    heard: str
    target: Sequence[float]
    """Whether it has a thorn, then whether that is of each kind."""


class Encoder(nn.Module):
    """Gives the log-odds of a thorn, then a score for each kind."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.body = _near_sighted(name)
        self.body.embeddings.requires_grad_(False)  # words that we never use keep their place among ours
        words = self.body.embeddings.word_embeddings.weight
        words.copy_(torch.mul(*in_four_bits(words)))  # learn from the vectors as they will ship
        self.body.encoder.rel_embeddings.requires_grad_(False)
        self.body.encoder.LayerNorm.requires_grad_(False)
        self.body.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        self.head = nn.Linear(self.body.config.hidden_size, 1 + len(Kind))

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
            states = self.body(inputs_embeds=vectors, attention_mask=mask).last_hidden_state
            scores: Tensor = self.head((states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True))
        return scores.float()

    def embed(self, heard: Sequence[str]) -> tuple[Tensor, Tensor]:
        """The word vectors, and a mask that tells them from padding."""
        batch = self.tokenizer(list(heard), padding=True, return_tensors="pt")
        return self.body.embeddings.word_embeddings(batch["input_ids"]), batch["attention_mask"]

    @torch.no_grad()
    def predict(self, heard: Sequence[str]) -> Tensor:
        self.eval()
        order = torch.tensor([len(text) for text in heard]).argsort()
        scores = torch.cat([self(*self.embed([heard[index] for index in part])) for part in torch.split(order, 128)])
        return scores[order.argsort()]


def _near_sighted(name: str) -> Any:
    """DeBERTa tells 512 distances between words apart. Keeping only the near ones makes it far quicker."""
    weights = AutoModel.from_pretrained(name).state_dict()
    distances = weights["encoder.rel_embeddings.weight"]
    middle = len(distances) // 2
    weights["encoder.rel_embeddings.weight"] = distances[middle - FARTHEST : middle + FARTHEST]
    config = AutoConfig.from_pretrained(
        name,
        position_buckets=-1,
        max_relative_positions=FARTHEST,
        attention_probs_dropout_prob=0.0,
        hidden_dropout_prob=0.07,
    )
    body = AutoModel.from_config(config)  # type: ignore[no-untyped-call]
    body.load_state_dict(weights)
    return body


def fine_tune(encoder: Encoder, epochs: Sequence[Sequence[Lesson]], rate: float) -> Iterator[None]:
    """Yields after each epoch. The last leaves the encoder with a moving average of its weights."""
    steps = sum(-(-len(lessons) // BATCH) for lessons in epochs)
    top_down = enumerate(reversed(encoder.body.encoder.layer[FROZEN_LAYERS:]))
    layers = [{"params": layer.parameters(), "lr": rate * LAYER_DECAY**depth} for depth, layer in top_down]
    optimiser = torch.optim.AdamW([*layers, {"params": encoder.head.parameters(), "lr": 1e-3}], rate, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * steps), (steps - step) / ((1 - WARM_UP) * steps))
    )
    weights = [weight.detach() for weight in encoder.parameters() if weight.requires_grad]
    averages = [weight.clone() for weight in weights]
    update_averages = get_ema_multi_avg_fn(AVERAGE_DECAY)  # type: ignore[no-untyped-call]
    for number, lessons in enumerate(epochs, 1):
        encoder.train()
        for batch in _batches(encoder, lessons, random.Random(number)):
            _add_gradients(encoder, batch)
            nn.utils.clip_grad_norm_(encoder.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            update_averages(averages, weights, None)
        if number == len(epochs):
            for weight, average in zip(weights, averages, strict=True):
                weight.copy_(average)
        yield


def _add_gradients(encoder: Encoder, batch: Sequence[Lesson]) -> None:
    """Learn each lesson twice, the second time with its words nudged the way that misleads most (Miyato, 2017)."""
    vectors, mask = encoder.embed([lesson.heard for lesson in batch])
    targets = torch.tensor([lesson.target for lesson in batch])
    torch.autograd.backward(_loss(encoder(vectors.requires_grad_(), mask), targets))
    assert vectors.grad is not None
    words = vectors.detach()
    direction = functional.normalize(vectors.grad.flatten(1)).view_as(words)
    lengths = torch.linalg.vector_norm(words * mask[..., None], dim=(1, 2), keepdim=True)
    torch.autograd.backward(_loss(encoder(words + NUDGE * lengths * direction, mask), targets))


def _loss(scores: Tensor, targets: Tensor) -> Tensor:
    thorn = functional.binary_cross_entropy_with_logits(
        scores[:, 0], targets[:, 0], pos_weight=torch.tensor(THORN_WEIGHT)
    )
    kind = functional.cross_entropy(scores[:, 1:], targets[:, 1:], reduction="none")
    return thorn + KIND_WEIGHT * (kind * targets[:, 0]).mean()


def _batches(encoder: Encoder, lessons: Sequence[Lesson], chance: random.Random) -> Iterator[Sequence[Lesson]]:
    """Batches of like length, since padding costs as much as words."""
    lengths = [
        len(ids) + chance.uniform(0, 2) for ids in encoder.tokenizer([one.heard for one in lessons])["input_ids"]
    ]
    ordered = [lessons[index] for index in sorted(range(len(lessons)), key=lengths.__getitem__)]
    starts = list(range(0, len(ordered), BATCH))
    chance.shuffle(starts)
    return (ordered[start : start + BATCH] for start in starts)
