"""Keeps the table's group in step with the night's journal, undo included."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from host.journal.night import Belonging, Night
from host.runtime.records import finished, record_of
from host.storage.family import Family
from host.storage.group import PACE, Group, Pace, merged
from host.understanding.names import members

# The facts that a group keeps for all, and for each of its people
CHOICES = ("audience", "own_settings", "pack", "no_cards", "no_singing", "favourites", "banned", "banned_subjects")
NEEDS = ("blind", "speaks_first", "by_clues")


class GroupMemory:
    def __init__(self, family: Family, pace: Pace) -> None:
        """`pace` is that of the settings. What somebody has edited there goes before any group's own."""
        edited = {name: value for name, value in pace.items() if family.pace.get(name, value) != value}
        groups = {key: replace(group, pace={**group.pace, **edited}) for key, group in family.groups.items()}
        self.family = replace(family, groups=groups, pace=pace)
        self.group = Group()
        self._as_found: dict[str, Group] = {}  # each of tonight's groups, before the night had changed it
        self._founded: set[str] = set()  # tonight

    def keep(self, group: Group) -> None:
        self.group = group
        if group.id:
            self.family = self.family.with_group(group)

    def forget(self, group_id: str) -> None:
        """If it is the table's own, it lasts for the night and is stored no more."""
        self.family = self.family.without(group_id)
        self._as_found.pop(group_id, None)
        if group_id == self.group.id:
            self.group = replace(self.group, id="", name="", records=())

    @property
    def as_found(self) -> Group:
        """The table's group, before the night had changed it."""
        return self._as_found.get(self.group.id, Group())

    def was_named_tonight(self) -> bool:
        return bool(self.group.name) and not self.as_found.name

    def take_up(self, night: Night) -> None:
        """A group has all that its saved night had told it, and may have changed its mind since."""
        self._as_found, self._founded = {}, set()
        if stored := self.family.groups.get(_id(night)):
            earlier = tuple(record for record in stored.records if record.id not in night.matches)
            self._as_found[stored.id] = replace(stored, records=earlier)
            self.keep(replace(stored, last_met=_now()))
        else:
            self.group = _told(Group(), Night(), night)

    def follow(self, before: Night, night: Night, *, is_undo: bool) -> None:
        if _id(before) != _id(night):
            self._change_over(before, night, is_undo)
        elif is_undo:  # back to before the host had asked, so nobody has that need
            unasked = {need: () for need in NEEDS if getattr(night.facts, need) is None and getattr(before.facts, need)}
            night = replace(night, facts=replace(night.facts, **unasked))  # type: ignore[arg-type]
        self.keep(_told(self.group, before, night))

    def as_joined(self, belonging: Belonging, *, same_table: bool) -> Group:
        """That group. A table that turns out to be it brings along all that has changed tonight."""
        found = self._found(belonging)
        if self.group.id and not same_table:
            return found
        tonight = merged(found, self.as_found, self.group)
        return replace(tonight, id=found.id, name=found.name, seats=found.seats)

    def _found(self, belonging: Belonging) -> Group:
        if not belonging.id:
            return Group()
        model = self._as_found.get(belonging.copy_of, Group())
        found = self.family.groups.get(belonging.id) or replace(model, id=belonging.id, name="", records=())
        return replace(found, pace={**self.family.pace, **found.pace})

    def _change_over(self, before: Night, night: Night, is_undo: bool) -> None:
        left, belonging = self.group.id, night.facts.group or Belonging()
        if not left and night.facts.group and not belonging.id:  # it has just been forgotten
            return
        same_table = before.seats == night.seats
        found, joined = self._found(belonging), self.as_joined(belonging, same_table=same_table)
        was_mistaken = is_undo or not (before.facts.group and before.facts.group.said)
        if left and same_table and was_mistaken:
            as_found = self._as_found.pop(left)
            self.family = self.family.without(left) if left in self._founded else self.family.with_group(as_found)
        if belonging.id:
            self._as_found.setdefault(belonging.id, found)
            self._founded |= {belonging.id}.difference(self.family.groups)
        self.group = replace(joined, last_met=_now())


def regulars(group: Group) -> set[str]:
    """Everybody whom it has had at its table."""
    played = (name for record in group.records for name in record.people)
    return {*(name for seat in group.seats for name in members(seat)), *played}


def changed(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in after.items() if name not in before or before[name] != value}


def _told(group: Group, before: Night, night: Night) -> Group:
    """With what has changed between the two."""
    group = merged(group, *(Group(**{name: getattr(one.facts, name) for name in CHOICES}) for one in (before, night)))
    for told in (_needs, _nicknames, _pace, _seating, _records):
        if news := told(group, before, night):
            group = replace(group, **news)
    return group


def _needs(group: Group, before: Night, night: Night) -> dict[str, Any]:
    """None means that the host is going to ask again, which changes nothing yet."""
    news, here = {}, _names(night)
    for need in NEEDS:
        if (people := getattr(night.facts, need)) is not None and people != getattr(before.facts, need):
            absent = (name for name in getattr(group, need) if name not in here)
            news[need] = tuple(dict.fromkeys((*absent, *(person.name for person in people))))
    return news


def _nicknames(group: Group, before: Night, night: Night) -> dict[str, Any]:
    learnt = changed(before.nicknames, night.nicknames)
    others = {nickname: name for nickname, name in group.nicknames.items() if nickname not in learnt}
    return learnt and {"nicknames": others | {nickname: name for nickname, name in learnt.items() if name}}


def _pace(group: Group, before: Night, night: Night) -> dict[str, Any]:
    pace = {name: value for name, value in changed(before.settings, night.settings).items() if name in PACE}
    return pace and {"pace": {**group.pace, **pace}}


def _seating(group: Group, before: Night, night: Night) -> dict[str, Any]:
    belonging = night.facts.group
    if not (belonging and night.seats) or (before.seats, before.facts.group) == (night.seats, belonging):
        return {}
    name, seats = (group.name, group.seats) if belonging == before.facts.group else (belonging.name, belonging.seats)
    has_newcomers = not _names(night) <= regulars(group) | _names(before)
    return {
        "name": name,
        "seats": seats if name else tuple(seat.name for seat in night.seats),
        "taught": () if has_newcomers else group.taught,
    }


def _records(group: Group, before: Night, night: Night) -> dict[str, Any]:
    earlier, now = finished(before), finished(night)
    stale = {key for key, match in earlier.items() if key not in now or now[key].state is not match.state}
    kept = [record for record in group.records if record.id not in stale]
    amended = stale.intersection(record.id for record in group.records)
    new = [record_of(night, match) for key, match in now.items() if key not in earlier or key in amended]
    return {"records": tuple({record.id: record for record in (*kept, *new)}.values())} if stale or new else {}


def _id(night: Night) -> str:
    return night.facts.group.id if night.facts.group else ""


def _names(night: Night) -> set[str]:
    return {person.name for seat in night.seats for person in seat.people}


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")
