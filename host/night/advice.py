"""What the games are like, and which to play."""

from collections.abc import Sequence
from typing import Any

from host.games.catalogue import GAMES
from host.games.game import Game
from host.night import length
from host.night.players import any_game
from host.night.ranking import name_of, played
from host.night.timetable import best_first, slot_for
from host.runtime.command import command
from host.runtime.table import Table
from host.understanding.plans import COMPANIES, asked_for, games_in, headcount_in
from host.understanding.questions import Act
from prompts.wording import all_lines

USUAL_TABLE = 5  # people, until the host knows better
BY_AUDIENCE = {"little_ones": "little_ones", "gentle_pace": "elders", "at_work": "colleagues"}
MUST_SUIT = ("little_ones", "blind", "elders")


@command("compare_games")
async def compare(table: Table, act: Act) -> None:
    """Those that were named, or else all. Games of one family are first told from the others together."""
    named = games_in(act.said)
    games = [game for game in GAMES.values() if game.key in named]
    families = [key for key in named if key not in GAMES and all(game.family != key for game in games)]
    if len(games) + len(families) < 2:
        games = [game for game in GAMES.values() if game.family in families or not families]
        families = []
    for game in games:
        if game.family and len(games) == len(GAMES) and game is _of_family(game.family)[0]:
            await table.say(f"compare.{game.family}")
        key = own if (own := f"compare.{game.key}") in all_lines() else "compare.any"
        await table.say(key, **_particulars(table, game, _headcount(table, act)))
    for family in families:
        await table.say(f"compare.{family}")


@command("recommend")
async def recommend(table: Table, act: Act) -> None:
    """By what the sentence says, and by what the host knows of the table. Between games, it is then on offer."""
    people, wanted = _headcount(table, act), _wanted(table, act)
    if people and people < any_game().start:
        await table.say("advice.too_few", count=people, fewest=any_game().start)
        return
    seats = people and min(people, any_game()[-1])
    named = [game for game in GAMES.values() if {game.key, game.family} & set(games_in(act.said))]
    able = [game for game in (named if len(named) > 1 else GAMES.values()) if not seats or seats in game.players]
    able.sort(key=lambda game: [not _suits(game, each) for each in wanted])
    advised = [game for game in able if all(_suits(game, each) for each in wanted if each in MUST_SUIT)] or able[:1]
    if not table.night.under_way:
        best = [game for game in advised if _reasons(game, wanted) == _reasons(advised[0], wanted)]
        is_stale = all(game.key in played(table.night) for game in best)
        keys = tuple(game.key for game in (*best, *(game for game in advised if game not in best)))
        table.note(act, **length.time_in(table, act), advice=keys if is_stale or wanted else ())
        advised = best_first(table, advised) if table.players else advised
    game = advised[0]
    reason = next((f"advice.{game.key}.{each}" for each in wanted if _suits(game, each)), "advice.no_reason")
    await table.say("advice.pick", **_particulars(table, game, seats))
    await table.say(reason, **_particulars(table, game, seats))
    if people and people > any_game()[-1]:
        await table.say("advice.in_pairs", seats=any_game()[-1])
    if "little_ones" in wanted and table.facts.audience != "little_ones":
        await table.say("advice.little_ones_mode")


def _wanted(table: Table, act: Act) -> list[str]:
    """The neediest come first, and then what the table is in the mood for."""
    known = (BY_AUDIENCE.get(table.facts.audience or ""), "blind" if table.night.seats_of(table.facts.blind) else None)
    wanted = dict.fromkeys((*asked_for(act.said), *filter(None, known)))
    return sorted(wanted, key=lambda each: MUST_SUIT.index(each) if each in MUST_SUIT else 3 + (each in COMPANIES))


def _suits(game: Game[Any, Any], wanted: str) -> bool:
    return f"advice.{game.key}.{wanted}" in all_lines()


def _reasons(game: Game[Any, Any], wanted: Sequence[str]) -> list[str]:
    return [each for each in wanted if _suits(game, each)]


def _headcount(table: Table, act: Act) -> int | None:
    return headcount_in(act.said) or len(table.night.seats) or None


def _of_family(family: str) -> list[Game[Any, Any]]:
    return [game for game in GAMES.values() if game.family == family]


def _particulars(table: Table, game: Game[Any, Any], people: int | None) -> dict[str, object]:
    slot = slot_for(table, game, min(max(people or USUAL_TABLE, game.players[0]), game.players[-1]))
    return {
        "game": name_of(table, game),
        "pitch": table.words(f"games.{game.key}.pitch"),
        "fewest": game.players[0],
        "minutes": slot and slot.minutes,
    }
