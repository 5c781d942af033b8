"""Turns Parakeet's published weights into two ONNX graphs of quantised matrices, without torch.

Dynamic 8-bit quantisation breaks this model. Blocks of 4 bits do not, if the subsampling stays in float.
"""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from audio.recognition.parakeet import BANDS, DECODER, DURATIONS, ENCODER, LONGEST_SECONDS, LSTM_LAYERS, PIECES

HEADS = 8
FARTHEST = LONGEST_SECONDS * 100 // 8 + 2  # rows between two that attend to each other
BLOCK = 64
MARK = re.compile(r"<.+>")  # a piece that is no text

Input = tuple[int, list[int | str]]  # its type and shape


def convert(source: Path, target: Path) -> None:
    vocabulary = json.loads((source / "tokenizer.json").read_text(encoding="utf-8"))["model"]["vocab"]
    pieces = {piece: label for piece, label in vocabulary.items() if not MARK.fullmatch(piece)}
    (target / PIECES).write_text(json.dumps(["", *pieces]), encoding="utf-8")
    # The blank is published as the last label, and here it is the first.
    _decoder(_Graph(source / "model.safetensors"), [len(vocabulary), *pieces.values()], target / DECODER)
    _encoder(_Graph(source / "model.safetensors"), target / ENCODER)


def _encoder(graph: "_Graph", file: Path) -> None:
    rows = _subsampled(graph, "bands")
    distances = _distances(graph, rows)
    for number in range(graph.layers):
        rows = _block(graph, rows, f"encoder.layers.{number}", distances)
    projected = graph.add("Gemm", rows, *graph.both("encoder_projector"), transB=1)
    graph.save(file, {"bands": (TensorProto.FLOAT, [1, 1, "frames", BANDS])}, [projected])


def _decoder(graph: "_Graph", labels: list[int], file: Path) -> None:
    """One step, from the last label, the state before it and one of the encoder's rows."""
    rows, state = graph.add("Gather", graph.read("decoder.embedding.weight")[labels], "labels"), []
    for layer in range(LSTM_LAYERS):
        hidden, cell = (graph.add("Gather", "state", 2 * layer + part, axis=1) for part in (0, 1))
        weights, biases = (
            [graph.read(f"decoder.lstm.{part}_{side}_l{layer}") for side in ("ih", "hh")] for part in ("weight", "bias")
        )
        gates = graph.product(graph.add("Concat", rows, hidden, axis=1), np.hstack(weights), bits=8)
        gates = graph.add("Reshape", graph.add("Add", gates, biases[0] + biases[1]), [0, 4, -1])
        entry, keep, news, out = (
            graph.add(curve, graph.add("Gather", gates, gate, axis=1))
            for gate, curve in enumerate(("Sigmoid", "Sigmoid", "Tanh", "Sigmoid"))
        )
        cell = graph.add("Add", graph.add("Mul", keep, cell), graph.add("Mul", entry, news))
        rows = graph.add("Mul", out, graph.add("Tanh", cell))
        state += [graph.add("Unsqueeze", each, [1]) for each in (rows, cell)]
    predicted = graph.add("Gemm", rows, *graph.both("decoder.decoder_projector"), transB=1)
    joint = graph.add("Relu", graph.add("Add", predicted, "row"))
    weight, bias = graph.both("joint.head")
    heads = [
        graph.add("LogSoftmax", graph.add("Add", graph.product(joint, weight[kept], bits=8), bias[kept]))
        for kept in (labels, list(range(-DURATIONS, 0)))
    ]
    width = weight.shape[1]
    inputs: dict[str, Input] = {
        "labels": (TensorProto.INT64, [1]),
        "state": (TensorProto.FLOAT, [1, 2 * LSTM_LAYERS, width]),
        "row": (TensorProto.FLOAT, [width]),
    }
    graph.save(file, inputs, [*heads, graph.add("Concat", *state, axis=1)])


