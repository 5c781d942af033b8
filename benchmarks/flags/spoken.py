"""Spoken compliments: how many of the words that the host gives as fact are wrong, and which stings it catches.

What the models heard is kept on disk, so a run that was stopped goes on where it was.
"""

import argparse
import random
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from unittest.mock import patch

from audio.recognition import local
from audio.recognition.local import LocalRecognizer
from benchmarks.people.scores import word_errors, words
from benchmarks.room.corpus import Corpus
from benchmarks.room.dictations import EXPECTING, QUESTION, UNDERSTANDING, Dictation, all_dictations
from host.flagging.classifier import Classifier
from host.flagging.kinds import flag_at
from host.games.facade.rehearing import compliment_in
from host.runtime.recordings import WrittenDown
from host.understanding.questions import Act, Guess
from training.decision.remembered import RememberedParakeet, RememberedWhisper

NOTHING = WrittenDown("", sure=False)


@dataclass(frozen=True)
class Outcome:
    said: Dictation
    baseline: WrittenDown  # one hearing, which is read back if most of its words seem right
    first: WrittenDown
    careful: WrittenDown

    @property
    def printed(self) -> WrittenDown:
        return self.careful if self.careful.sure else self.first

    @property
    def judged(self) -> WrittenDown:
        return self.first if self.first.sure and not self.careful.sure else self.careful


Column = Callable[[Outcome], WrittenDown]
GROUPS: dict[str, Callable[[Dictation], bool]] = {
    "Table, all": lambda each: each.room == "table",
    "Table, real people": lambda each: each.room == "table" and not each.opening,
    "Table, synthetic": lambda each: each.room == "table" and bool(each.opening),
    "Quiet, all": lambda each: each.room == "quiet",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.flags.spoken", description=__doc__)
    parser.add_argument("speech", type=Path, help="the folder of real recordings and rooms")
    parser.add_argument("--tuning", action="store_true", help="other people and rooms than the reported ones")
    parser.add_argument("--turns", type=int, help="only so many, drawn at random")
    arguments = parser.parse_args()
    dictations = all_dictations(Corpus(arguments.speech, "tuning" if arguments.tuning else "reporting"))
    random.Random(0).shuffle(dictations)
    whisper, classifier = RememberedWhisper("base", None), Classifier()
    for name, larger in (("With Parakeet", RememberedParakeet(None)), ("Whisper base alone", None)):
        outcomes = _heard(LocalRecognizer(whisper, larger), dictations[: arguments.turns])
        print(f"\n{name}\n")
        _print_words(outcomes)
        _print_flags([each for each in outcomes if each.said.room == "table"], classifier)


def _heard(recognizer: LocalRecognizer, dictations: Sequence[Dictation]) -> list[Outcome]:
    def first(said: Dictation) -> Act:
        heard = recognizer.hear(said.samples, EXPECTING)
        acts = UNDERSTANDING.understand(heard.text, QUESTION, hypotheses=heard.hypotheses)
        meant = (act.meant if isinstance(act, Guess) else act for act in acts)
        whole = Act("untargeted", text=heard.text)
        found = next((act for act in meant if isinstance(act, Act) and act.text and said.opening), whole)
        return replace(found, sure=heard.sure, doubtful=heard.doubtful)

    def written(act: Act) -> WrittenDown:
        return WrittenDown(act.text, act.sure, act.doubtful)

    def careful(said: Dictation, before: Act) -> WrittenDown:
        heard = recognizer.hear_again(said.samples, EXPECTING)
        if not said.opening:  # it is no compliment, so it is taken whole
            return WrittenDown(heard.text, heard.sure, heard.doubtful)
        return compliment_in(heard, before, UNDERSTANDING, QUESTION)

    with ThreadPoolExecutor(2) as workers:
        firsts = list(workers.map(first, dictations))
        carefuls = list(workers.map(careful, dictations, firsts))
    with patch.object(local, "is_verbatim", lambda *_: True):
        return list(map(Outcome, dictations, map(written, map(first, dictations)), map(written, firsts), carefuls))


def _print_words(outcomes: Sequence[Outcome]) -> None:
    columns: dict[str, Column] = {
        "Every first hearing": lambda each: replace(each.first, sure=True),
        "Every second hearing": lambda each: replace(each.careful, sure=True),
        "Baseline": lambda each: each.baseline,
        "Read back": lambda each: each.first,
        "Printed": lambda each: each.printed,
    }
    _heading("Wrong words (share given in words)", columns)
    for title, belongs in GROUPS.items():
        group, cells = [each for each in outcomes if belongs(each.said)], []
        for column in columns.values():
            given = [(each.said.case.text, column(each).text) for each in group if column(each).sure]
            wrong = sum(word_errors(*pair) for pair in given) / max(sum(len(words(said)) for said, _ in given), 1)
            cells.append(f"{wrong:.1%} ({len(given) / max(len(group), 1):.0%})")
        print(f"| {title} ({len(group)}) | {' | '.join(cells)} |", flush=True)


def _print_flags(outcomes: Sequence[Outcome], classifier: Classifier) -> None:
    columns: dict[str, Column] = {
        "The true words": lambda each: WrittenDown(each.said.case.text, sure=True),
        "Baseline": lambda each: each.baseline if each.baseline.sure else NOTHING,
        "With the second hearing": lambda each: each.judged,
    }

    def is_flagged(said: Dictation, heard: WrittenDown) -> bool:
        return bool(
            flag_at("gentle", classifier.thorn(heard.text, replace(said.case.context, doubtful=heard.doubtful)))
        )

    print()
    _heading("Flagged at the table", columns)
    rows = {"Stings": (True, True), "Kind compliments": (True, False), "Real people's sentences": (False, False)}
    for title, kind in rows.items():
        group = [each for each in outcomes if (bool(each.said.opening), each.said.case.thorny) == kind]
        counts = (sum(is_flagged(each.said, column(each)) for each in group) for column in columns.values())
        print(f"| {title} ({len(group)}) | {' | '.join(map(str, counts))} |", flush=True)


def _heading(title: str, columns: dict[str, Column]) -> None:
    print(f"| {title} | {' | '.join(columns)} |\n|{' --- |' * (1 + len(columns))}")


if __name__ == "__main__":
    main()
