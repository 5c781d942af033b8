"""Each person's keepsakes of the whole night. A page may hold sound, so it is made and sent only when it changes."""

from collections.abc import Sequence

from host.journal.night import Match, Person
from host.phones.controls import GameOnPages
from host.runtime.table import Table

NONE: tuple[object, ...] = ()


class Keepsakes:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._made: dict[Person, tuple[object, tuple[object, ...]]] = {}  # with what they were made from

    def of(self, person: Person | None, *, closing: bool = False) -> tuple[object, ...]:
        """Of every game that they no longer play. It is the same object for as long as it holds the same."""
        if person is None:
            return NONE
        table, night = self._table, self._table.night
        playing = None if closing else night.under_way
        still_in = playing is not None and any(person in seat.people for seat in playing.seated)
        matches = [m for m in night.matches.values() if person in m.holders and not (m is playing and still_in)]
        versions = [(match.id, match.written, None if match is playing else match.state) for match in matches]
        sources, (before, pages) = (versions, night.facts, table.settings), self._made.get(person, (None, NONE))
        if sources != before:
            made = tuple(page for match in matches for page in self._pages(match, person))
            self._made[person] = sources, (pages := pages if made == pages else made)
        return pages

    def _pages(self, match: Match, person: Person) -> Sequence[object]:
        game = match.game
        return game.controls(self._table, match.id).keepsakes(person) if isinstance(game, GameOnPages) else ()
