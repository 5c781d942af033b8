"""Who is at the table."""

from collections.abc import Sequence
from itertools import combinations

from host.games.catalogue import GAMES
from host.table.line import Line
from host.table.table import Table
from host.understanding.names import LONGEST_NAME, repeated_name, sound_alike
from host.understanding.questions import Answer, Question
from host.understanding.words import plain_words
from prompts.listening import word_list

SEAT_CHANGES = ("join", "leave", "new_players")


def any_game() -> range:
    ranges = [game.players for game in GAMES.values()]
    return range(min(players.start for players in ranges), max(players.stop for players in ranges))


def objection_to(names: Sequence[str], allowed: range) -> Line | None:
    if len(names) not in allowed:
        return Line("night.player_count", count=len(names), fewest=allowed[0], most=allowed[-1])
    if too_long := next((name for name in names if len(name) > LONGEST_NAME), None):
        return Line("night.long_name", start=too_long[:20], limit=LONGEST_NAME)
    if twice := repeated_name(names):
        return Line("night.repeated_name", name=twice)
    return None


def take_seats(table: Table, players: Sequence[str]) -> None:
    family = table.household.family
    if not set(players) <= set(family.last_players):
        family.taught.clear()
    if table.players and not set(players) <= set(table.players):
        table.note(rules_offered=(), speaks_first=None, by_clues=None)
    family.last_players = tuple(players)
    table.household.save_family()
    table.seat(players)


async def gather(table: Table, allowed: range, *, offer_last: bool = True) -> str | None:
    """Seat the players. Gives the meaning of a game that was asked for on the way."""
    last = table.household.family.last_players
    if offer_last and objection_to(last, allowed) is None and await table.confirm("night.same_players", players=last):
        take_seats(table, last)
        return None
    wish, prompt = None, Line("night.who_plays_phones" if table.phones else "night.who_plays")
    while True:
        answer = await table.ask(Question("players"), prompt)
        if answer.meaning not in ("names", "all_in"):
            wish, prompt = answer.meaning, Line("night.players_first")
            continue
        guests = table.phones.guests if table.phones else ()
        spoken = [name for name in answer.players if not any(sound_alike(name, guest) for guest in guests)]
        names = [*spoken, *guests]
        if len(names) < allowed.start and len(words := _one_name_a_word(spoken)) + len(guests) >= allowed.start:
            names = [*words, *guests]
        if answer.spoken and len(names) in allowed:
            names = await _tell_apart(table, names)
        if objection := objection_to(names, allowed):
            await table.say(objection.key, **objection.slots)
        elif await table.confirm("night.confirm_players", players=tuple(names)):
            take_seats(table, names)
            return wish
        prompt = Line("night.who_plays_again")


def _one_name_a_word(names: Sequence[str]) -> list[str]:
    """For a list that was typed with no commas. A sentence gives nothing."""
    words = [word for name in names for word in name.split()]
    return [] if any(plain in word_list("common") for word in words for plain in plain_words(word)) else words


async def change_seats(table: Table, answer: Answer) -> None:
    """Somebody joins or leaves between games."""
    if answer.meaning == "new_players":
        await gather(table, any_game(), offer_last=False)
        return
    if answer.meaning == "leave":
        names = [player for player in table.players if player not in answer.players]
    else:
        names = [*table.players, *answer.players]
        names = await _tell_apart(table, names) if answer.spoken else names
    if objection := objection_to(names, any_game()):
        await table.say(objection.key, **objection.slots)
    elif await table.confirm("night.confirm_players", players=tuple(names)):
        take_seats(table, names)


async def _tell_apart(table: Table, names: list[str]) -> list[str]:
    """Ask for nicknames until the host can hear who is who."""
    names = list(names)
    while True:
        pairs = combinations(range(len(names)), 2)
        clash = next(((one, other) for one, other in pairs if sound_alike(names[one], names[other])), None)
        if clash:
            index, prompt = clash[1], Line("night.sound_alike", one=names[clash[0]], other=names[clash[1]])
        elif (index := next((i for i, name in enumerate(names) if is_keyword(table, name)), -1)) >= 0:
            prompt = Line("night.keyword_name", name=names[index])
        else:
            return names
        names[index] = " ".join((await table.ask(Question("players", phrases="nickname"), prompt)).players)


def is_keyword(table: Table, name: str) -> bool:
    found = table.understanding.understand(name, Question("confirm"), typed=True)
    return isinstance(found, Answer) or sound_alike(name, table.settings.host_name)
