"""The round of hellos, from which the host learns each voice, and how each name sounds."""

import asyncio
from collections.abc import Sequence

from audio.speaker_id.known_voices import KnownVoices
from host.conversation.line import Line
from host.night.saying_names import hear_own_name, introduced_name
from host.runtime.command import Who, command
from host.runtime.table import Table
from host.understanding.names import NameBook, members
from host.understanding.questions import Act, Question
from host.understanding.words import plain_words

HELLO_SECONDS = 7
FEWEST_WORDS = 4
MOST_SILENCES = 2  # in a row; then nobody wants to


def newcomers(table: Table) -> list[str]:
    seats = () if table.night.is_solo else (seat for seat in table.players if seat in table.night.seats_of_people)
    return [name for seat in seats for name in members(seat) if table.voices and name not in table.greeted]


async def greet(table: Table, names: Sequence[str]) -> None:
    table.greeted.update(names)
    if table.voices:
        with table.aside():
            await _go_round(table, table.voices, names)


@command("learn_voices", by=Who.PLAYER)
async def learn_voices_afresh(table: Table, act: Act) -> None:
    if not (table.voices and table.players):
        await table.say("hellos.cannot" if table.players else "seat_changes.nobody_yet")
        return
    table.voices.forget()
    table.greeted.clear()
    await greet(table, newcomers(table))


async def _go_round(table: Table, voices: KnownVoices, names: Sequence[str]) -> None:
    await table.say("hellos.invite")
    silences = 0
    for name in names:
        if name in voices or not table.speech.listens:
            continue
        answer = await _hear_hello(table, voices, name, names)
        silences = 0 if answer else silences + 1
        if silences == MOST_SILENCES or (answer and not _is_hello(answer)):
            await table.say("hellos.skipped")
            return
    await table.say("hellos.thanks")


async def _hear_hello(table: Table, voices: KnownVoices, name: str, names: Sequence[str]) -> Act | None:
    """Too few words, or somebody else's, get one more try. Two players may really sound alike."""
    prompt = "hellos.call"
    for is_last_try in (False, True):
        answer = await table.listen(Question("hello", name), Line(prompt, player=name), seconds=HELLO_SECONDS)
        if not (answer and answer.sound and _is_hello(answer)):
            return answer
        heard = introduced_name(answer.text)
        named = [player for player, _ in NameBook(names, {}).find(plain_words(heard), heard, typed=False)]
        out_of_turn = next((other for other in named if name not in named and other not in voices), None)
        if not is_last_try and (out_of_turn or (not heard and answer.by not in (None, name))):
            if out_of_turn:
                await asyncio.to_thread(voices.learn, out_of_turn, answer.sound)
            prompt = "hellos.call_again"
            continue
        await asyncio.to_thread(voices.learn, name, answer.sound)
        if heard and not named:
            await hear_own_name(table, name, heard, answer)
        if len(plain_words(answer.text)) >= FEWEST_WORDS:
            break
        prompt = "hellos.more"
    return answer


def _is_hello(answer: Act) -> bool:
    return answer.meaning == "hello" and answer.spoken
