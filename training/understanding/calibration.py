"""Fits the exported model's temperature, handicaps and bars, on sentences that it was not taught."""

import json
import random
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from math import log
from pathlib import Path

from host.understanding.intents import CHATTER, Calibration, Model, Parse, Tagged
from host.understanding.interpreting import Interpreter, Meant, Odds, effect_of
from host.understanding.questions import Answer, Guess, Question
from host.understanding.tokens import Token
from host.understanding.understanding import Understanding, decide
from prompts.listening import is_weighty, meanings_by_intent, table_names
from training.understanding.augment import Utterance, said
from training.understanding.corpus import Sentence
from training.understanding.lessons import labels_of

TELLINGS = 2
OUT_OF_PLACE_SHARE = 0.05
# What each outcome costs the table, in yes-or-no questions.
QUESTION, NEEDLESS_QUESTION, MISS, WRONG, WRONG_SCORE = 1, 1.5, 4, 8, 14
SHAPES = {
    "temperature": (0.8, 0.9, 1.0, 1.15),
    "out_of_place": (2.0, 3.0, 4.0),
    "uncalled": (0.0, 1.0, 2.0),
    "called_chatter": (1.0, 2.0, 3.0),
}
BARS = [step / 20 for step in range(3, 20)]


@dataclass(frozen=True)
class Case:
    interpreter: Interpreter
    meant: Meant


class _Remembering(Model):
    """The sentences stay the same while the calibration changes."""

    def parse(self, tokens: Sequence[Token]) -> Parse:
        return self._parse(tuple(tokens))

    @cache  # noqa: B019
    def _parse(self, tokens: tuple[Token, ...]) -> Parse:
        return super().parse(tokens)


class _Oracle(Model):
    """Reads one utterance by its labels."""

    def __init__(self, utterance: Utterance) -> None:
        self._utterance, self.calibration = utterance, Calibration()

    def parse(self, tokens: Sequence[Token]) -> Parse:
        labelled = zip(tokens, labels_of(self._utterance, tokens), strict=True)
        tags = tuple(Tagged(token, label.role, 1.0, label.in_text, False) for token, label in labelled)
        return Parse({self._utterance.intent: 0.0}, 0.0, tags)


def calibrate(folder: Path, held_out: Sequence[Sentence]) -> str:
    """Writes the calibration into the model's folder, and gives a summary."""
    model, chance = _Remembering(folder), random.Random(0)
    cases = [_case(said([sentence], chance), model, chance) for sentence in held_out for _ in range(TELLINGS)]

    def surprise(calibration: Calibration) -> float:
        model.calibration = calibration
        return -sum(log(0.005 + _probability(case.interpreter.odds(), case.meant)) for case in cases)

    fitted = Calibration(out_of_place=2.0)
    for name, values in SHAPES.items():
        fitted = _best(fitted, name, values, surprise)
    model.calibration = fitted
    odds = [case.interpreter.odds() for case in cases]

    def costs(bars: Calibration) -> list[float]:
        return [_cost(each, case.meant, bars) for each, case in zip(odds, cases, strict=True)]

    fitted = replace(fitted, act=0.8, act_on_score=0.95)
    fitted = _best(fitted, "ask", BARS[:7], lambda bars: sum(costs(bars)))
    fitted = _best(fitted, "act", BARS[7:], lambda bars: sum(costs(bars)))
    fitted = _best(fitted, "act_on_score", [bar for bar in BARS if bar >= fitted.act], lambda bars: sum(costs(bars)))
    facts = {"calibration": asdict(fitted), "intents": model.intents}
    (folder / "model.json").write_text(json.dumps(facts, indent=1) + "\n", encoding="utf-8")
    spent = costs(fitted)
    at_once, asked, wrong = spent.count(0), spent.count(QUESTION), spent.count(WRONG) + spent.count(WRONG_SCORE)
    return f"{fitted}\nOf {len(cases)} held out: {at_once} at once, {asked} after a question, {wrong} wrong"


def _best(start: Calibration, name: str, values: Sequence[float], cost: Callable[[Calibration], float]) -> Calibration:
    return min((replace(start, **{name: value}) for value in values), key=cost)


def _case(utterance: Utterance, model: Model, chance: random.Random) -> Case:
    """Mostly at a question that it answers. Typed, since then everything can be acted on."""
    tables = [table for table in table_names() if meanings_by_intent(table) and table != "commands"]
    fitting = [table for table in tables if utterance.intent in meanings_by_intent(table)]
    anywhere = utterance.intent == CHATTER or not fitting or chance.random() < OUT_OF_PLACE_SHARE
    question = Question(chance.choice(tables if anywhere else fitting))
    understanding = Understanding(utterance.players, model=lambda: model)
    interpreter = understanding.interpreter(understanding.matcher(utterance.text, typed=True), question)
    truth = replace(interpreter, model=lambda: _Oracle(utterance)).odds()
    return Case(interpreter, max(truth, key=truth.__getitem__))


def _probability(odds: Odds, meant: Meant) -> float:
    return sum(p for each, p in odds.items() if effect_of(each) == effect_of(meant))


def _cost(odds: Odds, meant: Meant, bars: Calibration) -> float:
    decided = decide(odds, bars)
    if isinstance(decided, Guess):
        if effect_of(decided.meant) == effect_of(meant):
            return QUESTION
        return NEEDLESS_QUESTION if meant is None else QUESTION + MISS
    if effect_of(decided) == effect_of(meant):
        return 0
    if isinstance(decided, Answer):
        return WRONG_SCORE if is_weighty(decided.meaning) else WRONG
    return NEEDLESS_QUESTION if meant is None else MISS
