"""Whole answers that are offered by number or as buttons. Each is an act already, so nothing has to be parsed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from host.understanding.numbers import number_in
from host.understanding.questions import Act, Question
from prompts.listening import phrases, sentences

PLAYER = "{player}"


def choices(question: Question, players: Sequence[str]) -> tuple[Act, ...]:
    return tuple(
        replace(
            act,
            player=player,
            players=(player or "",) * len(act.players),
            plain_form=act.plain_form.format(player=player),
        )
        for act in _choices(question.kind)
        for player in (question.among or players if PLAYER in act.plain_form else [None])
    )


def plain_answers(table: str) -> list[Act]:
    """Those that have no slot to fill."""
    forms = {meaning: templates[0] for meaning, templates in phrases(table).answers.items()}
    return [Act(meaning, plain_form=form) for meaning, form in forms.items() if "{" not in form]


@cache
def _choices(table: str) -> list[Act]:
    """Each with the first meaning that has it among its wordings, and with its player still to be filled in."""
    acts: dict[str, Act] = {}
    for source in (table, *phrases(table).also):
        for meaning, templates in phrases(source).answers.items():
            for wording in (wording for template in templates for wording in sentences(template)):
                act = Act(meaning, players=(PLAYER,) * ("{players}" in wording))
                acts.setdefault(wording.replace("{players}", PLAYER).casefold(), act)
    numbers = {form: number_in((form,)) for form in phrases(table).choices}
    return [
        replace(acts["{number}" if n else form.casefold()], number=n, plain_form=form) for form, n in numbers.items()
    ]
