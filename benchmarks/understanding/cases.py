"""The labelled sentences, each with the moment at which it is said."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from host.understanding.questions import Act, Answered, Later, Question
from host.understanding.slots import TEXT_IS_A_NAME
from prompts.listening import phrases, sentences, table_names

FOLDER = Path(__file__).parent
SPLITS = ("tune", "report")
KINDS = ("answer", "compliment", "command", "question", "correction", "introduction", "time", "unmet", "chatter")
BREATH_KINDS = ("breath", "withdrawn", "qualified")
CALLS = {"vote": ("why",), "veto_window": ("veto",)}

Row = Mapping[str, Any]


@dataclass(frozen=True)
class Label:
    meaning: str  # one in prompts/phrases, or "unmet" or "stranger"
    player: str | None = None
    players: tuple[str, ...] = ()
    number: int | None = None
    words: tuple[str, ...] = ()  # these must be in the answer's text
    is_command: bool = False
    alternatives: tuple[str, ...] = ()  # other meanings that would serve the speaker as well
    later: Later | None = None


@dataclass(frozen=True)
class Case:
    text: str
    kind: str
    players: tuple[str, ...]
    question: Question
    means: tuple[Label, ...]  # empty for chatter, and for what is withdrawn
    typed: bool = False
    corrects: bool = False  # `means` is the last answer, as it should have been


def rows(name: str) -> list[Row]:
    return [json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def read_cases(name: str) -> list[Case]:
    return [_case(row) for row in rows(name)]


def template_cases() -> Iterator[Case]:
    """Every sentence of every template. Only the meaning is labelled."""
    slots = {"player": "Ben", "player2": "Cy", "players": "Ana and Cy", "names": "Eve and Omar", "name": "Eve"}
    slots |= {
        "number": "7",
        "time": "two minutes",
        "clock": "nine",
        "group": "the Monday group",
        "games": "Facade and the race",
    }
    for table in table_names():
        is_command = table == "commands"
        wake = "Host, " if is_command or phrases(table).addressed else ""
        question = Question("", phrases="quiet" if is_command else table)
        for meaning, templates in phrases(table).answers.items():
            for sentence in (sentence for template in templates for sentence in sentences(template)):
                label = Label(meaning, is_command=is_command)
                slots["text"] = "Eve" if meaning in TEXT_IS_A_NAME else "you shine"
                yield Case(
                    wake + sentence.format_map(slots), "template", ("Ana", "Ben", "Cy", "Di"), question, (label,)
                )


def _case(row: Row) -> Case:
    game, last = row.get("game", ""), None
    if before := row.get("last"):
        answer = before["answer"]
        answer = Act(**answer | {"players": tuple(answer.get("players", ()))})
        last = Answered(_question(before, game), answer)
    question, means = _question(row, game, last), tuple(map(_label, row["means"]))
    typed, corrects = row.get("typed", False), row.get("corrects", False)
    return Case(row["text"], row["kind"], tuple(row["players"]), question, means, typed, corrects)


def _question(row: Row, game: str, last: Answered | None = None) -> Question:
    wait, table = row["wait"], row["table"]
    among, calls = tuple(row.get("among", ())), CALLS.get(table, ())
    return Question(wait, row.get("turn"), among, "" if table == wait else table, calls, game, last)


def _label(row: Row) -> Label:
    return Label(
        row["meaning"],
        row.get("player"),
        tuple(row.get("players", ())),
        row.get("number"),
        tuple(row.get("words", ())),
        row.get("command", False),
        tuple(row.get("or", ())),
        Later(**row["later"]) if "later" in row else None,
    )
