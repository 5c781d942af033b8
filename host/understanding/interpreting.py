"""What a sentence may mean at this question, by the learned model, and how likely each meaning is."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import exp, log

from host.understanding.intents import CHATTER, UNMET, WITHDRAWN, Calibration, Model, Parse, Role, Tagged, logistic
from host.understanding.matching import with_slots
from host.understanding.names import NameBook
from host.understanding.questions import Act, Answered, Correction, Question, Stranger, Unclear, Unsupported, Withdrawn
from host.understanding.slots import ONLY_WORTH_ASKING, Filled, Sentence
from host.understanding.templates import COMMANDS, NARRATING, bare_commands
from host.understanding.tokens import Token
from host.understanding.words import any_of
from prompts.listening import meanings_by_intent, phrases, word_list

NEGLIGIBLE = 0.01
CHATTER_AFTER_A_YES = 0.8  # the share of it that is an answer after all; too little to act on by itself
ONLY_PATIENCE = ("wait", "later")  # these replace no answer
AFTER_A_GAME = "again"
ONLY_A_NAME = ("player", "for_player")

Meant = Act | Correction | Unclear | Stranger | Unsupported | Withdrawn | None
Odds = dict[Meant, float]


@dataclass(frozen=True)
class Interpreter:
    model: Callable[[], Model]
    text: str
    tokens: Sequence[Token]
    book: NameBook
    question: Question
    typed: bool
    begins_with_call: bool
    speaker: str | None = None

    @cached_property
    def parse(self) -> Parse:
        return self.model().parse(self.tokens, self.question.game)

    @cached_property
    def called(self) -> bool:
        return self.begins_with_call or any(tag.role is Role.CALL and tag.token.is_wake_name for tag in self.parse.tags)

    @cached_property
    def sentence(self) -> Sentence:
        return Sentence(self.text, self.parse.tags, self.book, self.typed, self.speaker)

    def odds(self) -> Odds:
        """They add up to about 1. None is table talk."""
        odds = self._chained() or summed(self._meanings())
        if (last := self.question.last) and (corrects := self._corrects(last)) > NEGLIGIBLE:
            corrections = summed(self._corrections(last))
            share = corrects * sum(corrections.values())
            odds = {meant: p * (1 - share) for meant, p in odds.items()}
            odds |= {meant: p * corrects for meant, p in corrections.items()}
        heard = {meant: p * (1 - self.overheard) for meant, p in odds.items()}
        return heard | {None: heard.get(None, 0.0) + self.overheard}

    @cached_property
    def overheard(self) -> float:
        """The probability that words like these are table talk at this question, whatever they would mean."""
        table = NARRATING if phrases(self.question.kind).addressed else self.question.kind
        if self.typed or self.called or table not in self.parse.talk:
            return 0.0
        # The answer comes from one player, and the talk from all of them.
        in_turn = log(len(self.book.players)) if self.question.by_its_player else 0.0
        return logistic(self.parse.talk[table] + self.model().calibration.overheard.get(table, 0.0) - in_turn)

    @property
    def is_request(self) -> bool:
        """Of some kind, even if it lacks a name or a number."""
        return sum(p for intent, p in self._likely(self.question.kind) if _is_for_the_host(intent)) > 0.5

    def probabilities(self, table: str, calibration: Calibration) -> dict[str, float]:
        """Of each intent, given that this table's question is open."""
        logits = {
            intent: logit / calibration.temperature - self._handicap(intent, table, calibration)
            for intent, logit in self.parse.logits.items()
        }
        top = max(logits.values())
        weights = {intent: exp(logit - top) for intent, logit in logits.items()}
        total = sum(weights.values())
        return {intent: weight / total for intent, weight in weights.items()}

    def _handicap(self, intent: str, table: str, calibration: Calibration) -> float:
        if intent in meanings_by_intent(table):
            return 0.0
        if intent == WITHDRAWN and not re.search(rf"{any_of('denying')}|n['’]t\b", self.text):
            return calibration.out_of_place
        if intent == CHATTER:
            return calibration.called_chatter if self.called else 0.0
        if _is_for_the_host(intent):
            return 0.0 if self.called else calibration.uncalled
        return calibration.out_of_place

    def _likely(self, table: str) -> Iterator[tuple[str, float]]:
        probabilities = self.probabilities(table, self.model().calibration)
        kept = {intent: p for intent, p in probabilities.items() if p > NEGLIGIBLE}
        return iter(sorted(kept.items(), key=lambda each: -each[1]))

    def _meanings(self) -> Iterator[tuple[float, Meant]]:
        table = self.question.kind
        is_open = self.typed or self.called or not phrases(table).addressed
        for intent, p in self._likely(table):
            is_cheer = intent == "player" and phrases(table).standing and self._is_only_names()
            if self._is_to_somebody and self._opening_yes_or_no():
                yield p, None
            elif is_open and not is_cheer and (filled := self._answer(table, intent)):
                yield p * filled[0], filled[1]
            elif self._objects_to_the_result:
                yield p * ONLY_WORTH_ASKING, with_slots(COMMANDS, Act("undo", is_command=True))
            elif intent != "dont_know" and (filled := self._opening_yes_or_no()):
                yield p * (CHATTER_AFTER_A_YES if intent == CHATTER else 1.0), filled[1]
            else:
                sureness, meant = self._command(intent) or (1.0, None)
                yield p * sureness, meant

    @property
    def _objects_to_the_result(self) -> bool:
        """At "Another game?", "no wait, Ana got it" must not end the night, even if it is too late to correct."""
        is_no = self.question.wait == AFTER_A_GAME and self.tokens[0].text in word_list("noes")
        return is_no and self.parse.corrects > 0.5

    def _opening_yes_or_no(self) -> Filled | None:
        """At a yes-or-no question, whatever follows: "Yes, we printed them"."""
        first, table = self.tokens[0].text, self.question.kind
        intent = "yes" if first in word_list("yeses") else "no" if first in word_list("noes") else ""
        return self._answer(table, intent) if {"yes", "no"} <= set(phrases(table).choices) and not self.called else None

    @cached_property
    def _is_to_somebody(self) -> bool:
        """As "No, Oliver, you can't" is. A recogniser may leave the commas out."""
        marks, rest = [token.is_mark for token in self.tokens[1:4]], [t for t in self.tokens[1:] if not t.is_mark]
        if len(rest) < 2 or not (rest[0].capital or rest[0].likeness):
            return False
        return rest[1].text.partition("'")[0] == "you" or (marks == [True, False, True] and self._is_chatter)

    @property
    def _is_chatter(self) -> bool:
        return next(self._likely(self.question.kind))[0] == CHATTER

    def _is_only_names(self) -> bool:
        return all(tag.role or tag.token.is_mark or tag.token.text in word_list("fillers") for tag in self.parse.tags)

    def _answer(self, table: str, intent: str) -> Filled | None:
        filled = [found for each in meanings_by_intent(table).get(intent, ()) if (found := self.sentence.answer(*each))]
        if filled and isinstance(filled[0][1], Stranger):  # unless another meaning takes new names
            filled = [each for each in filled if isinstance(each[1], Act) and each[1].players] or filled
        return filled[0] if filled else None

    def _command(self, intent: str) -> tuple[float, Meant] | None:
        if not (self.typed or self.called or intent in bare_commands(self.question)):
            return None
        if intent.startswith(UNMET):
            return 1.0, Unsupported()
        if intent in (WITHDRAWN, "never_mind"):
            return 1.0, Withdrawn()
        is_command = intent in phrases(COMMANDS).answers
        filled = self.sentence.answer(COMMANDS, intent) if is_command else self._answer(COMMANDS, intent)
        match filled:
            case (sureness, Act() as answer):
                return sureness, replace(answer, is_command=True)
            case (sureness, Unclear(readings)):
                return sureness, Unclear(tuple(replace(each, is_command=True) for each in readings))
        return None

    def _chained(self) -> Odds | None:
        """Several answers in one breath, each read by itself."""
        if not (phrases(self.question.kind).several and (starts := _starts_of_further_answers(self.parse.tags))):
            return None
        answers: list[Act] = []
        sureness = 1.0
        for start, end in zip((0, *starts), (*starts, len(self.tokens)), strict=True):
            part = replace(self, tokens=_without_joiners(self.tokens[start:end]), begins_with_call=self.called)
            odds = summed(part._meanings())
            best = max(odds, key=odds.__getitem__, default=None)
            if not isinstance(best, Act) or best.is_command:
                return None
            answers = [*(answers[:-1] if part.parse.corrects > 0.5 else answers), best]
            sureness = min(sureness, odds[best])
        return {replace(answers[0], more=tuple(answers[1:])): sureness}

    def _corrects(self, last: Answered) -> float:
        """The probability. "Not Ben, Tom" corrects an answer about Ben, and no other."""
        if self.sentence.free_text and (self.parse.tags[0].in_text or self.parse.tags[0].role is Role.NAME):
            return 0.0  # a compliment with nothing before it, whatever it says
        if not (mentioned := self.sentence.mentioned):
            says_so = self.parse.corrects > 0.5 and re.match(any_of("amending"), self.text)
            return 1.0 if says_so else self.parse.corrects
        if mentioned.isdisjoint((last.answer.player, *last.answer.players)):
            return 0.0
        denies = any(tag.token.text.endswith(("not", "n't")) and not tag.in_text for tag in self.parse.tags)
        return 1.0 if denies and not self.sentence.free_text else self.parse.corrects

    def _corrections(self, last: Answered) -> Iterator[tuple[float, Meant]]:
        table = COMMANDS if last.answer.is_command else last.question.kind
        for intent, p in self._likely("target" if last.answer.is_command else table):
            filled = self._amended(table, last.answer, intent) or self._answer(table, intent)
            if filled and isinstance(answer := filled[1], Act) and answer.meaning not in ONLY_PATIENCE:
                if table == "compliment" and answer.meaning in ("other", "self") and not answer.text:
                    answer = with_slots(table, answer, text=last.answer.text)
                yield p * filled[0], Correction(answer)

    def _amended(self, table: str, old: Act, intent: str) -> Filled | None:
        """The old answer with only its name, or only its words, changed."""
        only_words = intent == "said" or (intent == "compliment" and not self.sentence.names)
        if only_words and old.meaning in ("other", "self") and self.sentence.free_text:
            return 1.0, with_slots(table, old, text=self.sentence.free_text)
        named = self.sentence.answer("someone", "player") if intent in ONLY_A_NAME else None
        if not (named and isinstance(named[1], Act) and old.player) or old.more:
            return None
        sureness, player = named[0], named[1].player
        if not old.players or old.player in self.sentence.mentioned:
            return sureness, with_slots(table, old, player=player)
        wrong = next((each for each in old.players if each in self.sentence.mentioned), old.players[-1])
        return sureness, with_slots(
            table, old, players=tuple(player if each == wrong else each for each in old.players)
        )


