"""Whisper tiny's encoder, for windows of any length, with one more layer that names the phoneme in each 20 ms."""

import copy
import re
import tempfile
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from onnxruntime.quantization import quantize_dynamic
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from audio.phonemes.network import MOST_ROWS
from audio.phonemes.pronouncing import PHONEMES
from audio.recognition.models import converted
from audio.spectrogram import BANDS

WIDTH, HEADS, LAYERS = 384, 6, 4
OUTPUTS = ["phonemes", "features"]


class Layer(nn.Module):
    """The parts are named as in the published weights."""

    def __init__(self) -> None:
        super().__init__()
        self.self_attn = nn.ModuleDict(
            {f"{part}_proj": nn.Linear(WIDTH, WIDTH, part != "k") for part in [*"qkv", "out"]}
        )
        self.self_attn_layer_norm, self.final_layer_norm = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.fc1, self.fc2 = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)

    def forward(self, rows: Tensor) -> Tensor:
        normed, shape = self.self_attn_layer_norm(rows), (rows.shape[0], -1, HEADS, WIDTH // HEADS)
        query, key, value = (self.self_attn[f"{part}_proj"](normed).view(shape).transpose(1, 2) for part in "qkv")
        # Spelled out, since torch's own attention is slow to train at half precision on a CPU.
        weights = (query * (WIDTH // HEADS) ** -0.5 @ key.transpose(2, 3)).softmax(dim=3)
        attended = (weights @ value).transpose(1, 2).flatten(2)
        rows = rows + self.self_attn["out_proj"](attended)
        return rows + self.fc2(functional.gelu(self.fc1(self.final_layer_norm(rows))))


class Phonemes(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.conv2 = nn.Conv1d(BANDS, WIDTH, 3, padding=1), nn.Conv1d(WIDTH, WIDTH, 3, 2, padding=1)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.layer_norm = nn.LayerNorm(WIDTH)
        published = load_file(converted("tiny").parent / "model.safetensors")
        self.load_state_dict({name: published[f"model.encoder.{name}"] for name in self.state_dict()})
        self.places = nn.Buffer(published["model.encoder.embed_positions.weight"][:MOST_ROWS].clone())
        self.naming = nn.Linear(WIDTH, len(PHONEMES))

    def forward(self, spectra: Tensor) -> tuple[Tensor, Tensor]:
        """As `OUTPUTS`."""
        rows = functional.gelu(self.conv2(functional.gelu(self.conv1(spectra)))).transpose(1, 2)
        rows = rows + self.places[: rows.shape[1]]
        for layer in self.layers:
            rows = layer(rows)
        features = self.layer_norm(rows)
        return functional.log_softmax(self.naming(features).float(), dim=2), features


def restore(network: Phonemes, file: Path) -> None:
    """Takes the weights of an exported network."""
    graph = onnx.load(file).graph
    stored = {each.name: torch.from_numpy(to_array(each).copy()) for each in graph.initializer}
    for node in graph.node:
        if node.op_type == "MatMulInteger":
            name = re.sub("([qkv]|out)_proj", r"self_attn.\g<0>", ".".join(node.name.split("/")[1:-1]))
            stored[f"{name}.weight"] = (stored[node.input[1]] * stored[node.input[1].replace("quantized", "scale")]).T
    network.load_state_dict({name: stored[name] for name in network.state_dict()})


def blend(network: Phonemes, file: Path, share: float) -> None:
    """Moves the weights so far towards an exported network's."""
    earlier = copy.deepcopy(network)
    restore(earlier, file)
    for weight, other in zip(network.parameters(), earlier.parameters(), strict=True):
        weight.data.lerp_(other.data, share)


def export(network: Phonemes, file: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        exact, example, axes = Path(folder, "exact.onnx"), (torch.zeros(1, BANDS, 200),), {"window": {2: "frames"}}
        torch.onnx.export(
            network.eval(),
            example,
            exact,
            input_names=["window"],
            output_names=OUTPUTS,
            dynamic_axes=axes,
            dynamo=False,
        )
        # Seven bits, since the sums of eight overflow on processors without VNNI.
        quantize_dynamic(exact, file, op_types_to_quantize=["MatMul"], per_channel=True, reduce_range=True)
