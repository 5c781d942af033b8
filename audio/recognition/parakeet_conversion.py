"""Turns Parakeet's published weights into an ONNX graph of 4-bit matrices, without torch.

Dynamic 8-bit quantisation breaks this model. Blocks of 4 bits do not, if the subsampling and the head stay in float.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper
from safetensors import safe_open

from audio.recognition.parakeet import LONGEST_SECONDS, NETWORK, PIECES
from audio.spectrogram import BANDS

WIDTH, HEADS, LAYERS = 1024, 8, 24
FARTHEST = LONGEST_SECONDS * 100 // 8 + 2  # rows between two that attend to each other
BLOCK = 64


def convert(source: Path, target: Path) -> None:
    graph = _Graph(source / "model.safetensors")
    rows = _subsampled(graph, "bands")
    distances = _distances(graph, rows)
    for number in range(LAYERS):
        rows = _block(graph, rows, f"encoder.layers.{number}", distances)
    # The blank is published as the last label, and here it is the first.
    head, bias = (np.roll(graph.read(f"ctc_head.{part}"), 1, axis=0) for part in ("weight", "bias"))
    output = graph.add("LogSoftmax", graph.add("Gemm", rows, head[:, :, 0], bias, transB=1))
    inputs = [helper.make_tensor_value_info("bands", onnx.TensorProto.FLOAT, [1, 1, "frames", BANDS])]
    outputs = [helper.make_tensor_value_info(output, onnx.TensorProto.FLOAT, ["rows", len(bias)])]
    operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    whole = helper.make_graph(graph.nodes, "parakeet", inputs, outputs, graph.weights)
    model = helper.make_model(whole, opset_imports=operators, ir_version=9)
    onnx.save(model, str(target / NETWORK), save_as_external_data=True, location="weights.bin")
    pieces = json.loads((source / "tokenizer.json").read_text(encoding="utf-8"))["model"]["vocab"]
    (target / PIECES).write_text(json.dumps(["", "", *sorted(pieces, key=pieces.get)[1:]]), encoding="utf-8")


class _Graph:
    def __init__(self, published: Path) -> None:
        self._published = published
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[onnx.TensorProto] = []

    def read(self, name: str) -> NDArray[np.float32]:
        with safe_open(self._published, "numpy") as file:
            return np.asarray(file.get_tensor(name), np.float32)

    def both(self, name: str) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        return self.read(f"{name}.weight"), self.read(f"{name}.bias")

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """An input is an earlier node's name, or a constant."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self.nodes.append(helper.make_node(operator, names, [f"node{len(self.nodes)}"], **attributes))
        return str(self.nodes[-1].output[0])

    def linear(self, rows: str, name: str, factor: float = 1.0) -> str:
        weight, bias = (factor * each for each in self.both(name))
        return self.add("Add", self.product(rows, weight), bias)

    def product(self, rows: str, weight: NDArray[np.float32]) -> str:
        blocks = weight.reshape(len(weight), -1, BLOCK)
        scales = np.take_along_axis(blocks, np.abs(blocks).argmax(axis=2)[..., None], axis=2) / -8 + 1e-30
        levels = np.clip(np.rint(blocks / scales) + 8, 0, 15).astype(np.uint8)
        packed = levels[..., ::2] | levels[..., 1::2] << 4
        sizes = {"K": blocks[0].size, "N": len(weight), "bits": 4, "block_size": BLOCK, "accuracy_level": 4}
        return self.add("MatMulNBits", rows, packed, scales.ravel(), domain="com.microsoft", **sizes)

    def norm(self, rows: str, name: str) -> str:
        return self.add("LayerNormalization", rows, *self.both(name))

    def swish(self, rows: str) -> str:
        return self.add("Mul", rows, self.add("Sigmoid", rows))

    def _constant(self, value: Any) -> str:
        array = np.asarray(value, np.int64 if isinstance(value, list | int) else None)
        self.weights.append(numpy_helper.from_array(array, f"weight{len(self.weights)}"))
        return str(self.weights[-1].name)


def _subsampled(graph: _Graph, image: str) -> str:
    name, halving = "encoder.subsampling", {"strides": [2, 2], "pads": [1] * 4}
    image = graph.add("Relu", graph.add("Conv", image, *graph.both(f"{name}.layers.0"), **halving))
    for number in (2, 5):
        image = graph.add("Conv", image, *graph.both(f"{name}.layers.{number}"), group=256, **halving)
        image = graph.add("Relu", graph.add("Conv", image, *graph.both(f"{name}.layers.{number + 1}")))
    weight, bias = (WIDTH**0.5 * each for each in graph.both(f"{name}.linear"))
    rows = graph.add("Reshape", graph.add("Transpose", image, perm=[0, 2, 1, 3]), [-1, weight.shape[1]])
    return graph.add("Gemm", rows, weight, bias, transB=1)


