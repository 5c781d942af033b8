"""Why a compliment has come back to its author's phone during the writing."""

from dataclasses import dataclass

from engine.facade.state import Phase, State
from host.journal.night import Draft, Match
from host.runtime.table import Table


@dataclass(frozen=True)
class _Writing:
    """Seats go by their ids, since their names change when a pair forms or parts."""

    round: int
    topic: str
    players: frozenset[str]
    handed_in: frozenset[str]


class HandingBack:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._before: _Writing | None = None
        self._reasons: dict[str, str] = {}  # by seat id, until that seat hands in again

    def reason(self, match: Match, seat: str | None) -> str | None:
        return next((why for id, why in self._reasons.items() if match.seats[id].name == seat), None)

    def follow(self, match: Match) -> None:
        before, now = self._before, _writing(match)
        self._before = now
        if not (before and now and before.round == now.round and now.players <= before.players):
            self._reasons = {}
            return
        self._reasons = {author: why for author, why in self._reasons.items() if author not in now.handed_in}
        for author in before.players - now.handed_in:
            draft = match.drafts.get((now.round, author), Draft())
            if cause := _cause(author, draft, before, now):
                key, target = f"phones.handed_back.{cause}", match.seats[draft.target or author].name
                self._reasons[author] = self._table.words(key, target=target)
                self._table.tell(match.seats[author].name, key, target=target)


def _writing(match: Match) -> _Writing | None:
    state: State = match.state
    if state.phase is not Phase.WRITING:
        return None
    ids, round = {seat.name: seat.id for seat in match.seats.values()}, state.round
    players, handed_in = (frozenset(ids[name] for name in names) for names in (round.players, round.compliments))
    return _Writing(round.number, round.topic, players, handed_in)


def _cause(author: str, draft: Draft, before: _Writing, now: _Writing) -> str | None:
    if author in now.players and draft.target in before.players - now.players:
        return "target_out"
    if author not in before.handed_in:
        return None
    return "author_out" if author not in now.players else "topic" if before.topic != now.topic else None
