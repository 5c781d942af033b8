"""Who the evening is for. The group keeps these choices, and they leave the settings alone."""

from collections.abc import Mapping

from host.runtime.command import Who, command
from host.runtime.table import Table
from host.understanding.questions import Act

AUDIENCES = {"little_ones": "children", "at_work": "workmates", "gentle_pace": "gentle", "usual_audience": None}
DECKS: Mapping[str, Mapping[str, object]] = {
    "no_cards": {"no_cards": True},
    "cards_on": {"no_cards": False},
    "no_singing": {"no_singing": True},
    "singing_on": {"no_singing": False},
    **{f"pack_{pack}": {"pack": pack, "made_topics": ()} for pack in ("holidays", "children", "workmates", "standard")},
}


@command(*AUDIENCES, by=Who.PLAYER)
async def suit_the_audience(table: Table, act: Act) -> None:
    pack = AUDIENCES[act.meaning]
    table.note(act, audience=pack and act.meaning, pack=pack, own_settings=(), strict_anyway=False)
    settings = table.settings
    timers = table.words("audience.timers", writing=settings.writing_seconds, sand=settings.sand_seconds)
    await table.say(f"audience.{act.meaning}", timers=timers if settings.writing_seconds else "")
    if act.meaning == "little_ones" and settings.flags == "strict":
        await table.say("audience.not_strict")


@command(*DECKS, by=Who.PLAYER)
async def change_decks(table: Table, act: Act) -> None:
    table.note(act, **DECKS[act.meaning])
    await table.say(f"audience.{act.meaning}")
