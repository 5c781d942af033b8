"""All that is known of a night."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any, Literal

from host.flagging.kinds import Level
from host.journal.rules import Rules
from host.understanding.names import PAIR_SIGN
from host.understanding.origin import Source


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    is_bot: bool = False  # one of the host's own players


@dataclass(frozen=True)
class Seat:
    id: str
    people: tuple[Person, ...]

    @property
    def name(self) -> str:
        """How the engine and the events spell it just now. The journal never does."""
        return PAIR_SIGN.join(person.name for person in self.people)


@dataclass(frozen=True)
class Draft:
    target: str | None = None  # a seat's id
    text: str = ""
    withdrawn: str | None = None  # words that were handed in and taken back
    meant: bool = False  # handed in, though the host had its doubts


@dataclass(frozen=True)
class RoomKeys:
    code: str
    bind: str | None = None
    port: int | None = None
    screen_only: bool = False  # nobody has asked for phones, so the network is left alone
    screens: tuple[str, ...] = ()  # digests of their tokens


@dataclass(frozen=True)
class Belonging:
    """The group that the table is."""

    id: str = ""  # empty if the table has asked to be forgotten
    name: str = ""
    seats: tuple[str, ...] = ()  # that go with the name
    said: bool = False  # by the table. Otherwise the host went by its people.
    copy_of: str = ""  # the group whose ways a new one begins with


@dataclass(frozen=True)
class Postponed:
    """A command, with its slots, that is wanted later."""

    meaning: str
    form: str
    source: Source
    player: str | None = None
    players: tuple[str, ...] = ()
    number: int | None = None
    text: str = ""
    named: tuple[str, ...] = ()
    by: str | None = None
    seat: str | None = None
    at: float | None = None  # on the table's clock,
    seconds: int = 0  # and how far off that was
    match: str = ""  # or else once this game
    turns: int = 0  # has had so many turns


@dataclass(frozen=True)
class Timing:
    """Of a game that is played against the table's time."""

    match: str
    began_at: float  # a timestamp, at the start of `first_round`
    first_round: int
    reserved: float  # seconds, for the game after it
    reckoned_end: float
    may_grow: bool = False
    checked: int = 0  # the last round at whose start the host looked at the clock


@dataclass(frozen=True)
class Facts:
    """What the table has said about itself. None: it has not been asked yet."""

    blind: tuple[Person, ...] = ()
    blind_unnamed: bool = False  # it was said before the host knew anybody
    speaks_first: tuple[Person, ...] | None = None  # who does not write
    by_clues: tuple[Person, ...] | None = None  # who cannot see the cards
    rules_offered: tuple[str, ...] = ()
    audience: str | None = None
    own_settings: tuple[str, ...] = ()  # changed by voice since the audience was chosen, so they prevail
    extra_seconds: int = 0  # that "more time" has added to the timers
    room: RoomKeys | None = None
    postponed: tuple[Postponed, ...] = ()
    earlier_games: tuple[str, ...] = ()  # that came before this journal
    earlier_wins: Mapping[str, int] = field(default_factory=dict)

    # The group
    group: Belonging | None = None
    group_wish: tuple[str, str] | None = None  # a command and its name, from before the host knew anybody
    welcome_owed: bool = False
    banned: tuple[str, ...] = ()  # topics
    banned_subjects: tuple[str, ...] = ()
    latest_bans: tuple[str, ...] = ()
    awards: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # their lines' keys, by match and seat
    award_words: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # as they were said

    # The next game
    wish: str | None = None  # the key of a game, or of a family of games
    length: tuple[str, int] | None = None  # a command about it, and its number
    advice: tuple[str, ...] = ()  # the games that the host has recommended, the best first

    # The time that the table has
    ends_at: float | None = None  # a timestamp
    lineup: tuple[str, ...] = ()  # the games that are to fill it and have not begun. "" is the host's choice.
    timing: Timing | None = None

    # Compliments
    pack: str | None = None  # in place of the settings' packs
    made_topics: tuple[str, ...] = ()  # by a language model. They go on top of the deck.
    previewed: tuple[str, ...] = ()  # topics that were read out beforehand, by their numbers. They come next.
    offered_topics: tuple[str, ...] = ()
    no_cards: bool = False
    no_singing: bool = False
    favourites: bool | None = None  # whether there is a pick of the round. None: it has not been offered.
    targets_only: bool | None = None
    strict_anyway: bool = False  # strict flags were asked for after the little ones were mentioned
    eased_to: Level | None = None
    flags_kept: tuple[str, ...] = ()  # the latest flagged compliments that the table has kept in a row
    easing_declined: bool = False
    numbered: tuple[tuple[int, str], ...] = ()  # the keepsake's lines as last read out, by round and author
    last_read: tuple[int, str] | None = None
    newest: tuple[int, str] | None = None  # then. Once there is a newer one, that is "that one".
    voices_kept: tuple[Person, ...] | None = None  # who was at the table for its yes to sound on the keepsakes
    voices_refused: tuple[Person, ...] = ()  # whatever the table says
    gaps_offered: bool = False

    # Faces
    box: bool | None = None
    box_players: tuple[Person, ...] | None = None  # who was here when the deck was chosen
    all_see: bool = True
    own_deck: bool | None = None
    printed: bool = False
    briefed: tuple[Person, ...] = ()  # who has heard how the clues work
    sand: Mapping[str, Any] | None = None  # a turn, and the seconds that were left of it


