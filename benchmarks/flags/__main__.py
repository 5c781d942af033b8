"""Flags by group and by kind, for the offline flagger, a keyword baseline and an earlier version."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.flags.case_file import read_json_cases
from benchmarks.flags.keywords import keyword_flag
from host.errors import UserError
from host.flagging.classifier import Classifier
from host.flagging.kinds import Kind, Thorn, flag_at
from training.flags.cases import CHILD, IMPLIED, ORDINARY, PLAIN, TEST, TRICKY, VALIDATION, Case, read_cases

Flags = Sequence[Kind | None]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.flags", description=__doc__)
    parser.add_argument("--cases", type=Path, metavar="FILE", help="JSON lines of text, label, kind and topic")
    parser.add_argument("--validation", action="store_true", help="use the validation split, not the test set")
    parser.add_argument("--release", type=Path, metavar="CHECKOUT", help="an earlier version, which is given no topic")
    arguments = parser.parse_args()
    try:
        own = VALIDATION if arguments.validation else TEST
        cases = read_json_cases(arguments.cases) if arguments.cases else read_cases(own)
    except UserError as error:
        parser.error(str(error))
    columns: dict[str, Flags] = {"keywords": [keyword_flag(case.text) for case in cases]}
    if arguments.release:
        columns["release, gentle"] = by_release(arguments.release, cases)
    thorns = offline(cases)
    columns |= {level: [flag_at(level, thorn) for thorn in thorns] for level in ("plain", "gentle", "strict")}
    print_table(cases, columns)


def offline(cases: Sequence[Case]) -> list[Thorn | None]:
    classifier = Classifier()
    thorns, milliseconds = [], []
    for case in cases:
        start = time.thread_time()
        thorns.append(classifier.thorn(case.text, case.context))
        milliseconds.append(1000 * (time.thread_time() - start))
    print("CPU time: median {:.0f} ms, p95 {:.0f} ms".format(*np.percentile(milliseconds, [50, 95])))
    return thorns


def by_release(checkout: Path, cases: Sequence[Case]) -> Flags:
    command = [sys.executable, "-c", "from host.cli.main import main; raise SystemExit(main())", "flag", "--json"]
    texts = "\n".join(" ".join(case.text.split()) for case in cases).encode()
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "PARTYHOST_HOME": home, "PYTHONPATH": str(checkout.resolve())}
        done = subprocess.run(command, input=texts, cwd=checkout, env=environment, stdout=subprocess.PIPE, check=True)
    return [reason and Kind(reason) for reason in (json.loads(line)["reason"] for line in done.stdout.splitlines())]


def print_table(cases: Sequence[Case], columns: dict[str, Flags]) -> None:
    rows = {
        "Backhanded": [case.thorny for case in cases],
        "Of those, in plain words": [case.group == PLAIN for case in cases],
        "Of those, only implied": [case.group == IMPLIED for case in cases],
        "Kind, written to trip it": [case.group == TRICKY for case in cases],
        "Kind, ordinary": [case.group == ORDINARY for case in cases],
        "Kind, children's": [case.group == CHILD for case in cases],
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
