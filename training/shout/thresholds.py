"""Sets the spotter's thresholds on voices that no network has heard."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
import torch

from audio.phonemes.network import PhonemeNetwork
from audio.shout.encoder import encoded
from audio.shout.spectrum import HEARD_ROWS
from audio.shout.spotter import LOOK_ROWS, Thresholds
from audio.sound import Samples
from training.shout.lessons import TIMES, around
from training.shout.networks import Judge, Lookout
from training.shout.phrases import Kind
from training.shout.scenes import Party, Scene

SCENES, TALK_SCENES = 500, 900  # the latter hold an hour of looks
JUDGED_IN_TALK = 0.08  # share of the looks, which keeps the spotter to about 3% of a core
FALSE_IN_TALK = 2  # scenes
FALSE_IN_NEAR_MISSES = 0.12
SAYS = np.arange(0, 0.8, 0.1)
STEPS = np.arange(HEARD_ROWS // 4 - 1, len(TIMES), LOOK_ROWS // 4)  # the lookout's outputs at which the spotter looks


class Watched(NamedTuple):
    scene: Scene
    logits: Samples  # the lookout's, for each of `STEPS`


def thresholds(party: Party, lookout: Lookout, judge: Judge) -> Thresholds:
    talk, mixed = (
        [_watched(party.scene(only_talk), lookout) for _ in range(count)]
        for only_talk, count in ((True, TALK_SCENES), (False, SCENES))
    )
    worth_judging = float(np.quantile([each.logits[:, 0] for each in talk], 1 - JUDGED_IN_TALK))
    best: dict[Kind, list[Samples]] = defaultdict(list)  # each call's highest verdict, for each of `SAYS`
    for watched in talk:
        best[Kind.TALK].append(_verdicts(watched, judge, worth_judging).max(axis=0))
    for watched in mixed:
        verdicts = _verdicts(watched, judge, worth_judging)
        for call in watched.scene.calls:
            if call.kind is not Kind.TALK and call.ends[0] > TIMES[STEPS[0]]:
                best[call.kind].append(verdicts[around([call])[STEPS]].max(axis=0))
    bars = np.maximum(
        np.sort(best[Kind.TALK], axis=0)[-FALSE_IN_TALK - 1],
        np.quantile(best[Kind.NEAR_MISS], 1 - FALSE_IN_NEAR_MISSES, axis=0),
    )
    caught = np.greater(best[Kind.SHOUT], bars).mean(axis=0)
    print(f"Caught, for the lookout's say {SAYS.round(1)}: {caught.round(3)}")
    return Thresholds(
        *(round(float(each), 2) for each in (worth_judging, SAYS[caught.argmax()], bars[caught.argmax()]))
    )


@torch.no_grad()
def _watched(scene: Scene, lookout: Lookout) -> Watched:
    return Watched(scene, lookout(torch.from_numpy(scene.spectrum)[None])[0, STEPS].numpy())


@torch.no_grad()
def _verdicts(watched: Watched, judge: Judge, worth_judging: float) -> Samples:
    verdicts, network = np.full((len(STEPS), len(SAYS)), -99, np.float32), PhonemeNetwork()
    for look in np.flatnonzero(watched.logits[:, 0] >= worth_judging):
        end = 4 * (STEPS[look] + 1)
        judged = judge(torch.from_numpy(encoded(network, watched.scene.spectrum[end - HEARD_ROWS : end]))[None]).item()
        verdicts[look] = SAYS * watched.logits[look, 1] + (1 - SAYS) * judged
    return verdicts
