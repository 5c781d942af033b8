"""Tables of four that talk, warm up, and then take turns to shout among more talk, in one measured room.

No recording here holds a real shout, so how much louder a shout is than talk is simulated.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from audio.sound import LISTENING_RATE, Samples
from benchmarks.room.acoustics import add, at_level, silence
from benchmarks.room.cast import Cast, Speaker
from benchmarks.room.corpus import PHRASE_SOURCES, Corpus, in_room
from benchmarks.room.noises import room_tone
from benchmarks.room.speech import say
from benchmarks.shout.manners import as_child, drawn_out, shouted
from benchmarks.shout.trials import TABLE_TALK

ROOMS = {"quiet": None, "table": -10}  # six real talkers, in decibels against a player who talks
PLAYERS, TURNS, TALK_SECONDS = 4, 8, 9
LATEST = 1.2  # seconds of quiet after a shout, in which it must be caught
# In decibels.
SEATS, SENTENCES, SHOUTS = 3.0, 3.0, 2.5  # how much each differs from the last: standard deviations
EFFORTS = (3.0, 12.0)  # a player's shout over their talk
RAISED_SHARE, RAISED = 0.15, 6.0  # of the talk
HUSHED_SHARE = 0.25  # of the tables, at which a shout is no louder than talk
AT_ONCE_SHARE = 0.25  # of the shouts, which follow talk with no pause


class Player(NamedTuple):
    talk: Callable[[], Samples]
    shout: Callable[[], Samples]


class Turn(NamedTuple):
    shouter: str
    began: float
    shout_began: float
    shout_ended: float


@dataclass(frozen=True, eq=False)
class Table:
    phrase: str
    samples: Samples
    warm_up: list[Turn]
    turns: list[Turn]
    is_hushed: bool


def synthetic_tables(cast: Cast, corpus: Corpus, room: str, random: np.random.Generator) -> Iterator[Table]:
    """They shout "top face", and half of their talk is written to mislead. One player is a child."""

    def player(speaker: Speaker) -> Player:
        def talk() -> Samples:
            is_real = random.random() < 0.5
            return _sentence(corpus, random) if is_real else say(speaker, random.choice(cast.party_talk + TABLE_TALK))

        def shout() -> Samples:
            words = say(speaker, "Top face!", random.choice([0.8, 1.0]))
            words = drawn_out(words, random.uniform(0.4, 1.0)) if random.random() < 0.15 else words
            rise = random.uniform(1.15, 1.3) if speaker.shift > 1.2 else random.uniform(1.3, 1.7)
            return shouted(words, rise) if random.random() < 0.75 else words

        return Player(talk, shout)

    while True:
        first, *others = (cast.speakers[n] for n in random.permutation(len(cast.speakers))[:PLAYERS])
        yield _table("top face", [player(each) for each in (as_child(first), *others)], corpus, room, random)


def real_tables(corpus: Corpus, room: str, random: np.random.Generator) -> Iterator[Table]:
    """Real people say a wake word as the table's own shout."""
    clips = [clip for clip in corpus.clips if clip.source in PHRASE_SOURCES and clip.seconds < 1.6]

    def player(phrase: str) -> Player:
        takes = [clip for clip in clips if clip.text == phrase]
        return Player(lambda: _sentence(corpus, random), lambda: takes[random.integers(len(takes))].samples())

    while True:
        phrase = clips[random.integers(len(clips))].text
        yield _table(phrase, [player(phrase)] * PLAYERS, corpus, room, random)


def _sentence(corpus: Corpus, random: np.random.Generator) -> Samples:
    return corpus.sentences[random.integers(len(corpus.sentences))].samples()[: 4 * LISTENING_RATE]


def _table(phrase: str, players: Sequence[Player], corpus: Corpus, room: str, random: np.random.Generator) -> Table:
    is_hushed = random.random() < HUSHED_SHARE
    seats, efforts = random.normal(0, SEATS, PLAYERS), random.uniform(*EFFORTS, PLAYERS) * (not is_hushed)
    track, at, turns = silence((PLAYERS + TURNS + 1) * (TALK_SECONDS + 10)), 1.0, []

    def sound(samples: Samples, decibels: float) -> None:
        nonlocal at
        add(track, at_level(samples, decibels), at)
        at += len(samples) / LISTENING_RATE

    def talk(seconds: float) -> None:
        nonlocal at
        until = at + seconds
        while at < until:
            at += random.uniform(0, 0.8)
            talker, raised = random.integers(PLAYERS), RAISED * (random.random() < RAISED_SHARE)
            sound(players[talker].talk(), seats[talker] + raised + random.normal(0, SENTENCES))

    talk(TALK_SECONDS)
    for number in range(PLAYERS + TURNS):
        shouter, began = number % PLAYERS, at
        talk(TALK_SECONDS * (number >= PLAYERS))
        at += 0 if number >= PLAYERS and random.random() < AT_ONCE_SHARE else random.uniform(0.8, 1.5)
        shout_began = at
        sound(players[shouter].shout(), seats[shouter] + efforts[shouter] + random.normal(0, SHOUTS))
        turns.append(Turn(str(shouter), began, shout_began, at))
        at += LATEST
    heard = _in(room, track[: round(at * LISTENING_RATE)], corpus, random)
    return Table(phrase, heard, turns[:PLAYERS], turns[PLAYERS:], is_hushed)


def _in(room: str, track: Samples, corpus: Corpus, random: np.random.Generator) -> Samples:
    if (babble := ROOMS[room]) is not None:
        responses = corpus.responses("table")
        track = track + at_level(corpus.babble(len(track), random), babble)
        track = in_room(track, responses[random.integers(len(responses))])[: len(track)]
    return np.asarray((track + room_tone(len(track) / LISTENING_RATE, random)).clip(-1, 1), np.float32)
