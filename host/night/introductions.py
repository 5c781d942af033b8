"""Learning who is at the table: all in one go or one at a time, and putting a name right."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import combinations

from host.conversation.line import Line
from host.journal.night import Belonging
from host.night.belonging import as_a_group_spells, belonging_to, group_called
from host.night.bots import FULL_TABLE, introduce_bots, seating_with_bots
from host.night.pairs import paired, paired_to_fit
from host.night.players import any_game, is_keyword, objection_to, objection_to_names, take_seats
from host.night.saying_names import learn_to_say_names
from host.runtime.table import Table
from host.storage.group import Group
from host.understanding.names import (
    FEWEST_IN_A_LIST,
    PAIR_SIGN,
    members,
    objection_to_name,
    one_name_a_word,
    sound_alike,
    split_names,
)
from host.understanding.origin import Source
from host.understanding.questions import Act, Question
from host.understanding.words import fold, plain_words
from prompts.listening import word_list

IS_GROUP = "is_group"
SEAT_COMMANDS = ("join", "is_back", "leave", "sits_out", "pair")
PRACTISE = "practise"
SEAT_CHANGES = (*SEAT_COMMANDS, "new_players")


async def gather(table: Table, allowed: range, *, offer_last: bool = True) -> None:
    """Seat the players. A game that is asked for on the way is noted."""
    family, given = table.household.family, _group_named_already(table)
    last = next(iter(family.latest_first), Group())
    can_play = offer_last and not given and objection_to(last.seats, allowed) is None
    if can_play and (given := await _offer_again(table, last, allowed)) is None:
        return
    prompt = Line(
        "night.who_plays_phones" if table.phones else "groups.who_plays" if family.by_name else "night.who_plays"
    )
    named: list[str] = []
    belonging: Belonging | None = None
    while True:
        question = Question("players", phrases="more_players" if named else "")
        given = given or _group_named_already(table)
        is_given = given and given.meaning in ("names", IS_GROUP, PRACTISE)
        answer = given if given and is_given else await table.ask(question, prompt, takes=("join", IS_GROUP, PRACTISE))
        given, parts = None, (answer, *answer.more)
        if answer.meaning == IS_GROUP:
            if group := await group_called(table, answer.text):
                belonging = belonging_to(group, said=True)
                named = _with_guests(table, await _with_the_rest(table, named or list(group.seats), answer))
                prompt = Line("groups.too_few", players=tuple(named), fewest=allowed.start)
            if group and len(named) >= allowed.start:
                if await _agree_on(table, named, allowed, "groups.everybody_here", _as_read(answer), belonging):
                    return
                named, prompt = [], Line("night.who_plays_again")
            continue
        helpers = [name for part in parts if part.meaning == "helper" for name in part.players]
        if wishes := [
            part.meaning
            for part in parts
            if part.meaning not in ("names", "join", "helper", "all_in", "done", PRACTISE)
        ]:
            table.note(wish=wishes[-1])
        if len(wishes) == len(parts):
            prompt = Line("night.players_first")
            continue
        named = [name for name in named if name not in helpers]
        new = await acceptable(table, [name for part in parts for name in names_in(part) if name not in helpers])
        if not named and len(new) < allowed.start <= len(_with_guests(table, words := _one_name_a_word(new))):
            new = words
        before = [name for name in named if fold(name) not in map(fold, new)]
        whole_list = not named or (before != named and len(new) >= allowed.start)
        named = new if whole_list else [*before, *new]
        named = as_a_group_spells(family, named) if answer.spoken else named
        names = _with_guests(table, named)
        is_alone = len(names) == 1 and answer.meaning in ("done", "all_in")
        if is_alone or (len(names) < FULL_TABLE and any(part.meaning == PRACTISE for part in parts)):
            await gather_to_practise(table, names)
            return
        if len(names) < allowed.start:
            key = "who_else" if new else "helper" if helpers else "too_few" if names else "who_plays_again"
            may_practise = key == "too_few" or (key == "who_else" and len(names) == 1)
            prompt = Line(
                f"{'practice' if may_practise else 'night'}.{key}", players=tuple(new or helpers), fewest=allowed.start
            )
            continue
        check = "night.confirm_players" if whole_list or not new else "night.is_that_everyone"
        if await _agree_on(table, names, allowed, check, answer, belonging):
            return
        if check == "night.is_that_everyone" and objection_to(names, allowed) is None:
            prompt = Line("night.and_who_else")
        else:
            named, prompt = [], Line("night.who_plays_again")


async def seat_group(table: Table, group: Group, act: Act) -> None:
    """In place of those who are here, once the table has said who of it has come."""
    belonging = belonging_to(group, said=True)
    if not await _agree_on(table, list(group.seats), any_game(), "groups.everybody_here", _as_read(act), belonging):
        await table.say("groups.seats_stay", players=table.players)


async def _offer_again(table: Table, group: Group, allowed: range) -> Act | None:
    """None once they are seated. Otherwise it is what was said instead."""
    names, belonging = list(group.seats), belonging_to(group, said=bool(group.name))
    prompt = Line("groups.same_group" if group.name else "night.same_players", group=group.name, players=group.seats)
    table.listen_for_names(names)
    try:
        answer = await table.ask(
            Question("confirm", phrases="same_players"), prompt, takes=(*SEAT_COMMANDS, IS_GROUP, PRACTISE)
        )
    finally:
        table.listen_for_names(table.players)
    if answer.meaning in ("no", "names", IS_GROUP, PRACTISE):
        return answer
    if (mended := await _mended(table, names, answer)) == names:
        take_seats(table, names, belonging=belonging)
        return None
    is_agreed = await _agree_on(table, mended, allowed, "night.confirm_players", _as_read(answer), belonging)
    return None if is_agreed else answer


async def _with_the_rest(table: Table, names: list[str], answer: Act) -> list[str]:
    """Of the breath in which a group was named: who is missing, who has come too, and any command."""
    table.listen_for_names(names)
    question = Question("confirm", phrases="confirm_players")
    understood = table.understanding.understand(answer.said, question, typed=True) if answer.said else ()
    table.listen_for_names(table.players)
    acts = [replace(act, source=answer.source, at=table.clock.now()) for act in understood if isinstance(act, Act)]
    table.keep(*(act for act in acts if act.is_command and act.meaning not in SEAT_COMMANDS))
    return await _mended(table, names, replace(answer, more=tuple(act for act in acts if act.meaning != "rename")))


def _group_named_already(table: Table) -> Act | None:
    """While the host was busy with something else."""
    if (wish := table.facts.group_wish) and wish[0] == IS_GROUP:
        table.note(group_wish=None)
        return Act(IS_GROUP, text=wish[1])
    return None


def _as_read(answer: Act) -> Act:
    """A group's names are not misheard, and the host can tell them apart as well as it did before."""
    return replace(answer, source=Source.KEYBOARD)


