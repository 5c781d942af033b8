"""The loop that fine-tunes the network. It can be stopped after an epoch, and goes on from its checkpoint."""

import random
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from host.understanding.intents import CHATTER, Role
from training.understanding.borrowing import Borrowed
from training.understanding.corpus import Sentence
from training.understanding.lessons import Lesson, epoch, lesson
from training.understanding.network import Network, pretrained_tokenizer

BATCH = 48
RATE, HEAD_RATE = 1.6e-4, 1e-3
LAYER_DECAY = 0.88  # lower layers hold general English, and learn more slowly
WARM_UP = 0.04
SMOOTHING = 0.03
TAG_WEIGHT, TALK_WEIGHT = 3.0, 1.5
FLAG_WEIGHTS = torch.tensor([0.5, 2.0])  # for free text, and for the start of a further answer
RARITY = torch.tensor([1.0, 3.0])  # few words begin one
EXAMPLES_OF_AN_INTENT = 16
CATCHING_UP = 3  # further copies of the sentences of an intent that the earlier model did not know


def fine_tune(
    network: Network,
    sentences: Sequence[Sentence],
    borrowed: Borrowed,
    epochs: int,
    pace: float,
    checkpoint: Path,
    known: Collection[str],
) -> Iterator[float]:
    """Yields each epoch's mean loss. The network has already learnt the `known` intents."""
    top_down = enumerate(reversed(network.layers))
    groups = [{"params": layer.parameters(), "peak": RATE * LAYER_DECAY**depth} for depth, layer in top_down]
    heads = nn.ModuleList(
        [network.hints, network.intent_head, network.talk_head, network.correction_head, network.piece_head]
    )
    optimiser = torch.optim.AdamW([*groups, {"params": heads.parameters(), "peak": HEAD_RATE}], fused=True)
    tokenizer, done = pretrained_tokenizer().compile(), 0
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        network.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    sentences = [*sentences, *[each for each in sentences if known and each.intent not in known] * CATCHING_UP]
    for number in range(done, epochs):
        chance = random.Random(number)
        torch.manual_seed(number)
        lessons = [lesson(utterance, tokenizer) for utterance in epoch(sentences, borrowed, chance)]
        if number == 0:
            _start_from_centres(network, lessons, known, chance)
        batches, total = _batches(lessons, chance), 0.0
        network.train()
        for step, batch in enumerate(batches, 1):
            progress = (number + step / len(batches)) / epochs
            for group in optimiser.param_groups:
                group["lr"] = pace * group["peak"] * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
            loss = _loss(network, batch)
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
            total += loss.item()
        torch.save((number + 1, network.state_dict(), optimiser.state_dict()), checkpoint)
        yield total / len(batches)


@torch.no_grad()
def _start_from_centres(
    network: Network, lessons: Sequence[Lesson], known: Collection[str], chance: random.Random
) -> None:
    """The encoder already puts like sentences together, so each intent's weights start amid its own."""
    network.eval()
    centres = []
    for intent in network.intents:
        examples = chance.choices([each for each in lessons if each.intents == (intent,)], k=EXAMPLES_OF_AN_INTENT)
        centres.append(functional.normalize(_encoded(network, examples)[1]).mean(0))
    stacked = torch.stack(centres)
    new = torch.tensor([intent not in known for intent in network.intents])
    network.intent_head.weight[new] = functional.normalize(stacked - stacked.mean(0))[new]
    network.intent_head.bias[new] = 0


def _encoded(network: Network, batch: Sequence[Lesson]) -> tuple[Tensor, Tensor]:
    tokens = pad_sequence([torch.tensor(each.pieces.numbers) for each in batch], batch_first=True)
    hints = pad_sequence([torch.tensor(each.pieces.hints) for each in batch], batch_first=True)
    mask = tokens != 0
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
        states = network.states(tokens, hints, mask).float()
    return states, (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


def _loss(network: Network, batch: Sequence[Lesson]) -> Tensor:
    sentence, pieces = network.scores(*_encoded(network, batch))
    rows = [row for row, each in enumerate(batch) for _ in each.labels]
    tags = pieces[rows, [first for each in batch for first in each.pieces.firsts]]
    labels = [label for each in batch for label in each.labels]
    # A breath's intents share its probability, so that none of them is acted on as if it were the whole.
    intents = torch.tensor(
        [[each.intents.count(intent) / len(each.intents) for intent in network.intents] for each in batch]
    )
    logits, talk = sentence[:, : len(network.intents)], sentence[:, len(network.intents) : -1]
    intent_losses = functional.cross_entropy(logits, intents, label_smoothing=SMOOTHING, reduction="none")
    is_talk = torch.tensor([each.intents == (CHATTER,) for each in batch])
    tables = torch.tensor([each.tables for each in batch])
    talk_losses = functional.binary_cross_entropy_with_logits(
        talk, is_talk[:, None].float().expand_as(talk), reduction="none"
    )
    corrects = torch.tensor([float(each.corrects) for each in batch])
    roles = torch.tensor([label.role for label in labels])
    flags = torch.tensor([[float(label.in_text), float(label.begins_answer)] for label in labels])
    # Table talk has no slots to get right. Teaching "none" there would count a doubt about the intent twice.
    answers = ~is_talk[rows]
    has_role = answers | torch.tensor([not label.is_name for label in labels])
    role_losses = functional.cross_entropy(tags[:, : len(Role)], roles, reduction="none")
    flag_losses = functional.binary_cross_entropy_with_logits(
        tags[:, len(Role) :], flags, reduction="none", pos_weight=RARITY
    )
    flag_losses = flag_losses @ FLAG_WEIGHTS
    return (
        (intent_losses * torch.tensor([each.weight for each in batch])).mean()
        + TALK_WEIGHT * ((talk_losses * tables).sum(1) / tables.sum(1).clamp(1)).mean()
        + functional.binary_cross_entropy_with_logits(sentence[:, -1], corrects)
        + TAG_WEIGHT * (role_losses * has_role + flag_losses * answers).mean()
    )


def _batches(lessons: Sequence[Lesson], chance: random.Random) -> list[Sequence[Lesson]]:
    """Batches of like length, since padding costs as much as words."""
    ordered = sorted(lessons, key=lambda each: len(each.pieces.numbers) + chance.uniform(0, 2))
    batches: list[Sequence[Lesson]] = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
    chance.shuffle(batches)
    return batches
