"""`partyhost play`, and plain `partyhost`."""

import argparse
import asyncio
import sys
from dataclasses import replace
from itertools import combinations

from engine.changes import ROUND_COUNTS
from host.cli.groups import find_group, group_for
from host.cli.session import add_table_arguments, open_table, settings_from
from host.conversation.line import Line
from host.errors import UserError
from host.games.catalogue import GAMES
from host.night.belonging import belonging_to, new_group
from host.night.bots import FULL_TABLE, seating_with_bots
from host.night.game_master import GameMaster
from host.night.players import any_game, is_keyword, objection_to, take_seats
from host.runtime.table import Table
from host.storage.family import Family, load_family
from host.storage.group import Group
from host.storage.settings import Settings
from host.understanding.group_names import objection_to_group_name, tidied
from host.understanding.names import LONGEST_NAME, members, objection_to_name, sound_alike, split_names
from prompts.wording import Wording, listed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", type=str.lower, choices=list(GAMES), help="asked aloud if left out")
    parser.add_argument(
        "--players", metavar="Ana,Ben,Cy,Di", help="in seat order, with Cy+Eve for a pair; asked aloud if left out"
    )
    parser.add_argument("--group", metavar="NAME", help="seat a group that the host remembers, or name the --players")
    parser.add_argument("--practice", "--practise", action="store_true", help="the host's own players fill the table")
    parser.add_argument("--rounds", type=int, choices=ROUND_COUNTS, metavar="N", help="play this many, from 1 to 12")
    parser.add_argument("--speaks-first", metavar="NAME", action="append", default=[], help="a player who cannot write")
    parser.add_argument("--seed", type=int, metavar="N", help="shuffle the same way each time")
    add_table_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.practice and arguments.group is not None:
        raise UserError("Practice goes on no group's record, so --practice takes --players and no --group.")
    players = () if arguments.players is None else _players(arguments)
    family = None if arguments.group is None else load_family()
    group = None if family is None else _group(arguments, family, players)
    if family and family.set_aside:
        print(Wording().line("groups.set_aside", path=family.set_aside), file=sys.stderr)
    players = players or (group.seats if group else ())
    speakers = [_among(players, name) for names in arguments.speaks_first for name in split_names(names)]
    asyncio.run(_play(arguments, settings_from(arguments), players, speakers, group))
    return 0


def _players(arguments: argparse.Namespace) -> tuple[str, ...]:
    players = split_names(arguments.players)
    allowed = GAMES[arguments.game].players if arguments.game else any_game()
    if objection := objection_to(players, range(1, FULL_TABLE) if arguments.practice else allowed):
        hint = " With --practice, the host's own players fill the table." * (0 < len(players) < allowed.start)
        raise UserError(f"--players: {Wording().line(objection.key, **objection.slots)}{hint}")
    return players


def _group(arguments: argparse.Namespace, family: Family, players: tuple[str, ...]) -> Group:
    """With `--players`, a name that is new makes a group of them."""
    name = tidied(arguments.group)
    if players and not find_group(family, name):
        if objection_to_group_name(name):
            raise UserError(f"--group: a name needs a letter or a digit, and has at most {LONGEST_NAME} characters.")
        return replace(new_group(family, players), name=name, seats=players)
    group = group_for(family, name, "--group")
    allowed = GAMES[arguments.game].players if arguments.game else any_game()
    if not players and (objection := objection_to(group.seats, allowed)):
        why = Wording().line(objection.key, **objection.slots)
        raise UserError(
            f"--group: {group.name or name} is {listed(group.seats)}. {why} Add --players to say who is here."
        )
    return group


def _among(players: tuple[str, ...], name: str) -> str:
    for player in players:
        if name.casefold() in (one.casefold() for one in (player, *members(player))):
            return player
    raise UserError(f"--speaks-first: {name} is not one of the --players.")


async def _play(
    arguments: argparse.Namespace,
    settings: Settings,
    players: tuple[str, ...],
    speakers: list[str],
    group: Group | None,
) -> None:
    async with open_table(arguments, settings, arguments.seed) as table:
        master = GameMaster(table, arguments.seed, rounds=arguments.rounds)
        _warn_of_confusion(table, players)
        if arguments.practice and players:
            table.record(*seating_with_bots(table, players))
        else:
            take_seats(table, players, belonging=belonging_to(group, said=True) if group else None)
        if group and not table.household.memory.as_found.name and group.name:
            table.note(group_wish=("remember_group", group.name))  # so that a slip of the keyboard is heard
        if speakers:
            table.note(
                speaks_first=tuple(dict.fromkeys((*(table.facts.speaks_first or ()), *table.night.people_at(speakers))))
            )
        await master.until_quit(master.play(arguments.game, phones=arguments.phones, practising=arguments.practice))


def _warn_of_confusion(table: Table, players: tuple[str, ...]) -> None:
    for one, other in combinations(players, 2):
        if sound_alike(one, other):
            print(table.words("night.warn_alike", one=one, other=other), file=sys.stderr)
    for player in players:
        if (objection := objection_to_name(player, table.settings.host_name)) in ("blank", "myself"):
            print(
                table.words("night.warn_name", why=[Line(f"night.bad_name.{objection}", name=player)]), file=sys.stderr
            )
        elif is_keyword(table, player):
            print(table.words("night.warn_keyword", name=player), file=sys.stderr)
