"""One recording, heard as the answer to one wait."""

import re
from dataclasses import replace
from pathlib import Path

from audio.listening.listener import Listener
from audio.listening.messages import Heard, Shout
from audio.listening.replay import replay_clip
from audio.recognition.recognizer import Recognizer
from audio.sound import LISTENING_RATE, Sound
from host.understanding import grammar
from host.understanding.questions import Answer, Question
from host.understanding.understanding import Understanding
from host.understanding.words import plain_words
from prompts.listening import phrases

LONGEST_OVERHEARD = 28 * LISTENING_RATE
WIDEST_TABLES = {"ready": "all_ready"}


def hear(
    sound: Sound, wait: str, understanding: Understanding, recognizer: Recognizer, models: Path | None = None
) -> dict[str, object]:
    """The fields of `partyhost hear`. The answer is the first that the host would act on."""
    question = Question(wait, phrases=WIDEST_TABLES.get(wait, ""))
    table = phrases(question.table)
    expecting = grammar.expecting(understanding, question)
    listener = Listener(recognizer, models)
    listener.expect(expecting)
    samples = sound.at_rate(LISTENING_RATE).samples
    reports = list(replay_clip(listener, samples))
    texts, answers, shouts = list[str](), [], []
    for report in reports:
        if isinstance(report, Heard | Shout):
            text = report.text if isinstance(report, Heard) else table.answers[table.shout][0]
            if texts and plain_words(texts[-1]) == plain_words(expecting.wake_name) and not expecting.is_call(text):
                text = f"{texts.pop()} {text}"  # the host was waiting for the rest
            texts.append(text)
            if isinstance(found := understanding.understand(texts[-1], question), Answer):
                answers.append(found)
                if found.meaning == table.shout:
                    shouts.append(round(min(report.ended, sound.seconds), 2))
    if reports and not texts:  # a live game does not trouble to write down chatter
        texts = [recognizer.hear(samples[:LONGEST_OVERHEARD], replace(expecting, dictation=True)).text]
    first = answers[0] if answers else None
    result: dict[str, object] = {"text": " ".join(texts), "answer": _plain(first, expecting.names) if first else None}
    if wait == "compliment":
        result["target"] = _target(first) if first and not first.is_command else None
    if wait == "shout":
        result["shouts"] = shouts
    return result


def _plain(answer: Answer, players: tuple[str, ...]) -> str:
    """In lower case but for names."""
    text = ", ".join(dict.fromkeys(part.plain_form for part in (answer, *answer.more)))
    names = "|".join(map(re.escape, sorted({*players, *answer.players}, key=len, reverse=True))) or "$^"
    parts = re.split(rf"(?<!\w)({names})(?!\w)", text)
    return "".join(part if number % 2 else part.lower() for number, part in enumerate(parts))


def _target(answer: Answer) -> str | None:
    return "myself" if answer.meaning == "self" else answer.player
