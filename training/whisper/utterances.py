"""Dry recordings with their words."""

import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from audio.phonemes.network import PhonemeNetwork
from audio.phonemes.pronouncing import words_in
from audio.sound import LISTENING_RATE, Samples
from benchmarks.people.scores import NUMBER_WORDS
from benchmarks.room.corpus import NAME_WORDS, Corpus
from training.phonemes.cutting import runs, word_edges
from training.phonemes.takes import phonemes_of
from training.speakers import SPEAKERS, recordings
from training.whisper.sentences import sentence

# Of the batches. Words from a short list get little, since a network learns to hear them in any name.
SHARES = {"librispeech": 0.47, "speechocean": 0.22, "speech-commands": 0.05, "synthetic": 0.26}
REAL = [source for source in SHARES if source != "synthetic"]
# How many sentences each voice says. Piper's bryce is left out, so that tuning has a voice that is new to the network.
SYNTHETIC = {"ljspeech": 500, "john": 500, "ljspeech-gb": 300, "john-gb": 300, "espeak": 900, "awb": 400, "kal16": 200}
RUNS = (range(1, 5), range(5, 20))  # in words; a sentence from a book is cut up once in each way
LONGEST = 7.5


class Utterance(NamedTuple):
    source: str
    words: list[str]
    samples: Samples


def utterances(speech: Path, name: str) -> list[Utterance]:
    return [
        each._replace(samples=(each.samples / np.abs(each.samples).max()).astype(np.float16))
        for each in (_real(speech, name) if name in REAL else _synthetic(name))
        if 0.3 < len(each.samples) / LISTENING_RATE < LONGEST
    ]


def _real(speech: Path, source: str) -> Iterator[Utterance]:
    """None has a number in it, which Whisper writes in its own way, or is what others say in a benchmark."""
    measured = {
        *NAME_WORDS,
        *(clip.text for part in ("tuning", "reporting") for clip in Corpus(speech, part).sentences),
    }
    clips = (clip for clip in Corpus(speech, "training").clips if clip.source == source)
    whole = (Utterance(source, c.text.split(), c.samples()) for c in clips if c.text not in measured)
    said = _cut_up(whole) if source == "librispeech" else whole
    return (each for each in said if NUMBER_WORDS.keys().isdisjoint(each.words))


def _cut_up(sentences: Iterator[Utterance]) -> Iterator[Utterance]:
    network, draws = PhonemeNetwork(), np.random.default_rng(0)
    for source, words, samples in sentences:
        if words == words_in(text := " ".join(words)):
            edges = word_edges(samples, network.hear(samples).phonemes, phonemes_of(text))
            for lengths, kept in zip(RUNS, (0.3, 1), strict=True):
                for first, end in runs(len(words), lengths, draws):
                    if draws.random() < kept and len("".join(words[first:end])) > 4:
                        yield Utterance(source, words[first:end], samples[edges[first] : edges[end]])


def _synthetic(voice: str) -> Iterator[Utterance]:
    chance = random.Random(voice)
    texts = [sentence(chance) for _ in range(SYNTHETIC[voice])]
    for number, samples in recordings(SPEAKERS[voice], texts, chance):
        # Given a word or two, Piper sometimes babbles on.
        if len(samples) / LISTENING_RATE < 0.6 + 0.12 * len(texts[number]):
            yield Utterance("synthetic", re.findall(r"[\w']+", texts[number]), samples)
