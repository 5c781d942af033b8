"""DeBERTa with its weights frozen at four bits, as they ship, and small trained corrections beside them (QLoRA)."""

import json
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from host.flagging.kinds import Kind
from training.precision import FAST
from training.quantising import PackedWords

PRETRAINED = "cross-encoder/nli-deberta-v3-base"
FARTHEST = 24  # DeBERTa tells 512 distances between words apart. Keeping only the near ones makes it far quicker.
FROZEN_LAYERS = 2
RANK = 16
BLOCK = 64  # weights that share a scale

Weights = dict[str, Tensor]


class _FourBitProduct(torch.autograd.Function):
    """Stands for onnxruntime's own operator while the graph is exported."""

    @staticmethod
    def forward(_: Any, rows: Tensor, packed: Tensor, scales: Tensor, inputs: int, outputs: int) -> Tensor:
        return rows.new_zeros(*rows.shape[:-1], outputs)

    @staticmethod
    def symbolic(graph: Any, rows: Any, packed: Any, scales: Any, inputs: int, outputs: int) -> Any:
        sizes = {"K_i": inputs, "N_i": outputs, "bits_i": 4, "block_size_i": BLOCK, "accuracy_level_i": 4}
        product = graph.op("com.microsoft::MatMulNBits", rows, packed, graph.op("Cast", scales, to_i=1), **sizes)
        return product.setType(rows.type().with_sizes([None, None, outputs]))


class Linear(nn.Module):
    def __init__(self, weights: Weights, name: str, learns: bool) -> None:
        super().__init__()
        weight = weights[f"{name}.weight"]
        self.outputs, self.inputs = weight.shape
        numbers, scales = _in_blocks(weight)
        self.packed = nn.Buffer(
            (numbers[..., 0::2] + 8 + 16 * (numbers[..., 1::2] + 8)).to(torch.uint8), persistent=False
        )
        self.scales = nn.Buffer(scales.flatten().half(), persistent=False)
        self.weight = (numbers * scales).flatten(1).to(FAST)
        self.bias = nn.Parameter(weights[f"{name}.bias"], requires_grad=learns)
        self.down = nn.Parameter(torch.randn(self.inputs, RANK) / self.inputs**0.5) if learns else None
        self.up = nn.Parameter(torch.zeros(RANK, self.outputs)) if learns else None

    def forward(self, rows: Tensor) -> Tensor:
        if torch.onnx.is_in_onnx_export():
            exported: Tensor = _FourBitProduct.apply(rows, self.packed, self.scales, self.inputs, self.outputs)  # type: ignore[no-untyped-call]
            return exported + self.bias + (0 if self.down is None else rows @ self.down @ self.up)
        flat = rows.flatten(0, 1).to(self.weight.dtype)
        product = functional.linear(flat, self.weight, self.bias.to(flat.dtype))
        if self.down is not None and self.up is not None:
            product.addmm_(flat @ self.down.to(flat.dtype), self.up.to(flat.dtype))
        return product.view(*rows.shape[:2], -1)