class _Graph:
    def __init__(self, published: Path) -> None:
        self._published = published
        with safe_open(published, "numpy") as file:
            names = file.keys()
        self.layers = sum(name.endswith("norm_out.bias") for name in names)
        self.width = len(self.read("encoder.layers.0.norm_out.bias"))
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
        return self.product(rows, factor * self.read(f"{name}.weight"))

    def product(self, rows: str, weight: NDArray[np.float32], bits: int = 4) -> str:
        blocks, zero = weight.reshape(len(weight), -1, BLOCK), 2 ** (bits - 1)
        scales = np.take_along_axis(blocks, np.abs(blocks).argmax(axis=2)[..., None], axis=2) / -zero + 1e-30
        levels = np.clip(np.rint(blocks / scales) + zero, 0, 2 * zero - 1).astype(np.uint8)
        packed = levels[..., ::2] | levels[..., 1::2] << 4 if bits == 4 else levels
        sizes = {"K": blocks[0].size, "N": len(weight), "bits": bits, "block_size": BLOCK, "accuracy_level": 4}
        return self.add("MatMulNBits", rows, packed, scales.ravel(), domain="com.microsoft", **sizes)

    def save(self, file: Path, inputs: Mapping[str, Input], outputs: list[str]) -> None:
        given = [helper.make_tensor_value_info(name, *kind) for name, kind in inputs.items()]
        made = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        whole = helper.make_graph(self.nodes, file.stem, given, made, self.weights)
        model = helper.make_model(whole, opset_imports=operators, ir_version=9)
        onnx.save(model, str(file), save_as_external_data=True, location=f"{file.stem}.bin")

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
    weight, bias = graph.both(f"{name}.linear")
    rows = graph.add("Reshape", graph.add("Transpose", image, perm=[0, 2, 1, 3]), [-1, weight.shape[1]])
    return graph.add("Gemm", rows, weight, bias, transB=1)


def _distances(graph: _Graph, rows: str) -> tuple[str, str]:
    """The sinusoids of every distance between two rows, and for each head and pair of rows the place of theirs."""
    angles = np.outer(np.arange(-FARTHEST, FARTHEST + 1), 1e4 ** -(np.arange(0, graph.width, 2) / graph.width))
    table = np.stack([np.sin(angles), np.cos(angles)], axis=2).reshape(-1, graph.width).astype(np.float32)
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
        return graph.add("Transpose", graph.add("Reshape", flat, [-1, HEADS, graph.width // HEADS]), perm=order)

    sinusoids, apart = distances
    query, value = (heads(graph.linear(rows, f"{name}.{part}_proj"), 1, 0, 2) for part in "qv")
    key = heads(graph.linear(rows, f"{name}.k_proj"), 1, 2, 0)
    places = heads(graph.linear(sinusoids, f"{name}.relative_k_proj"), 1, 2, 0)
    by_content, by_place = (
        graph.add("MatMul", graph.add("Add", query, graph.read(f"{name}.bias_{part}")[:, None]), keys)
        for part, keys in (("u", key), ("v", places))
    )
    scores = graph.add("Add", by_content, graph.add("GatherElements", by_place, apart, axis=2))
    weights = graph.add("Softmax", graph.add("Mul", scores, np.float32((graph.width // HEADS) ** -0.5)))
    attended = graph.add("Transpose", graph.add("MatMul", weights, value), perm=[1, 0, 2])
    return graph.linear(graph.add("Reshape", attended, [-1, graph.width]), f"{name}.o_proj")


def _convolution(graph: _Graph, rows: str, name: str) -> str:
    both = graph.linear(rows, f"{name}.pointwise_conv1")
    value, gate = (graph.add("Slice", both, [first], [first + graph.width], [1]) for first in (0, graph.width))
    gated = graph.add("Unsqueeze", graph.add("Transpose", graph.add("Mul", value, graph.add("Sigmoid", gate))), [0])
    weight, (gain, shift) = graph.read(f"{name}.depthwise_conv.weight"), graph.both(f"{name}.norm")
    gain = gain / np.sqrt(graph.read(f"{name}.norm.running_var") + np.float32(1e-5))
    folded = weight * gain[:, None, None], shift - graph.read(f"{name}.norm.running_mean") * gain
    mixed = graph.add("Squeeze", graph.add("Conv", gated, *folded, group=graph.width, pads=[4, 4]), [0])
    return graph.linear(graph.swish(graph.add("Transpose", mixed)), f"{name}.pointwise_conv2")
