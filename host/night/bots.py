"""Seating the host's own players, and sending them away again."""

import secrets
from collections.abc import Sequence

from host.journal.changes import Change, Noted, Seated
from host.journal.night import Belonging, Person, Seat
from host.night.belonging import known_by_its_people, people_in
from host.night.players import reseating, take_seats
from host.runtime.table import Table
from host.understanding.names import sound_alike
from prompts import document

FULL_TABLE = 4  # the fewest seats that suit every game


def seating_with_bots(table: Table, names: Sequence[str]) -> list[Change]:
    """Such a table is no group, so nothing of it is remembered. Who cannot see is known from their own group."""
    people, groups = people_in(names), table.household.family.latest_first
    taken = (*people, table.settings.host_name, *(person.name for person in table.night.people if not person.is_bot))
    free = (name for name in document("bots")["names"] if not any(sound_alike(name, other) for other in taken))
    bots = [table.night.person(name) or Person(f"bot-{secrets.token_hex(4)}", name, is_bot=True) for name in free]
    latest = {name: next((group for group in groups if name in people_in(group.seats)), None) for name in people}
    known = (table.person(name) for name, group in latest.items() if group and name in group.blind)
    blind = tuple(dict.fromkeys((*table.facts.blind, *known)))
    return [
        *reseating(table, names, Belonging()),
        *(Seated(Seat(f"seat-{secrets.token_hex(4)}", (bot,))) for bot in bots[: max(0, FULL_TABLE - len(names))]),
        Noted({"blind": blind, "speaks_first": blind, "by_clues": None, "favourites": False}),
    ]


async def introduce_bots(table: Table) -> None:
    await table.say("practice.welcome", players=table.night.seats_of_people, bots=table.night.bots)


async def make_room(table: Table) -> None:
    """Between games. With the last of them gone, the table is a group again."""
    people, bots = table.night.seats_of_people, table.night.bots
    if leaving := bots[max(0, FULL_TABLE - len(people)) :] if people else bots:
        staying = [seat.name for seat in table.night.seats if seat.name not in leaving]
        is_a_group = people and leaving == bots
        take_seats(
            table, staying, belonging=known_by_its_people(table.household.family, people) if is_a_group else None
        )
        if people:
            await table.say("practice.make_room", bots=leaving)
