"""Which compliments the host would answer, of the flagger's model-labelled test cases."""

import argparse
from collections import Counter

from engine.facade.state import Compliment
from host.flagging.classifier import Classifier
from host.games.facade.quips import quips_on
from prompts.wording import Wording
from training.flags.cases import TEST, read_cases


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="print each backhanded one that gets an answer")
    show = parser.parse_args().show
    classifier, wording = Classifier(), Wording(0)
    cases, by_words, answered = Counter[bool](), Counter[bool](), Counter[bool]()
    for case in read_cases(TEST):
        cases[case.thorny] += 1
        if line := next(quips_on(Compliment("Ana", "Ben", case.text, case.topic), ()), None):
            by_words[case.thorny] += 1
            if classifier.thorn(case.text, case.context) is None:
                answered[case.thorny] += 1
                if show and case.thorny:
                    print(f"{case.text} / {wording.line(line.key, **line.slots)}")
    print("| Compliments | Cases | By the word lists alone | With the flagger too |\n" + "| --- " * 4 + "|")
    for name, thorny in (("kind", False), ("backhanded", True)):
        print(f"| {name} | {cases[thorny]} | {by_words[thorny]} | {answered[thorny]} |")


if __name__ == "__main__":
    main()
