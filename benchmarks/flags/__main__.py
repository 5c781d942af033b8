"""Flags by group and by kind, for the offline flagger, a keyword baseline and another model of its kind."""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.flags.case_file import read_json_cases
from benchmarks.flags.keywords import keyword_flag
from host.errors import UserError
from host.flagging.classifier import MODEL_FOLDER, Classifier
from host.flagging.kinds import Kind, Thorn, flag_at
from training.flags import real
from training.flags.cases import (
    CHILD,
    IMPLIED,
    ORDINARY,
    PLAIN,
    PRAISE,
    REAL_STING,
    TALK,
    TEST,
    TRICKY,
    VALIDATION,
    Case,
    read_cases,
)
from training.understanding.collected import Collections

Flags = Sequence[Kind | None]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.flags", description=__doc__)
    parser.add_argument("--cases", type=Path, metavar="FILE", help="JSON lines of text, label, kind and topic")
    parser.add_argument("--validation", action="store_true", help="use the validation split, not the test set")
    parser.add_argument("--text", type=Path, metavar="FOLDER", help="real people's words, to measure as well")
    parser.add_argument("--beside", type=Path, metavar="FOLDER", help="another model, such as the first stage's")
    arguments = parser.parse_args()
    try:
        own = VALIDATION if arguments.validation else TEST
        cases = read_json_cases(arguments.cases) if arguments.cases else read_cases(own)
        if arguments.text:
            collections = Collections(arguments.text, "tune" if arguments.validation else "report")
            cases += real.praise(collections) + real.talk(collections)
    except UserError as error:
        parser.error(str(error))
    columns: dict[str, Flags] = {"keywords": [keyword_flag(case.text) for case in cases]}
    if arguments.beside:
        columns["other model, gentle"] = [flag_at("gentle", thorn) for thorn in offline(cases, arguments.beside)]
    thorns = offline(cases, MODEL_FOLDER)
    columns |= {level: [flag_at(level, thorn) for thorn in thorns] for level in ("plain", "gentle", "strict")}
    print_table(cases, columns)


def offline(cases: Sequence[Case], model: Path) -> list[Thorn | None]:
    classifier = Classifier(model)
    thorns, milliseconds = [], []
    for case in cases:
        start = time.thread_time()
        thorns.append(classifier.thorn(case.text, case.context))
        milliseconds.append(1000 * (time.thread_time() - start))
    print("CPU time: median {:.0f} ms, p95 {:.0f} ms".format(*np.percentile(milliseconds, [50, 95])))
    return thorns


def print_table(cases: Sequence[Case], columns: dict[str, Flags]) -> None:
    rows = {
        "Backhanded": [case.thorny and case.group != REAL_STING for case in cases],
        "Of those, in plain words": [case.group == PLAIN for case in cases],
        "Of those, only implied": [case.group == IMPLIED for case in cases],
        "Kind, written to trip it": [case.group == TRICKY for case in cases],
        "Kind, ordinary": [case.group == ORDINARY for case in cases],
        "Kind, children's": [case.group == CHILD for case in cases],
        "Real sincere praise": [case.group == PRAISE for case in cases],
        "Real table talk": [case.group == TALK for case in cases],
        "Real stings": [case.group == REAL_STING for case in cases],
        **{f"Plain {kind}": [case.group == PLAIN and case.kind == kind for case in cases] for kind in Kind},
    }
    print(f"\n| Flagged | Cases | {' | '.join(columns)} |\n|{' --- |' * (2 + len(columns))}")
    for title, chosen in rows.items():
        if count := sum(chosen):
            flagged = (np.array([flag is not None for flag in flags])[chosen].sum() for flags in columns.values())
            print(f"| {title} | {count} | {' | '.join(f'{each / count:.1%} ({each})' for each in flagged)} |")
    for name, flags in columns.items():
        if named := [
            flag == case.kind for case, flag in zip(cases, flags, strict=True) if flag and case.group == PLAIN
        ]:
            print(f"{name}: {np.mean(named):.0%} of the flags on plain ones name the labelled kind")


if __name__ == "__main__":
    main()
