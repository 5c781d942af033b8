"""Dry recordings with their phonemes: real and synthetic, as spoken and as other throats would say them."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np

from audio.phonemes.network import PhonemeNetwork
from audio.phonemes.pronouncing import PHONEMES, dictionary_words, pronunciations, words_in
from audio.sound import LISTENING_RATE, Samples
from benchmarks.room.corpus import NAME_WORDS, Clip, Corpus
from training.delivery import deliveries
from training.phonemes.cutting import runs, word_edges
from training.phonemes.phrases import is_shout, phrase
from training.speakers import SPEAKERS, recordings

# How many phrases each speaker says. Piper's bryce is left out, so that tuning has a voice that is new to the network.
SYNTHETIC = {
    "ljspeech": 500,
    "john": 500,
    "ljspeech-gb": 250,
    "john-gb": 250,
    "espeak": 900,
    "awb": 500,
    "kal16": 250,
    "ked": 250,
    "krb": 200,
    "machac": 100,
    "dita": 120,
    "lp": 120,
    "pc": 80,
    "ona": 150,
}
# Each source's share of the turns in training.
SHARES = {"librispeech": 0.34, "speechocean": 0.12, "speech-commands": 0.14, "an4": 0.06, "synthetic": 0.34}
REAL = [source for source in SHARES if source != "synthetic"]
RUNS = (range(1, 3), range(2, 5), range(4, 11))  # in words; each sentence is cut up once in each way
LONGEST = 4.0
VOCODED_SHARE = 0.12  # of real runs of a word or two


@dataclass(frozen=True, eq=False)
class Take:
    source: str
    phonemes: list[int]
    samples: Samples  # at half precision
    vocoded: bool = False


def record(speech: Path, name: str) -> list[Take]:
    draws = np.random.default_rng(list(name.encode()))
    takes = _real(Corpus(speech, "training"), name, draws) if name in REAL else _synthetic(name, draws)
    return [
        replace(take, samples=(take.samples / np.abs(take.samples).max()).astype(np.float16))
        for take in takes
        if 0.2 < len(take.samples) / LISTENING_RATE < LONGEST and take.samples.any()
    ]


def _synthetic(name: str, draws: np.random.Generator) -> Iterator[Take]:
    chance = random.Random(name)
    texts = [phrase(chance) for _ in range(SYNTHETIC[name])]
    for number, samples in recordings(SPEAKERS[name], texts, chance):
        take = Take("synthetic", [*chain(*phonemes_of(texts[number]))], samples)
        # Given a word or two, Piper sometimes babbles on.
        if len(samples) / LISTENING_RATE < min(3.5, 0.5 + 0.16 * len(take.phonemes)):
            yield take
            is_call = len(take.phonemes) < 9 and (is_shout(texts[number]) or chance.random() < 0.5)
            yield from _vocoded(take, 3 if is_call else 1, is_call, draws)


def _real(corpus: Corpus, source: str, draws: np.random.Generator) -> Iterator[Take]:
    network, known = PhonemeNetwork(), set(dictionary_words())
    for clip in corpus.clips:
        if clip.source == source and clip.text not in NAME_WORDS:
            for text, samples in _pieces(clip, network, draws):
                if known.issuperset(words_in(text)):
                    yield (take := Take(source, [*chain(*phonemes_of(text))], samples))
                    if len(take.phonemes) < 10 and draws.random() < VOCODED_SHARE:
                        yield from _vocoded(take, 1, True, draws)


def _pieces(clip: Clip, network: PhonemeNetwork, draws: np.random.Generator) -> Iterator[tuple[str, Samples]]:
    samples, words = clip.samples(), words_in(clip.text)
    if len(words) == 1 or clip.source == "an4":  # whose letters are words of their own
        yield " ".join("ay" if word == "a" else word for word in words), samples
        return
    edges = word_edges(samples, network.hear(samples).phonemes, phonemes_of(clip.text))
    for first, end in {run for lengths in RUNS for run in runs(len(words), lengths, draws)}:
        text = " ".join(words[first:end])
        if sum(map(len, phonemes_of(text))) > 2:  # "the" or "of", cut out of a sentence, is no word to any ear
            yield text, samples[edges[first] : edges[end]]


def _vocoded(take: Take, count: int, is_call: bool, draws: np.random.Generator) -> Iterator[Take]:
    return (replace(take, samples=each, vocoded=True) for each in deliveries(take.samples, count, is_call, draws))


def phonemes_of(text: str) -> list[list[int]]:
    return [[PHONEMES.index(phoneme) for phoneme in pronunciations(word)[0]] for word in words_in(text)]
