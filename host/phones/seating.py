"""Which phone is whose, and whose phone has gone."""

import asyncio
from dataclasses import replace

from host.conversation.inputs import Notice
from host.journal.changes import Phoned
from host.journal.night import Person, RoomKeys
from host.phones.client import Client
from host.phones.keys import MOST_SCREENS, digest, new_token
from host.phones.messages import Refusal
from host.runtime.table import Table
from host.understanding.names import LONGEST_NAME, members, objection_to_name, sound_alike
from host.understanding.origin import Origin, Source
from host.understanding.questions import Act
from host.understanding.words import printable

GONE_AFTER_SECONDS = 30.0
MOST_PEOPLE = 16  # two to each of eight seats
INTRODUCTIONS = ("players", "more_players", "same_players", "confirm_players", "pairing")


class Seating:
    def __init__(self, table: Table) -> None:
        self.clients: list[Client] = []
        self.replaced: set[str] = set()  # digests of the tokens of phones whose seats have moved
        self.former: dict[str, Person] = {}  # by digest, the phones of those who have left the table
        self._table = table
        self._phones = table.night.phones
        self._expected_back: dict[Person, asyncio.TimerHandle] = {}
        self._here = set(table.night.phones)
        for person in self._here:
            self._expect_back(person)

    @property
    def keys(self) -> RoomKeys:
        assert self._table.facts.room
        return self._table.facts.room

    def has_phone(self, person: Person) -> bool:
        return person in self._table.night.phones and (person in self._expected_back or bool(self._clients_of(person)))

    def owner_of(self, token_digest: str | None) -> Person | None:
        return next((person for person, known in self._table.night.phones.items() if known == token_digest), None)

    def last_owner(self, client: Client) -> Person | None:
        """Who has left the table still gets their keepsakes."""
        return client.person or self.former.get(client.old_digest or "")

    def seat_of(self, client: Client) -> str | None:
        """In the game on the table, or else at the table."""
        if (person := client.person) is None:
            return None
        night = self._table.night
        in_game = night.match and night.match.seat_of(person)
        seat = in_game if in_game and person in in_game.people else night.seat(person.name)
        return seat.name if seat else person.name

    def why_watching(self, person: Person) -> str | None:
        """None for one who is in the game, or will be seated with everybody else."""
        night = self._table.night
        if seat := next((seat for seat in night.seats if person in seat.people), None):
            return "next_game" if self._table.is_outside_the_game(seat.name) else None
        return None if self._is_introducing else "no_seat"

    @property
    def _is_introducing(self) -> bool:
        """Whoever joins now is named with the rest."""
        table = self._table
        return not table.night.seats or (
            table.conversation.question.kind in INTRODUCTIONS and not table.night.under_way
        )

    def listing(self) -> list[dict[str, object]]:
        """With those of a pair who could have a second phone."""
        night, listed = self._table.night, list[dict[str, object]]()
        for seat in (*night.known_seats, *night.guests):
            without = [person.name for person in seat.people if person not in night.phones]
            is_here, has_none = any(map(self.has_phone, seat.people)), len(without) == len(seat.people)
            phone = "none" if has_none else "here" if is_here else "gone"
            people, partners = [person.name for person in seat.people], [] if has_none else without
            listed.append({"name": seat.name, "people": people, "phone": phone, "partners": partners})
        return listed

    def requests_for(self, client: Client) -> list[Person]:
        """A seat whose phone is connected is that phone's to give away. Any player can give away another."""
        asked = dict.fromkeys(other.asks_for for other in self.clients if other.asks_for)
        return [person for person in asked if client in (self._clients_beside(person) or [client])]

    def sit(self, client: Client, typed: str, *, moving: bool) -> None:
        if client.person:  # the same tap twice
            return
        night, name = self._table.night, printable(typed)
        seats = (*night.known_seats, *night.guests)
        known = [*(seat.name for seat in seats), *(person.name for seat in seats for person in seat.people)]
        name = name if name in known else next((other for other in known if other.casefold() == name.casefold()), name)
        if (seat := night.seat(name)) is None:
            self._check_new_name(name)
            self._welcome(client, name)
            return
        person = max(seat.people, key=lambda one: (one.name == name, one in night.phones))
        if person.is_bot:
            raise Refusal("seat_taken")
        if night.phones.keys().isdisjoint(seat.people):
            self._give(client, person)
            self._announce("phones.joined", client)
        elif self.has_phone(person) and not moving:
            raise Refusal("name_taken", player=name)
        else:
            self._ask_for(client, person)

    def answer_request(self, client: Client, name: str, *, allowed: bool) -> None:
        if (person := next((one for one in self.requests_for(client) if one.name == name), None)) is None:
            raise Refusal("too_late")
        asker = next(other for other in self.clients if other.asks_for == person)
        if allowed:
            self.replaced.add(self._table.night.phones.get(person, ""))
            for old in self._clients_of(person):
                self.unseat(old, Refusal("moved"))
            self._give(asker, person)
            self._announce("phones.moved", asker)
        else:
            self.unseat(asker, Refusal("kept_out"))

    def come_back(self, client: Client, person: Person) -> None:
        client.person, client.old_digest, client.asks_for = person, None, None
        if waiting := self._expected_back.pop(person, None):
            waiting.cancel()
        self._table.redraw()

    def refuse(self, client: Client, refusal: Refusal) -> None:
        client.send({"type": "refused", "text": self._table.words(f"phones.refused.{refusal.reason}", **refusal.slots)})

    def unseat(self, client: Client, why: Refusal | None) -> None:
        client.person = client.asks_for = None
        client.send({"type": "token", "token": None})
        if why:
            self.refuse(client, why)
        for other in self.clients:
            other.refresh()

    def add_screen(self, client: Client) -> None:
        """Said aloud, because a screen is shown the face of a player who has no phone."""
        client.send({"type": "token", "token": (token := new_token())})
        self._table.note(room=replace(self.keys, screens=(*self.keys.screens[1 - MOST_SCREENS :], digest(token))))
        self._table.post(Notice(self._table.words("phones.screen_joined")))

    def stand_up(self, client: Client) -> None:
        person = client.person
        for each in self._clients_of(person) if person else [client]:
            self.unseat(each, None)
        if person:
            self._table.record(Phoned(person, None))

    def disconnect(self, client: Client) -> None:
        self.clients.remove(client)
        if client.person and not self.has_phone(client.person):
            self._expect_back(client.person)
        if client.admitted:
            self._table.redraw()

    def follow(self) -> None:
        """The night has changed, or a phone has come or gone."""
        night = self._table.night
        before, self._phones = self._phones, night.phones
        self.former |= {known: person for person, known in before.items() if person not in night.phones}
        for client in self.clients:
            if client.person and client.person not in night.phones:
                client.old_digest, client.person = before.get(client.person), None
                self.refuse(client, Refusal("left_out" if night.seats else "new_players"))
            elif client.old_digest and (person := self.owner_of(client.old_digest)):  # the leaving was undone
                client.person, client.old_digest = person, None
        if (here := set(filter(self.has_phone, night.phones))) != self._here:
            self._here = here
            self._table.look_again()

    def close(self) -> None:
        while self._expected_back:
            self._expected_back.popitem()[1].cancel()

    def _clients_beside(self, person: Person) -> list[Client]:
        people = self._table.night.people_at([person.name])
        return [client for client in self.clients if client.person in people]

    def _clients_of(self, person: Person) -> list[Client]:
        return [client for client in self.clients if client.person == person]

    def _check_new_name(self, name: str) -> None:
        night = self._table.night
        if not name:
            raise Refusal("no_name")
        if len(name) > LONGEST_NAME:
            raise Refusal("long_name", limit=LONGEST_NAME)
        if objection_to_name(name, self._table.settings.host_name) in ("blank", "host", "myself"):
            raise Refusal("bad_name")
        taken = [person.name for seat in (*night.seats, *night.guests) for person in seat.people]
        if alike := next((other for other in taken for new in members(name) if sound_alike(other, new)), None):
            raise Refusal("name_taken", player=alike)
        if len(taken) + len(members(name)) > MOST_PEOPLE:
            raise Refusal("table_full")

    def _ask_for(self, client: Client, person: Person) -> None:
        """The room code alone must not open a sleeping phone's secrets, so another player has to agree."""
        if any(other.asks_for == person for other in self.clients if other is not client):
            raise Refusal("seat_taken")
        if not any(other.person for other in self.clients):
            raise Refusal("nobody_to_ask")
        client.asks_for = person
        self._table.redraw()

    def _welcome(self, client: Client, name: str) -> None:
        """A latecomer joins as if they had said so."""
        table, people = self._table, self._table.new_seat(name).people
        self._give(client, *people)
        if self._is_introducing:
            self._announce("phones.joined", client)
        else:
            by = Origin(source=Source.PHONE, at=table.clock.now(), by=people[0].name, seat=name)
            table.post(Act("join", text=name, is_command=True, named=members(name), **vars(by)))

    def _announce(self, line: str, client: Client) -> None:
        self._table.post(Notice(self._table.words(line, player=self.seat_of(client))))

    def _give(self, client: Client, person: Person, partner: Person | None = None) -> None:
        client.send({"type": "token", "token": (token := new_token())})
        self._table.record(Phoned(person, digest(token), partner))
        self.come_back(client, person)

    def _expect_back(self, person: Person) -> None:
        def give_up() -> None:
            self._expected_back.pop(person, None)
            self._table.redraw()

        self._expected_back[person] = asyncio.get_running_loop().call_later(GONE_AFTER_SECONDS, give_up)
