"""What a group keeps of the night's finished games."""

from collections import Counter

from host.journal.night import Match, Night
from host.storage.group import Deed, GameRecord, Part


def finished(night: Night) -> dict[str, Match]:
    """By id, the games whose winners have been announced. Practice does not count."""
    over = (match for match in night.matches.values() if match.status in ("won", "ended") and match.winners)
    return {match.id: match for match in over if not match.is_practice}


def record_of(night: Night, match: Match) -> GameRecord:
    scores, awards = match.game.scores(match.state), night.facts.awards.get(match.id, {})
    deeds = Counter(match.game.deeds(match.state))
    parts = (
        Part(
            person.name,
            seat.name,
            scores.get(seat.name, 0),
            seat.name in (match.winners or ()),
            awards.get(seat.name, ""),
            tuple(Deed(kind, count, other) for (doer, kind, other), count in deeds.items() if doer == seat.name),
        )
        for seat in match.seated
        for person in seat.people
    )
    return GameRecord(match.id, match.game.key, match.day, tuple(parts))