async def gather_to_practise(table: Table, names: Sequence[str] = ()) -> None:
    """Seat these few, or whoever gives their name, with the host's own players."""
    prompt = Line("practice.your_name")
    while objection := objection_to(names, range(1, FULL_TABLE)):
        if names:
            await table.say(objection)
        answer = await table.ask(Question("players", phrases="more_players"), prompt, takes=("join", PRACTISE))
        names = _with_guests(table, await acceptable(table, names_in(answer)))
        prompt = Line("practice.your_name_again")
    table.record(*seating_with_bots(table, names))
    await introduce_bots(table)


async def change_seats(table: Table, answer: Act) -> None:
    """Somebody joins or leaves between games."""
    if answer.meaning == "new_players":
        take_seats(table, (), answer)
        await gather(table, any_game(), offer_last=False)
    else:
        names = await _mended(table, [*table.players, *_guests(table)], answer)
        await _agree_on(table, names, any_game(), "night.confirm_players", answer)


async def welcome_guests(table: Table) -> None:
    """Whoever has taken a seat by phone since the last game."""
    if (guests := _guests(table)) and len(table.players) + len(guests) in any_game():
        take_seats(table, (*table.players, *guests))
        await table.say("seat_changes.guests", players=guests)


def names_in(answer: Act) -> tuple[str, ...]:
    return split_names(answer.text.strip(" .!?")) or answer.players or tuple(filter(None, [answer.player]))


async def _agree_on(
    table: Table, names: list[str], allowed: range, check: str, answer: Act, belonging: Belonging | None = None
) -> bool:
    """Read the names back, and mend them one by one, until the table says yes or no."""
    by_ear = answer.spoken
    try:
        while True:
            if len(names) > 2 * allowed[-1]:
                await table.say("pairs.too_many", count=len(names), most=2 * allowed[-1])
                return False
            names = await tell_apart(table, names) if by_ear and len(names) >= allowed.start else names
            seats = paired_to_fit(names, allowed[-1]) or names  # which may hide a repeated name
            if objection := objection_to_names(names) or objection_to(seats, allowed):
                await table.say(objection)
                return False
            table.listen_for_names(names)
            guests, question = _guests(table), Question("confirm", phrases="confirm_players")
            answer = await table.ask(question, Line(check, players=tuple(names)), takes=SEAT_COMMANDS)
            if answer.meaning == "no":
                return False
            just_come = [guest for guest in _guests(table) if guest not in (*guests, *names)]
            if answer.meaning == "yes" and not just_come:
                seats = await _form_pairs(table, names, allowed[-1])
                take_seats(table, seats, answer if table.players else None, belonging)
                await learn_to_say_names(table)
                return True
            mended = [*await _mended(table, names, answer), *just_come]
            if objection := objection_to(mended, range(allowed.start, 2 * allowed[-1] + 1)):
                await table.say(objection)
            else:
                names, by_ear = mended, answer.spoken
    finally:
        table.listen_for_names(table.players)


