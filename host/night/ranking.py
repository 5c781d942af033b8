"""Which games suit the table best."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from host.games.game import Game
from host.journal.night import Night
from host.journal.rules import Rules
from host.runtime.table import Table


def name_of(table: Table, game: Rules[Any, Any]) -> str:
    return table.words(f"games.{game.key}.name")


def played(night: Night) -> list[str]:
    return [*night.facts.earlier_games, *(match.game.key for match in night.matches.values() if match.winners)]


def ranked(table: Table, games: Iterable[Game[Any, Any]]) -> list[Game[Any, Any]]:
    """Those that the host has recommended come first, and then those that have been played least tonight."""
    advice, times = table.facts.advice, Counter(played(table.night))

    def place(game: Game[Any, Any]) -> tuple[bool, bool, int, int]:
        is_advised = game.key in advice
        return not is_advised, not game.suits(table), times[game.key], advice.index(game.key) if is_advised else 0

    return sorted(games, key=place)
