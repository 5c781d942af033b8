import json

import numpy as np
import pytest

from audio.network import open_network
from audio.recognition import parakeet_conversion
from audio.recognition.parakeet import BLANK, DECODER, ENCODER, PIECES, ParakeetModel
from tests.support.listening import spoken
from tests.support.narrow_parakeet import DECODER_WIDTH, publish

BANDS = np.random.default_rng(1).standard_normal((203, 128)).astype(np.float32)
# By `transformers.ParakeetForTDT` with the same weights and bands, after the pieces "▁to" and "en": the log odds of the
# blank against "▁to" in every third row, and the durations' log probabilities in the first.
ODDS = [0.23, 0.77, 0.07, 0.8, 0.76, 0.61, 0.24, 0.42, 0.97]
DURATIONS = [-1.38, -1.57, -2.71, -2.77, -0.89]


@pytest.fixture(scope="module")
def converted(tmp_path_factory):
    folder = publish(tmp_path_factory.mktemp("parakeet"))
    parakeet_conversion.convert(folder, folder)
    return folder


def test_the_converted_graphs_compute_what_the_published_model_does(converted):
    [rows] = open_network(converted / ENCODER).run(None, {"bands": BANDS[None, None]})
    decoder, pieces = open_network(converted / DECODER), json.loads((converted / PIECES).read_text())

    def step(label, state, row):
        return decoder.run(None, {"labels": np.array([label]), "state": state, "row": row})

    state, to = np.zeros((1, 4, DECODER_WIDTH), np.float32), pieces.index("▁to")
    for label in (BLANK, to):
        *_, state = step(label, state, rows[0])
    steps = [step(pieces.index("en"), state, row) for row in rows[::3]]
    assert [labels[0, BLANK] - labels[0, to] for labels, _, _ in steps] == pytest.approx(ODDS, abs=0.06)
    assert steps[0][1][0] == pytest.approx(DURATIONS, abs=0.06)


def test_it_writes_words_with_their_chances(converted):
    assert "<unk>" not in json.loads((converted / PIECES).read_text())
    words = ParakeetModel(converted).transcribe(spoken("To Ben, you make good soup."))
    assert words and all(0 < word.chance <= 1 for word in words)


class Dictated:
    """In place of both graphs: row by row, the likeliest piece and the next likeliest."""

    def __init__(self, pieces, rows):
        self.pieces, self.rows = pieces, rows

    def run(self, _, inputs):
        if "bands" in inputs:
            return [np.arange(len(self.rows), dtype=np.float32)[:, None]]
        labels = np.full((1, len(self.pieces)), -20, np.float32)
        labels[0, [self.pieces.index(piece) for piece in self.rows[int(inputs["row"][0])]]] = -0.5, -1
        return labels, np.eye(5)[1:2], inputs["state"]


@pytest.mark.parametrize(
    ("rows", "written"),
    [
        ([("▁да", "▁to")], "to"),
        ([("▁да", "▁to"), ("▁да", "▁to"), ("▁да", "▁to")], "да да да"),
    ],
)
def test_other_letters_than_english_ones_are_kept_for_a_whole_sentence(converted, rows, written):
    model = ParakeetModel(converted)
    model._encoder = model._decoder = Dictated(json.loads((converted / PIECES).read_text()), rows)
    assert " ".join(word.text for word in model.transcribe(spoken("Yes."))) == written
