"""A question about the evening, taken apart: what is asked, of which deed, by whom, to whom, and when."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

ME = "{me}"  # in place of a name: whoever asks


class Asks(StrEnum):
    WHO = auto()
    WHAT = auto()
    COUNT = auto()
    MOST = auto()
    LEAST = auto()
    WHETHER = auto()
    WHEN = auto()


class Span(StrEnum):
    """A time that has no number."""

    THIS = auto()
    JUST_NOW = auto()
    TONIGHT = auto()
    EARLIER = auto()  # the evening before this one
    EVER = auto()


@dataclass(frozen=True)
class Query:
    asks: Asks
    deeds: tuple[str, ...]  # the same words may mean one deed in this game, and another in that
    by: tuple[str, ...] = ()
    to: tuple[str, ...] = ()
    of_whom: bool = False  # it asks for the one to whom it was done
    negated: bool = False
    round: int | Span | None = None  # -1 is the last that is over
    game: int | Span | None = None  # likewise
    game_name: str = ""  # a key, or a family
    so_far: bool = False  # the whole game, and not only the latest time
    number: int | None = None  # a card, or a place: -1 is the last
    words: tuple[str, ...] = ()  # that may be in what was said
    is_quoting: bool = False  # they are meant to be

    def going_on_from(self, last: "Query") -> "Query":
        """For one with no deed, such as "and what about Ben?"."""
        if self.round or self.game:
            last = replace(last, round=self.round, game=self.game or last.game, so_far=False)
        if self.by and last.to and not last.by:
            return replace(last, to=self.by)
        is_a_ranking = self.by and not last.by and last.asks in (Asks.MOST, Asks.LEAST)
        if is_a_ranking:
            return (
                replace(last, asks=Asks.COUNT, to=self.by)
                if last.of_whom
                else replace(last, asks=Asks.COUNT, by=self.by)
            )
        return replace(last, by=self.by, number=None) if self.by else last

    @property
    def is_personal(self) -> bool:
        return ME in (*self.by, *self.to)
