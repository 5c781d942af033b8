"""Who is at the table."""

from collections.abc import Sequence
from dataclasses import replace

from host.conversation.line import Line
from host.games.catalogue import GAMES
from host.journal.changes import Change, Noted, Phoned, Seated
from host.journal.night import Belonging
from host.night.belonging import joining, known_by_its_people, parting
from host.runtime.table import Table
from host.understanding.names import LONGEST_NAME, members, repeated_name, sound_alike
from host.understanding.origin import Origin
from host.understanding.questions import Act, Question


def any_game() -> range:
    ranges = [game.players for game in GAMES.values()]
    return range(min(players.start for players in ranges), max(players.stop for players in ranges))


def objection_to(names: Sequence[str], allowed: range) -> Line | None:
    if len(names) not in allowed:
        return Line("night.player_count", count=len(names), fewest=allowed[0], most=allowed[-1])
    return objection_to_names(names)


def objection_to_names(names: Sequence[str]) -> Line | None:
    """However many there are."""
    people = [name for seat in names for name in members(seat)]
    if too_long := next((name for name in people if len(name) > LONGEST_NAME), None):
        return Line("night.long_name", start=too_long[:20], limit=LONGEST_NAME)
    if twice := repeated_name(people):
        return Line("night.repeated_name", name=twice)
    return None


def reseating(table: Table, names: Sequence[str], belonging: Belonging | None = None) -> list[Change]:
    """The changes that seat just these, in this order. Whoever is left out loses their phone's place.

    A table that has just sat down, and has named no group, is known by its people.
    """
    if names and not (belonging or table.facts.group):
        belonging = known_by_its_people(table.household.family, names)
    night = table.night
    before = {seat.name: seat for seat in night.seats}
    seats = [before.get(name) or table.new_seat(name) for name in names]
    people = {person for seat in seats for person in seat.people}
    has_newcomers = before and not people.issubset(night.people_at(before))
    return [
        *(Seated(replace(seat, people=())) for seat in night.seats),
        *map(Seated, seats),
        *(Phoned(person, None) for person in night.phones if person not in people),
        *[Noted({"rules_offered": (), "speaks_first": None, "by_clues": None})]
        * bool(has_newcomers or (before and not seats)),
        *([joining(table, belonging, names)] if belonging else [parting()] if before and not seats else []),
    ]


def take_seats(
    table: Table, names: Sequence[str], by: Origin | None = None, belonging: Belonging | None = None
) -> None:
    table.record(*reseating(table, names, belonging), by=by)


def is_keyword(table: Table, name: str) -> bool:
    found = table.understanding.by_template(name, Question("confirm"), typed=True)
    return isinstance(found, Act) or sound_alike(name, table.settings.host_name)
