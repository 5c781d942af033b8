"""Writes the small files that ship: a pruned vocabulary, and weights of a byte or less."""

import io
import json
import re
from collections.abc import Sequence
from pathlib import Path

import onnx
import torch
from tokenizers import Tokenizer

from host.flagging.classifier import MISHEARD
from training.flags.encoder import Encoder
from training.quantising import quantise

COMMONEST_PIECES = 17_000
MOST_TOKENS = 128


def pruned_tokenizer(name: str, heard: Sequence[str]) -> tuple[Tokenizer, list[int]]:
    """Keeps the commonest lower-case pieces, single letters and all that the data uses. Gives their old numbers too."""
    whole = Tokenizer.from_pretrained(name)
    whole.padding = None
    tokenizer = json.loads(whole.to_str())
    pieces = tokenizer["model"]["vocab"]  # in order of frequency, after the special ones
    lower_case = [number for number, (piece, _) in enumerate(pieces) if re.fullmatch("▁?([a-z']*|[0-9])", piece)]
    letters = {number for number in lower_case if len(pieces[number][0].removeprefix("▁")) <= 1}
    used = {number for each in whole.compile().encode_batch([*heard, MISHEARD]) for number in each.ids}
    kept = sorted({*range(tokenizer["model"]["unk_id"] + 1), *lower_case[:COMMONEST_PIECES], *letters, *used})
    tokenizer["model"]["vocab"] = [[pieces[number][0], round(pieces[number][1], 2)] for number in kept]
    tokenizer |= {
        "added_tokens": [],
        "normalizer": None,
        "truncation": {"max_length": MOST_TOKENS, "strategy": "LongestFirst", "stride": 0, "direction": "Left"},
    }
    return Tokenizer.from_str(json.dumps(tokenizer)), kept


def reopened(folder: Path, pretrained: str) -> tuple[Encoder, Tokenizer]:
    """An exported model, ready to learn more. What was frozen is made afresh from the pretrained one."""
    tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
    numbers = {piece: number for number, piece in enumerate(_pieces(Tokenizer.from_pretrained(pretrained)))}
    weights = widened(onnx.load(folder / "classifier.onnx").graph)
    layers = len({name.split(".")[1] for name in weights if name.startswith("layers.")})
    encoder = Encoder(pretrained, layers, [numbers[piece] for piece in _pieces(tokenizer)])
    encoder.load_state_dict({name: weights[name] for name, _ in encoder.named_parameters()}, strict=False)
    return encoder, tokenizer


def _pieces(tokenizer: Tokenizer) -> list[str]:
    return [piece for piece, _ in json.loads(tokenizer.to_str())["model"]["vocab"]]


def widened(graph: onnx.GraphProto) -> dict[str, torch.Tensor]:
    """The graph's weights, with `quantise` undone."""
    stored = {tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    quantised = (name.removesuffix(".bytes") for name in stored if name.endswith(".bytes"))
    return stored | {name: stored[f"{name}.bytes"] * stored[f"{name}.scale"] for name in quantised}


@torch.no_grad()
def export(encoder: Encoder, tokenizer: Tokenizer, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer.save(folder / "tokenizer.json", pretty=False)
    graph = io.BytesIO()
    torch.onnx.export(
        encoder.eval(),
        (torch.arange(1, 9)[None],),
        graph,  # type: ignore[arg-type]
        input_names=["tokens"],
        output_names=["scores"],
        dynamic_axes={"tokens": {1: "length"}},
        opset_version=17,
        custom_opsets={"com.microsoft": 1},
        do_constant_folding=False,  # which would widen the scales
        dynamo=False,
    )
    model = onnx.load_from_string(graph.getvalue())
    quantise(model.graph)
    onnx.save(model, folder / "classifier.onnx")
