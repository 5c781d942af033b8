"""The lookout, which hears everything, and the judge, which hears what the lookout finds likely."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from audio.shout.spectrum import HEARD_ROWS
from audio.spectrogram import BANDS
from training.phonemes.network import WIDTH

ENCODED_ROWS = HEARD_ROWS // 4


class Causal(nn.Module):
    """A convolution over the past. Time stays ahead of the channels in memory, which a CPU trains much faster."""

    def __init__(self, inputs: int, outputs: int, kernel: int = 3, stride: int = 1, dilation: int = 1) -> None:
        super().__init__()
        self.past = (kernel - 1) * dilation - (stride - 1)
        self.adds = stride == 1 and inputs == outputs
        self.convolution = nn.Conv2d(inputs, outputs, (1, kernel), (1, stride), dilation=(1, dilation), bias=False)
        self.norm = nn.BatchNorm2d(outputs)

    def forward(self, frames: Tensor) -> Tensor:
        padded = functional.pad(frames, (0, 0, self.past, 0)) if self.past else frames
        found = functional.relu(self.norm(self.convolution(padded[:, None].permute(0, 3, 1, 2))))
        found = found.permute(0, 2, 3, 1).flatten(1, 2)
        return frames + found if self.adds else found


class Lookout(nn.Module):
    """For every 40 ms of a spectrum, two logits: something like the shout has just ended; the shout itself has."""

    def __init__(self, width: int = 96) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            Causal(BANDS, width, kernel=4, stride=2),
            Causal(width, width),
            Causal(width, width, stride=2),
            *(Causal(width, width, dilation=dilation) for dilation in (1, 2, 4, 8, 12)),
            nn.Linear(width, 2),
        )

    def forward(self, spectrum: Tensor) -> Tensor:
        logits: Tensor = self.layers(spectrum / 2 + 1.5)
        return logits


class Judge(nn.Module):
    """From the small network's encoding of a window, the logit that the shout has just ended."""

    def __init__(self, width: int = 96, heads: int = 6) -> None:
        super().__init__()
        self.heads = heads
        self.centre = nn.Buffer(torch.zeros(ENCODED_ROWS, WIDTH))
        self.spread = nn.Buffer(torch.ones(WIDTH))
        self.layers = nn.Sequential(
            Causal(WIDTH, width, kernel=1),
            *(Causal(width, width, dilation=dilation) for dilation in (1, 3, 6)),
        )
        self.attention = nn.Linear(width, heads)
        self.recency = nn.Parameter(torch.linspace(-1, 0, ENCODED_ROWS)[:, None] * torch.linspace(2, 16, heads))
        self.verdict = nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, 1))

    def standardise_on(self, encodings: Tensor) -> None:
        self.centre.copy_(encodings.float().mean(0))
        self.spread.copy_((encodings - self.centre).std((0, 1)))

    def forward(self, encoding: Tensor) -> Tensor:
        features, scale = encoding - self.centre, 1 / self.spread
        if self.training:  # hides and shifts features, so that the judge cannot lean on the marks of one voice
            shape = (len(encoding), 1, WIDTH)
            features = torch.addcmul(0.2 * torch.randn(shape), features, scale * (torch.rand(shape) > 0.15) / 0.85)
        else:
            features = features * scale
        frames = self.layers(features)
        weights = (self.attention(frames) + self.recency).softmax(1)
        pooled = (frames.unflatten(2, (self.heads, -1)) * weights[..., None]).sum(1).flatten(1)
        logits: Tensor = self.verdict(pooled)
        return logits[:, 0]


def export(network: Lookout | Judge, file: Path) -> None:
    shape = (HEARD_ROWS, BANDS) if isinstance(network, Lookout) else (ENCODED_ROWS, WIDTH)
    torch.onnx.export(network.eval(), (torch.zeros(1, *shape),), file, input_names=["window"], dynamo=False)
