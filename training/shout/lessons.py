"""Scenes turned into examples for each network."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from audio.phonemes.network import PhonemeNetwork
from audio.shout.encoder import encoded
from audio.shout.spectrum import HEARD_ROWS
from audio.sound import Samples
from training.room import SECONDS
from training.shout.networks import Lookout
from training.shout.phrases import Kind
from training.shout.scenes import Call, Party, Scene
from training.workers import WORKERS, in_workers

TIMES = np.arange(1, round(SECONDS * 25) + 1) / 25  # of the lookout's outputs
UNMARKED = -1.0

Example = tuple[Samples, NDArray[np.float64]]  # what is heard, and the answers


@dataclass(frozen=True)
class Lessons:
    inputs: Tensor
    answers: Tensor  # 1, 0 or UNMARKED


def for_lookout(party: Party, scenes: int) -> Lessons:
    def examples() -> Iterator[Example]:
        while True:
            scene = party.scene()
            strict = _answers(scene)
            # Near misses are the judge's business: a lookout that turned them away would turn away odd shouts too.
            loose = np.where(_around(scene, Kind.NEAR_MISS) & (strict == 0), UNMARKED, strict)
            yield scene.spectrum, np.stack([loose, strict], axis=1)

    return _gathered(party, examples, scenes)


def for_judge(party: Party, lookout: Lookout, windows: int) -> Lessons:
    def examples() -> Iterator[Example]:
        network = PhonemeNetwork()
        for scene, step, answer in _moments(party, lookout):
            end = 4 * (step + 1)
            yield encoded(network, scene.spectrum[end - HEARD_ROWS : end]), np.array(answer)

    return _gathered(party, examples, windows)


def _gathered(party: Party, examples: Callable[[], Iterator[Example]], count: int) -> Lessons:
    heard, answer = next(examples())
    inputs, answers = torch.empty(count, *heard.shape, dtype=torch.half), torch.empty(count, *answer.shape)
    lessons = Lessons(inputs.share_memory_(), answers.share_memory_())

    def fill(worker: int) -> None:
        party.reseed(count, worker)
        for number, example in zip(range(worker, count, WORKERS), examples(), strict=False):
            inputs[number], answers[number] = map(torch.from_numpy, example)

    in_workers(fill)
    return lessons


def _moments(party: Party, lookout: Lookout) -> Iterator[tuple[Scene, int, float]]:
    """The end of each shout and near miss, and whatever else the lookout would bring to the judge."""
    random = party.random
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
    return around([call for call in scene.calls if call.kind is kind])


def around(calls: list[Call]) -> NDArray[np.bool_]:
    """Which of `TIMES` are near the end of a call."""
    near = np.zeros(len(TIMES), bool)
    for call in calls:
        near |= (call.ends[0] - 0.26 < TIMES) & (call.ends[-1] + 0.45 > TIMES)
    return near
