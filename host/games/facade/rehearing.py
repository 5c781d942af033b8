"""A spoken compliment is heard a second time, in the background, and the journal then catches up with its words."""

import asyncio
from dataclasses import replace
from typing import TYPE_CHECKING

from audio.language.detection import foreign_language
from engine.facade import moves
from engine.facade.state import LONGEST_COMPLIMENT, Compliment, State
from host.runtime.recordings import Recording, WrittenDown
from host.runtime.table import Table
from host.understanding.grammar import expecting
from host.understanding.names import members
from host.understanding.questions import Act, Question
from host.understanding.understanding import Understanding
from host.understanding.words import plain_words
from prompts.listening import word_list

if TYPE_CHECKING:
    from audio.recognition.verbatim import RatedWords

HEAD_START_SECONDS = 1.0  # for the voice, which is making the reply
PATIENCE_SECONDS = 6.0
LONGEST_OPENING = 3  # words


def hold(table: Table, answer: Act, question: Question) -> str:
    """Gives the key of the answer's recording, which is empty unless words were spoken."""
    if not (answer.sound and answer.text):
        return ""
    by_another = answer.by is not None and answer.by not in members(question.player or answer.by)
    first = WrittenDown(answer.text, answer.sure, answer.doubtful)
    key = table.recordings.add(Recording(answer.sound, first, by_another))
    recording, start = table.recordings[key], "" if answer.meaning == "untargeted" else answer.text
    recording.rehearing = recording.rehearing or asyncio.create_task(_hear_again(table, recording, question, start))
    return key


async def _hear_again(table: Table, recording: Recording, question: Question, start: str) -> None:
    await table.clock.sleep(HEAD_START_SECONDS)
    if heard := await table.speech.hear_again(recording.sound, expecting(table.understanding, question)):
        recording.careful = compliment_in(heard, start, table.understanding, question)


def compliment_in(heard: "RatedWords", start: str, understanding: Understanding, question: Question) -> WrittenDown:
    """Without the opening that names its target. The target stands as the host first announced it.

    `start` is the compliment as it was first heard, or empty if the turn had no opening.
    """
    acts = understanding.understand(heard.text, question, typed=True)
    found = next((act for act in acts if isinstance(act, Act) and not act.is_command and act.text), None)
    text = found.text if found and found.meaning != "untargeted" else _from_same_start(heard.text, start)
    words = heard.part(text or heard.text)
    return WrittenDown(text or heard.text, words.sure and 0 < len(text) <= LONGEST_COMPLIMENT, words.doubtful)


def _from_same_start(text: str, first: str) -> str:
    """Where the name was misheard, as in "Tobin, you shine", the first hearing shows where the compliment began.

    Empty if it does not. Another language was not understood at all the first time, and is taken whole.
    """
    written, start = text.split(), plain_words(first)[:1]
    rests = (" ".join(written[place:]) for place in range(LONGEST_OPENING + 1))
    whole = text if foreign_language(text) else ""
    return next((rest for rest in rests if plain_words(rest)[: len(start)] == start), whole)


def as_best_heard(table: Table, compliment: Compliment) -> Compliment:
    """For the flagger, which can use words that are too doubtful to be read out."""
    careful = _careful(table, compliment)
    is_better = careful and (careful.sure or not compliment.text)
    return replace(compliment, text=careful.text, doubtful=careful.doubtful) if careful and is_better else compliment


def news(table: Table, state: State) -> moves.Rehear | None:
    """Sure words that the journal does not have yet."""
    unvetoed = (each for each in state.round.compliments.values() if each and not state.round.vetoed.get(each.author))
    for compliment in (*state.played, *unvetoed):
        if (careful := _careful(table, compliment)) and careful.sure:
            text = with_subject(careful.text, compliment.target)
            if text != compliment.text and len(text) <= LONGEST_COMPLIMENT:
                return moves.Rehear(compliment.recording, text, careful.doubtful)
    return None


def catch_up(table: Table) -> None:
    """In every game of the night, for when no script will ask for the `news`."""
    for key in [key for key, match in table.night.matches.items() if isinstance(match.state, State)]:
        while move := news(table, table.night.matches[key].state):
            table.record(table.move(move, table.night.matches[key]))


def with_subject(text: str, target: str | None) -> str:
    """Of "Ben is kind", the name was taken for the target."""
    return f"{target} {text}" if text.partition(" ")[0] in word_list("verbs") else text


def _careful(table: Table, compliment: Compliment) -> WrittenDown | None:
    recording = table.recordings.get(compliment.recording)
    return recording.careful if recording and not compliment.settled else None
