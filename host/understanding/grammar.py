"""What the listener is told to expect while a question is open."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import permutations

from audio.listening.messages import Expecting, Fit
from host.understanding.matching import takes_text
from host.understanding.names import sayable
from host.understanding.questions import Answer, Question, Stranger, Unclear, Understood
from host.understanding.templates import COMMANDS, bare_commands
from host.understanding.understanding import Understanding
from prompts.listening import phrases, sentences, word_list


def expecting(understanding: Understanding, question: Question, attending: bool = False) -> Expecting:
    table = phrases(question.table)

    def fit(text: str) -> Fit:
        found, matcher = understanding.by_template(text, question), understanding.matcher(text, typed=False)
        start = understanding.after_wake_name(matcher.words)
        answered = isinstance(found, Answer | Unclear)
        open_to_it = bool(start) or not table.addressed
        unfinished = open_to_it and matcher.awaits_more(question.table, start, answered=answered)
        if found is None or isinstance(found, Stranger):
            return Fit.BEGUN if found or start or unfinished else Fit.NOTHING
        answer = found.readings[0] if isinstance(found, Unclear) else found
        if answer.is_command:
            return Fit.OPEN if matcher.awaits_more(COMMANDS, start, answered=True) else Fit.WHOLE
        return Fit.OPEN if unfinished or takes_text(question.table, answer.meaning) else Fit.WHOLE

    answers = _plain_forms(understanding, question.table, question)
    commands = _plain_forms(understanding, COMMANDS, question)
    bare_names = [name for name in understanding.choices(question) if name in understanding.players]
    calls = _plain_forms(understanding, COMMANDS, question, bare_commands(question))
    players = tuple(map(sayable, question.among or understanding.players))
    return Expecting(
        names=understanding.players,
        wake_name=understanding.wake_name,
        answers=calls if table.addressed else tuple(dict.fromkeys((*answers, *bare_names, *calls))),
        commands=answers + commands if table.addressed else commands,
        fit=fit,
        dictation=table.dictation,
        shout=bool(table.shout),
        wordings=lambda: (
            _wordings(COMMANDS, bare_commands(question)) + (() if table.addressed else _wordings(question.table))
        ),
        command_wordings=lambda: _wordings(COMMANDS) + (_wordings(question.table) if table.addressed else ()),
        slots=(("{player}", players), ("{players}", players), ("{number}", word_list("numbers"))),
        meaning=lambda text: _effect(understanding.by_template(text, question)) or text,
    )


def _plain_forms(
    understanding: Understanding, table: str, question: Question, only: Sequence[str] | None = None
) -> tuple[str, ...]:
    forms = []
    for source in (table, *phrases(table).also):
        for meaning, templates in phrases(source).answers.items():
            template = templates[0].replace(": {text}", "")
            slots = re.findall(r"{(\w+)}", template)
            plural = template.startswith("{players} ")  # "found each other"
            if (only is None or meaning in only) and not plural and set(slots) <= {"player", "players"}:
                for names in permutations(map(sayable, question.among or understanding.players), len(slots)):
                    forms.append(template.format_map(dict(zip(slots, names, strict=True))))
    return tuple(dict.fromkeys(forms))


@cache
def _wordings(table: str, only: tuple[str, ...] | None = None) -> tuple[str, ...]:
    """Every sentence of the table that can be said with no free text. A single letter is for typing."""
    meanings = (each for source in (table, *phrases(table).also) for each in phrases(source).answers.items())
    templates = (template for meaning, forms in meanings if only is None or meaning in only for template in forms)
    said = (sentence for template in templates for sentence in sentences(template))
    return tuple(sentence for sentence in said if len(sentence) > 1 and not re.search(r"{text}|{names}|\d", sentence))


def _effect(found: Understood) -> object:
    return isinstance(found, Answer) and replace(found, text="")
