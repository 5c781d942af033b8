"""Run as `python -m training.language TEXT`. It reports on the halves that it did not fit on."""

import argparse
import json
from collections import Counter
from pathlib import Path

import numpy as np

from audio.language.detection import FOLDER, features, foreign_language, may_be_foreign, words_without
from training.flags.cases import TEST, VALIDATION, read_cases, read_compliments
from training.logistic import fit_logistic

FEWEST_USES = 2
REAL = ("praise.jsonl", "table-talk.jsonl")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.language", description=__doc__)
    parser.add_argument("text", type=Path, help="the folder of real people's words")
    folder = parser.parse_args().text
    real = [json.loads(line)["text"] for name in REAL for line in (folder / name).read_text("utf-8").splitlines()]
    foreign, odd = [line.split(" ", 1) for line in _lines("foreign.txt")], _lines("odd_english.txt")

    uses = Counter(word for case in read_compliments() for word in words_without(case.text) if word.isascii())
    everyday = sorted(word for word, count in uses.items() if count >= FEWEST_USES)
    (FOLDER / "english.txt").write_text("\n".join(everyday) + "\n", encoding="utf-8")

    english = _features([*(case.text for case in read_cases(VALIDATION)), *real[::2], *odd[::2]])
    other = _features([text for _, text in foreign[::2] if min(text.replace(" ", "")) < "\u0250"])
    weights, _ = fit_logistic([*english, *other], [False] * len(english) + [True] * len(other), penalty=1)
    bar = round(float(np.max(np.array(english) @ weights)) + 0.01, 2)
    (FOLDER / "detection.json").write_text(json.dumps({"weights": weights, "bar": bar}) + "\n", encoding="utf-8")

    reported = {"compliments": [case.text for case in read_cases(TEST)], "real": real[1::2], "odd": odd[1::2]}
    for name, texts in reported.items():
        wrong = list(filter(foreign_language, texts))
        print(f"English taken for foreign, {name}: {len(wrong)} of {len(texts)} {wrong}")
    found = [(code, foreign_language(text)) for code, text in foreign[1::2]]
    print(f"Foreign: {sum(bool(as_) for _, as_ in found)} of {len(found)} found,", end=" ")
    print(f"{sum(code == as_ for code, as_ in found)} with the right language")


def _lines(name: str) -> list[str]:
    return Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()[1:]


def _features(texts: list[str]) -> list[list[float]]:
    return [features(words) for words in map(words_without, texts) if may_be_foreign(words)]


if __name__ == "__main__":
    main()
