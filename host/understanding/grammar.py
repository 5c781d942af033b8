"""What the listener is told to expect while a question is open."""

import math
import re
from functools import cache
from itertools import permutations

from audio.messages import Expecting, Phrase
from audio.number_words import below_a_hundred
from host.understanding.names import sayable
from host.understanding.questions import Question
from host.understanding.templates import COMMANDS, NARRATING, bare_commands
from host.understanding.understanding import Understanding
from prompts.listening import phrases, sentences

MOST_IN_A_LIST = 3
RARER = -1.0  # log odds of any wording but the plain one
TEXT = "{text}"
# Only a free transcription can tell these, and a wording without them must not stand in for one with them.
UNLISTED = re.compile(r"{(?!players?}|number})|\d")


def expecting(understanding: Understanding, question: Question, attending: bool = False) -> Expecting:
    table = phrases(question.kind)
    answers, calls = _phrases(question.kind), _phrases(COMMANDS, bare_commands(question))
    seats = question.among or understanding.players
    players = tuple(map(sayable, seats))
    aliases = tuple(alias.title() for alias, seat in understanding.aliases.items() if seat in seats)
    return Expecting(
        names=() if table.any_words else understanding.players,  # a name is then written as it sounds
        wake_name=understanding.wake_name,
        answers=calls if table.addressed else answers + calls,
        addressed_answers=answers if table.addressed else (),
        commands=_phrases(COMMANDS),
        slots=(("{player}", players + aliases), ("{players}", _lists(players)), ("{number}", below_a_hundred())),
        dictation=table.dictation,
        shout=next((each.text for each in answers if each.meaning == table.shout and not each.prior), ""),
        shouter=(table.shout and question.player) or "",
        attending=attending,
        # While the host reads an answer back, a correction needs no wake name.
        addressed=table.addressed and not (question.last and question.kind == NARRATING),
    )


def _lists(players: tuple[str, ...]) -> tuple[str, ...]:
    """One name, or a few. A longer list is left to the free transcription."""
    several = (names for count in range(2, MOST_IN_A_LIST + 1) for names in permutations(players, count))
    return (*players, *(f"{', '.join(names[:-1])} and {names[-1]}" for names in several))


@cache
def _phrases(table: str, only: tuple[str, ...] | None = None) -> tuple[Phrase, ...]:
    found: dict[str, Phrase] = {}
    for source in (table, *phrases(table).also):
        for meaning, templates in phrases(source).answers.items():
            if only is None or meaning in only:
                for phrase in _wordings(table, meaning, templates):
                    found.setdefault(phrase.text.casefold(), phrase)
        found |= {text.casefold(): Phrase(text, "own_words", RARER) for text in phrases(source).own_words}
    if table != COMMANDS and any(text.startswith("{player} ") for text in found):
        found.setdefault("{player}", Phrase("{player}", "name", unfinished=True))  # the rest may follow a pause
    return tuple(
        phrase._replace(unfinished=True) if "{players}" in text or f"{text} {{player}}" in found else phrase
        for text, phrase in found.items()
    )


def _wordings(table: str, meaning: str, templates: list[str]) -> list[Phrase]:
    """The more ways there are to say a thing, the rarer each is. A single letter is for typing."""
    said = [sentence for template in templates for sentence in sentences(template)]
    said += [] if TEXT in said[0] else [f"{said[0]}, please"]
    rare = RARER - math.log(len(said)) / 3
    wordings = []
    for sentence in sorted(said, key=lambda sentence: TEXT not in sentence):
        opening = phrases(table).dictation and sentence.endswith(TEXT)
        text = sentence.removesuffix(TEXT).rstrip(": ") if opening else sentence
        # A command's number may be any number at all, and the nearest one on a list is not good enough.
        if len(text) > 1 and not UNLISTED.search(text) and not (table == COMMANDS and "{number}" in text):
            name = f"{COMMANDS}.{meaning}" if table == COMMANDS else meaning
            wordings.append(Phrase(text, name, 0.0 if sentence == said[0] else rare, opening=opening))
    return wordings
