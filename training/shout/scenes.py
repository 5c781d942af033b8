"""A few seconds of a party as a microphone hears them, with the time of each shout."""

from dataclasses import dataclass

import numpy as np

from audio.shout.spectrum import FLOOR, OVERLAP, spectrum_rows
from audio.sound import LISTENING_RATE, Samples
from benchmarks.room.acoustics import add, at_level, silence
from benchmarks.room.corpus import Corpus
from training.delivery import resized
from training.room import LENGTH, SECONDS, Room
from training.shout.phrases import Kind
from training.shout.takes import Take

KIND_SHARES = [0.3, 0.35, 0.35]
REAL_BABBLE = 0.5  # of the talkers


@dataclass(frozen=True)
class Call:
    kind: Kind
    ends: list[float]  # one for each person who joins in, in order


@dataclass(frozen=True, eq=False)
class Scene:
    spectrum: Samples  # row n is complete at (n + 1) hundredths of a second
    calls: list[Call]


class Party:
    """Real people only babble: nearer by, a network would learn that a real voice is never the shout."""

    def __init__(self, takes: list[Take], corpus: Corpus) -> None:
        self.random, self._corpus = np.random.default_rng(0), corpus
        self._takes = {kind: [take for take in takes if take.kind is kind] for kind in Kind}
        self._by_text: dict[str, list[Take]] = {}
        for take in self._takes[Kind.NEAR_MISS]:
            self._by_text.setdefault(take.text, []).append(take)
        self._room = Room(self.random, self._monologue, corpus.responses())

    def reseed(self, *seed: int) -> None:
        """In place, since the room draws from the same stream."""
        self.random.bit_generator.state = np.random.default_rng(seed).bit_generator.state

    def scene(self, only_talk: bool = False) -> Scene:
        voices, calls = self._foreground(only_talk)
        heard = self._room.recorded(self._room.heard(voices) + self._room.background(LENGTH, (0, 4, 22)))
        spectrum = spectrum_rows(np.pad(heard, (OVERLAP, 0)))
        return Scene(np.maximum(spectrum + self._room.microphone(), FLOOR).astype(np.float32), calls)

    def _foreground(self, only_talk: bool) -> tuple[Samples, list[Call]]:
        random = self.random
        track, calls, at = silence(SECONDS), [], random.uniform(0, 1.2)
        while at < SECONDS:
            kind = Kind.TALK if only_talk else Kind(random.choice(len(Kind), p=KIND_SHARES))
            first = self._pick(self._takes[kind])
            voices = [(at, self._voice(first))]
            if kind is Kind.SHOUT and random.random() < 0.12:
                kind, voices = Kind.NEAR_MISS, [(at, self._half_of(voices[0][1]))]
            elif kind is not Kind.TALK and random.random() < 0.14:
                for _ in range(random.integers(1, 4)):
                    other = self._pick(self._takes[kind] if kind is Kind.SHOUT else self._by_text[first.text])
                    voices.append((at + random.uniform(0, 0.3), self._voice(other) * random.uniform(0.4, 1)))
            ends = sorted(start + len(voice) / LISTENING_RATE for start, voice in voices)
            if ends[-1] > SECONDS - 0.25 and kind is not Kind.TALK:
                break
            gain = 10 ** random.uniform(-0.2, 0.2)
            for start, voice in voices:
                add(track, voice * gain, start)
            calls.append(Call(kind, ends))
            at = ends[-1] + (random.uniform(-0.05, 0.1) if random.random() < 0.4 else random.uniform(0.1, 1.2))
        return track, calls

    def _pick(self, takes: list[Take]) -> Take:
        return takes[self.random.integers(len(takes))]

    def _voice(self, take: Take) -> Samples:
        random, samples = self.random, take.samples
        if take.kind is Kind.TALK and random.random() < 0.15:
            samples = samples[::-1].copy()  # more syllables than the synthesisers had time for
        if random.random() < 0.18:
            samples = resized(samples, random.uniform(1.1, 1.28) if take.vocoded else random.uniform(1.2, 1.5))
        elif random.random() < 0.6:
            samples = resized(samples, 1 + random.triangular(-0.14, 0, 0.2 if take.vocoded else 0.4))
        return at_level(samples)

    def _half_of(self, shout: Samples) -> Samples:
        cut = round(len(shout) * self.random.uniform(0.42, 0.55))
        return shout[cut:] if self.random.random() < 0.7 else shout[:cut]

    def _monologue(self) -> Samples:
        if self.random.random() < REAL_BABBLE:
            return self._corpus.babble(LENGTH, self.random, talkers=1)
        return np.concatenate([self._voice(self._pick(self._takes[Kind.TALK])) for _ in range(30)])[:LENGTH]
