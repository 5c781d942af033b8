"""What can happen to a night. The names of these classes and of their fields are the save format."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, assert_never

from engine.changes import renamed
from engine.rules import Event, require
from host.journal.night import Draft, Match, Night, Person, Seat, Status
from host.journal.rules import Rules


@dataclass(frozen=True)
class Seated:
    """A seat is taken, or changes hands. With no people, it is given up."""

    seat: Seat


@dataclass(frozen=True)
class Phoned:
    person: Person
    digest: str | None  # None: they have no phone any more
    partner: Person | None = None  # who has come with them


@dataclass(frozen=True)
class Noted:
    facts: Mapping[str, Any]


@dataclass(frozen=True)
class Adjusted:
    settings: Mapping[str, Any]


@dataclass(frozen=True)
class Nicknamed:
    names: Mapping[str, str | None]


@dataclass(frozen=True)
class Began:
    match: str
    game: str
    setup: Any  # here and in moves, seats go by their ids
    seats: tuple[Seat, ...]
    day: date


@dataclass(frozen=True)
class Moved:
    match: str
    move: Any


@dataclass(frozen=True)
class Marked:
    match: str
    status: Status


@dataclass(frozen=True)
class Drafted:
    match: str
    round: int
    seat: str
    draft: Draft


@dataclass(frozen=True)
class Kept:
    match: str
    folder: str
    written: str


Change = Seated | Phoned | Noted | Adjusted | Nicknamed | Began | Moved | Marked | Drafted | Kept


def apply(night: Night, change: Change, games: Mapping[str, Rules[Any, Any]]) -> tuple[Night, Sequence[Event]]:
    """Raises IllegalMove."""
    match change:
        case Seated(seat):
            return _seat(night, seat), ()
        case Phoned():
            return _phone(night, change), ()
        case Noted(facts):
            named = (each for fact in facts.values() if isinstance(fact, tuple) for each in fact)
            night = _met(night, (each for each in named if isinstance(each, Person)))
            return replace(night, facts=replace(night.facts, **facts)), ()
        case Adjusted(settings):
            return replace(night, settings={**night.settings, **settings}), ()
        case Nicknamed(names):
            return replace(night, nicknames={**night.nicknames, **names}), ()
        case Began():
            return _begin(night, change, games[change.game]), ()
    require(change.match in night.matches, "game_over")
    match = night.matches[change.match]
    match change:
        case Moved(_, move):
            return _move(night, match, move)
        case Marked(_, "in_play"):
            return _take_up(night, match), ()
        case Marked(_, status):
            require(status != "won" or match.winners is not None, "not_now")
            return _with(night, match, status=status), ()
        case Drafted(_, round, author, draft):
            return _with(night, match, drafts={**match.drafts, (round, author): draft}), ()
        case Kept(_, folder, written):
            return _with(night, match, folder=folder, written=written), ()
        case _:
            assert_never(change)


def by_id(night: Night, value: Any, match: Match | None = None) -> Any:
    """A move or a setup, as the journal spells it."""
    return renamed(value, {seat.name: seat.id for seat in (*night.seats, *(match.seats.values() if match else ()))})


def by_name(night: Night, match: Match, move: Any) -> Any:
    return renamed(move, {seat.id: seat.name for seat in (*night.seats, *match.seats.values())})


def _with(night: Night, match: Match, **changes: Any) -> Night:
    return replace(night, matches={**night.matches, match.id: replace(match, **changes)})


def _met(night: Night, people: Iterable[Person]) -> Night:
    return replace(night, people=tuple(dict.fromkeys((*night.people, *people))))


def _holding(match: Match, seats: Sequence[Seat]) -> Match:
    held = ((person, seat.id, match.holders.get(person, ())) for seat in seats for person in seat.people)
    holders = {person: (*(other for other in before if other != seat), seat) for person, seat, before in held}
    return replace(match, seats={**match.seats, **{s.id: s for s in seats}}, holders={**match.holders, **holders})


def _seat(night: Night, seat: Seat) -> Night:
    seats = {**{other.id: _without(other, seat.people) for other in night.seats}, seat.id: seat}.values()
    guests = tuple(guest for guest in night.guests if set(guest.people).isdisjoint(seat.people))
    night = replace(_met(night, seat.people), seats=tuple(other for other in seats if other.people), guests=guests)
    match = night.under_way
    if not (match and seat.people and (before := match.seats.get(seat.id)) and before != seat):
        return night
    names = {before.name: seat.name}
    for left in (other for other in match.seats.values() if other.name == seat.name):  # theirs, earlier in the game
        people = (
            *left.people[:-1],
            replace(left.people[-1], name=f"{left.people[-1].name} ({[*match.seats].index(left.id) + 1})"),
        )
        match = replace(match, seats={**match.seats, left.id: replace(left, people=people)})
        names[left.name] = match.seats[left.id].name
    return _with(night, _holding(match, [seat]), state=renamed(match.state, names))


def _without(seat: Seat, people: Collection[Person]) -> Seat:
    return replace(seat, people=tuple(person for person in seat.people if person not in people))


def _phone(night: Night, phoned: Phoned) -> Night:
    person, people = phoned.person, tuple(filter(None, (phoned.person, phoned.partner)))
    phones = {other: known for other, known in {**night.phones, person: phoned.digest}.items() if known}
    is_new = person not in night.phones and not any(person in seat.people for seat in (*night.seats, *night.guests))
    guests = (*night.guests, *[Seat(person.id, people)] * is_new)
    return replace(_met(night, people), phones=phones, guests=tuple(g for g in guests if phones.keys() & set(g.people)))


def _begin(night: Night, began: Began, game: Rules[Any, Any]) -> Night:
    require(night.match is None, "not_now")
    state = game.start(renamed(began.setup, {seat.id: seat.name for seat in began.seats}))
    match = _holding(Match(began.match, game, state, began.day, {}, {}), began.seats)
    return _take_up(replace(night, facts=replace(night.facts, length=None)), match)


def _take_up(night: Night, match: Match) -> Night:
    """Its players get their seats back, and whoever else is here waits for the next game."""
    require(night.match is None, "not_now")
    playing = {person for seat in match.seated for person in seat.people}
    others = (_without(seat, playing) for seat in night.seats)
    seats = (*match.seated, *(seat for seat in others if seat.people and seat.id not in {s.id for s in match.seated}))
    matches = {key: other for key, other in night.matches.items() if key != match.id}
    night = replace(_met(night, match.holders), seats=seats, matches=matches)
    return _with(replace(night, facts=replace(night.facts, wish=None)), match, status="in_play")


def _move(night: Night, match: Match, move: Any) -> tuple[Night, Sequence[Event]]:
    state, events = match.game.apply(match.state, by_name(night, match, move))
    names = set(match.game.seated(state)).difference(seat.name for seat in match.seats.values())
    arrived = [seat for seat in night.seats if seat.name in names]
    require(len(arrived) == len(names), "not_playing")
    return _with(night, _holding(match, arrived) if arrived else match, state=state), events
