"""Naming a group, saying which one this is, listing groups and forgetting them."""

from dataclasses import replace

from host.conversation.line import Line
from host.journal.changes import Noted
from host.journal.night import Belonging
from host.night.belonging import belonging_to, group_called, joining, likeness, new_group, people_in, recalled_needs
from host.night.game_commands import answer_in_game
from host.night.introductions import seat_group
from host.runtime.command import Who, command
from host.runtime.group_memory import regulars
from host.runtime.table import Table
from host.storage.group import Group
from host.understanding.group_names import objection_to_group_name, resembled, same_group, tidied
from host.understanding.names import LONGEST_NAME
from host.understanding.questions import Act, Question
from host.understanding.words import fold

MOST_WITH_PEOPLE = 4  # groups; of more, only the names are read out


@command("remember_group", "rename_group", by=Who.PLAYER)
async def remember(table: Table, act: Act) -> None:
    name, seats, current = tidied(act.text), _seats(table), table.group
    known = table.household.family.by_name
    namesake = next((known[each] for each in same_group(name, known)), None)
    if objection := objection_to_group_name(name) or _is_spoken_for(table, name):
        await table.say(f"groups.bad_name.{objection}", name=name, limit=LONGEST_NAME)
        return
    if not seats:
        table.note(act, group_wish=(act.meaning, name))
        await table.say("groups.once_seated", group=name)
        return
    is_a_slip = table.household.memory.was_named_tonight() and current.seats == seats
    if namesake and namesake.id != current.id:
        if not (_is_like(table, namesake) or await _agrees_to_be(table, namesake)):
            await table.say("groups.another_name")
            return
        belonging = Belonging(namesake.id, namesake.name, seats, said=True)
    elif current.id and (namesake or is_a_slip or act.meaning == "rename_group" or not current.name):
        kept = current.seats if current.name and act.meaning == "rename_group" else seats
        belonging = Belonging(current.id, name, kept, said=True)
    else:
        belonging = Belonging(new_group(table.household.family, seats).id, name, seats, True, copy_of=current.id)
    _become(table, act, belonging)
    await table.say("groups.remembered", group=belonging.name, players=belonging.seats)
    await table.teach("groups.next_time", group=belonging.name)


@command("name_us")
async def ask_for_a_name(table: Table, act: Act) -> None:
    await table.say("groups.known_as" if table.group.name else "groups.give_a_name", group=table.group.name)


@command("is_group", by=Who.PLAYER)
async def be_that_group(table: Table, act: Act) -> None:
    """Its people are seated, unless they are the ones who are here, or a game is under way."""
    is_new = table.household.memory.was_named_tonight() and not same_group(act.text, table.household.family.by_name)
    if is_new and resembled(act.text, [table.group.name]):  # "No, I said the Monday group"
        await remember.serve(table, replace(act, meaning="rename_group"))
        return
    if (group := await group_called(table, act.text)) is None:
        return
    if not table.night.seats:
        table.note(act, group_wish=(act.meaning, group.name))
        await table.say("groups.noted", group=group.name)
    elif group.id == table.group.id:
        _become(table, act, belonging_to(group, said=True))
        await table.say("groups.known_as", group=group.name)
    elif not (_is_like(table, group) or table.night.under_way or _has_just_sat_down(table, act)):
        await seat_group(table, group, act)
    elif _is_like(table, group) or await _agrees_to_be(table, group):
        _become(table, act, belonging_to(group, said=True))
        await _welcome(table)


@command("not_that_group", by=Who.PLAYER)
async def start_afresh(table: Table, act: Act) -> None:
    if seats := _seats(table):
        _become(table, act, belonging_to(new_group(table.household.family, seats), said=True))
    await table.say("groups.afresh")


@command("list_groups")
async def list_groups(table: Table, act: Act) -> None:
    named = list(table.household.family.by_name.values())
    unnamed = [group for group in table.household.family.latest_first if not group.name and group.seats]
    if len(named) > MOST_WITH_PEOPLE:
        await table.say("groups.many", count=len(named), groups=tuple(group.name for group in named))
    for group in named if len(named) <= MOST_WITH_PEOPLE else ():
        await table.say("groups.one", group=group.name, players=group.seats)
    if len(named) + len(unnamed) > MOST_WITH_PEOPLE and unnamed:
        await table.say("groups.many_unnamed", count=len(unnamed))
    for group in unnamed if len(named) + len(unnamed) <= MOST_WITH_PEOPLE else ():
        await table.say("groups.one_unnamed", players=group.seats)
    if not named:
        await table.say("groups.none_named")


