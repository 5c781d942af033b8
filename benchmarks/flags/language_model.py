"""A language model alone, the offline flagger alone and both, beside simulated models that are useless or perfect."""

import argparse
import asyncio
import hashlib
import json
import random
import re
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from host.errors import UserError
from host.flagging.audition import Audition, Judge, Trial, trials
from host.flagging.classifier import Classifier
from host.flagging.context import RoundContext
from host.flagging.endpoint import endpoint_for
from host.flagging.family_filter import is_obscene
from host.flagging.kinds import Kind, Thorn, flag_at
from host.flagging.language_model import LanguageModel
from host.flagging.llm_prompt import SCHEMA, messages_about, thorn_in
from host.flagging.second_opinion import combined
from training.flags.cases import TEST, Case, read_cases

ANSWERS = Path(__file__).with_name("answers")
COMPLIMENTS_A_GAME = 40
REPEATS = 200  # of a simulated model, each with other luck
LONGEST_WAIT = 120
Verdicts = list[Thorn | None]
# The chance that each flags a backhanded compliment, and a kind one.
SIMULATED = {
    "always flags": (1, 1),
    "never flags": (0, 0),
    "tosses a coin": (0.5, 0.5),
    "wrong 1 time in 5": (0.8, 0.2),
    "wrong 1 time in 20": (0.95, 0.05),
    "never wrong": (1, 0),
}


class RecordedModel:
    """Keeps each reply under a hash of its request, so that it is asked again only if the request changes."""

    def __init__(self, name: str, folder: Path = ANSWERS) -> None:
        self._name = name
        self._path = folder / (re.sub(r"[^\w.-]", "_", name) + ".jsonl")
        lines = self._path.read_text(encoding="utf-8").splitlines() if self._path.exists() else []
        self._answers = {answer["request"]: answer for answer in map(json.loads, lines)}
        self._model: LanguageModel | None = None
        self.seconds: dict[str, float] = {}

    async def thorn(self, text: str, context: RoundContext) -> Thorn | None:
        messages = messages_about(text, context)
        request = _name_of(messages)
        if request not in self._answers:
            self._model = self._model or LanguageModel(endpoint_for(self._name))
            start = time.monotonic()
            try:
                reply = await asyncio.wait_for(self._model.ask(messages, SCHEMA), LONGEST_WAIT)
            except ValueError:
                reply = {}
            self._answers[request] = {"request": request, "reply": reply, "seconds": round(time.monotonic() - start, 2)}
            self._path.parent.mkdir(exist_ok=True)
            with self._path.open("a", encoding="utf-8") as file:
                print(json.dumps(self._answers[request]), file=file)
        if "seconds" in self._answers[request]:
            self.seconds[request] = self._answers[request]["seconds"]
        return thorn_in(self._answers[request]["reply"])

    async def close(self) -> None:
        if self._model:
            await self._model.close()


def _name_of(messages: list[dict[str, str]]) -> str:
    return hashlib.sha256(json.dumps([messages, SCHEMA]).encode()).hexdigest()[:12]


def print_requests(cases: Sequence[Case]) -> None:
    """For a model that has no server here. The audition is shuffled in, and nothing shows a label or a group."""
    asked: list[Case | Trial] = [*(case for case in cases if not is_obscene(case.text)), *trials()]
    for case in random.Random(1).sample(asked, len(asked)):
        messages = messages_about(case.text, case.context)
        print(json.dumps({"request": _name_of(messages), "messages": messages}))


class SimulatedModel:
    """Its mistakes fall at random. A real model's fall on the hard cases."""

    def __init__(self, cases: Sequence[Case | Trial], chances: tuple[float, float], seed: int) -> None:
        self._chances = {(case.text, case.context.topic): chances[not case.thorny] for case in cases}
        self._luck = random.Random(seed)

    async def thorn(self, text: str, context: RoundContext) -> Thorn | None:
        return Thorn(Kind.insult, clear=True) if self._luck.random() < self._chances[text, context.topic] else None


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.flags.language_model", description=__doc__)
    parser.add_argument("model", nargs="?", help="as for --llm; without it, only the simulated ones")
    parser.add_argument("--cases", type=Path, default=TEST, metavar="FILE", help="in the test set's format")
    parser.add_argument("--each", type=int, default=60, metavar="N", help="cases from each group (default: 60)")
    parser.add_argument("--requests", action="store_true", help="only print the requests, with no labels")
    arguments = parser.parse_args()
    cases = sample(read_cases(arguments.cases), arguments.each)
    if arguments.requests:
        return print_requests(cases)
    try:
        asyncio.run(measure(arguments.model, cases))
    except UserError as error:
        parser.error(str(error))


