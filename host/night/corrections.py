"""A correction replaces the last answer, and the acts after it stand."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.changes import Join, SetRounds, SitOut
from engine.rules import IllegalMove
from host.conversation.line import Line
from host.games.catalogue import game_of
from host.journal.changes import Nicknamed, by_name
from host.journal.journal import Standing
from host.night import undo
from host.runtime.command import Who, command
from host.runtime.table import CORRECTION, Table
from host.understanding.questions import Act, Answered
from prompts.listening import phrases

DICTATION_SECONDS = 20


@command(CORRECTION, by=Who.PLAYER)
async def correct(table: Table, act: Act) -> None:
    last, (answered, number) = table.conversation.last, table.last_answered or (None, -1)
    if last is None:
        await table.say("table.too_late_to_correct")
        return
    answer = replace(act, source=last.answer.source, at=last.answer.at, by=last.answer.by, seat=last.answer.seat)
    if answer.text == last.answer.text:  # another target makes the words no surer
        answer = replace(answer, sure=last.answer.sure, doubtful=last.answer.doubtful, sound=last.answer.sound)
    if act.seat and (owner := last.answer.seat or last.question.player) not in (None, act.seat):
        await table.say("table.theirs_to_ask", player=owner)
    elif answer == last.answer:
        await table.say("table.had_it")
    elif answered is not last or not await _replace(table, number, Answered(last.question, answer)):
        await table.say("table.too_late_to_correct")


@command("misheard", by=Who.PLAYER)
async def mend(table: Table, act: Act) -> None:
    """New words for the last answer if it was dictated. Any other is taken back."""
    last = table.conversation.last
    if not (last and phrases(last.question.kind).dictation and table.night.match):
        await undo.undo.serve(table, act)
        return
    asked = replace(last.question, phrases="wording")
    words = await table.listen(asked, Line("table.what_was_it"), seconds=DICTATION_SECONDS)
    if words is None or not words.text:
        await table.say("table.left_alone")
    else:
        whole = table.understanding.aimed(words.text, last.question) or replace(last.answer, text=words.text)
        whole = replace(whole, sure=words.sure, doubtful=words.doubtful, sound=words.sound)
        await correct.serve(table, replace(whole, seat=act.seat))


async def _replace(table: Table, number: int, meant: Answered) -> bool:
    """False if that answer can no longer be changed."""
    since, match = undo.since(table, number), table.night.match
    if not (since and (moved := since[0].moved) and match and match.id == moved.match):
        return False
    before = since[0].before.matches[match.id]
    made = by_name(since[0].before, before, moved.move)
    move, follow_ups = await game_of(match).corrected(table, before.state, made, meant.answer), _follow_ups(since)
    if move is None or _reopening(each for each in since[1:] if not any(each is other for other in follow_ups)):
        return False
    if not await undo.may_go_back(table, _reopening(follow_ups)):
        return True
    learnt, drops = undo.learnt_with(table, since[0]), tuple(each.number for each in follow_ups)
    try:
        table.record(table.move(move, before), by=meant.answer, drops=drops, replaces=number)
    except IllegalMove:  # it, or something that was done since
        return False
    for each in learnt if meant.answer.player else ():
        names = each.entry.all(Nicknamed)[0].names
        table.record(Nicknamed(dict.fromkeys(names, meant.answer.player)), replaces=each.number)
    undo.bury_what_was_seen(table, since)
    table.stand_corrected(meant, number)
    await table.say("table.corrected")
    return True


def _follow_ups(since: Sequence[Standing]) -> list[Standing]:
    """What the host did by itself, and will do again. Not what a later act has built on."""
    found: list[Standing] = []
    for later in since[1:]:
        if later.entry.source is None:
            found += [later] if undo.came_of(since[0], later) else []
        elif later.moved and not isinstance(later.moved.move, Join | SitOut | SetRounds):
            found.clear()
    return found


def _reopening(entries: Iterable[Standing]) -> Line | None:
    """The question to ask, if one of these scored a round."""
    undoings = filter(None, map(undo.undoing_of, entries))
    return next((undoing.ask_first for undoing in undoings if undoing.ask_first), None)