async def _form_pairs(table: Table, names: list[str], seats: int) -> list[str]:
    if (fitted := paired_to_fit(names, seats) or names) == names:
        return names
    pairs = [members(seat) for seat in fitted if seat not in names]
    offer = tuple(table.words("pairs.one", one=one, other=other) for one, other in pairs)
    if await table.confirm("pairs.offer", count=sum(len(members(seat)) for seat in names), seats=seats, pairs=offer):
        return fitted
    prompt = Line("pairs.who", one=pairs[0][0], other=pairs[0][1])
    while len(names) > seats:
        answer = await table.ask(Question("players", phrases="pairing"), prompt, takes=("pair",))
        if answer.meaning != "pair":
            return paired_to_fit(names, seats) or names
        table.listen_for_names(names := await _mended(table, names, answer))
        prompt = Line("pairs.more", count=len(names) - seats)
    return names


async def _mended(table: Table, names: list[str], answer: Act) -> list[str]:
    for part in (answer, *answer.more):
        names = await _mended_once(table, names, part)
    return names


async def _mended_once(table: Table, names: list[str], answer: Act) -> list[str]:
    if answer.meaning == "pair":
        if (seats := paired(names, answer.players)) is None:
            await table.say("pairs.two_singles")
        return seats or names
    if answer.meaning == "list_again":
        return await acceptable(table, answer.players)
    if answer.meaning in ("add", "join", "is_back"):
        return [*names, *await acceptable(table, names_in(answer))]
    if answer.meaning in ("drop", "leave", "sits_out", "helper"):
        seats_named = names_in(answer)
        whole = (name for seat in seats_named if set(members(seat)).isdisjoint(answer.named) for name in members(seat))
        going = {*answer.named, *whole} or {answer.by or ""}
        return [seat for seat in (PAIR_SIGN.join(n for n in members(seat) if n not in going) for seat in names) if seat]
    if answer.meaning == "one_person":
        name = answer.text.strip(" .,!?")
        parts = [other for other in names if set(plain_words(other)) <= set(plain_words(name))]
        return [name if other in parts[:1] else other for other in names if other not in parts[1:]]
    if answer.meaning != "rename" or not (right := await acceptable(table, [answer.text.strip(" .,!?")])):
        return names
    wrong = answer.player or next(iter(get_close_matches(right[0], names, n=1, cutoff=0.5)), None)
    wrong = wrong or (await table.ask(Question("players", phrases="someone"), Line("night.in_place_of"))).player
    return [_renamed(name, right[0]) if name == wrong else name for name in names]


def _renamed(seat: str, right: str) -> str:
    """Of a pair, the one whose name is more like it."""
    wrong = get_close_matches(right, members(seat), n=1, cutoff=0)[0]
    return PAIR_SIGN.join(right if name == wrong else name for name in members(seat))


async def acceptable(table: Table, names: Sequence[str]) -> list[str]:
    """Says why the others will not do."""
    objections = {name: objection_to_name(name, table.settings.host_name) for name in names}
    for name, objection in objections.items():
        if objection:
            await table.say(f"night.bad_name.{objection}", name=name)
    return [name for name in names if not objections[name]]


def _guests(table: Table) -> tuple[str, ...]:
    return tuple(guest.name for guest in table.night.guests if table.has_phone(guest.name))


def _with_guests(table: Table, named: Sequence[str]) -> list[str]:
    guests = _guests(table)
    return [*(name for name in named if not any(sound_alike(name, guest) for guest in guests)), *guests]


def _one_name_a_word(names: Sequence[str]) -> list[str]:
    """For a list that was typed with no commas. A sentence gives nothing."""
    parts = {name: one_name_a_word(name) for name in names}
    words = [word for name in names for word in (parts[name] if len(parts[name]) >= FEWEST_IN_A_LIST else [name])]
    return [] if any(plain in word_list("common") for word in words for plain in plain_words(word)) else words


async def tell_apart(table: Table, names: list[str]) -> list[str]:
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
        nicknames = (await table.ask(Question("players", phrases="nickname"), prompt)).players
        names[index] = next(iter(await acceptable(table, nicknames[:1])), names[index])
