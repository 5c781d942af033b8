"""Writes an encoder as the small files that ship: a pruned vocabulary, and weights of a byte or less."""

import io
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from training.flags.encoder import FARTHEST, Encoder
from training.quantising import PackedWords, quantise

COMMONEST_PIECES = 32_000
MOST_TOKENS = 128


class _Layer(nn.Module):
    """One DeBERTa layer for one sentence, with what it makes of each distance worked out beforehand."""

    def __init__(self, layer: Any, distances: Tensor) -> None:
        super().__init__()
        self.layer = layer
        self.attention = layer.attention.self
        self.distance_keys = nn.Parameter(self._by_head(self.attention.key_proj(distances)).mT.contiguous())
        self.distance_queries = nn.Parameter(self._by_head(self.attention.query_proj(distances)).mT.contiguous())

    def forward(self, states: Tensor, distance: Tensor) -> Tensor:
        queries, keys, values = (
            self._by_head(project(states[None])[0])
            for project in (self.attention.query_proj, self.attention.key_proj, self.attention.value_proj)
        )
        scores = (
            queries @ keys.transpose(1, 2)
            + (queries @ self.distance_keys).gather(2, distance)
            + (keys @ self.distance_queries).gather(2, distance.transpose(1, 2)).transpose(1, 2)
        )
        weights = (scores / (3 * self.attention.attention_head_size) ** 0.5).softmax(-1)
        attended = self.layer.attention.output((weights @ values).transpose(0, 1).flatten(1)[None], states[None])
        result: Tensor = self.layer.output(self.layer.intermediate(attended), attended)[0]
        return result

    def _by_head(self, states: Tensor) -> Tensor:
        return states.reshape(-1, self.attention.num_attention_heads, self.attention.attention_head_size).transpose(
            0, 1
        )


class _OneSentence(nn.Module):
    """The encoder with no batch and no padding, which makes for a far simpler graph."""

    def __init__(self, encoder: Encoder, kept: list[int]) -> None:
        super().__init__()
        body = encoder.body
        self.words = PackedWords(body.embeddings.word_embeddings.weight[kept])
        self.norm, self.head, self.heads = body.embeddings.LayerNorm, encoder.head, body.config.num_attention_heads
        self.layers = nn.ModuleList(_Layer(layer, body.encoder.get_rel_embedding()) for layer in body.encoder.layer)

    def forward(self, tokens: Tensor) -> Tensor:
        places = torch.arange(tokens.shape[1])
        distance = (places[:, None] - places + FARTHEST).clamp(0, 2 * FARTHEST - 1).repeat(self.heads, 1, 1)
        states = self.norm(self.words(tokens[0]))
        for layer in self.layers:
            states = layer(states, distance)
        scores: Tensor = self.head(states.mean(0, keepdim=True))
        return scores


@torch.no_grad()
def export(encoder: Encoder, heard: Sequence[str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    kept = _write_tokenizer(encoder, heard, folder / "tokenizer.json")
    graph = io.BytesIO()
    torch.onnx.export(
        _OneSentence(encoder, kept).eval(),
        (torch.arange(8)[None],),
        graph,  # type: ignore[arg-type]
        input_names=["tokens"],
        output_names=["scores"],
        dynamic_axes={"tokens": {1: "length"}},
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load_from_string(graph.getvalue())
    quantise(model.graph)
    onnx.save(model, folder / "classifier.onnx")


def _write_tokenizer(encoder: Encoder, heard: Sequence[str], path: Path) -> list[int]:
    """Keep the commonest lower-case pieces, single letters and all that the data uses. Returns their old numbers."""
    tokenizer = json.loads(encoder.tokenizer.backend_tokenizer.to_str())
    pieces = tokenizer["model"]["vocab"]  # in order of frequency, after the special ones
    lower_case = [number for number, (piece, _) in enumerate(pieces) if re.fullmatch("▁?([a-z']*|[0-9])", piece)]
    letters = {number for number in lower_case if len(pieces[number][0].removeprefix("▁")) <= 1}
    used = {number for ids in encoder.tokenizer(list(heard))["input_ids"] for number in ids}
    kept = sorted({*range(tokenizer["model"]["unk_id"] + 1), *lower_case[:COMMONEST_PIECES], *letters, *used})
    tokenizer["model"]["vocab"] = [[pieces[number][0], round(pieces[number][1], 3)] for number in kept]
    tokenizer |= {
        "added_tokens": [],
        "normalizer": None,
        "padding": None,
        "truncation": {"max_length": MOST_TOKENS, "strategy": "LongestFirst", "stride": 0, "direction": "Left"},
    }
    path.write_text(json.dumps(tokenizer, separators=(",", ":"), ensure_ascii=False) + "\n", encoding="utf-8")
    return kept
