"""A spoken compliment is heard a second time, in the background, and the journal then catches up with its words."""

import asyncio
import re
from dataclasses import replace
from typing import TYPE_CHECKING

import jellyfish

from audio.language.detection import foreign_language
from engine.facade import moves
from engine.facade.state import LONGEST_COMPLIMENT, Compliment, State
from host.runtime.recordings import Recording, WrittenDown
from host.runtime.table import Table
from host.understanding.grammar import expecting
from host.understanding.names import NameBook, members
from host.understanding.questions import Act, Question
from host.understanding.understanding import Understanding
from host.understanding.words import fold, plain_words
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
    recording = table.recordings[key]
    recording.rehearing = recording.rehearing or asyncio.create_task(_hear_again(table, recording, answer, question))
    return key


async def _hear_again(table: Table, recording: Recording, first: Act, question: Question) -> None:
    await table.clock.sleep(HEAD_START_SECONDS)
    if heard := await table.speech.hear_again(recording.sound, expecting(table.understanding, question)):
        recording.careful = compliment_in(heard, first, table.understanding, question)


def compliment_in(heard: "RatedWords", first: Act, understanding: Understanding, question: Question) -> WrittenDown:
    """Without the opening that names its target. The target stands as the host first announced it."""
    acts = understanding.understand(heard.text, question, typed=True)
    found = next((act for act in acts if isinstance(act, Act) and not act.is_command and act.text), None)
    text = found.text if found and found.meaning != "untargeted" else _after_opening(heard.text, first)
    words = heard.part(text or heard.text)
    return WrittenDown(text or heard.text, words.sure and 0 < len(text) <= LONGEST_COMPLIMENT, words.doubtful)


def _after_opening(text: str, first: Act) -> str:
    """Where the name was misheard this time, as in "Taban, you shine". Empty if there is no telling where it ends."""
    if first.meaning == "untargeted":
        return text
    written, opening = text.split(), _sound(first.plain_form.partition(":")[0])
    for place in range(LONGEST_OPENING + 1):
        before, rest = " ".join(written[:place]), " ".join(written[place:])
        if plain_words(rest)[:1] == plain_words(first.text)[:1] or (place and _sound(before) == opening):
            return rest
    return text if foreign_language(text) else ""


def _sound(text: str) -> str:
    return jellyfish.metaphone("".join(plain_words(text)))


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
            text = with_subject(with_names_mended(table, careful.text, compliment.target), compliment.target)
            if text != compliment.text and len(text) <= LONGEST_COMPLIMENT:
                return moves.Rehear(compliment.recording, text, careful.doubtful)
    return None


def catch_up(table: Table) -> None:
    """In every game of the night, for when no script will ask for the `news`."""
    for key in [key for key, match in table.night.matches.items() if isinstance(match.state, State)]:
        while move := news(table, table.night.matches[key].state):
            table.record(table.move(move, table.night.matches[key]))


def with_names_mended(table: Table, text: str, target: str | None) -> str:
    """With the names as their owners write them, where a recogniser has "Prior" for Priya."""
    known = NameBook(table.names, {})

    def name_for(word: re.Match[str]) -> str:
        heard = fold(word[0])
        if not word[0].istitle() or known.spells((heard,)):
            return word[0]
        alike = (name for name in members(target or "") if NameBook([name], {}).sounds_like(heard))
        begins_sentence = not re.search(r"[\w,] $", text[: word.start()])
        return table.name_sounds.get(heard) or (None if begins_sentence else next(alike, None)) or word[0]

    return re.sub(r"[^\W\d_]+", name_for, text)


def with_subject(text: str, target: str | None) -> str:
    """Of "Ben is kind", the name was taken for the target."""
    return f"{target} {text}" if text.partition(" ")[0] in word_list("verbs") else text


def _careful(table: Table, compliment: Compliment) -> WrittenDown | None:
    recording = table.recordings.get(compliment.recording)
    return recording.careful if recording and not compliment.settled else None
