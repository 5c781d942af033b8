"""Changing games, with the first kept to come back to."""

from contextlib import suppress
from dataclasses import replace

from engine.changes import Leave
from engine.rules import IllegalMove
from host.games.catalogue import GAMES
from host.journal.changes import Marked, Moved, Noted, Seated
from host.journal.night import Match, Night
from host.night.choosing import say_it_does_not_fit
from host.night.ranking import name_of
from host.runtime.command import Who, command
from host.runtime.table import Table
from host.understanding.questions import Act

WISHES = {f"play_{key.replace('-', '_')}": key for key in (*GAMES, "other")}


@command(*WISHES, "back_to_game", by=Who.PLAYER)
async def switch_game(table: Table, act: Act) -> None:
    night, match = table.night, table.night.under_way
    aside = [other.game.key for other in waiting(night)]
    if (wish := WISHES.get(act.meaning) or next(reversed(aside), None)) is None:
        await table.say("switch.nothing_set_aside")
    elif match is None:
        table.note(act, wish=wish)
        if not night.seats:
            await table.say("switch.noted")
    elif (game := GAMES.get(wish)) is match.game:
        await table.say("switch.playing_it", game=name_of(table, match.game))
    elif game and wish not in aside and len(night.seats) not in game.players:
        await say_it_does_not_fit(table, game)
    else:
        names = {"game": name_of(table, match.game), "other": game and name_of(table, game)}
        if await table.make_sure("switch.to" if game else "switch.away", **names):
            table.record(Marked(match.id, "aside"), Noted({"wish": wish}), by=act)


def waiting(night: Night) -> list[Match]:
    """Games that were put aside, and most of whose players are still here."""
    return [match for match in night.unfinished if match is not night.match and _has_its_players(night, match)]


def go_back_to(table: Table, match: Match) -> None:
    """Whoever has gone meanwhile leaves it, and whoever has come to share one of its seats stays."""
    night = table.night
    playing = {person for seat in match.seated for person in seat.people}
    table.record(Marked(match.id, "in_play"))
    for seat in match.seated if _has_its_players(night, match) else ():
        now = (other for other in night.seats if other.id == seat.id or set(other.people) & set(seat.people))
        newcomers = (person for other in now for person in other.people if person not in playing)
        people = (*(person for person in seat.people if night.seats_of([person])), *newcomers)[:2]
        if people != seat.people:
            with suppress(IllegalMove):  # the last to leave has ended it
                table.record(*[Moved(match.id, Leave(seat.id))] * (not people), Seated(replace(seat, people=people)))


def _has_its_players(night: Night, match: Match) -> bool:
    return 2 * sum(bool(night.seats_of(seat.people)) for seat in match.seated) > len(match.seated)
