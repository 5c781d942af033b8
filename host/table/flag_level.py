"""How readily the host flags tonight. The setting is the most that it does."""

from dataclasses import dataclass
from typing import get_args

from host.flagging.kinds import Level
from host.table.table import Table

LEVELS: tuple[Level, ...] = get_args(Level)  # the mildest first


@dataclass(frozen=True)
class Easing:
    eased_to: Level | None = None
    flags_kept: tuple[str, ...] = ()  # the latest flagged compliments that the table has kept in a row
    easing_declined: bool = False


def flag_level(table: Table) -> Level:
    facts = table.facts
    limits: list[Level] = [table.settings.flags, table.notebook.read(Easing).eased_to or "strict"]
    if facts.audience == "little_ones" and not facts.strict_anyway:
        limits.append("plain")
    return min(limits, key=LEVELS.index)


async def ease_off(table: Table) -> None:
    level = LEVELS[max(0, LEVELS.index(flag_level(table)) - 1)]
    table.note(Easing, eased_to=level, flags_kept=(), easing_declined=False)
    table.look_again()
    await table.say("settings.eased_to_off" if level == "off" else "settings.eased")


def follow_the_table(table: Table) -> None:
    """A level that has just been asked for ends the easing. Strict then holds even for little ones."""
    table.note(Easing, eased_to=None, flags_kept=())
    table.note(strict_anyway=table.settings.flags == "strict")
    table.look_again()
