"""Scenes turned into examples for each network."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from audio.shout.encoder import Encoder
from audio.shout.spectrum import HEARD_ROWS
from audio.spectrogram import BANDS
from training.room import SECONDS
from training.shout.networks import ENCODED_ROWS, WHISPER_WIDTH, Lookout
from training.shout.phrases import Kind
from training.shout.scenes import Party, Scene

TIMES = np.arange(1, round(SECONDS * 25) + 1) / 25  # of the lookout's outputs
UNMARKED = -1.0


@dataclass(frozen=True)
class Lessons:
    inputs: Tensor
    answers: Tensor  # 1, 0 or UNMARKED


def for_lookout(party: Party, scenes: int) -> Lessons:
    lessons = Lessons(torch.empty(scenes, 4 * len(TIMES), BANDS, dtype=torch.half), torch.empty(scenes, len(TIMES), 2))
    for number in range(scenes):
        scene = party.scene()
        strict = _answers(scene)
        # Near misses are the judge's business: a lookout that turned them away would turn away odd shouts too.
        loose = np.where(_around(scene, Kind.NEAR_MISS) & (strict == 0), UNMARKED, strict)
        lessons.inputs[number] = torch.from_numpy(scene.spectrum)
        lessons.answers[number] = torch.from_numpy(np.stack([loose, strict], axis=1))
    return lessons


def for_judge(party: Party, lookout: Lookout, encoder: Encoder, windows: int, seed: int) -> Lessons:
    random = np.random.default_rng(seed)
    lessons = Lessons(torch.empty(windows, ENCODED_ROWS, WHISPER_WIDTH, dtype=torch.half), torch.empty(windows))
    for number, (scene, step, answer) in zip(range(windows), _moments(party, lookout, random), strict=False):
        end = 4 * (step + 1)
        lessons.inputs[number] = torch.from_numpy(encoder.encode(scene.spectrum[end - HEARD_ROWS : end]))
        lessons.answers[number] = answer
    return lessons


def _moments(party: Party, lookout: Lookout, random: np.random.Generator) -> Iterator[tuple[Scene, int, float]]:
    """The end of each shout and near miss, and whatever else the lookout would bring to the judge."""
    whole = np.arange(1, len(TIMES) + 1) * 4 >= HEARD_ROWS
    while True:
        scene = party.scene(only_talk=random.random() < 0.5)
        with torch.no_grad():
            interest = lookout.eval()(torch.from_numpy(scene.spectrum)[None])[0, :, 0].numpy()
        no_shout = (_answers(scene) == 0) & whole
        for call in scene.calls:
            since = TIMES - call.ends[len(call.ends) // 2]
            if call.kind is Kind.SHOUT and (steps := np.flatnonzero(whole & (since > -0.04) & (since < 0.24))).size:
                yield scene, int(random.choice(steps)), 1.0
            if call.kind is Kind.NEAR_MISS and (steps := np.flatnonzero(no_shout & (abs(since) < 0.26))).size:
                yield scene, int(steps[np.argmax(interest[steps] + 2 * random.gumbel(size=len(steps)))]), 0.0
        if (steps := np.flatnonzero(no_shout & ~_around(scene, Kind.NEAR_MISS))).size:
            step = int(steps[np.argmax(interest[steps] + random.gumbel(size=len(steps)))])
            if interest[step] > -2.5 or random.random() < 0.1:
                yield scene, step, 0.0


def _answers(scene: Scene) -> NDArray[np.float64]:
    answers = np.where(_around(scene, Kind.SHOUT), UNMARKED, 0.0)
    for call in scene.calls:
        if call.kind is Kind.SHOUT:
            since = TIMES - call.ends[len(call.ends) // 2]
            answers[(since > -0.02) & (since < 0.16)] = 1
    return answers


def _around(scene: Scene, kind: Kind) -> NDArray[np.bool_]:
    near = np.zeros(len(TIMES), bool)
    for call in scene.calls:
        if call.kind is kind:
            near |= (call.ends[0] - 0.26 < TIMES) & (call.ends[-1] + 0.45 > TIMES)
    return near
