"""`partyhost groups`: the groups that the host remembers."""

import argparse

from host.errors import UserError
from host.storage.family import Family, load_family, save_family
from host.storage.folders import family_path
from host.storage.group import Group
from host.understanding.group_names import resembled, same_group
from host.understanding.names import members, split_names
from host.understanding.words import fold, printable
from prompts.wording import Wording, listed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--forget", metavar="NAME", help="remove that group; one with no name goes by Ana,Ben,Cy,Di")


def run(arguments: argparse.Namespace) -> int:
    family, words = load_family(), Wording().line
    if family.set_aside:
        print(printable(words("groups.set_aside", path=family.set_aside)))
    if arguments.forget is not None:
        group = group_for(family, arguments.forget, "--forget")
        store(family.without(group.id), since=family)
        print(words("groups.forgotten"))
        return 0
    for group in family.latest_first:
        name = group.name or words("groups.listed.no_name")
        print(printable(words("groups.listed.one", group=name, seats=", ".join(group.seats), count=len(group.records))))
    if not family.groups:
        print(words("groups.listed.none"))
    return 0


def find_group(family: Family, name: str) -> list[Group]:
    """By its name, or if it has none by its people."""
    people = {fold(person) for seat in split_names(name) for person in members(seat)}
    unnamed = (group for group in family.latest_first if not group.name)
    by_people = [g for g in unnamed if people and people == {fold(one) for seat in g.seats for one in members(seat)}]
    return [family.by_name[each] for each in same_group(name, family.by_name)] or by_people[:1]


def group_for(family: Family, name: str, flag: str) -> Group:
    """Raises UserError."""
    match find_group(family, name):
        case [group]:
            return group
        case [_, *_] as several:
            raise UserError(f'{flag}: "{name}" could be {listed([group.name for group in several], "or")}.')
    if family.set_aside:
        hint = f"The file of groups could not all be read, and is now {family.set_aside}."
    elif alike := resembled(name, family.by_name):
        hint = f"Did you mean {alike}?"
    elif family.by_name:
        hint = f"The groups are {listed(list(family.by_name))}."
    else:
        hint = 'No group has a name yet. In a game, say: "Host, remember us as the Monday group".'
    raise UserError(f'{flag}: there is no group called "{name}". {hint}')


def store(family: Family, since: Family) -> None:
    try:
        save_family(family, since)
    except OSError as error:
        raise UserError(f"Cannot write {family_path()}: {error.strerror or error}. Nothing was changed.") from error
