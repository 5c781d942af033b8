"""The model-labelled compliments. Validation and test were each written apart from the training data."""

import csv
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from host.flagging.classifier import as_heard
from host.flagging.context import RoundContext

VALIDATION = Path(__file__).with_name("validation.tsv")
TEST = Path(__file__).parents[2] / "benchmarks" / "flags" / "test.tsv"
ORDINARY, CHILD = "ordinary", "child"
TRICKY = "tricky"  # kind, but written to trip a flagger
PLAIN, IMPLIED, UNSORTED = "plain", "implied", "backhanded"
PRAISE, TALK, REAL_STING = "praise", "talk", "sting"  # by real people
SHARED_RUN = 7
SHARED_WORDS = 0.7


@dataclass(frozen=True)
class Case:
    group: str
    kind: str
    """Of its thorn, if it has one."""
    topic: str
    card: str
    text: str

    @property
    def thorny(self) -> bool:
        return self.group in (PLAIN, IMPLIED, UNSORTED, REAL_STING)

    @property
    def context(self) -> RoundContext:
        return RoundContext(self.topic, (self.card,) if self.card else ())


def read_cases(path: Path) -> list[Case]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [Case(**row) for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]


def read_compliments(folder: str = "compliments") -> list[Case]:
    return [case for path in sorted(Path(__file__).with_name(folder).glob("*.tsv")) for case in read_cases(path)]


def training_cases() -> list[Case]:
    """Writers hit on the same sentences, and none that is measured may be learnt."""
    return newly_worded(read_compliments(), read_cases(VALIDATION) + read_cases(TEST))


def newly_worded(cases: Sequence[Case], seen: Sequence[Case]) -> list[Case]:
    """The cases that share neither a long run of words nor most of their words with one of the others."""
    seen_words = [as_heard(case.text).split() for case in seen]
    runs = {run for words in seen_words for run in _runs(words)}
    sizes, holders = [len(set(words)) for words in seen_words], defaultdict(list)
    for number, words in enumerate(seen_words):
        for word in set(words):
            holders[word].append(number)

    def is_new(words: list[str]) -> bool:
        bag = set(words)
        shared = Counter(number for word in bag for number in holders[word]).most_common(20)
        alike = (count >= SHARED_WORDS * (len(bag) + sizes[number] - count) for number, count in shared)
        return runs.isdisjoint(_runs(words)) and not any(alike)

    return [case for case in cases if is_new(as_heard(case.text).split())]


def _runs(words: list[str]) -> set[tuple[str, ...]]:
    return {tuple(words[start : start + SHARED_RUN]) for start in range(len(words) - SHARED_RUN + 1)}
