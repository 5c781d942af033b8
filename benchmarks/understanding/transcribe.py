"""Speaks some of a split's sentences with synthetic voices in babble, and stores what Whisper writes down.

It goes on where it stopped. To start again, delete SPLIT-transcribed.jsonl.
"""

import argparse
import json
from dataclasses import replace

from audio.recognition.cleaning import cleaned
from audio.recognition.models import as_published
from audio.recognition.whisper_model import WhisperModel
from audio.sound import LISTENING_RATE
from benchmarks.room.acoustics import across_room, add, at_level
from benchmarks.room.cast import REPORTING, TUNING, Cast, Speaker
from benchmarks.room.noises import babble
from benchmarks.room.speech import say
from benchmarks.understanding.cases import FOLDER, SPLITS, Row, rows
from host.understanding.words import plain_words

SENTENCES = 200
BABBLE_DB, BABBLE_SECONDS = -15, 12
MARGIN_SECONDS, SILENCE_SECONDS = 0.3, 4
NEW_NAMES = ("names", "add", "rename", "join", "nickname", "forget_nickname", "stranger")
# Whisper makes too little of espeak for its transcripts to keep their labels.
VOICES = {
    "tune": (Speaker("piper", "en_US-ljspeech-medium"), Speaker("piper", "en_US-john-medium"), Speaker("flite", "awb")),
    "report": (Speaker("piper", "en_GB-cori-high"), Speaker("flite", "rms"), Speaker("flite", "slt")),
}
SHIFTS = (1.0, 1.12)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=SPLITS)
    split = parser.parse_args().split
    speakers = tuple(replace(voice, shift=shift) for voice in VOICES[split] for shift in SHIFTS)
    cast = Cast((TUNING if split == "tune" else REPORTING).name, speakers)
    random, model = cast.random("transcripts"), WhisperModel(as_published("base"))
    noise = babble(cast, BABBLE_SECONDS, random)
    # No text can tell how a name that the host has not met should have been spelt.
    spoken = [
        row for row in rows(split) if not row.get("typed") and all(m["meaning"] not in NEW_NAMES for m in row["means"])
    ]
    stored = FOLDER / f"{split}-transcribed.jsonl"
    stored.touch()
    chosen = list(enumerate(random.permutation(len(spoken))[:SENTENCES]))
    for count, index in chosen[len(rows(stored.stem)) :]:
        row, speaker, random = spoken[index], speakers[count % len(speakers)], cast.random(f"transcript {count}")
        words = across_room(say(speaker, row["text"]), random)
        length = len(words) + round(MARGIN_SECONDS * LISTENING_RATE)
        track = at_level(noise[random.integers(len(noise) - length) :][:length], BABBLE_DB)
        add(track, words, MARGIN_SECONDS)
        seconds, primer = length / LISTENING_RATE, f"{', '.join(['Host', *row['players']])}."
        text, _ = model.decode(model.encode(track, seconds + SILENCE_SECONDS), primer, round(6 + 6 * seconds))
        with stored.open("a", encoding="utf-8") as file:
            print(json.dumps(_as_heard(row, cleaned(text), speaker), ensure_ascii=False), file=file)


def _as_heard(row: Row, text: str, speaker: Speaker) -> Row:
    """The label stays that of the words spoken, but a key word that Whisper lost cannot be asked for."""
    lost = set(plain_words(row["text"])) - set(plain_words(text))
    means = [
        label | {"words": [word for word in label["words"] if word not in lost]} if "words" in label else label
        for label in row["means"]
    ]
    return {**row, "text": text, "means": means, "spoken_text": row["text"], "synthetic_voice": speaker.name}


if __name__ == "__main__":
    main()
