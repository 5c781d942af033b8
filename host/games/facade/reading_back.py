"""Compliments by ear: hearing them again, and mending or dropping one."""

from collections.abc import Sequence

from engine.facade import moves
from engine.facade.state import State
from host.conversation.line import Line
from host.games.facade import delivering, dictating, keepsakes
from host.journal.night import Match
from host.keepsake.layout import Paid, on_the_page
from host.keepsake.pages import as_one
from host.runtime.command import command
from host.runtime.table import Table
from host.understanding.names import members
from host.understanding.questions import Act


@command("my_compliments")
async def read_out(table: Table, act: Act) -> None:
    if (match := _latest(table)) is None:
        await table.say("keepsake.none_yet")
        return
    people = await table.people_meant(act, "keepsake.whose")
    seat = (seats := match.pages.get(people[0].name, ("",)))[-1]
    theirs = on_the_page(seat, as_one(seats, keepsakes.lines(match)))
    table.note(numbered=tuple(map(_name, theirs)))
    kind = "empty" if not theirs else "received" if theirs[0].target == seat else "given"
    await table.say(f"keepsake.opening.{kind}", player=tuple(person.name for person in people), count=len(theirs))
    for number, name in enumerate(map(_name, theirs), start=1):
        if line := _find(lines := _lines(table), name):  # one can be mended while the others are being read
            whom = "self" if line.author == line.target else kind
            await _read(table, lines, line, f"keepsake.line.{whom}", number=number)
    if theirs:
        await table.teach("keepsake.how_to_mend", number=len(theirs))


@command("drop_compliment")
async def drop(table: Table, act: Act) -> None:
    if (line := await _meant(table, act)) is None:
        return
    if not await table.make_sure("keepsake.drop", author=line.author, words=delivering.words_of(line)):
        await table.say("table.left_alone")
    elif await table.attempt(table.move(moves.Reword(line.round, line.author, None), _latest(table)), by=act):
        await table.say("keepsake.dropped")


@command("mend_compliment")
async def mend(table: Table, act: Act) -> None:
    if (line := await _meant(table, act)) is None:
        return
    prompt = Line("keepsake.mend", author=line.author, words=delivering.words_of(line))
    answer = await table.listen(dictating.WORDING, prompt, seconds=dictating.ANSWER_SECONDS)
    if answer and answer.text and (match := _latest(table)):
        await dictating.reword(table, match, line, answer, by=act)
    else:
        await table.say("table.left_alone")


async def offer(table: Table, state: State) -> None:
    """At the end of a game."""
    if not any(line.text or line.recording for line in state.played):
        return
    if any(map(table.has_phone, state.seated)):
        await table.say("keepsake.on_phones")
    if blind := [player for player in state.seated if player in table.night.seats_of(table.facts.blind)]:
        await table.say("keepsake.offer", player=members(blind[0])[0])
    elif not (table.settings.short_talk or all(map(table.has_phone, state.seated))):
        await table.teach("keepsake.offer", player=members(state.seated[0])[0])


def _latest(table: Table) -> Match | None:
    return keepsakes.latest(table.night)


def _lines(table: Table) -> list[Paid]:
    return keepsakes.lines(match) if (match := _latest(table)) else []


def _name(line: Paid) -> tuple[int, str]:
    return line.round, line.author


def _find(lines: Sequence[Paid], name: tuple[int, str] | None) -> Paid | None:
    return next((line for line in lines if _name(line) == name), None)


async def _read(table: Table, lines: Sequence[Paid], line: Paid, key: str, **slots: object) -> None:
    table.note(last_read=_name(line), newest=_name(lines[-1]))
    await delivering.deliver(table, key, line, **slots)


async def repeat_theirs(table: Table, act: Act, state: State) -> None:
    """Never one that is still secret, or was vetoed or dropped."""
    author, rounds = act.player or "", (*(past.round for past in state.history), state.round)
    round = next((round for round in reversed(rounds) if author in round.revealed), None)
    lines = _lines(table)
    if round is None:
        await table.say("by_ear.said.not_yet", author=author)
    elif line := _find(lines, (round.number, author)):
        when = "now" if round.number == state.round.number else "earlier"
        whom = "self" if line.target == author else "other"
        await _read(table, lines, line, f"by_ear.said.{when}.{whom}", number=round.number)
    else:
        await table.say(f"by_ear.said.{'gone' if round.compliments[author] else 'nothing'}", author=author)


async def _meant(table: Table, act: Act) -> Paid | None:
    """Says so if there is none."""
    match, lines, facts = _latest(table), _lines(table), table.facts
    if match is None:
        await table.say("keepsake.none_yet")
        return None
    if act.number is None:
        line = _find(lines, facts.last_read) if facts.newest == _name(lines[-1]) else lines[-1]
    else:
        line = _find(lines, facts.numbered[act.number - 1]) if 0 < act.number <= len(facts.numbered) else None
    if line is None:
        await table.say("keepsake.no_such_line")
    elif not dictating.may_change(act, match, line):
        await table.say("keepsake.not_yours", players=tuple(dict.fromkeys((line.author, line.target))))
    else:
        return line
    return None