def _is_for_the_host(intent: str) -> bool:
    return intent in phrases(COMMANDS).answers or intent.startswith((UNMET, WITHDRAWN))


def likeliest(odds: Odds) -> tuple[Meant, float]:
    return max(odds.items(), key=lambda each: each[1], default=(None, 0.0))


def summed(meanings: Iterable[tuple[float, Meant]]) -> Odds:
    """Answers that differ only in their words are one, with the words of the likeliest."""
    odds: Odds = {}
    for p, meant in meanings:
        same = next((known for known in odds if effect_of(known) == effect_of(meant)), meant)
        odds[same] = odds.get(same, 0.0) + p
    return odds


def effect_of(meant: Meant) -> object:
    """What matters when two readings are compared."""
    match meant:
        case Act():
            return replace(meant, text="")
        case Correction(answer):
            return Correction, effect_of(answer)
    return meant


def _starts_of_further_answers(tags: Sequence[Tagged]) -> list[int]:
    """Where the model says, and wherever the names go round again, as in "Ana found Ben, Cy found Di"."""
    starts: list[int] = []
    roles: list[Role] = []
    for at, tag in enumerate(tags):
        if at and (tag.begins > 0.5 or (roles and roles[0] is tag.role is not roles[-1])):
            starts.append(at)
            roles = []
        if tag.role in (Role.NAME, Role.SECOND_NAME):
            roles.append(tag.role)
    return starts


def _without_joiners(tokens: Sequence[Token]) -> Sequence[Token]:
    while len(tokens) > 1 and (tokens[-1].is_mark or tokens[-1].text in ("and", "then", "plus", "also", "oh")):
        tokens = tokens[:-1]
    return tokens
