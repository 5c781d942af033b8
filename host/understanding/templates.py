"""What an utterance means by the templates alone."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from host.understanding.matching import Matcher, with_slots
from host.understanding.names import NameBook, members, sayable
from host.understanding.numbers import length_of_time
from host.understanding.questions import Act, Question, Stranger, Unclear
from host.understanding.words import Word, plain_words, split_words
from prompts.listening import phrases, word_list

COMMANDS, HINTS, NARRATING = "commands", "hints", "quiet"
MOST_WORDS = 200
MOST_CHARACTERS = 4000
NEARLY_AS_GOOD = 2
# Commands whose templates are final although they have free words
ONLY_BY_TEMPLATE = (
    *("make_topics", "pronounce", "ban", "unban", "minutes", "until", "recommend", "compare_games"),
    *("remember_group", "rename_group", "is_group", "not_that_group", "describe_group", "forget_group"),
)


@dataclass(frozen=True)
class Templates:
    names: NameBook
    aliases: Mapping[str, str]
    wake: NameBook
    absent: tuple[str, ...] = ()  # people who can be asked about, though they have no seat

    @cached_property
    def everybody(self) -> NameBook:
        """With each of a pair by their own name too, since they may have played apart."""
        seats = self.names.players
        return NameBook(tuple(dict.fromkeys((*seats, *chain(*map(members, seats)), *self.absent))), self.aliases)

    groups: tuple[str, ...] = ()

    def read(self, matcher: Matcher, question: Question) -> Act | Unclear | None:
        readings = self._readings(matcher, question)
        found = _name_or_word(readings, matcher) or _cheapest(readings)
        if isinstance(found, Act) and (length := length_of_time(found.meaning, matcher.text)) is not None:
            return with_slots(COMMANDS, found, number=length)
        return found

    def hinted(self, matcher: Matcher, question: Question) -> Act | None:
        """A command that the words only point to."""
        start = self.after_wake_name(matcher.words)
        found = _cheapest(matcher.readings(HINTS, start)) if start or matcher.typed else None
        if isinstance(found, Act) and found.meaning in (*ONLY_BY_TEMPLATE, *question.calls):
            return replace(found, is_command=True)
        return None

    def matcher(self, text: str, *, typed: bool) -> Matcher:
        text = text[:MOST_CHARACTERS]
        for player in self.names.players:
            if sayable(player) != player and player in text and len(plain_words(text.partition(player)[0])) < 3:
                text = text.replace(player, f" {sayable(player)} ", 1)
        return Matcher(text, split_words(text)[:MOST_WORDS], self.names, typed, groups=self.groups)

    def _readings(self, matcher: Matcher, question: Question) -> list[tuple[int, Act]]:
        table = phrases(question.kind)
        start = self.after_wake_name(matcher.words)
        if start and (readings := _answers_before_commands(matcher, question, start)):
            return readings
        if matcher.typed:
            return _answers_before_commands(matcher, question, 0)
        bare = bare_commands(question)
        readings = [] if table.addressed else replace(matcher, dictating=table.dictation).readings(question.kind)
        return readings + [(cost + 1, command) for cost, command in _commands(matcher, 0) if command.meaning in bare]

    def after_wake_name(self, words: list[Word]) -> int:
        """Where the words after the host's name begin, or 0."""
        start = int(bool(words) and words[0].plain in word_list("greetings"))
        for end in range(start + 1, min(start + self.wake.most_words, len(words)) + 1):
            if any(self.wake.find(tuple(word.plain for word in words[start:end]), "", typed=False)):
                return end
        return 0

    def stranger(self, matcher: Matcher, question: Question) -> Stranger | None:
        """A word that would make this an answer, if it were a player's name."""
        for index, word in enumerate(matcher.words[:4]):
            written = matcher.text[word.start : word.end]
            looks_like_name = index > 0 and (matcher.typed or written.istitle()) and len(written) > 1
            if self.names.players and (word.plain in word_list("kin") or looks_like_name):
                if word.plain in word_list("common"):
                    continue
                names = NameBook(self.names.players, {**self.aliases, written: self.names.players[0]})
                if any(not answer.is_command for _, answer in self._readings(replace(matcher, names=names), question)):
                    return Stranger(written)
        return None


def bare_commands(question: Question) -> tuple[str, ...]:
    """Those that need no wake name just now."""
    return (*question.calls, *(() if phrases(question.kind).addressed else phrases(COMMANDS).choices))


def _commands(matcher: Matcher, start: int) -> list[tuple[int, Act]]:
    return [(cost, replace(answer, is_command=True)) for cost, answer in matcher.readings(COMMANDS, start)]


def _answers_before_commands(matcher: Matcher, question: Question, start: int) -> list[tuple[int, Act]]:
    """Words that are both answer the question, unless the wake name sets a command apart from a player's name."""
    answers = matcher.readings(question.kind, start)
    commands = [(cost + 1, command) for cost, command in _commands(matcher, start)]
    if any(command.meaning in ONLY_BY_TEMPLATE for _, command in commands):
        return commands
    if start and any(command.player is None for _, command in commands):
        answers = [(cost, answer) for cost, answer in answers if answer.player is None]
    return answers + commands


def _name_or_word(readings: list[tuple[int, Act]], matcher: Matcher) -> Unclear | None:
    """A player may be called Pass or Nobody. Words that fit with and without that player are not guessed at."""
    said = {word.plain for word in matcher.words}
    lowest = min((cost for cost, _ in readings), default=0)
    near = [(cost, answer) for cost, answer in readings if cost <= lowest + NEARLY_AS_GOOD]
    named = _cheapest([(cost, a) for cost, a in near if a.player and said.issuperset(plain_words(a.player))])
    unnamed = _cheapest([(cost, a) for cost, a in near if not (a.player or a.players)])
    return Unclear((named, unnamed)) if isinstance(named, Act) and isinstance(unnamed, Act) else None


def _cheapest(readings: list[tuple[int, Act]]) -> Act | Unclear | None:
    if not readings:
        return None
    lowest = min(cost for cost, _ in readings)
    best = {(a.meaning, a.player, a.players, a.number, a.more): a for cost, a in reversed(readings) if cost == lowest}
    return Unclear(tuple(reversed(best.values()))) if len(best) > 1 else next(iter(best.values()))
