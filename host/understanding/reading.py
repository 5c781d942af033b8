"""What one clause may mean, by the templates and the model together."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from host.understanding.intents import Model
from host.understanding.interpreting import Interpreter, Meant, Odds, effect_of, likeliest
from host.understanding.matching import Matcher, slot_sets, with_slots
from host.understanding.names import FEWEST_IN_A_LIST, are_only_names, sayable, split_names
from host.understanding.query_reading import Reading, read_queries
from host.understanding.questions import Act, Correction, Question, Unclear
from host.understanding.recalling import RECALL, RECALLING, as_command
from host.understanding.slots import TEXT_IS_A_NAME
from host.understanding.templates import COMMANDS, ONLY_BY_TEMPLATE, Templates
from host.understanding.tokens import tokens_of
from host.understanding.words import any_of, plain_words
from prompts.listening import meanings_by_intent, phrases, word_list

# The model takes a question about the past for one of these, or for one about the rules.
ABOUT_THE_PRESENT = ("score", "card", "topic", "turn")
NEAR_RECALLING = (*RECALLING, *ABOUT_THE_PRESENT)


@dataclass(frozen=True)
class Reader:
    templates: Templates
    model: Callable[[], Model]
    question: Question
    typed: bool
    speaker: str | None = None  # a seat
    _clauses: dict[str, "Clause"] = field(default_factory=dict, init=False, compare=False)

    def exact(self, text: str) -> Meant:
        """What needs no model."""
        return self._clause(text).exact

    def odds(self, text: str) -> Odds:
        clause = self._clause(text)
        return {clause.exact: 1.0} if clause.exact else dict(clause.odds)

    def sure(self, text: str) -> Meant:
        """What the words mean, if that is likely enough to act on."""
        best, probability = likeliest(self.odds(text))
        return best if probability == 1 or probability >= self.model().calibration.act else None

    def interpreter(self, text: str) -> Interpreter:
        return self._clause(text).interpreter

    def is_addressed(self, text: str) -> bool:
        interpreter = self.interpreter(text)
        return any(token.is_wake_name for token in interpreter.tokens) and interpreter.called

    def _clause(self, text: str) -> "Clause":
        """The steps that divide and qualify a breath come back to the same words many times."""
        if text not in self._clauses:
            self._clauses[text] = Clause(self, self.templates.matcher(text, typed=self.typed))
        return self._clauses[text]


@dataclass(frozen=True)
class Claim:
    """A reading by rule. It stands, unless the model is sure of a meaning that overrules it."""

    meant: Meant
    is_overruled_by: Callable[[Meant], bool] | None = None  # None: the model need not be asked
    probability: float = 1.0


@dataclass(frozen=True)
class Clause:
    reader: Reader
    matcher: Matcher

    @cached_property
    def exact(self) -> Meant:
        found = self._exact(self.matcher) or self._exact_with_own_name()
        is_open = found is None or (isinstance(found, Act) and found.meaning == RECALL)
        return self._recall if is_open and self._asked and self._asked.is_exact else found

    @cached_property
    def odds(self) -> Odds:
        """Those of the first claim that stands, or else the model's."""
        if len(self.matcher.words) == self.reader.templates.after_wake_name(self.matcher.words):
            return {}
        for claim in self._claims():
            if not (claim.is_overruled_by and (sure := self._models_choice) and claim.is_overruled_by(sure)):
                return {claim.meant: claim.probability}
        return self._models_odds

    @cached_property
    def interpreter(self) -> Interpreter:
        reader, text, names = self.reader, self.matcher.text, self.reader.templates.names
        tokens = tokens_of(text, names, reader.templates.wake)
        is_called = reader.templates.after_wake_name(self.matcher.words) > 0
        return Interpreter(reader.model, text, tokens, names, reader.question, reader.typed, is_called, reader.speaker)

    def _claims(self) -> Iterator[Claim]:
        """In their order of precedence."""
        templates, question, matcher, answer = self.reader.templates, self.reader.question, self.matcher, self._answer
        learnt = {meaning for each in meanings_by_intent(question.kind).values() for _, meaning in each}
        if answer and (answer.meaning in ONLY_BY_TEMPLATE if answer.is_command else answer.meaning not in learnt):
            yield Claim(self._loose)
        stranger = None if answer else templates.stranger(matcher, question)
        if stranger and not learnt:
            yield Claim(stranger)
        if hinted := None if answer else templates.hinted(matcher, question):
            bars = self.reader.model().calibration
            probability = 1.0 if hinted.meaning in question.calls else (bars.ask + bars.act) / 2
            yield Claim(hinted, lambda meant: _knows_better(meant, hinted), probability)
        if self._may_ask_about_the_evening:
            yield Claim(self._recall, _is_far_from_recalling)
        if (bare := _bare_names(matcher, question)) and self._may_be_names:
            yield Claim(bare)
        if stranger and not stranger.name.islower() and is_aimed(matcher):
            best, _ = likeliest(self._models_odds)
            yield from () if isinstance(best, Act | Correction) else (Claim(stranger),)
        yield from self._claims_of_free_words(answer) if answer else ()

    def _claims_of_free_words(self, answer: Act) -> Iterator[Claim]:
        loose, odds, aimed = self._loose, self._models_odds, is_aimed(self.matcher)
        best, probability = likeliest(odds)
        if answer.meaning == "words":  # the host has just asked for any words
            yield Claim(loose, lambda meant: effect_of(meant) != effect_of(loose))
            return
        if answer.meaning == "own_topic":
            yield Claim(loose, lambda meant: isinstance(meant, Act))
        if effect_of(best) == effect_of(loose) and probability >= 0.5:
            # In "To Ben, it's your turn" the model takes "it's" for a frame, as in "for Ben, and it's, ...".
            is_cut = isinstance(best, Act) and re.fullmatch(r"\w+['’]s ", answer.text.removesuffix(best.text))
            yield Claim(loose if is_cut and aimed else best)
        is_signed = answer.text and not self.matcher.text.rstrip().endswith(answer.text)  # "..., that's for Ben"
        is_aimless = best is None or (isinstance(best, Act) and best.meaning == "untargeted")
        if is_signed and is_aimless and any(effect_of(each) == effect_of(loose) for each in odds if odds[each] > 0.2):
            yield Claim(loose)
        if answer.text and answer.meaning in ("other", "self") and aimed:
            yield Claim(loose, lambda meant: _is_second_thought(meant, answer))

    @cached_property
    def _models_odds(self) -> Odds:
        """With the words that it cannot place: a compliment in French, say, or the parts of a question."""
        answer, wordless = self._answer, self._answer and replace(self._answer, text="")

        models, plausible = self.interpreter.odds(), self.reader.model().calibration.ask
        rivals = {meant: p for meant, p in models.items() if _is_about_the_present(meant) and p >= plausible}

        def filled(meant: Meant) -> Meant:
            if self._asked and isinstance(meant, Act) and meant.meaning in RECALLING:
                return self._recall
            if isinstance(meant, Act) and meant.meaning == RECALL:  # the rules cannot read it, so a rival does better
                return max(rivals, key=rivals.__getitem__, default=replace(meant, plain_form=self.matcher.text))
            return self._loose if answer and answer.text and meant == wordless else meant

        odds: Odds = {}
        for meant, p in models.items():
            odds[filled(meant)] = odds.get(filled(meant), 0.0) + p
        return odds

    @cached_property
    def _models_choice(self) -> Meant:
        best, probability = likeliest(self._models_odds)
        return best if probability >= self.reader.model().calibration.act else None

    @cached_property
    def _loose(self) -> Act | Unclear | None:
        """By a template, free words and all."""
        return self.reader.templates.read(self.matcher, self.reader.question)

    @property
    def _answer(self) -> Act | None:
        return self._loose.readings[0] if isinstance(self._loose, Unclear) else self._loose

    @cached_property
    def _asked(self) -> Reading | None:
        """As a question to the host about the evening."""
        templates, typed, words = self.reader.templates, self.reader.typed, self.matcher.words
        start = templates.after_wake_name(words)
        text = self.matcher.text[words[start - 1].end if start else 0 :]
        reading = read_queries(text, templates.everybody, templates.wake, typed=typed)
        return reading if reading and (typed or start or reading.is_called) else None

    @property
    def _recall(self) -> Act | None:
        return as_command(self._asked.queries, self._asked.words, self.reader.speaker) if self._asked else None

    @property
    def _may_ask_about_the_evening(self) -> bool:
        """With no deed, as in "how about Ben?", only if it can mean nothing else."""
        if not (self._asked and self._asked.is_plausible) or (self._answer and is_aimed(self.matcher)):
            return False
        return bool(self._asked.queries[0].deeds) or not any(map(_is_far_from_recalling, self._likely_meanings))

    @property
    def _likely_meanings(self) -> list[Meant]:
        return [meant for meant, p in self._models_odds.items() if p >= self.reader.model().calibration.ask]

    @property
    def _may_be_names(self) -> bool:
        bars, matcher = self.reader.model().calibration, self.matcher
        intents = self.interpreter.probabilities(self.reader.question.kind, bars)
        is_nothing_else = matcher.typed and matcher.text.istitle() and likeliest(self._models_odds)[0] is None
        return is_nothing_else or intents["names"] + intents["player"] >= bars.ask

    def _exact_with_own_name(self) -> Meant:
        """As exact as "Ana got it" is "I got it", if Ana says it."""
        reader, text = self.reader, self.matcher.text
        if not reader.speaker or reader.speaker not in (reader.question.among or (reader.speaker,)):
            return None
        name = sayable(reader.speaker)
        named = re.sub(any_of("my"), lambda _: f"{name}'s", re.sub(any_of("me"), lambda _: name, text))
        found = self._exact(reader.templates.matcher(named, typed=reader.typed)) if named != text else None
        is_theirs = isinstance(found, Act) and reader.speaker in (found.player, *found.players) and not found.text
        return found if is_theirs else None

    def _exact(self, matcher: Matcher) -> Meant:
        """An exact phrase. A template with free words in it fits much table talk too, so it needs more."""
        question = self.reader.question
        found = self.reader.templates.read(replace(matcher, strict=True), question)
        spotted = phrases(question.kind).keywords
        is_free = found is None or (isinstance(found, Act) and found.meaning == spotted)
        if spotted and is_free and re.search(any_of(spotted), matcher.text):
            return Act(spotted, text=matcher.text, plain_form=matcher.text)
        if found is None:
            return None
        answer = found.readings[0] if isinstance(found, Unclear) else found
        if answer.text and answer.meaning in TEXT_IS_A_NAME and isinstance(found, Act):
            name, table = answer.text.rstrip(".!?"), COMMANDS if answer.is_command else question.kind
            return with_slots(table, found, text=name) if are_only_names(split_names(name)) else None
        if answer.meaning in ONLY_BY_TEMPLATE:
            return found
        if answer.text:
            has_colon = matcher.text.partition(answer.text)[0].rstrip().endswith(":")
            return found if has_colon and (answer.player or answer.meaning == "self") else None
        if not answer.is_command and "names" in _slots(question, answer):
            names = tuple(name.rstrip(".!") if name.count(".") < 2 else name for name in answer.players)
            is_framed = question.kind == "nickname" and len(matcher.words) > len(plain_words(" ".join(names)))
            is_enough = answer.meaning != "names" or is_framed or len(names) >= FEWEST_IN_A_LIST  # as "add Eve" is
            is_plain = is_enough and are_only_names(names, typed=matcher.typed)
            return with_slots(question.kind, answer, players=names) if is_plain else None
        return found