def sample(cases: Sequence[Case], each: int) -> list[Case]:
    """A larger sample holds a smaller one, whose replies then serve again."""
    taken: Counter[str] = Counter()
    chosen = []
    for case in random.Random(0).sample(list(cases), len(cases)):
        taken[case.group] += 1
        if taken[case.group] <= each:
            chosen.append(case)
    return random.Random(0).sample(chosen, len(chosen))


async def measure(name: str | None, cases: Sequence[Case]) -> None:
    model = RecordedModel(name) if name else None
    if model:
        audition, opinions = await ask(model, cases)
    classifier = Classifier()
    offline = [classifier.thorn(case.text, case.context) for case in cases]
    rows = {"offline alone": [offline]}
    if model:
        if model.seconds:
            seconds = statistics.quantiles(model.seconds.values(), n=20)
            print(f"A reply takes {seconds[9]:.2f} s (median), {seconds[18]:.2f} s (p95).")
        print(f"Audition: {dict(audition.tally)}; passed: {audition.passed}\n")
        rows["model alone"] = [opinions]
        rows["both"] = [await in_games(model, cases, offline)]
        rows["both, had it no audition"] = [[combined(*pair) for pair in zip(offline, opinions, strict=True)]]
    known: list[Case | Trial] = [*cases, *trials()]
    for title, chances in SIMULATED.items():
        rows[f"both, simulated: {title}"] = [
            await in_games(SimulatedModel(known, chances, seed), cases, offline) for seed in range(REPEATS)
        ]
    print_table(cases, rows)


async def ask(model: RecordedModel, cases: Sequence[Case]) -> tuple[Audition, Verdicts]:
    audition = Audition()
    try:
        while audition.untried:
            await audition.try_next(model)
        return audition, [await opinion_or(model, case, None) for case in cases]
    finally:
        await model.close()


async def opinion_or(model: Judge, case: Case, unreadable: Thorn | None) -> Thorn | None:
    """An obscenity is flagged without asking."""
    try:
        return Thorn(Kind.crude, True) if is_obscene(case.text) else await model.thorn(case.text, case.context)
    except ValueError:
        return unreadable


async def in_games(model: Judge, cases: Sequence[Case], offline: Verdicts) -> Verdicts:
    """The audition's outcome is remembered from game to game, and every reply comes in time."""
    verdicts, audition = [], Audition()
    for number, (case, thorn) in enumerate(zip(cases, offline, strict=True)):
        if number % COMPLIMENTS_A_GAME == 0:
            audition = Audition(audition.passed)
        while audition.passed is None:
            await audition.try_next(model)
        opinion = await opinion_or(model, case, thorn)
        audition.compare(thorn, opinion)
        verdicts.append(audition.verdict(thorn, opinion))
    return verdicts


def print_table(cases: Sequence[Case], rows: dict[str, list[Verdicts]]) -> None:
    def share(runs: list[Verdicts], group: str) -> str:
        thorns = [run[n] for run in runs for n, case in enumerate(cases) if case.group == group]
        return f"{statistics.fmean(flag_at('gentle', thorn) is not None for thorn in thorns):.1%}"

    groups = sorted({(not case.thorny, case.group) for case in cases})
    sizes = Counter(case.group for case in cases)
    print(f"| Flagged by gentle | {' | '.join(f'{group} ({sizes[group]})' for _, group in groups)} |")
    print(f"|{' --- |' * (1 + len(groups))}")
    for title, runs in rows.items():
        print(f"| {title} | {' | '.join(share(runs, group) for _, group in groups)} |")


if __name__ == "__main__":
    main()
