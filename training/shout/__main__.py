"""Run as `python -m training.shout`. It overwrites the two networks in audio/shout/."""

import torch

from audio.shout.encoder import Encoder
from audio.shout.spotter import JUDGE_FILE, LOOKOUT_FILE
from training.cache import CACHE, recorded
from training.shout.fitting import fit, recolour
from training.shout.lessons import for_judge, for_lookout
from training.shout.networks import Judge, Lookout, export
from training.shout.scenes import Party
from training.shout.takes import SHARES, record


def main() -> None:
    torch.manual_seed(0)
    party = Party(recorded(SHARES, record, CACHE / "shout"), seed=3)

    lookout = Lookout()
    fit(lookout, for_lookout(party, scenes=13_000), steps=7000, batch=16, weight=4, disturb=recolour)
    judge, lessons = Judge(), for_judge(party, lookout, Encoder(), windows=21_000, seed=0)
    judge.standardise_on(lessons.inputs[:1000])
    fit(judge, lessons, steps=4500, batch=32)
    export(lookout, LOOKOUT_FILE)
    export(judge, JUDGE_FILE)


if __name__ == "__main__":
    main()
