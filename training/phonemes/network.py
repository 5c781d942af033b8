"""Whisper tiny's encoder, for windows of any length, with one head that names phonemes and one that masks noise."""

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
MASK_WIDTH = 192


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


class Masking(nn.Module):
    """The encoder's layers know who speaks, and the spectrum gives the detail."""

    def __init__(self) -> None:
        super().__init__()
        self.context, self.detail = nn.Linear(3 * WIDTH, MASK_WIDTH), nn.Conv1d(BANDS, MASK_WIDTH, 7, padding=3)
        self.mixing, self.bands = nn.Conv1d(MASK_WIDTH, MASK_WIDTH, 3, padding=1), nn.Conv1d(MASK_WIDTH, BANDS, 1)
        self.own_band = nn.Conv1d(BANDS, BANDS, 9, padding=4, groups=BANDS)

    def forward(self, spectra: Tensor, layers: list[Tensor]) -> Tensor:
        context = self.context(torch.cat([functional.layer_norm(rows, (WIDTH,)) for rows in layers], dim=2))
        context = torch.stack([context, context], dim=2).flatten(1, 2).transpose(1, 2)
        spectra = 4 * (spectra - spectra.mean(dim=2, keepdim=True))
        hidden = functional.gelu(context + self.detail(spectra))
        return torch.sigmoid(self.bands(hidden + functional.gelu(self.mixing(hidden))) + self.own_band(spectra))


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
        self.masking = Masking()

    def forward(self, spectra: Tensor) -> tuple[Tensor, Tensor]:
        rows = functional.gelu(self.conv2(functional.gelu(self.conv1(spectra)))).transpose(1, 2)
        layers = [rows + self.places[: rows.shape[1]]]
        for layer in self.layers:
            layers.append(layer(layers[-1]))
        phonemes = functional.log_softmax(self.naming(self.layer_norm(layers[-1])).float(), dim=2)
        return phonemes, self.masking(spectra, [layers[1], layers[2], layers[4]]).float()


def restore(network: Phonemes, file: Path) -> None:
    """Takes every weight that an exported network has."""
    graph = onnx.load(file).graph
    stored = {each.name: torch.from_numpy(to_array(each).copy()) for each in graph.initializer}
    for node in graph.node:
        if node.op_type == "MatMulInteger":
            name = re.sub("([qkv]|out)_proj", r"self_attn.\g<0>", ".".join(node.name.split("/")[1:-1]))
            stored[f"{name}.weight"] = (stored[node.input[1]] * stored[node.input[1].replace("quantized", "scale")]).T
    network.load_state_dict({name: stored.get(name, weight) for name, weight in network.state_dict().items()})


def blend(network: Phonemes, file: Path, share: float) -> None:
    """Moves the weights so far towards an exported network's."""
    earlier = copy.deepcopy(network)
    restore(earlier, file)
    for weight, other in zip(network.parameters(), earlier.parameters(), strict=True):
        weight.data.lerp_(other.data, share)


def export(network: Phonemes, file: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        exact, example, axes = Path(folder, "exact.onnx"), (torch.zeros(1, BANDS, 200),), {"window": {2: "frames"}}
        torch.onnx.export(network.eval(), example, exact, input_names=["window"], dynamic_axes=axes, dynamo=False)
        # Seven bits, since the sums of eight overflow on processors without VNNI.
        quantize_dynamic(exact, file, op_types_to_quantize=["MatMul"], per_channel=True, reduce_range=True)
