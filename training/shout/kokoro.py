"""Kokoro's voices, which can be blended into ever new ones."""

import json
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download

from audio.network import open_network
from audio.sound import Sound
from audio.voices.espeak import phonemes
from audio.voices.text import clauses

REPO, REVISION = "onnx-community/Kokoro-82M-v1.0-ONNX", "1939ad2a8e416c0acfeecc08a694d14ef25f2231"
RATE, STYLE = 24_000, 256
OWN_SYMBOLS = {"eɪ": "A", "aɪ": "I", "aʊ": "W", "ɔɪ": "Y", "oʊ": "O", "əʊ": "Q", "dʒ": "ʤ", "tʃ": "ʧ"}


def kokoro(voices: Sequence[Path], texts: list[str], chance: random.Random) -> Iterator[Sound]:
    network = open_network(_published("onnx/model.onnx"))
    numbers = json.loads(_published("tokenizer.json").read_text(encoding="utf-8"))["model"]["vocab"]
    styles = [np.fromfile(file, np.float32).reshape(-1, STYLE) for file in voices]  # one for each length of text
    for text in texts:
        accent = chance.choice(("en-us", "en-us", "en-gb"))
        ipa = " ".join(phonemes(words, accent) + mark for words, mark in clauses(text))
        for pair, symbol in OWN_SYMBOLS.items():
            ipa = ipa.replace(pair, symbol)
        tokens = [0, *(numbers[symbol] for symbol in ipa if symbol in numbers), 0]
        first, second = (each[len(tokens) + chance.randrange(20)] for each in chance.sample(styles, 2))
        style = first + np.float32(chance.uniform(-0.25, 0.4)) * (second - first)
        inputs = {"input_ids": [tokens], "style": style[None], "speed": np.float32([chance.uniform(0.85, 1.25)])}
        yield Sound(network.run(None, inputs)[0].reshape(-1), RATE)


def _published(file: str) -> Path:
    return Path(hf_hub_download(REPO, file, revision=REVISION))
