"""The one command for questions about the evening."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from host.games.catalogue import game_of
from host.night.recall.accounts import Account, accounts
from host.night.recall.answers import Answer
from host.night.recall.finding import TALLIES, Findings, find, is_for_a_page
from host.night.recall.times import Calendar
from host.runtime.command import command
from host.runtime.table import Table
from host.understanding.names import members
from host.understanding.query import ME, Asks, Query, Span
from host.understanding.query_reading import deed_list
from host.understanding.questions import Act
from host.understanding.recalling import MY_COMPLIMENTS, RECALL, RECALLING, queries_in

FRESH_SECONDS = 60  # for "and what about Ben?"


@command(*RECALLING)
async def recall(table: Table, act: Act) -> None:
    if not (queries := _queries(table, act)):
        await table.say("recall.not_understood")
    asker = await _asker(table, act, queries)
    for query in queries:
        by, to = (_with_asker(names, asker) for names in (query.by, query.to))
        if strangers := [name for name in (*by, *to) if not set(members(name)) <= set(table.acquaintances)]:
            await table.say("recall.stranger", name=strangers[0])
        else:
            await answer(table, asked := replace(query, by=by, to=to), act.seat)
            table.last_query = asked, table.clock.now()


def _queries(table: Table, act: Act) -> list[Query]:
    read = queries_in(act) or table.understanding.queries(act.plain_form)
    last, asked_at = table.last_query or (None, 0.0)
    if last and table.clock.now() - asked_at < FRESH_SECONDS:
        return [query if query.deeds else query.going_on_from(last) for query in read]
    return [query for query in read if query.deeds]


async def _asker(table: Table, act: Act, queries: Sequence[Query]) -> tuple[str, ...]:
    """Nobody is asked who they are, only to hear that there is nothing to tell."""
    known = accounts(table.night, table.group.records)
    if not any(query.is_personal and find(query, known).accounts for query in queries):
        return ()
    prompt = "keepsake.whose" if act.meaning == MY_COMPLIMENTS else "recall.who_asks"
    about = replace(act, named=()) if act.meaning == RECALL else act  # one of a pair whom it names is not the asker
    return tuple(person.name for person in await table.people_meant(about, prompt))


async def answer(table: Table, query: Query, seat: str | None = None) -> None:
    """Aloud, unless it is asked on a phone whose seat may have a secret that bears on it."""
    night, records = table.night, table.group.records
    known = accounts(night, records)
    for each in _in_plain_terms(query, known):
        found = find(each, known)
        if seat and each.by and seat in found.veiled and table.has_phone(seat):
            own = accounts(night, records, seat)
            for line in Answer(find(each, own), Calendar(own, date.today())).lines():
                table.tell(seat, line.key, **line.slots)
            await table.say("recall.on_your_phone", player=seat)
        else:
            await _tell(table, found, Calendar(known, date.today()))
            if not found.accounts:
                return


async def _tell(table: Table, found: Findings, calendar: Calendar) -> None:
    query = found.query
    if _is_too_soon(found, calendar.accounts):
        await table.say("recall.not_over")
        if not found.accounts:
            return
    has_words = query.asks is Asks.WHAT and found.deed in deed_list("worded")
    if has_words and is_for_a_page(query) and any(_has_words(account) for account in found.accounts):
        for account in filter(_has_words, found.accounts):
            await _introduce(table, account, found, calendar)
            assert account.match
            await game_of(account.match).read_page(table, account.match, members(query.to[0]))
    elif has_words and found.done:
        for account in found.accounts:
            happenings = [hit.happening for hit in found.done if hit.account is account]
            if happenings and account.match:
                await _introduce(table, account, found, calendar)
                await game_of(account.match).retell(table, account.match, happenings)
    else:
        for line in Answer(found, calendar).lines():
            await table.say(line)


def _has_words(account: Account) -> bool:
    return bool(account.match and game_of(account.match).keepsakes(account.match))


async def _introduce(table: Table, account: Account, found: Findings, calendar: Calendar) -> None:
    if len(found.accounts) > 1 or not calendar.is_the_latest(account):
        await table.say("recall.heading", when=[calendar.of_game(account)])


def _is_too_soon(found: Findings, known: Sequence[Account]) -> bool:
    """For the result of the game on the table."""
    query, match = found.query, known[-1].match if known else None
    is_open = match is not None and match.status == "in_play" and query.game_name in ("", match.game.key)
    is_of_one = query.game in (None, Span.THIS) and not (query.so_far or query.negated) and len(found.accounts) < 2
    return is_open and is_of_one and found.deed in ("win", "place") and query.asks not in TALLIES


def _in_plain_terms(query: Query, known: Sequence[Account]) -> Iterator[Query]:
    """Who was ahead is who came first, and a record is the best scores and the most wins."""
    is_of_the_night = query.deeds[0] == "score" and (query.asks, query.game) == (Asks.MOST, Span.TONIGHT)
    if is_of_the_night and any(account.match and account.is_over for account in known):
        yield replace(query, deeds=("win",))
    elif query.deeds[0] in ("score", "place") and query.number is None:
        place = None if query.by else {Asks.MOST: 1, Asks.LEAST: -1}.get(query.asks)
        yield replace(query, asks=Asks.WHAT, number=place)
    else:
        yield query
    if query.deeds[0] == "record" and not query.round:
        asks = Asks.COUNT if query.by else Asks.MOST
        yield replace(query, asks=asks, deeds=("win",), game=query.game or Span.EVER)


def _with_asker(names: Sequence[str], asker: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each for name in names for each in (asker if name == ME else (name,))))