@command("describe_group")
async def describe(table: Table, act: Act) -> None:
    if (group := await group_called(table, act.text) if act.text else table.group) is None:
        return
    if not group.id:
        await table.say("groups.not_kept" if table.night.seats else "seat_changes.nobody_yet")
        return
    await table.say("groups.one" if group.name else "groups.one_unnamed", group=group.name, players=group.seats)
    await table.say("groups.games" if group.records else "groups.no_games", count=len(group.records))
    if ways := _ways(group, people_in(group.seats)):
        await table.say("groups.ways", ways=ways)
    if nicknames := tuple(nickname.title() for nickname in group.nicknames):
        await table.say("groups.nicknames", nicknames=nicknames)


@command("forget_group", "forget_us", "forget_groups", by=Who.PLAYER)
async def forget(table: Table, act: Act) -> None:
    """Nothing of them stays to be undone from, so the host asks first."""
    household = table.household
    if act.meaning == "forget_group":
        groups = list(filter(None, [await group_called(table, act.text)]))
    else:
        everybody = act.meaning == "forget_groups"
        groups = [group for group in household.family.latest_first if everybody or group.id == table.group.id]
        if not groups:
            await table.say("groups.nothing_to_forget" if everybody or table.night.seats else "groups.forget_whom")
    if not groups:
        return
    question = "all" if len(groups) > 1 else "named" if groups[0].name else "unnamed"
    if not await table.make_sure(
        f"groups.forget.{question}", group=groups[0].name, players=groups[0].seats, count=len(groups)
    ):
        await table.say("table.left_alone")
        return
    was_ours = table.group.id in (group.id for group in groups)
    for group in groups:
        household.memory.forget(group.id)
    household.save_family()
    if was_ours:
        table.note(group=Belonging())
    await household.stored()
    await table.say("groups.not_forgotten" if "family" in household.failing else "groups.forgotten")


async def keep_up(table: Table) -> None:
    """What the table has asked for before it sat down, the welcome, and the needs of those who have arrived."""
    if not table.night.seats:
        return
    if wish := table.facts.group_wish:
        table.note(group_wish=None)
        with table.aside():
            await table.commands[wish[0]].serve(table, Act(wish[0], text=wish[1], plain_form=wish[1]))
    if table.facts.welcome_owed:
        await _welcome(table)
    was_blind = table.facts.blind
    if needs := recalled_needs(table, table.group, people_in(_seats(table))):
        table.note(**needs)
    match = table.night.under_way
    for seat in table.night.seats_of(set(table.facts.blind).difference(was_blind)):
        if match and not table.is_outside_the_game(seat):
            await answer_in_game(table, Act("blind", seat))


async def _welcome(table: Table) -> None:
    """Whatever comes back from another night is said, so that a wrong guess can be put right."""
    group, belonging, people = table.household.memory.as_found, table.facts.group, people_in(_seats(table))
    table.note(welcome_owed=False)
    if group.name:
        await table.say("groups.welcome", group=group.name)
    if ways := _ways(group, people):
        await table.say("groups.as_before", ways=ways)
    if group.records and not group.name and not table.settings.short_talk:
        await table.teach("groups.could_have_a_name")
    if (group.name or ways) and belonging and not belonging.said and not regulars(group).issuperset(people):
        await table.say("groups.if_not")


def _ways(group: Group, people: list[str]) -> list[Line]:
    blind = tuple(name for name in group.blind if name in people)
    speakers = tuple(name for name in group.speaks_first if name in people and name not in blind)
    ways = {
        f"audience.{group.audience}": group.audience,
        "other_topics": group.pack and not group.audience and group.pack != "standard",
        "no_cards": group.no_cards,
        "no_singing": group.no_singing and not group.no_cards,
        "bans": group.banned or group.banned_subjects,
        "blind": blind,
        "speakers": speakers,
    }
    return [Line(f"groups.way.{way}", blind=blind, speakers=speakers, pack=group.pack) for way in ways if ways[way]]


def _become(table: Table, act: Act, belonging: Belonging) -> None:
    is_same = belonging.id == table.group.id
    facts = {"group": belonging} if is_same else joining(table, belonging, _seats(table)).facts
    table.record(Noted({**facts, "welcome_owed": False}), by=replace(act, is_command=True))


async def _agrees_to_be(table: Table, group: Group) -> bool:
    return await table.make_sure("groups.is_that_you", group=group.name, players=group.seats)


def _is_like(table: Table, group: Group) -> bool:
    """The table has said who it is, so half of its faces will do."""
    people, known = people_in(_seats(table)), set(map(fold, regulars(group)))
    return bool(likeness(people, people_in(group.seats))) or 2 * sum(fold(n) in known for n in people) > len(people)


def _has_just_sat_down(table: Table, act: Act) -> bool:
    """The wish was made during the introductions, and is served by the host."""
    return act not in table.serving


def _is_spoken_for(table: Table, name: str) -> str | None:
    found = table.understanding.by_template(name, Question("again"), typed=True)
    return "keyword" if isinstance(found, Act) and found.meaning != "is_group" else None


def _seats(table: Table) -> tuple[str, ...]:
    return tuple(seat.name for seat in table.night.seats)
