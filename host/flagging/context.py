"""What the table knows when it hears a compliment."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class RoundContext:
    topic: str = ""
    cards: Sequence[str] = ()
    players: Sequence[str] = ()
    doubtful: Sequence[str] = ()
    """Words of the compliment that the recogniser may have misheard."""