# A game is "won" once that has been announced, and "ended" when the table has moved on. The host offers to go on with
# one that is "aside", and keeps one that is "shelved" until it is asked for.
Status = Literal["in_play", "won", "ended", "aside", "shelved"]


@dataclass(frozen=True)
class Match:
    """One game of the night."""

    id: str
    game: Rules[Any, Any]
    state: Any
    day: date
    seats: Mapping[str, Seat]  # by id, with those that have left
    holders: Mapping[Person, tuple[str, ...]]  # the seats that each has held, the latest last
    status: Status = "in_play"
    drafts: Mapping[tuple[int, str], Draft] = field(default_factory=dict)  # by round and seat
    folder: str | None = None  # its name, among the keepsakes
    written: str = ""  # a digest of what is on them

    @property
    def winners(self) -> tuple[str, ...] | None:
        return self.game.winners(self.state)

    @cached_property
    def seated(self) -> tuple[Seat, ...]:
        by_name = {seat.name: seat for seat in self.seats.values()}
        return tuple(by_name[name] for name in self.game.seated(self.state))

    @property
    def is_practice(self) -> bool:
        return any(person.is_bot for person in self.holders)

    @property
    def pages(self) -> dict[str, tuple[str, ...]]:
        """By name, the seats whose compliments go on each person's keepsake."""
        people = ((one, seats) for one, seats in self.holders.items() if not one.is_bot)
        return {one.name: tuple(self.seats[seat].name for seat in seats) for one, seats in people}

    def seat_of(self, person: Person) -> Seat | None:
        """The one that they hold, or held last."""
        return self.seats[self.holders[person][-1]] if person in self.holders else None


@dataclass(frozen=True)
class Night:
    people: tuple[Person, ...] = ()  # everybody who has been here
    seats: tuple[Seat, ...] = ()  # at the table now, in the game or waiting for the next
    guests: tuple[Seat, ...] = ()  # taken by phone, and not at the table yet
    phones: Mapping[Person, str] = field(default_factory=dict)  # digests of their tokens
    matches: Mapping[str, Match] = field(default_factory=dict)  # by id; the one played last comes last
    facts: Facts = Facts()
    settings: Mapping[str, Any] = field(default_factory=dict)  # changed by voice
    nicknames: Mapping[str, str | None] = field(default_factory=dict)  # learnt or forgotten

    @cached_property
    def match(self) -> Match | None:
        """The game on the table. It stays there when it is over, until the table moves on."""
        last = next(reversed([*self.matches.values()]), None)
        return last if last and last.status in ("in_play", "won") else None

    @property
    def unfinished(self) -> list[Match]:
        return [match for match in self.matches.values() if match.status not in ("won", "ended")]

    @property
    def under_way(self) -> Match | None:
        match = self.match
        return match if match and match.winners is None else None

    @cached_property
    def known_seats(self) -> tuple[Seat, ...]:
        """Those that can be named: the table's, and while a game is under way those that have left it."""
        here, now = {person.id for seat in self.seats for person in seat.people}, {seat.id: seat for seat in self.seats}
        match = self.under_way
        seats = {**(match.seats if match else {}), **now}.values()
        return tuple(seat for seat in seats if seat.id in now or here.isdisjoint(person.id for person in seat.people))

    @property
    def wins(self) -> Counter[str]:
        """By the name of the seat that won. Practice does not count."""
        won = (seat for match in self.matches.values() if not match.is_practice for seat in match.winners or ())
        return Counter(self.facts.earlier_wins) + Counter(won)

    @property
    def bots(self) -> tuple[str, ...]:
        """The seats of the host's own players."""
        return tuple(seat.name for seat in self.seats if all(person.is_bot for person in seat.people))

    @property
    def seats_of_people(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats if seat.name not in self.bots)

    @property
    def is_solo(self) -> bool:
        """There is nobody to keep a secret from."""
        return len(self.seats) - 1 == len(self.bots) > 0

    def person(self, name: str) -> Person | None:
        return next((person for person in self.people if person.name == name), None)

    def seat(self, name: str | None) -> Seat | None:
        """By its own name, or by that of one who sits there."""
        seats = (*self.seats, *self.known_seats, *self.guests)
        named = (seat for seat in seats if name in (seat.name, *(person.name for person in seat.people)))
        return next(named, None)

    def seats_of(self, people: Iterable[Person] | None) -> tuple[str, ...]:
        wanted = set(people or ())
        return tuple(seat.name for seat in self.seats if wanted.intersection(seat.people))

    def people_at(self, seats: Iterable[str]) -> tuple[Person, ...]:
        return tuple(person for seat in map(self.seat, seats) if seat for person in seat.people)
