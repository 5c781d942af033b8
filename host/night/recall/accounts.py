"""Tonight's games and the group's earlier ones, each as far as one listener may know it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from host.games.catalogue import GAMES, game_of
from host.games.chronicle import BEGAN, ENDED, Happening, ranked
from host.journal.night import Match, Night
from host.storage.group import GameRecord
from host.understanding.names import members
from prompts.wording import all_lines

RESULTS = ("win", "place", "score", "record")
# The kinds of deed that a group's records keep
RECORDED = {
    "complimented": "compliment",
    "defended": "defend",
    "blocked": "block",
    "was_vetoed": "veto",
    "drew_card": "draw",
    "guessed": "find",
    "was_missed": "miss",
}


@dataclass(frozen=True)
class Account:
    game: str
    day: date
    players: tuple[str, ...]  # who is in it, or was at the end
    seats: Mapping[str, tuple[str, ...]]  # that each person has held
    deeds: tuple[str, ...]
    happenings: tuple[Happening, ...]
    match: Match | None = None  # None: it is of an earlier evening

    @property
    def is_over(self) -> bool:
        return "win" in self.deeds

    def seats_of(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(s for name in names for one in members(name) for s in self.seats.get(one, ())))

    def turns(self, *, ended: bool = False) -> list[Happening]:
        return [each for each in self.happenings if each.deed == (ENDED if ended else BEGAN)]

    def as_known_to(self, seat: str | None) -> "Account":
        """None is the room. Nothing after this sees another's secret."""
        known = (
            each
            for each in self.happenings
            if each.known_to is None or seat in each.known_to or (each.is_veiled and each.by != seat)
        )
        return replace(self, happenings=tuple(known))


def accounts(night: Night, records: Sequence[GameRecord], seat: str | None = None) -> list[Account]:
    """The oldest first. They hold no secret but those of `seat`, in the game on the table."""
    earlier = (_of_record(record) for record in records if record.id not in night.matches and record.game in GAMES)
    tonight = (
        _of_match(match, night.facts.award_words.get(match.id, {})).as_known_to(seat if match is night.match else None)
        for match in night.matches.values()
    )
    return [*earlier, *tonight]


def name_of(game: str) -> str:
    return all_lines()[f"games.{game}.name"][0]


def _of_match(match: Match, awards: Mapping[str, str]) -> Account:
    """A result counts once the host has announced it."""
    game, players = game_of(match), tuple(seat.name for seat in match.seated)
    told = game.chronicle(match.state)
    here = {person.id for seat in match.seated for person in seat.people}
    gone = {person.id: person.name for person in match.holders if person.id not in here}
    left = (Happening("leave", name) for name in gone.values())  # by person, since one of a pair may go alone
    deeds, happenings = (*told.deeds, "play", "leave"), (*told.happenings, *left, _played(game.key))
    if match.winners and match.status != "in_play":
        scores = {seat: game.scores(match.state).get(seat, 0) for seat in players}
        given = (Happening("award", seat, words=words.rstrip(".")) for seat, words in awards.items())
        results = (kind for kind in (*RESULTS, "award") if not (kind == "record" and match.is_practice))
        deeds, happenings = (*deeds, *results), (*happenings, *_results(scores, match.winners), *given)
    bots = {person.name: (person.name,) for person in match.holders if person.is_bot}  # who have no page
    return Account(game.key, match.day, players, match.pages | bots, deeds, happenings, match)


def _of_record(record: GameRecord) -> Account:
    parts = {part.seat: part for part in record.parts}
    done = tuple(
        Happening(RECORDED[deed.kind], seat, deed.other or None, amount=deed.count)
        for seat, part in parts.items()
        for deed in part.deeds
        if deed.kind in RECORDED
    )
    results = _results({seat: part.score for seat, part in parts.items()}, [seat for seat in parts if parts[seat].won])
    deeds, seats = (*RESULTS, "play", *(each.deed for each in done)), {part.name: (part.seat,) for part in record.parts}
    return Account(record.game, record.day, tuple(parts), seats, deeds, (*done, *results, _played(record.game)))


def _played(game: str) -> Happening:
    return Happening("play", words=name_of(game))


def _results(scores: Mapping[str, int], winners: Sequence[str]) -> Iterator[Happening]:
    for placed in ranked("place", scores, winners):
        yield from (placed, replace(placed, deed="score"), replace(placed, deed="record", number=None))
        if placed.by in winners:
            yield replace(placed, deed="win")