class Layer(nn.Module):
    """What it makes of each distance between words is worked out beforehand."""

    def __init__(self, weights: Weights, number: int, heads: int, distances: Tensor) -> None:
        super().__init__()
        name, learns, self.heads = f"encoder.layer.{number}", number >= FROZEN_LAYERS, heads
        projections = [f"{name}.attention.self.{part}_proj" for part in ("query", "key", "value")]
        self.query, self.key, self.value = (Linear(weights, each, learns) for each in projections)
        self.joined, self.wide, self.narrow = (
            Linear(weights, f"{name}.{part}.dense", learns) for part in ("attention.output", "intermediate", "output")
        )
        self.first_norm, self.last_norm = (
            _norm(weights, f"{name}.{part}.LayerNorm").requires_grad_(learns) for part in ("attention.output", "output")
        )
        projected = (
            functional.linear(distances, weights[f"{p}.weight"], weights[f"{p}.bias"]) for p in projections[:2]
        )
        self.distance_queries, self.distance_keys = (
            nn.Buffer(self._by_head(e[None]).mT.contiguous()) for e in projected
        )

    def forward(self, states: Tensor, distance: Tensor, padding: Tensor) -> Tensor:
        queries, keys, values = (self._by_head(each(states).float()) for each in (self.query, self.key, self.value))
        scores = (
            queries @ keys.transpose(2, 3)
            + (queries @ self.distance_keys).gather(3, distance)
            + (keys @ self.distance_queries).gather(3, distance.transpose(2, 3)).transpose(2, 3)
        )
        attention = (scores / (3 * self.distance_keys.shape[2]) ** 0.5 + padding).softmax(3)
        states = self.first_norm(states + self.joined((attention @ values).transpose(1, 2).flatten(2)))
        result: Tensor = self.last_norm(states + self.narrow(functional.gelu(self.wide(states))))
        return result

    def _by_head(self, rows: Tensor) -> Tensor:
        return rows.reshape(rows.shape[0], rows.shape[1], self.heads, -1).transpose(1, 2)


class Encoder(nn.Module):
    """Gives the log-odds of a thorn, then a score for each kind. Token 0 is padding."""

    def __init__(self, name: str, layers: int, pieces: list[int]) -> None:
        super().__init__()
        published = load_file(hf_hub_download(name, "model.safetensors"))
        weights = {key.removeprefix("deberta."): value for key, value in published.items()}
        self.heads = json.loads(Path(hf_hub_download(name, "config.json")).read_bytes())["num_attention_heads"]
        self.words = PackedWords(weights["embeddings.word_embeddings.weight"][pieces])
        self.norm = _norm(weights, "embeddings.LayerNorm").requires_grad_(False)
        distances = _norm(weights, "encoder.LayerNorm")(weights["encoder.rel_embeddings.weight"]).detach()
        near = distances[len(distances) // 2 - FARTHEST :][: 2 * FARTHEST]
        self.layers = nn.ModuleList(Layer(weights, number, self.heads, near) for number in range(layers))
        self.head = nn.Linear(near.shape[1], 1 + len(Kind))

    def forward(self, tokens: Tensor) -> Tensor:
        places, present = torch.arange(tokens.shape[1]), (tokens > 0).float()
        distance = (places[:, None] - places + FARTHEST).clamp(0, 2 * FARTHEST - 1)
        distance = distance.expand(tokens.shape[0], self.heads, -1, -1)
        states = self.norm(self.words(tokens.flatten()).reshape(tokens.shape[0], tokens.shape[1], -1))
        for layer in self.layers:
            states = layer(states, distance, 1e4 * (present[:, None, None] - 1))
        scores: Tensor = self.head((states * present[..., None]).sum(1) / present.sum(1, keepdim=True))
        return scores


def _in_blocks(weight: Tensor) -> tuple[Tensor, Tensor]:
    """Whole numbers from -8 to 7, and for each block the scale that loses least."""
    blocks = weight.unflatten(1, (-1, BLOCK))
    largest = blocks.gather(2, blocks.abs().argmax(2, keepdim=True))
    tried = torch.stack([(largest / -steps).half().float() for steps in (7.5, 8, 8.5, 9, 9.6)])
    tried = tried.where(tried != 0, 1.0)
    errors = torch.stack([((blocks / each).round().clamp(-8, 7) * each - blocks).square().sum(2) for each in tried])
    scales = tried.gather(0, errors.argmin(0)[None, ..., None])[0]
    return (blocks / scales).round().clamp(-8, 7), scales


def _norm(weights: Weights, name: str) -> nn.LayerNorm:
    norm = nn.LayerNorm(len(weights[f"{name}.bias"]), eps=1e-7)
    norm.load_state_dict({part: weights[f"{name}.{part}"] for part in ("weight", "bias")})
    return norm
