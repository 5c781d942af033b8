"""Recall and false flags by kind, for the offline flagger, a keyword baseline and any language model."""

import argparse
import asyncio
import random
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.flags.case_file import read_cases
from benchmarks.flags.keywords import keyword_flag
from host.errors import UserError
from host.flagging.classifier import Classifier
from host.flagging.context import RoundContext
from host.flagging.endpoint import endpoint_for
from host.flagging.kinds import Kind, Thorn, flag_at
from host.flagging.language_model import LanguageModel
from training.flags.augment import retold
from training.flags.cases import ORDINARY, TRICKY, Case, load_splits

COMPLIMENTS_A_GAME = (24, 48)
LONGEST_WAIT = 120
Flags = Sequence[Kind | None]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.flags", description=__doc__)
    parser.add_argument("--cases", type=Path, metavar="FILE", help="JSON lines of text, label and kind")
    parser.add_argument("--llm", metavar="MODEL", help="also send every case to this language model")
    parser.add_argument("--misheard", action="store_true", help="add names, fillers and misheard words")
    arguments = parser.parse_args()
    try:
        cases = read_cases(arguments.cases) if arguments.cases else load_splits().test
        model = LanguageModel(endpoint_for(arguments.llm)) if arguments.llm else None
    except UserError as error:
        parser.error(str(error))
    if arguments.misheard:
        chance = random.Random(0)
        cases = [replace(case, text=retold(case.text, chance)) for case in cases]
    columns = {"keywords": [keyword_flag(case.text) for case in cases], **at_both_levels("offline", offline(cases))}
    if model:
        columns |= at_both_levels(arguments.llm, asyncio.run(asked(model, cases)))
    print_table(cases, columns)


def at_both_levels(name: str, thorns: Sequence[Thorn | None]) -> dict[str, Flags]:
    return {f"{name}, {level}": [flag_at(level, thorn) for thorn in thorns] for level in ("gentle", "strict")}


def offline(cases: Sequence[Case]) -> list[Thorn | None]:
    classifier = Classifier()
    thorns, milliseconds = [], []
    for case in cases:
        start = time.thread_time()
        thorns.append(classifier.thorn(case.text))
        milliseconds.append(1000 * (time.thread_time() - start))
    print(f"Offline CPU time: median {statistics.median(milliseconds):.1f} ms, most {max(milliseconds):.1f} ms")
    return thorns


async def asked(model: LanguageModel, cases: Sequence[Case]) -> list[Thorn | None]:
    """The model alone, with no offline flagger to hide its failures."""
    thorns, seconds = [], []
    for case in cases:
        start = time.monotonic()
        try:
            thorns.append(await asyncio.wait_for(model.thorn(case.text, RoundContext()), LONGEST_WAIT))
            seconds.append(time.monotonic() - start)
        except Exception:
            thorns.append(None)
    await model.close()
    if not seconds:
        raise SystemExit("The language model gave no verdict at all. `partyhost flag --llm MODEL` says why.")
    failures = len(cases) - len(seconds)
    print(f"Language model: median {statistics.median(seconds):.2f} s; {failures} failures, counted as not flagged")
    return thorns


def print_table(cases: Sequence[Case], columns: dict[str, Flags]) -> None:
    def row(title: str, labels: set[str], cell: Callable[[list[tuple[Case, Kind | None]]], str]) -> None:
        judged = [
            [(case, flag) for case, flag in zip(cases, flags, strict=True) if case.label in labels]
            for flags in columns.values()
        ]
        if judged[0]:
            print(f"| {title} | {len(judged[0])} | {' | '.join(map(cell, judged))} |")

    thorny = {case.label for case in cases if case.thorny}
    print(f"\n| Flagged | Cases | {' | '.join(columns)} |\n|{' --- |' * (2 + len(columns))}")
    for label in sorted(thorny):
        row(label.replace("_", " "), {label}, share_flagged)
    row("**all backhanded**", thorny, share_flagged)
    row("flagged with the right kind", thorny & set(Kind), share_named)
    row("**kind, written to trip it**", {TRICKY}, share_flagged)
    row("**kind, ordinary**", {ORDINARY}, share_flagged)
    row("false flags in a game of 24 to 48 ordinary ones", {ORDINARY}, flags_a_game)


def share_flagged(judged: list[tuple[Case, Kind | None]]) -> str:
    flagged = sum(flag is not None for _, flag in judged)
    return f"{flagged / len(judged):.1%} ({flagged})"


def share_named(judged: list[tuple[Case, Kind | None]]) -> str:
    return f"{sum(flag == case.label for case, flag in judged) / len(judged):.1%}"


def flags_a_game(judged: list[tuple[Case, Kind | None]]) -> str:
    rate = sum(flag is not None for _, flag in judged) / len(judged)
    return " to ".join(f"{rate * count:.2f}" for count in COMPLIMENTS_A_GAME)


if __name__ == "__main__":
    main()
