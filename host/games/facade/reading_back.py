"""Compliments by ear: hearing them again, and mending or dropping one."""

from collections.abc import Sequence

from engine.facade import moves
from engine.facade.state import State
from host.conversation.line import Line
from host.games.chronicle import Happening
from host.games.facade import delivering, dictating, keepsakes
from host.journal.night import Match
from host.keepsake.layout import Paid, on_the_page
from host.keepsake.pages import as_one
from host.runtime.command import command
from host.runtime.table import Table
from host.understanding.names import members
from host.understanding.questions import Act


async def read_page(table: Table, match: Match, people: tuple[str, ...], /) -> None:
    seat = (seats := match.pages.get(people[0], ("",)))[-1]
    theirs = on_the_page(seat, as_one(seats, keepsakes.lines(match)))
    can_be_mended = _is_latest(table, match)
    table.note(numbered=tuple(map(_name, theirs)) * can_be_mended)
    kind = "empty" if not theirs else "received" if theirs[0].target == seat else "given"
    await table.say(f"keepsake.opening.{kind}", player=people, count=len(theirs))
    for number, line in enumerate(theirs, start=1):
        whom = "self" if line.author == line.target else kind
        await _read(table, match, _name(line), f"keepsake.line.{whom}", number=number)
    if theirs and can_be_mended:
        await table.teach("keepsake.how_to_mend", number=len(theirs))


async def retell(table: Table, match: Match, happenings: Sequence[Happening], /) -> None:
    """Each round is named, but for the one in play."""
    told = match.state.round.number if match.winners is None and len({h.round for h in happenings}) == 1 else None
    for each in happenings:
        name = each.round, each.by or ""
        whom = "self" if (line := _find(keepsakes.lines(match), name)) and line.target == line.author else "other"
        when, told = "now" if each.round == told else "earlier", each.round
        if not await _read(table, match, name, f"by_ear.said.{when}.{whom}", number=each.round):
            await table.say("by_ear.said.gone")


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
    if table.night.is_solo or not any(line.text or line.recording for line in state.played):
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


def _is_latest(table: Table, match: Match) -> bool:
    return (latest := _latest(table)) is not None and latest.id == match.id


async def _read(table: Table, match: Match, name: tuple[int, str], key: str, **slots: object) -> bool:
    """As it is now, since one can be mended while others are being read. False if it has been dropped."""
    lines = keepsakes.lines(table.night.matches.get(match.id, match))
    if line := _find(lines, name):
        if _is_latest(table, match):
            table.note(last_read=name, newest=_name(lines[-1]))
        await delivering.deliver(table, key, line, **slots)
    return line is not None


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
