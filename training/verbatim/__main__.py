"""Run as `python -m training.verbatim SPEECH`, after a recogniser or the flagger has changed."""

import argparse
import json
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np

from audio.recognition.careful import CarefulHearing
from audio.recognition.combination import Combination
from audio.recognition.large_model import Word
from audio.recognition.second_opinion import SecondOpinion
from audio.recognition.turn import Turn
from audio.recognition.verbatim import VERBATIM_FILE, Evidence, fitted
from benchmarks.people.scores import word_errors, words
from benchmarks.room.corpus import Corpus
from benchmarks.room.dictations import EXPECTING, Dictation, all_dictations
from host.flagging.classifier import Classifier
from host.flagging.kinds import flag_at
from training.decision.remembered import RememberedNetwork, RememberedParakeet, RememberedWhisper
from training.flags.cases import Case
from training.logistic import fit_logistic

MOST_WRONG = 0.05  # of the words that pass at the table. It is under the 8% that is wanted, since the turns are few.
PENALTY, FOLDS = 10, 5
MOST_FALSE_FLAGS = 0.02
NETWORK, WHISPER, PARAKEET = RememberedNetwork(), RememberedWhisper("base", None), RememberedParakeet(None)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.verbatim", description=__doc__)
    parser.add_argument("speech", type=Path, help="the folder of real recordings and rooms")
    dictations = all_dictations(Corpus(parser.parse_args().speech, "tuning"))
    by_hearing = list(zip(*map(all_evidence, dictations), strict=True))
    for evidence in by_hearing:
        fitted()[evidence[0].name] = _fit(dictations, evidence)
    fitted()["doubtful"] = _fit_doubts(dictations, by_hearing[-1])
    lines = (f"{json.dumps(name)}: {json.dumps(numbers)}" for name, numbers in sorted(fitted().items()))
    VERBATIM_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def all_evidence(dictation: Dictation) -> list[Evidence]:
    """Of both hearings, each without the larger model and with it."""
    opinion = SecondOpinion(turn := Turn(dictation.samples, NETWORK, EXPECTING), WHISPER)
    first = [opinion, Combination(turn, WHISPER, opinion, PARAKEET.transcribe(turn.samples))]
    careful = (CarefulHearing(NETWORK, WHISPER, larger) for larger in (None, PARAKEET))
    return [*map(Evidence.of, first), *(each.evidence(dictation.samples, EXPECTING) for each in careful)]


def _fit(dictations: Sequence[Dictation], evidence: Sequence[Evidence]) -> dict[str, object]:
    """The bar is set on probabilities from fits that did not see the turn."""
    turns = [(dictation.room, *_marked(dictation, each)) for dictation, each in zip(dictations, evidence, strict=True)]
    turns = [turn for turn in turns if turn[1]]

    def fit(chosen: Sequence[tuple]) -> tuple[list[float], float]:
        rows, right = ([each for turn in chosen for each in turn[column]] for column in (1, 2))
        return fit_logistic(rows, right, PENALTY)

    chances = np.zeros(len(turns))
    for fold in range(FOLDS):
        weights, bias = fit([turn for place, turn in enumerate(turns) if place % FOLDS != fold])
        for place in range(fold, len(turns), FOLDS):
            chances[place] = np.mean(1 / (1 + np.exp(-np.array(turns[place][1]) @ weights - bias)))
    at_table = np.array([turn[0] == "table" for turn in turns])
    errors, said = (np.array([turn[column] for turn in turns]) for column in (3, 4))

    def wrong(among: np.ndarray) -> float:
        return float(errors[among].sum() / max(said[among].sum(), 1))

    bar = min(bar for bar in np.arange(0.5, 1.005, 0.01) if wrong(at_table & (chances >= bar)) <= MOST_WRONG)
    print(f"{evidence[0].name}: the bar is {bar:.2f}")
    for room, among in (("table", at_table), ("quiet", ~at_table)):
        passed = among & (chances >= bar)
        print(f"  {room}: {wrong(among):.0%} wrong; {passed.sum()} of {among.sum()} pass, {wrong(passed):.1%} wrong")
    weights, bias = fit(turns)
    return {"weights": weights, "bias": bias, "bar": round(float(bar), 2)}


def _fit_doubts(dictations: Sequence[Dictation], evidence: Sequence[Evidence]) -> float:
    """The flagger does without words that are less likely than this: as few as keep its false flags rare enough."""
    classifier = Classifier()
    at_table = [pair for pair in zip(dictations, evidence, strict=True) if pair[0].room == "table" and pair[1].words]
    heard = [(said.case, each.rated().words[-len(_marked(said, each)[0]) :]) for said, each in at_table]

    def is_flagged(case: Case, written: Sequence[Word], least: float) -> bool:
        context = replace(case.context, doubtful=tuple(word.text for word in written if word.chance < least))
        return bool(flag_at("gentle", classifier.thorn(" ".join(word.text for word in written), context)))

    for least in (0.3, 0.4, 0.5, 0.6, 0.7, 0.8):
        false, caught = (
            np.mean([is_flagged(case, written, least) for case, written in heard if case.thorny is thorny])
            for thorny in (False, True)
        )
        print(f"Without words under {least}: {caught:.0%} of stings are flagged, and {false:.1%} of the others")
        if false < MOST_FALSE_FLAGS:
            break
    return least


def _marked(dictation: Dictation, evidence: Evidence) -> tuple[list[list[float]], list[bool], int, int]:
    """After the opening: each word's features and whether it was said, then the errors and the words said."""
    written, said = ["".join(words(word.text)) for word in evidence.words], words(dictation.case.text)
    starts = range(len(dictation.opening.split()) + 1)
    start = min(starts, key=lambda start: word_errors(dictation.case.text, " ".join(written[start:])))
    blocks = SequenceMatcher(None, written[start:], said, autojunk=False).get_matching_blocks()
    right = {block.a + step for block in blocks for step in range(block.size)}
    rows = evidence.features[start:] if written else []
    errors = word_errors(dictation.case.text, " ".join(word.text for word in evidence.words[start:]))
    return rows, [place in right for place in range(len(rows))], errors, len(said)


if __name__ == "__main__":
    main()
