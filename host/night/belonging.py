"""Which group a table is, and what it gets back from that group."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import count

from host.journal.changes import Noted
from host.journal.night import Belonging, Facts
from host.runtime.group_memory import CHOICES, NEEDS, regulars
from host.runtime.table import Table
from host.storage.family import FIRST_GROUP, Family
from host.storage.group import PACE, Group, Part
from host.understanding.names import PAIR_SIGN, members
from host.understanding.words import fold

FEWEST_IN_COMMON = 3  # many a family has a Mum and a Dad
LINE_UPS = 10  # of a group's latest games


def people_in(seats: Iterable[str]) -> list[str]:
    return [name for seat in seats for name in members(seat)]


def likeness(people: Iterable[str], others: Iterable[str]) -> float:
    """The share of all these people who are in both, or 0 if that is too few for one group."""
    one, other = set(map(fold, people)), set(map(fold, others))
    shared, everybody = len(one & other), len(one | other)
    return shared / everybody if shared >= FEWEST_IN_COMMON and 2 * shared >= everybody else 0


def recognised(family: Family, seats: Sequence[str]) -> Group | None:
    """The group that these people are most like, and of two that are as like, the later."""
    people = people_in(seats)

    def fit(group: Group) -> tuple[float, float]:
        usual = likeness(people, people_in(group.seats))
        return max((usual, *(likeness(people, record.people) for record in group.records[-LINE_UPS:]))), usual

    return max((group for group in family.latest_first if any(fit(group))), key=fit, default=None)


def belonging_to(group: Group, *, said: bool = False) -> Belonging:
    return Belonging(group.id, group.name, group.seats if group.name else (), said)


def new_group(family: Family, seats: Sequence[str]) -> Group:
    """Its id comes from its people, so that two hosts which meet them at once make one group."""
    people = sorted(map(fold, people_in(seats)))
    ids = (f"group-{sha256(repr((people, attempt)).encode()).hexdigest()[:12]}" for attempt in count())
    return Group(next(each for each in ids if each not in family.groups))


def known_by_its_people(family: Family, seats: Sequence[str]) -> Belonging:
    return belonging_to(recognised(family, seats) or new_group(family, seats))


def joining(table: Table, belonging: Belonging, seats: Sequence[str]) -> Noted:
    """The facts of a table, with these seats, that is that group."""
    memory, people = table.household.memory, people_in(seats)
    if stored := memory.family.groups.get(belonging.id):
        as_typed = _spelling(regulars(stored), people)
        memory.family = memory.family.with_group(_respelt(stored, as_typed))
        belonging = replace(belonging, seats=tuple(map(as_typed, belonging.seats)))
    else:
        _adopt_nicknames(table, people)
    group = memory.as_joined(belonging, same_table=tuple(seats) == tuple(seat.name for seat in table.night.seats))
    facts = {name: getattr(group, name) for name in CHOICES} | {"group": belonging}
    facts["own_settings"] = tuple(name for name in group.own_settings if name in (*PACE, *table.facts.own_settings))
    for need in NEEDS:
        if needing := tuple(table.person(name) for name in getattr(group, need) if name in people):
            facts[need] = needing
    return Noted(facts)


def recognise_again(table: Table) -> None:
    """For a saved night from before there were groups, or whose group has been lost or forgotten since."""
    belonging, seats = table.facts.group, [seat.name for seat in table.night.seats]
    if not table.group.id and (belonging is None or belonging.id):
        table.record(joining(table, known_by_its_people(table.household.family, seats), seats))


def parting() -> Noted:
    """Everybody has left, and what they had chosen goes with them."""
    return Noted({name: getattr(Facts(), name) for name in ("group", *CHOICES, *NEEDS)})


def _spelling(known: set[str], tonight: Sequence[str]) -> Callable[[str], str]:
    """Gives a seat of the group as it is spelt tonight: "zoe" is their Zoë, unless Zoë is here too."""
    unknown = {fold(name): name for name in tonight if name not in known}
    spelling = {name: unknown[fold(name)] for name in known.difference(tonight) if fold(name) in unknown}
    return lambda seat: PAIR_SIGN.join(spelling.get(name, name) for name in members(seat))


def _respelt(group: Group, spelt: Callable[[str], str]) -> Group:
    def part(old: Part) -> Part:
        deeds = tuple(replace(deed, other=spelt(deed.other)) for deed in old.deeds)
        return replace(old, name=spelt(old.name), seat=spelt(old.seat), deeds=deeds)

    if all(spelt(name) == name for name in regulars(group)):
        return group
    return replace(
        group,
        nicknames={nickname: spelt(name) for nickname, name in group.nicknames.items()},
        records=tuple(replace(record, parts=tuple(map(part, record.parts))) for record in group.records),
        **{name: tuple(map(spelt, getattr(group, name))) for name in ("seats", *NEEDS)},  # type: ignore[arg-type]
    )


def _adopt_nicknames(table: Table, people: Sequence[str]) -> None:
    """Before there were groups, one list held every table's nicknames. The first group keeps them for their owners."""
    if (first := table.household.family.groups.get(FIRST_GROUP)) and not table.group.id:
        strangers = set(people) - regulars(first)
        theirs = {nickname: name for nickname, name in first.nicknames.items() if strangers & set(members(name))}
        table.household.memory.keep(replace(table.group, nicknames={**theirs, **table.group.nicknames}))
