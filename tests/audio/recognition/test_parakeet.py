"""Parakeet is a download of 2.4 GB, so these tests convert a narrow model of the same build, with random weights."""

import json
import string

import numpy as np
import pytest
from safetensors.numpy import save_file

from audio.network import open_network
from audio.recognition import parakeet_conversion
from audio.recognition.parakeet import NETWORK, ParakeetModel
from tests.support.listening import spoken

PIECES = ["<unk>", "▁", "'", "▁to", "en", *string.ascii_lowercase]
WIDTH = 128
BANDS = np.random.default_rng(1).standard_normal((203, 80)).astype(np.float32)
# The blank's log probability in every third row, by `transformers.ParakeetForCTC` with the same weights and bands.
BLANKS = [-2.52, -2.81, -2.64, -2.63, -2.53, -2.35, -2.53, -2.26, -2.65]


def random_weights():
    random, square, weights = np.random.default_rng(0), (WIDTH, WIDTH), {}
    floats = {f"subsampling.layers.{n}": (256, 1, 3, 3) for n in (0, 2, 5)} | {"subsampling.linear": (WIDTH, 2560)}
    floats |= {f"subsampling.layers.{n}": (256, 256, 1, 1) for n in (3, 6)}
    floats |= {"layers.0.conv.depthwise_conv": (WIDTH, 1, 9)}
    norms = ("conv.norm", "norm_conv", "norm_feed_forward1", "norm_feed_forward2", "norm_out", "norm_self_att")
    floats |= {f"layers.0.{name}": (WIDTH,) for name in norms}
    matrices = {f"self_attn.{part}_proj": square for part in ("q", "k", "v", "o", "relative_k")}
    matrices |= {f"feed_forward{n}.linear{m}": square for n in (1, 2) for m in (1, 2)}
    matrices |= {"conv.pointwise_conv1": (2 * WIDTH, WIDTH, 1), "conv.pointwise_conv2": (*square, 1)}
    shapes = {f"encoder.{name}": shape for name, shape in floats.items()} | {"ctc_head": (len(PIECES) + 1, WIDTH, 1)}
    for name, shape in shapes.items():
        weights[f"{name}.weight"] = random.normal(0, np.prod(shape[1:]) ** -0.5, shape)
    weights["encoder.subsampling.linear.weight"] /= 8
    for name, shape in matrices.items():
        levels = random.integers(-7, 8, shape)  # which four bits hold exactly
        levels[:, ::64] = -8
        weights[f"encoder.layers.0.{name}.weight"] = levels / 40
    weights |= {name.replace("weight", "bias"): random.normal(0, 0.05, len(each)) for name, each in weights.items()}
    weights |= {f"encoder.layers.0.self_attn.bias_{part}": random.normal(0, 1, (8, WIDTH // 8)) for part in "uv"}
    weights |= {f"encoder.layers.0.conv.norm.running_{part}": random.uniform(0.3, 1, WIDTH) for part in ("mean", "var")}
    return {name: each.astype(np.float32) for name, each in weights.items()}


@pytest.fixture
def converted(tmp_path, monkeypatch):
    save_file(random_weights(), tmp_path / "model.safetensors")
    vocabulary = {piece: number for number, piece in enumerate(PIECES)}
    (tmp_path / "tokenizer.json").write_text(json.dumps({"model": {"vocab": vocabulary}}))
    monkeypatch.setattr(parakeet_conversion, "WIDTH", WIDTH)
    monkeypatch.setattr(parakeet_conversion, "LAYERS", 1)
    parakeet_conversion.convert(tmp_path, tmp_path)
    return tmp_path


def test_the_converted_graph_computes_what_the_published_model_does(converted):
    [rows] = open_network(converted / NETWORK).run(None, {"bands": BANDS[None, None]})
    assert rows[::3, 0] == pytest.approx(BLANKS, abs=0.06)


def test_its_own_transcription_fits_the_sound_better_than_other_words(converted):
    reading = ParakeetModel(converted).read(spoken("To Ben."), (), careful=False)
    (own, _), (other, _) = reading.evidence([(reading.drafts[0].text, False), ("My pen has stopped.", False)])
    assert own > other
