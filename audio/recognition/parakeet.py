"""NVIDIA's Parakeet TDT 0.6B on onnxruntime: a transducer that names a word piece, and how many 80 ms rows it lasts."""

import json
import math
import os
import re
from pathlib import Path

import numpy as np

from audio.errors import UnreadableModel
from audio.language.detection import foreign_language
from audio.network import open_network
from audio.recognition.large_model import Word
from audio.sound import LISTENING_RATE, Samples
from audio.spectrogram import mel_power

ENCODER, DECODER, PIECES = "model.onnx", "decoder.onnx", "pieces.json"
BANDS, LSTM_LAYERS, DURATIONS = 128, 2, 5
LONGEST_SECONDS = 30
THREADS = min(4, os.cpu_count() or 1)  # somebody is waiting, and the host has nothing else to do
BLANK, WORD_START = 0, "▁"
MOST_IN_A_ROW = 5  # pieces
# The model knows 25 languages, and writes a short English word in any of their scripts unless it is kept from them.
ENGLISH_PIECE = re.compile(r"▁?[A-Za-z0-9',.?!-]*")
FEWEST_FOREIGN_WORDS = 3


class ParakeetModel:
    def __init__(self, folder: Path) -> None:
        self._encoder = open_network(folder / ENCODER, THREADS, keeps_memory=False)
        self._decoder = open_network(folder / DECODER)
        try:
            self._pieces: list[str] = json.loads((folder / PIECES).read_text(encoding="utf-8"))
        except (OSError, ValueError) as error:
            raise UnreadableModel(f"{folder / PIECES} is missing or damaged.") from error
        self._foreign = np.array([not ENGLISH_PIECE.fullmatch(piece) for piece in self._pieces])

    def transcribe(self, samples: Samples) -> list[Word]:
        """In English letters, unless it is a sentence of another language."""
        rows = self._encode(samples)
        words = self._decode(rows, in_english=False)
        text = " ".join(word.text for word in words)
        is_foreign = not text.isascii() and len(words) >= FEWEST_FOREIGN_WORDS and foreign_language(text)
        return words if text.isascii() or is_foreign else self._decode(rows, in_english=True)

    def _encode(self, samples: Samples) -> Samples:
        samples = samples[: LONGEST_SECONDS * LISTENING_RATE]
        power = mel_power(np.append(samples[:1], samples[1:] - np.float32(0.97) * samples[:-1]), 512, BANDS)
        bands = np.log(power + np.float32(2**-24))
        bands = (bands - bands.mean(axis=1, keepdims=True)) / (bands.std(axis=1, keepdims=True) + np.float32(1e-5))
        rows: Samples = self._encoder.run(None, {"bands": bands.T[None, None]})[0]
        return rows

    def _decode(self, rows: Samples, *, in_english: bool) -> list[Word]:
        """Greedily. A beam search finds that writing nothing is likeliest for a noisy turn, and so errs more."""
        state = np.zeros((1, 2 * LSTM_LAYERS, rows.shape[1]), np.float32)
        last, place, in_this_row = BLANK, 0, 0
        words: list[Word] = []
        while place < len(rows):
            inputs = {"labels": np.array([last], np.int64), "state": state, "row": rows[place]}
            [labels], [durations], after = self._decoder.run(None, inputs)
            if in_english:
                labels[self._foreign] = -np.inf
                labels -= np.logaddexp.reduce(labels)
            label, duration = int(labels.argmax()), int(durations.argmax())
            if label != BLANK:
                last, state, piece = label, after, self._pieces[label]
                text, chance = Word("", 1.0) if piece.startswith(WORD_START) or not words else words.pop()
                chance = min(chance, math.exp(labels[label])) if any(map(str.isalnum, piece)) else chance
                words.append(Word(text + piece.removeprefix(WORD_START), chance))
            in_this_row = 0 if duration or label == BLANK else (in_this_row + 1) % MOST_IN_A_ROW
            place += duration or not in_this_row
        return [word for word in words if word.text]
