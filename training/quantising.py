"""Makes a text encoder small enough to ship: weights of a byte or less."""

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

LEVELS = 63  # of a byte's 127, which makes the file compress better
SMALLEST_QUANTISED = 10_000


def in_four_bits(vectors: Tensor) -> tuple[Tensor, Tensor]:
    """Whole numbers from -7 to 7, and a scale for each vector."""
    scales = vectors.abs().amax(1, keepdim=True).clamp(1e-8) / 7
    return (vectors / scales).round(), scales


class PackedWords(nn.Module):
    """Word vectors, two numbers to a byte: knowing more words helps more than knowing them exactly."""

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        numbers, scales = in_four_bits(vectors)
        self.scales = nn.Buffer(scales)
        high, low = (numbers + 8).chunk(2, 1)
        self.packed = nn.Buffer((16 * high + low).to(torch.uint8))

    def forward(self, tokens: Tensor) -> Tensor:
        packed = self.packed[tokens].float()
        high = (packed / 16).floor()
        return (torch.cat([high, packed - 16 * high], 1) - 8) * self.scales[tokens]


def quantise(graph: onnx.GraphProto) -> None:
    """Only the weights, which are widened again on loading: every processor then gives the same result."""
    widening = []
    for tensor in list(graph.initializer):
        weights, name = numpy_helper.to_array(tensor), tensor.name
        if weights.dtype != np.float32 or weights.ndim < 2 or weights.size < SMALLEST_QUANTISED:
            continue
        scale = np.abs(weights).max(axis=-2, keepdims=True).clip(1e-8) / LEVELS
        tensor.CopyFrom(numpy_helper.from_array(np.round(weights / scale).astype(np.int8), f"{name}.bytes"))
        graph.initializer.append(numpy_helper.from_array(scale, f"{name}.scale"))
        widening += [
            helper.make_node("Cast", [f"{name}.bytes"], [f"{name}.wide"], to=onnx.TensorProto.FLOAT),
            helper.make_node("Mul", [f"{name}.wide", f"{name}.scale"], [name]),
        ]
    for node in reversed(widening):
        graph.node.insert(0, node)
