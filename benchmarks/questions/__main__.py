"""python -m benchmarks.questions [--split report] [--words WORDS]: docs/developers/questions.md has the method."""

import argparse
from collections.abc import Callable, Iterable
from pathlib import Path

from host.understanding.intents import shipped_model
from host.understanding.interpreting import likeliest
from host.understanding.names import NameBook
from host.understanding.query import ME, Asks, Query, Span
from host.understanding.questions import Act, Guess, Question
from host.understanding.reading import Reader
from host.understanding.recalling import RECALL, RECALLING, queries_in
from host.understanding.templates import Templates
from host.understanding.understanding import Understanding
from training.understanding.collected import Collections

PLAYERS = ("Ana", "Ben", "Cy", "Di", "Sarah", "Tom")
WAIT = Question("writing", game="facade")
# The readings in the files do not tell these apart.
SAME = {
    "round=-1": "round=last",
    f"round={Span.JUST_NOW}": "round=last",
    "round=final": "round=last",
    "game=-1": "game=last",
}


def cases(split: str) -> list[tuple[str, str]]:
    lines = Path(__file__).with_name(f"{split}.tsv").read_text("utf-8").splitlines()
    return [(question, reading) for question, reading in (line.split("\t") for line in lines)]


def is_read_as(act: object, expected: str) -> bool:
    """Every part must be right. Of the deeds that the words may mean, one must be the expected one."""
    asks, deed, *parts = (SAME.get(part, part) for part in expected.split())
    queries = queries_in(act) if isinstance(act, Act) and act.meaning in RECALLING else ()
    if len(queries) != 1 or not isinstance(act, Act):
        return False
    return deed in queries[0].deeds and _asks(queries[0]) == asks and _parts(queries[0], act) == set(parts)


def _asks(query: Query) -> str:
    if query.of_whom and query.asks in (Asks.WHO, Asks.MOST, Asks.LEAST):
        return "whom" if query.asks is Asks.WHO else f"{query.asks}-whom"
    return query.asks


def _parts(query: Query, act: Act) -> set[str]:
    by, to = (",".join(side).replace(ME, act.player or "me") for side in (query.by, query.to))
    slots = {"by": by, "to": to, "round": query.round, "game": query.game_name or query.game, "number": query.number}
    parts = (f"{name}={value}" for name, value in (*slots.items(), ("words", " ".join(query.words))) if value)
    return {SAME.get(part, part) for part in parts} | ({"not"} if query.negated else set())


def by_intent(text: str) -> object:
    """The baseline: a command for each kind of question."""
    reader = Reader(Templates(NameBook(PLAYERS, {}), {}, NameBook(["Host"], {})), shipped_model, WAIT, typed=False)
    meant, probability = likeliest(reader.interpreter(text).odds())
    return meant if probability >= shipped_model().calibration.act else None


def report(title: str, read: Callable[[str], object], split: str, *, show: bool) -> None:
    right = misread = 0
    for question, expected in (marked := cases(split)):
        act = read(f"Host, {question}")
        is_right = is_read_as(act, expected)
        right += is_right
        misread += not is_right and isinstance(act, Act) and (act.meaning != RECALL or bool(act.queries))
        if show and not is_right:
            print(f"  {question} | {expected} | {getattr(act, 'queries', ()) or act}")
    print(
        f"{title}: {right} of {len(marked)} read rightly, {misread} misread, {len(marked) - right - misread} declined"
    )


def report_drawn(title: str, read: Callable[[str], object], texts: Iterable[str], *, show: bool) -> None:
    acts = {text: read(text) for text in texts}
    meant = {text: act.meant if isinstance(act, Guess) else act for text, act in acts.items()}
    drawn = [text for text, act in meant.items() if isinstance(act, Act) and act.meaning == RECALL]
    print(f"{title}: {len(drawn)} of {len(acts)} taken for a question about the evening", *drawn * show, sep="\n  ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("tune", "report"), default="tune")
    parser.add_argument("--words", type=Path, help="the folder of real people's words")
    options, understanding = parser.parse_args(), Understanding(PLAYERS)
    show = options.split == "tune"  # nobody is to learn from the other split's faults

    def read(text: str) -> object:
        return next(iter(understanding.understand(text, WAIT)), None)

    report("Whole phrases and intents alone", by_intent, options.split, show=False)
    report("Read by their parts", read, options.split, show=show)
    if options.words:
        real = Collections(options.words, options.split)
        report_drawn("Real requests", read, (f"Host, {each.text}" for each in real.requests()), show=show)
        report_drawn("Real table talk", read, (each.text for each in real.table_talk()), show=show)


if __name__ == "__main__":
    main()
