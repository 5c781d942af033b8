"""Hearing the topics beforehand, and banning one or a whole subject. The group keeps its bans."""

import random
from collections.abc import Mapping, Sequence

from engine.facade.state import LONGEST_TOPIC, State
from host.conversation.line import Line
from host.games.facade import decks
from host.games.facade.topic_picking import numbered
from host.packs import bans
from host.runtime.command import Who, command
from host.runtime.table import Table
from host.storage.group import Group
from host.understanding.questions import Act
from host.understanding.words import fold

AT_A_TIME = 6
MOST_READ_OUT = 12


@command("list_topics", "list_more_topics")
async def list_topics(table: Table, act: Act) -> None:
    """Those that are read out are the ones that come next."""
    coming = _coming(table)
    heard = [topic for topic in table.facts.previewed if topic in coming]
    start = len(heard) if act.meaning == "list_more_topics" else 0
    listed = list(dict.fromkeys((*heard, *coming)))[: start + AT_A_TIME]
    if not listed[start:]:
        await table.say("topics.no_more")
        return
    table.note(previewed=tuple(listed))
    await table.say("topics.more" if start else "topics.coming")
    for number, topic in enumerate(listed[start:], start + 1):
        await table.say("topics.one", number=number, topic=topic)
    await table.teach("topics.how_to_ban", number=start + 1)


@command("ban_topic", by=Who.PLAYER)
async def ban_this_topic(table: Table, act: Act) -> None:
    if topic := isinstance(table.state, State) and table.state.round.topic:
        await _ban(table, act, topics=[topic])
    else:
        await table.say("topics.which")


@command("ban", by=Who.PLAYER)
async def ban(table: Table, act: Act) -> None:
    text, previewed = act.text.strip(' .!?"“”'), dict(enumerate(table.facts.previewed, 1))
    numbers = numbered(text, previewed)
    if numbers is not None:
        known = [previewed[number] for number in numbers if number in previewed]
        await (_ban(table, act, topics=known) if known and len(known) == len(numbers) else table.say("topics.which"))
    elif topics := bans.named(text, decks.all_topics(table)):
        await _ban(table, act, topics=topics)
    elif fold(text) in map(fold, table.names):
        await table.say("topics.not_a_player")
    elif len(text) > LONGEST_TOPIC or not (subjects := bans.subjects_in(text)):
        await table.say("topics.which")
    else:
        await _ban(table, act, subjects=subjects)


@command("unban", "unban_last", "unban_all", by=Who.PLAYER)
async def unban(table: Table, act: Act) -> None:
    group, text = table.group, act.text.strip(' .!?"“”')
    everything = (*group.banned, *group.banned_subjects)
    latest = [each for each in table.facts.latest_bans if each in everything] or everything[-1:]
    numbers = numbered(text, previewed := dict(enumerate(table.facts.previewed, 1))) if text else None
    text = ", ".join(previewed.get(number, "") for number in numbers) if numbers else text
    lifted = {"unban_all": everything, "unban_last": latest}.get(act.meaning, bans.lifted_by(text, group))
    if not lifted:
        await table.say("topics.no_such_ban" if everything else "topics.none_banned")
        return
    _note(table, act, bans.without(group, lifted))
    await table.say("topics.all_allowed" if act.meaning == "unban_all" else "topics.allowed", lifted=tuple(lifted))


@command("list_bans")
async def list_bans(table: Table, act: Act) -> None:
    subjects, topics = table.group.banned_subjects, table.group.banned
    if subjects:
        await table.say("topics.banned_subjects", subjects=subjects)
    if topics:
        latest = [Line("topics.item", topic=topic) for topic in topics[-MOST_READ_OUT:]]
        key = "topics.banned_topics" if len(latest) == len(topics) else "topics.latest_banned"
        await table.say(key, count=len(topics), topics=latest)
    if not (subjects or topics):
        await table.say("topics.none_banned")


async def _ban(table: Table, act: Act, topics: Sequence[str] = (), subjects: Sequence[str] = ()) -> None:
    group, deck = bans.with_bans(table.group, topics, subjects), decks.all_topics(table)
    if bans.leaves_too_few(deck, table.group, group):
        await table.say("topics.too_few")
        return
    gone = len(bans.allowed(deck, table.group)) - len(bans.allowed(deck, group))
    _note(table, act, group, {"latest_bans": (*topics, *subjects)})
    if topics:
        await table.say("topics.banned", topics=tuple(topics))
    else:
        await table.say(
            "topics.subject_banned" if gone else "topics.subject_absent", subject=tuple(subjects), count=gone
        )


def _note(table: Table, act: Act, group: Group, others: Mapping[str, object] = {}) -> None:
    """The bans before go into the journal first, since a saved night may know older ones than its group."""
    table.note(banned=table.group.banned, banned_subjects=table.group.banned_subjects)
    table.note(act, banned=group.banned, banned_subjects=group.banned_subjects, **others)


def _coming(table: Table) -> Sequence[str]:
    match = table.night.under_way
    if match and isinstance(match.state, State) and match.state.setup.decks == decks.wanted_label(table):
        return match.state.topics.pile
    dealt = match.state.topics.discards if match and isinstance(match.state, State) else ()
    topics, _ = decks.shuffled_decks(table, random.Random(f"{table.group.id}/{len(table.group.used_topics)}"))
    return [topic for topic in topics if topic not in dealt]
