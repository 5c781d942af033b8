"""Which games, rounds and happenings a question is about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from host.games.catalogue import GAMES
from host.games.chronicle import Happening
from host.night.recall.accounts import Account
from host.understanding.keywords import words_in_common
from host.understanding.query import Asks, Query, Span
from host.understanding.query_reading import deed_list

TALLIES = (Asks.COUNT, Asks.MOST, Asks.LEAST, Asks.WHEN)


class Hit(NamedTuple):
    account: Account
    happening: Happening


@dataclass(frozen=True)
class Findings:
    query: Query
    deed: str
    accounts: Sequence[Account]  # that were looked through
    turns: Sequence[Happening] | None  # that were, of the one game. None: all of it.
    hits: Sequence[Hit]  # with those that came to nothing
    veiled: tuple[str, ...]  # seats whose secrets might belong among them

    @property
    def done(self) -> list[Hit]:
        return [hit for hit in self.hits if not hit.happening.instead]


def find(query: Query, accounts: Sequence[Account]) -> Findings:
    games = _games(query, accounts)
    deed = _deed(query, games[-1]) if games else query.deeds[0]
    games = [account for account in games if deed in account.deeds]
    has_rounds = deed not in (*deed_list("of_games"), *deed_list("roundless"), *deed_list("standing"))
    if deed == "score" and not any(each.turn for game in games for each in game.happenings if each.deed == deed):
        has_rounds = False
    games = games[-1:] if has_rounds and query.round else games
    turns = _turns(query, deed, games[0]) if games and has_rounds and query.round else None
    numbers = None if turns is None else {turn.turn for turn in turns}
    then = [Hit(a, h) for a in games for h in a.happenings if h.deed == deed and (numbers is None or h.turn in numbers)]
    veiled = [h for a, h in then if h.is_veiled and (not query.by or h.by in a.seats_of(query.by))]
    known = [hit for hit in then if not hit.happening.is_veiled]
    if deed == "score":  # a level, so only the latest counts
        latest = {id(account): happening.turn for account, happening in known}
        known = [hit for hit in known if hit.happening.turn == latest[id(hit.account)]]
    hits = _with_its_words(query, [hit for hit in known if _fits(query, hit)])
    if hits and turns is None and has_rounds and len(games) == 1 and _means_the_latest(query, deed):
        last = hits[-1].happening.turn
        turns = [turn for turn in games[0].turns() if turn.turn == last] or None
        hits, veiled = [hit for hit in hits if hit.happening.turn == last], [h for h in veiled if h.turn == last]
    return Findings(query, deed, games, turns, hits, tuple(dict.fromkeys(each.by or "" for each in veiled)))


def is_for_a_page(query: Query) -> bool:
    """As "what did everyone say about Sarah?" is, which her keepsake answers."""
    plain = Query(Asks.WHAT, ("compliment",), to=query.to[:1])
    return bool(query.to) and replace(query, so_far=False, game=None, game_name="") == plain


def _deed(query: Query, account: Account) -> str:
    """What stands on the table now is no answer about another time."""
    is_past = query.round not in (None, Span.THIS, Span.JUST_NOW) or query.game not in (None, Span.THIS)
    deeds = [deed for deed in query.deeds if not (is_past and deed in deed_list("standing"))] or query.deeds
    return next((deed for deed in deeds if deed in account.deeds), deeds[0])


def _games(query: Query, accounts: Sequence[Account]) -> list[Account]:
    named = [each for each in accounts if query.game_name in ("", each.game, GAMES[each.game].family)]
    tonight = [each for each in named if each.match]
    # The words of a compliment are not kept from one evening to the next.
    needs_words = query.deeds[0] in deed_list("worded") and (query.asks is Asks.WHAT or bool(query.words))
    able = [each for each in named if _deed(query, each) in each.deeds and (each.match or not needs_words)]
    match query.game:
        case Span.EARLIER:
            last_day = max((each.day for each in named if not each.match), default=None)
            return [each for each in able if not each.match and each.day == last_day]
        case Span.THIS:
            return [each for each in tonight[-1:] if each in able]
        case int(number) if number > 0:
            return [each for each in tonight[number - 1 : number] if each in able]
        case int(number):
            return [each for each in able if each.is_over][::-1][-number - 1 : -number]
        case Span.EVER:
            return able
    if query.deeds[0] == "record" and query.game is None:
        return able
    of_tonight, of_games = [each for each in able if each.match], query.deeds[0] in deed_list("of_games")
    is_a_tally = query.asks in TALLIES or query.negated or query.so_far or query.deeds[0] == "play"
    if query.game is Span.TONIGHT or (of_games and is_a_tally):
        return of_tonight or ([] if query.game else able)
    begun = [each for each in of_tonight if _has_begun(query, each)]
    return (begun or of_tonight or (able if of_games or query.game_name else []))[-1:]


def _has_begun(query: Query, account: Account) -> bool:
    """Until a new game has something to tell, the question is about the one before it."""
    deed = _deed(query, account)
    if account.turns(ended=True) or query.round is Span.THIS or deed in deed_list("standing"):
        return True
    is_back = isinstance(query.round, int) and query.round < 0
    return not is_back and any(each.deed == deed and not each.is_veiled for each in account.happenings)


def _turns(query: Query, deed: str, account: Account) -> list[Happening]:
    """Where the players take turns, "who found my face last time?" is about my last turn."""
    turns, ended = account.turns(), {turn.turn for turn in account.turns(ended=True)}
    if isinstance(query.round, int) and query.round > 0:
        return [turn for turn in turns if turn.round == query.round]
    if query.round is Span.THIS:
        return turns[-1:]
    makers = account.seats_of(query.to if deed in deed_list("two_sided") else query.by)
    turns = [turn for turn in turns if turn.by in makers] or turns
    if isinstance(query.round, int):
        return [turn for turn in turns if turn.turn in ended][::-1][-query.round - 1 : -query.round]
    told = {each.turn for each in account.happenings if each.deed == deed and not each.is_veiled}
    return [turn for turn in turns if turn.turn in ended | told][-1:] or turns[-1:]


def _fits(query: Query, hit: Hit) -> bool:
    account, happening = hit
    if happening.instead and not (happening.by or happening.to):
        return True
    sides = ((query.by, happening.by), (query.to, happening.to))
    if any(names and seat not in (*names, *account.seats_of(names)) for names, seat in sides):
        return False
    if happening.by == happening.to is not None:  # a defence is no attack, but it is what its author said and chose
        return query.asks is Asks.WHAT or (query.asks is Asks.WHO and not (query.to or query.negated)) or _is_own(query)
    if query.number == -1:
        level = (e for e in account.happenings if (e.deed, e.turn) == (happening.deed, happening.turn))
        return happening.number == max(each.number or 0 for each in level)
    return query.number in (None, happening.number) or happening.deed not in deed_list("numbered")


def _is_own(query: Query) -> bool:
    return bool(query.by and query.by == query.to)


def _with_its_words(query: Query, hits: list[Hit]) -> list[Hit]:
    """Those that have most of them. Where names say which is meant, the words may be only a turn of phrase."""
    shared = [words_in_common(query.words, hit.happening.words) for hit in hits]
    if not any(shared):
        return [] if is_by_its_words(query) else hits
    return [hit for hit, count in zip(hits, shared, strict=True) if count == max(shared)]


def is_by_its_words(query: Query) -> bool:
    return bool(query.words) and query.is_quoting


def _means_the_latest(query: Query, deed: str) -> bool:
    """ "Who defended?" is about the latest time, and "who has defended?" about the whole game."""
    is_wide = query.so_far or query.negated or query.game or query.words or query.asks in TALLIES
    return deed in deed_list("frequent") and not (is_wide or is_for_a_page(query))
