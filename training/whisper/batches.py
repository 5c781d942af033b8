"""Batches of real people's words as the host's microphone would hear them."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from audio.phonemes.network import PhonemeNetwork
from audio.phonemes.pronouncing import words_in
from audio.sound import LISTENING_RATE, Samples
from audio.spectrogram import log_mel
from benchmarks.people.scores import NUMBER_WORDS
from benchmarks.room.acoustics import add, at_level, silence
from benchmarks.room.corpus import Corpus
from training.delivery import resized
from training.phonemes.cutting import runs, word_edges
from training.phonemes.takes import phonemes_of
from training.room import LENGTH, Room

# Of the batches. Single words from a short list are left out, since a network learns to hear them in any name.
SHARES = {"librispeech": 0.68, "speechocean": 0.32}
RUNS = (range(1, 5), range(5, 20))  # in words; a sentence from a book is cut up once in each way
LONGEST = 7.5
BATCH_SECONDS = 30
NEIGHBOURS = 0.04  # a batch is drawn from this share of the utterances, which are of about one length
BABBLE = (5, 11, 24)
WINDOWS = 0.4  # seconds between their lengths; each new shape costs time


class Utterance(NamedTuple):
    source: str
    words: list[str]
    samples: Samples


class Batch(NamedTuple):
    spectra: Tensor
    words: list[list[str]]


def utterances(speech: Path, source: str) -> list[Utterance]:
    """None has a number in it, which Whisper writes in its own way, or is a sentence that others say in a benchmark."""
    measured = {clip.text for part in ("tuning", "reporting") for clip in Corpus(speech, part).sentences}
    clips = (clip for clip in Corpus(speech, "training").clips if clip.source == source)
    whole = (Utterance(source, c.text.split(), c.samples()) for c in clips if c.text not in measured)
    return [
        each._replace(samples=(each.samples / np.abs(each.samples).max()).astype(np.float16))
        for each in (_cut_up(whole) if source == "librispeech" else whole)
        if 0.3 < len(each.samples) / LISTENING_RATE < LONGEST and NUMBER_WORDS.keys().isdisjoint(each.words)
    ]


def _cut_up(sentences: Iterator[Utterance]) -> Iterator[Utterance]:
    network, random = PhonemeNetwork(), np.random.default_rng(0)
    for source, words, samples in sentences:
        if words == words_in(text := " ".join(words)):
            edges = word_edges(samples, network.hear(samples).phonemes, phonemes_of(text))
            for lengths, kept in zip(RUNS, (0.3, 1), strict=True):
                for first, end in runs(len(words), lengths, random):
                    if random.random() < kept and len("".join(words[first:end])) > 4:
                        yield Utterance(source, words[first:end], samples[edges[first] : edges[end]])


class Batches:
    def __init__(self, said: list[Utterance], rooms: list[Samples], random: np.random.Generator) -> None:
        self._random = random
        self._said = sorted(said, key=lambda each: len(each.samples))
        counts = Counter(each.source for each in said)
        self._ranks = np.cumsum([SHARES[each.source] / counts[each.source] for each in self._said])
        self._talk = [each for each in said if len(each.words) > 3]
        self._room = Room(random, self._monologue, rooms)

    def batch(self) -> Batch:
        random = self._random
        ranks = np.clip(random.random() + NEIGHBOURS * random.uniform(-0.5, 0.5, 32), 0, 0.9999)
        said = [self._said[place] for place in np.searchsorted(self._ranks, ranks)]
        seconds = max(len(each.samples) for each in said) / LISTENING_RATE + random.uniform(0.5, 1.1)
        window = WINDOWS * float(np.ceil(seconds / WINDOWS + 0.5))
        turns = [self._turn(each, seconds) for each in said[: round(BATCH_SECONDS / window)]]
        spectra = [log_mel(samples * np.float32(0.5 / np.abs(samples).max()), window) for samples, _ in turns]
        coloured = np.stack([bands + self._room.microphone()[:, None] / 8 for bands in spectra])
        return Batch(torch.from_numpy(coloured), [words for _, words in turns])

    def _turn(self, said: Utterance, seconds: float) -> tuple[Samples, list[str]]:
        random, room, track = self._random, self._room, silence(seconds)
        if random.random() < 0.01:
            return room.recorded(room.background(len(track), BABBLE, fewest_talkers=6) + 1e-5), []
        voice = self._voice(said)
        if len(voice) > len(track) - 0.15 * LISTENING_RATE:
            voice = at_level(said.samples.astype(np.float32))
        add(track, voice, (seconds - len(voice) / LISTENING_RATE - 0.1) * random.uniform(0.2, 0.9))
        return room.recorded(room.heard(track) + room.background(len(track), BABBLE) + 1e-6), said.words

    def _voice(self, said: Utterance) -> Samples:
        """Raised, an adult's voice stands in for a child's."""
        highest = 0.12 if said.source == "speechocean" else 0.3
        factor, samples = 1 + self._random.triangular(-0.12, 0, highest), said.samples.astype(np.float32)
        return at_level(resized(samples, factor) if self._random.random() < 0.6 else samples)

    def _monologue(self) -> Samples:
        voices: list[Samples] = []
        while sum(map(len, voices)) < LENGTH:
            voices.append(self._voice(self._talk[self._random.integers(len(self._talk))]))
        return np.concatenate(voices)[:LENGTH]
