"""What has happened in a game, in the one form from which every question about the evening is answered."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from host.conversation.line import Line

BEGAN, ENDED = "began", "ended"  # the deeds that mark a turn, or a round in which everybody plays at once


@dataclass(frozen=True)
class Happening:
    """Its deed is one of those in prompts/queries.toml, and is worded by the lines under `recall.DEED`."""

    deed: str
    by: str | None = None  # a seat
    to: str | None = None
    round: int = 0  # as the table counts them
    turn: int = 0  # the same, unless the players take turns
    amount: int = 1  # times, petals or points
    number: int | None = None  # a card, or a place
    words: str = ""
    instead: Line | None = None  # it came to nothing, and this says why
    # None: everybody. One that nobody may know only says that its seat has a secret, so it holds no more than that.
    known_to: tuple[str, ...] | None = None

    @property
    def is_veiled(self) -> bool:
        return self.known_to == ()


@dataclass(frozen=True)
class Chronicle:
    deeds: tuple[str, ...] = ()  # that it can tell of, whether or not anybody has done them
    happenings: tuple[Happening, ...] = ()


def ranked(deed: str, scores: Mapping[str, int], winners: Iterable[str] = (), round: int = 0) -> Iterator[Happening]:
    """From first to last. A winner is ahead of anybody with the same score."""
    standing = {seat: (seat in winners, score) for seat, score in scores.items()}
    for seat in sorted(scores, key=standing.__getitem__, reverse=True):
        place = 1 + sum(other > standing[seat] for other in standing.values())
        yield Happening(deed, seat, round=round, turn=round, amount=scores[seat], number=place)