def _distances(graph: _Graph, rows: str) -> tuple[str, str]:
    """The sinusoids of every distance between two rows, and for each head and pair of rows the place of theirs."""
    angles = np.outer(np.arange(-FARTHEST, FARTHEST + 1), 1e4 ** -(np.arange(0, WIDTH, 2) / WIDTH))
    table = np.stack([np.sin(angles), np.cos(angles)], axis=2).reshape(-1, WIDTH).astype(np.float32)
    count = graph.add("Gather", graph.add("Shape", rows), 0)
    needed = graph.add("Range", graph.add("Sub", FARTHEST + 1, count), graph.add("Add", FARTHEST, count), 1)
    places = graph.add("Range", 0, count, 1)
    apart = graph.add("Sub", graph.add("Unsqueeze", places, [1]), places)
    apart = graph.add("Add", apart, graph.add("Sub", count, np.ones((HEADS, 1, 1), np.int64)))
    return graph.add("Gather", table, needed), apart


def _block(graph: _Graph, rows: str, name: str, distances: tuple[str, str]) -> str:
    def feed_forward(rows: str, part: str) -> str:
        hidden = graph.swish(graph.linear(graph.norm(rows, f"{name}.norm_{part}"), f"{name}.{part}.linear1"))
        return graph.add("Add", rows, graph.linear(hidden, f"{name}.{part}.linear2", 0.5))

    rows = feed_forward(rows, "feed_forward1")
    attended = _attention(graph, graph.norm(rows, f"{name}.norm_self_att"), f"{name}.self_attn", distances)
    rows = graph.add("Add", rows, attended)
    rows = graph.add("Add", rows, _convolution(graph, graph.norm(rows, f"{name}.norm_conv"), f"{name}.conv"))
    return graph.norm(feed_forward(rows, "feed_forward2"), f"{name}.norm_out")


def _attention(graph: _Graph, rows: str, name: str, distances: tuple[str, str]) -> str:
    def heads(flat: str, *order: int) -> str:
        return graph.add("Transpose", graph.add("Reshape", flat, [-1, HEADS, WIDTH // HEADS]), perm=order)

    sinusoids, apart = distances
    query, value = (heads(graph.linear(rows, f"{name}.{part}_proj"), 1, 0, 2) for part in "qv")
    key = heads(graph.linear(rows, f"{name}.k_proj"), 1, 2, 0)
    places = heads(graph.product(sinusoids, graph.read(f"{name}.relative_k_proj.weight")), 1, 2, 0)
    by_content, by_place = (
        graph.add("MatMul", graph.add("Add", query, graph.read(f"{name}.bias_{part}")[:, None]), keys)
        for part, keys in (("u", key), ("v", places))
    )
    scores = graph.add("Add", by_content, graph.add("GatherElements", by_place, apart, axis=2))
    weights = graph.add("Softmax", graph.add("Mul", scores, np.float32((WIDTH // HEADS) ** -0.5)))
    attended = graph.add("Transpose", graph.add("MatMul", weights, value), perm=[1, 0, 2])
    return graph.linear(graph.add("Reshape", attended, [-1, WIDTH]), f"{name}.o_proj")


def _convolution(graph: _Graph, rows: str, name: str) -> str:
    both = graph.linear(rows, f"{name}.pointwise_conv1")
    value, gate = (graph.add("Slice", both, [first], [first + WIDTH], [1]) for first in (0, WIDTH))
    gated = graph.add("Unsqueeze", graph.add("Transpose", graph.add("Mul", value, graph.add("Sigmoid", gate))), [0])
    (weight, bias), (gain, shift) = graph.both(f"{name}.depthwise_conv"), graph.both(f"{name}.norm")
    gain = gain / np.sqrt(graph.read(f"{name}.norm.running_var") + np.float32(1e-5))
    folded = weight * gain[:, None, None], (bias - graph.read(f"{name}.norm.running_mean")) * gain + shift
    mixed = graph.add("Squeeze", graph.add("Conv", gated, *folded, group=WIDTH, pads=[4, 4]), [0])
    return graph.linear(graph.swish(graph.add("Transpose", mixed)), f"{name}.pointwise_conv2")
