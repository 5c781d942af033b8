"""The second stage: an exported model goes on to learn real people's words, and sentences written for its faults."""

import argparse
import random
from pathlib import Path

import torch

from host.flagging.classifier import MODEL_FOLDER
from host.flagging.family_filter import is_obscene
from training.flags import real
from training.flags.augment import retellings
from training.flags.cases import (
    IMPLIED,
    ORDINARY,
    PLAIN,
    TEST,
    UNSORTED,
    VALIDATION,
    Case,
    newly_worded,
    read_cases,
    read_compliments,
)
from training.flags.encoder import PRETRAINED
from training.flags.export import export, reopened
from training.flags.fitting import example, fine_tune
from training.understanding.collected import TRAIN, Collections

RETELLINGS = 2  # of each new sentence
PRAISE_RETELLINGS = 4  # there is so little of it
TALK_TURNS = 3000
# The share of the first stage's compliments that comes again. Little is left to learn from the easy groups.
REVISED = {IMPLIED: 1.0, PLAIN: 0.5, UNSORTED: 0.5, ORDINARY: 0.3}
REVISED_OTHERWISE = 0.7
PACE = 0.7  # of the first stage's learning rate


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.flags.go_on", description=__doc__)
    parser.add_argument("text", type=Path, help="the folder of real people's words")
    parser.add_argument("start", type=Path, help="the folder of the first stage's model")
    parser.add_argument("--out", type=Path, default=MODEL_FOLDER, metavar="FOLDER")
    arguments = parser.parse_args()
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    chance = random.Random(0)
    cases = retellings(lessons(arguments.text, chance), chance)
    encoder, tokenizer = reopened(arguments.start, PRETRAINED)
    compiled = tokenizer.compile()
    [loss] = fine_tune(encoder, [[example(compiled, case) for case in cases]], PACE)
    print(f"Loss {loss:.3f} on {len(cases)} cases")
    export(encoder, tokenizer, arguments.out)


def lessons(text: Path, chance: random.Random) -> list[Case]:
    """An obscenity is flagged before the model is asked, so none is learnt as kind."""
    train, held_out = Collections(text, TRAIN), [Collections(text, split) for split in ("tune", "report")]
    new = read_compliments("second_stage") * RETELLINGS + real.praise(train) * PRAISE_RETELLINGS
    revised = [case for case in read_compliments() if chance.random() < REVISED.get(case.group, REVISED_OTHERWISE)]
    cases = [*new, *chance.sample(real.talk(train), TALK_TURNS), *revised]
    measured = read_cases(VALIDATION) + read_cases(TEST) + [case for each in held_out for case in real.praise(each)]
    return [case for case in newly_worded(cases, measured) if case.thorny or not is_obscene(case.text)]


if __name__ == "__main__":
    main()
