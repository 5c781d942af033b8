"""`partyhost topics`: Facade's topics, to look through beforehand, and a group's bans."""

import argparse
import sys

from host.cli.groups import group_for, store
from host.errors import UserError
from host.packs import bans
from host.packs.pack import load_pack, packs_for
from host.storage.family import load_family
from host.storage.group import Group
from host.storage.settings import load_settings
from host.understanding.words import printable
from prompts.wording import Wording


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pack", metavar="FILE", action="append", default=[], help="a pack's name or file, as in play")
    parser.add_argument("--group", metavar="NAME", help="mark the topics that this group has had, or has banned")
    parser.add_argument("--ban", metavar="TEXT", action="append", default=[], help="a topic, or a subject such as food")
    parser.add_argument("--unban", metavar="TEXT", action="append", default=[], help="lift such a ban")


def run(arguments: argparse.Namespace) -> int:
    family, words = load_family(), Wording().line
    if family.set_aside:
        print(printable(words("groups.set_aside", path=family.set_aside)), file=sys.stderr)
    if (arguments.ban or arguments.unban) and arguments.group is None:
        raise UserError("A ban belongs to a group, so it needs --group. See the groups with: partyhost groups")
    group = before = Group() if arguments.group is None else group_for(family, arguments.group, "--group")
    pack = load_pack(packs_for(None if arguments.pack else group.pack, (*load_settings().packs, *arguments.pack)))
    topics = pack.topics
    for key, slots in pack.notes:
        print(printable(words(key, **slots)), file=sys.stderr)
    for text in map(printable, arguments.unban):
        if not (lifted := bans.lifted_by(text, group)):
            raise UserError(f'--unban: "{text}" is not banned. Nothing was changed.')
        group = bans.without(group, lifted)
    for text in map(printable, arguments.ban):
        if not ((quoted := bans.named(text, topics)) or bans.subjects_in(text)):
            raise UserError(f'--ban: "{text}" is neither a topic nor a subject. Nothing was changed.')
        group = bans.with_bans(group, quoted, () if quoted else bans.subjects_in(text))
    if bans.leaves_too_few(topics, before, group):
        raise UserError("--ban: that would leave too few topics for a game. Nothing was changed.")
    if group != before:
        store(family.with_group(group), since=family)
    allowed, were_allowed, used = (
        set(bans.allowed(topics, group)),
        set(bans.allowed(topics, before)),
        set(group.used_topics),
    )
    for topic in topics:
        if not (arguments.ban or arguments.unban) or (topic in allowed) != (topic in were_allowed):
            mark = "banned" if topic not in allowed else "used" if topic in used else "fresh"
            print(printable(words(f"topics.listed.{mark}", topic=topic)))
    if group.banned_subjects:
        print(printable(words("topics.banned_subjects", subjects=group.banned_subjects)))
    return 0