def _is_about_the_present(meant: Meant) -> bool:
    return isinstance(meant, Act) and meant.is_command and meant.meaning in ABOUT_THE_PRESENT


def _is_far_from_recalling(meant: Meant) -> bool:
    return isinstance(meant, Act) and meant.meaning not in NEAR_RECALLING and not meant.meaning.startswith("about.")


def _knows_better(meant: Meant, hinted: Act) -> bool:
    """The model takes a request for topics for one topic, and any subject for the nearest pack."""
    if not isinstance(meant, Act) or "topic" in meant.meaning:
        return False
    if not meant.meaning.startswith("pack_"):
        return True
    return not set(plain_words(hinted.text)).isdisjoint(plain_words(" ".join(phrases(COMMANDS).answers[meant.meaning])))


def _slots(question: Question, answer: Act) -> frozenset[str]:
    sources = (question.kind, *phrases(question.kind).also)
    return slot_sets(next(each for each in sources if answer.meaning in phrases(each).answers), answer.meaning)[0]


def _bare_names(matcher: Matcher, question: Question) -> Act | None:
    """A word or two with capitals, where new names are awaited. No model can know every name."""
    is_one_small_word = len(matcher.words) == 1 and matcher.text.islower()
    names = split_names((matcher.text.title() if is_one_small_word else matcher.text).rstrip(".! "))
    for _, meaning in meanings_by_intent(question.kind).get("names", ())[:1]:
        if are_only_names(names) and not (meaning == "add" and set(names) & set(matcher.names.players)):
            return with_slots(question.kind, Act(meaning), players=names)
    return None


def is_aimed(matcher: Matcher) -> bool:
    """What begins "To Ben" is a compliment to Ben, whatever follows."""
    first = next((word.plain for word in matcher.words if word.plain not in word_list("fillers")), "")
    return first in word_list("aiming")


def _is_second_thought(meant: Meant, aimed: Act) -> bool:
    """As in "To Ben, oops, Tom, you shine", where the template takes the second name for part of the words."""
    if isinstance(meant, Act) and meant.meaning in ("other", "self"):
        return len(meant.text) < len(aimed.text) and str(meant.player) not in meant.text
    return isinstance(meant, Correction)
