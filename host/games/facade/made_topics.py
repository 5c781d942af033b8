"""Topics that a language model makes for this table, when it asks."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from engine.facade.state import Phase, State
from host.conversation.line import Line
from host.errors import UserError
from host.flagging.family_filter import is_obscene
from host.games.facade.topic_picking import picked
from host.games.facade.topic_writer import fit_topics, suggestions
from host.packs.pack import load_pack
from host.packs.writing import save_topics
from host.runtime.command import Who, command
from host.runtime.group_memory import regulars
from host.runtime.table import CalledOff, Table
from host.understanding.questions import Act, Question
from prompts.listening import word_list

USUAL_COUNT = 6  # a game's worth
MOST = 12
LONGEST_SUBJECT = 120
SAVING_SECONDS = 15


class _AskedAgain(Exception):
    """The table wants other topics, perhaps on a new subject."""

    def __init__(self, act: Act) -> None:
        self.act = act


@command("make_topics", by=Who.PLAYER)
async def make_topics(table: Table, act: Act) -> None:
    subject = _subject(act)
    if not table.uses_language_model:
        await table.say("made_topics.no_model")
    elif not subject or subject.casefold() in word_list("pointing"):
        await table.say("made_topics.about_what")
    elif len(subject) > LONGEST_SUBJECT:
        await table.say("made_topics.long_subject")
    elif is_obscene(subject, _names(table)):
        await table.say("made_topics.rude_subject")
    elif any(earlier.meaning == act.meaning for earlier in table.serving[:-1]):
        raise _AskedAgain(act)
    else:
        while again := await _make(table, act):
            act = again


def _names(table: Table) -> list[str]:
    groups = table.household.family.groups.values()
    return [*table.names, *(name for group in groups for name in (*regulars(group), *group.nicknames))]


async def _make(table: Table, act: Act) -> Act | None:
    """Gives the request that has taken its place, if one has."""
    subject, count, offered = _subject(act), min(act.number or USUAL_COUNT, MOST), table.facts.offered_topics
    try:
        await table.say("made_topics.asking", subject=subject)
        suggested = await table.wait_for(suggestions(table.flagger, subject, count, _names(table), offered[-MOST:]))
        if suggested is None:
            await table.say("made_topics.failed")
        elif not (topics := fit_topics(suggested, [*_known(table), *offered], _names(table))[:count]):
            await table.say("made_topics.none_fit")
        elif not (accepted := await _read_out(table, act, topics)):
            await table.say("made_topics.declined")
        else:
            table.note(act, made_topics=(*accepted, *table.facts.made_topics))
            await table.say(f"made_topics.from.{_first_use(table.state)}", count=len(accepted))
            await _offer_to_save(table, subject, accepted)
    except _AskedAgain as again:
        return again.act
    except CalledOff:
        await table.say("made_topics.declined")
    return None


def _first_use(state: object) -> str:
    if not isinstance(state, State) or state.phase is Phase.OVER:
        return "next_game"
    return (
        "on_request"
        if state.phase is Phase.WRITING
        else "next_round"
        if state.round.number < state.rounds
        else "next_game"
    )


def _known(table: Table) -> list[str]:
    """With those of other nights, which would go to the bottom of the deck."""
    had = [*table.facts.made_topics, *table.group.used_topics]
    with suppress(UserError):  # a pack has been moved since the start
        packs = (table.facts.pack,) if table.facts.pack else table.settings.packs
        return [*had, *load_pack((*packs, "standard")).topics]
    return [*had, *load_pack().topics]


async def _read_out(table: Table, act: Act, topics: Sequence[str]) -> list[str]:
    """Gives those that the table accepts. Each keeps its number when another is dropped."""
    numbered = dict(enumerate(topics, 1))
    table.note(offered_topics=(*table.facts.offered_topics, *topics))
    await table.say("made_topics.here", count=len(topics))
    prompt = await _list(table, numbered)
    while numbered:
        answer = await table.ask(Question("confirm", phrases="made_topics"), prompt)
        match answer.meaning:
            case "drop" | "drop_these":
                dropped = [numbered.pop(number) for number in picked(answer.text or str(answer.number), numbered)]
                key = "made_topics.dropped" if dropped else "made_topics.no_such"
                prompt = Line(key, topics=tuple(dropped), count=len(numbered))
            case "hear_again":
                prompt = await _list(table, numbered)
            case "others":
                raise _AskedAgain(act)
            case meaning:
                return list(numbered.values()) if meaning == "yes" else []
    return []


async def _list(table: Table, numbered: Mapping[int, str]) -> Line:
    """Gives the question that follows."""
    for number, topic in numbered.items():
        await table.say("made_topics.one", number=number, topic=topic)
    return Line("made_topics.accept", count=len(numbered))


async def _offer_to_save(table: Table, subject: str, topics: Sequence[str]) -> None:
    offer = Line("made_topics.save", count=len(topics))
    answer = await table.listen(Question("confirm", phrases="saving_topics"), offer, seconds=SAVING_SECONDS)
    if answer is None or answer.meaning != "yes":
        return
    try:
        path = await asyncio.to_thread(save_topics, subject, topics)
    except OSError as error:
        await table.say("made_topics.not_saved", cause=error.strerror or error)
    else:
        table.show("made_topics.saved_at", path=path, name=path.stem)
        await table.say("made_topics.saved", name=path.stem)


def _subject(command: Act) -> str:
    return re.sub(r"[\s,]+(please|thanks|thank you)$", "", command.text.strip(' .!?"“”'), flags=re.IGNORECASE)
