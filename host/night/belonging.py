"""Which group a table is, and what it gets back from that group."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256
from itertools import count

from host.journal.changes import Noted
from host.journal.night import Belonging, Facts, Person
from host.runtime.group_memory import CHOICES, NEEDS, regulars
from host.runtime.table import Table
from host.storage.family import FIRST_GROUP, Family
from host.storage.group import PACE, Group, Part
from host.understanding.group_names import resembled, same_group, sounding_the_same, tidied
from host.understanding.names import PAIR_SIGN, members, sound_alike
from host.understanding.words import fold

FEWEST_IN_COMMON = 3  # many a family has a Mum and a Dad
MOST_NAMED = 4  # groups, in one sentence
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
    fit = partial(_fit, people_in(seats))
    return max((group for group in family.latest_first if any(fit(group))), key=fit, default=None)


def _fit(people: Sequence[str], group: Group) -> tuple[float, float]:
    """How like any of its latest tables they are, and how like its usual one."""
    usual = likeness(people, people_in(group.seats))
    return max((usual, *(likeness(people, record.people) for record in group.records[-LINE_UPS:]))), usual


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
    same_table = tuple(seats) == tuple(seat.name for seat in table.night.seats)
    group = memory.as_joined(belonging, same_table=same_table)
    facts = {name: getattr(group, name) for name in CHOICES} | {"group": belonging, "welcome_owed": bool(stored)}
    facts["own_settings"] = tuple(name for name in group.own_settings if name in (*PACE, *table.facts.own_settings))
    before = Facts() if table.group.id and not same_table else table.facts
    needs = {need: getattr(before, need) for need in NEEDS if before is not table.facts}
    return Noted(facts | needs | recalled_needs(table, group, people, before))


def recalled_needs(
    table: Table, group: Group, people: Sequence[str], facts: Facts | None = None
) -> dict[str, tuple[Person, ...]]:
    """The facts that lack what the group knows of these people, with that put in."""
    recalled = {}
    for need in NEEDS:
        known = getattr(facts or table.facts, need) or ()
        needing = (table.person(name) for name in getattr(group, need) if name in people)
        if (everybody := tuple(dict.fromkeys((*known, *needing)))) != known:
            recalled[need] = everybody
    return recalled


async def group_called(table: Table, said: str) -> Group | None:
    """The host asks about a name that is only like one, and says so if there is none."""
    known, name = table.household.family.by_name, tidied(said)
    alike = sounding_the_same(name, known)
    if len(alike) == 1 and same_group(name, known):
        return known[alike[0]]
    for guess in alike or filter(None, [resembled(name, known)]):
        if await table.make_sure("groups.did_you_mean", group=guess):
            return known[guess]
    key = "none_yet" if not known else "unknown" if len(known) <= MOST_NAMED else "unknown_of_many"
    await table.say(f"groups.{key}", group=name, groups=tuple(known))
    return None


def as_a_group_spells(family: Family, heard: Sequence[str]) -> list[str]:
    """A recogniser writes Ana one week and Anna the next."""

    def spelt(name: str, known: set[str]) -> str:
        alike = [other for other in known.difference(heard) if sound_alike(name, other)]
        return alike[0] if len(alike) == 1 and name not in known else name

    spellings = ([spelt(name, known) for name in heard] for known in map(regulars, family.latest_first))
    fitting = (
        (_fit(names, group), names)
        for group, names in zip(family.latest_first, spellings, strict=True)
        if len(set(names)) == len(names) and any(_fit(names, group))
    )
    return max(fitting, key=lambda each: each[0], default=((), list(heard)))[1]


def recognise_again(table: Table) -> None:
    """For a saved night from before there were groups, or whose group has been lost or forgotten since."""
    belonging, seats = table.facts.group, [seat.name for seat in table.night.seats]
    if not table.group.id and (belonging is None or belonging.id):
        table.record(
            joining(table, known_by_its_people(table.household.family, seats), seats), Noted({"welcome_owed": False})
        )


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
