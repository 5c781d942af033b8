"""The rows that are measured in audio time, and so come out the same on a busy machine."""

from collections.abc import Iterator

import numpy as np

from audio.messages import Heard
from audio.sound import LISTENING_RATE, Samples
from benchmarks.living_room import own_voice, script
from benchmarks.living_room.loops import Hearings, by_partyhost, by_stock_loop
from benchmarks.living_room.results import Figure, Row
from benchmarks.living_room.scenes import BABBLE, CLIPPING, FAR, MUSIC, NEAR_BABBLE, QUIET, Moment, Scene, stage
from benchmarks.living_room.script import TABLES, Line
from benchmarks.people import scores
from benchmarks.room.cast import Cast
from benchmarks.room.noises import party_talk, room_tone

IN_TIME = 0.5
# The stock loop takes a second of CPU over each phrase, so it hears only the start of each scene.
STOCK_COMMANDS, STOCK_TALK_MINUTES, STOCK_HOST_LINES, STOCK_INTERRUPTIONS = 20, 1, 20, 10


def commands(cast: Cast) -> Iterator[Row]:
    wrong: list[list[bool]] = [[], []]
    for room, each in ((QUIET, 12), (NEAR_BABBLE, 6), (BABBLE, 12), (MUSIC, 3), (FAR, 3), (CLIPPING, 3)):
        scene = stage(cast, script.commands(cast, each), room)
        both = by_partyhost(scene), by_stock_loop(scene.first(STOCK_COMMANDS))
        for tally, hearings in zip(wrong, both, strict=True):
            tally += acted_wrongly(hearings)
        yield Row(room.name, *(_share(understood(hearings)) for hearings in both))
        if room is QUIET:
            for kind in ("piper", "flite", "espeak"):
                parts = ({m: heard for m, heard in loop.items() if m.line.speaker.synthesiser == kind} for loop in both)
                yield Row(f"quiet_{kind}", *(_share(understood(part)) for part in parts))
            yield Row("wrong_quiet", *(_share(acted_wrongly(hearings)) for hearings in both))
    yield Row("wrong", *map(_share, wrong))


def compliments(cast: Cast) -> Iterator[Row]:
    scenes = [stage(cast, script.compliments(cast, len(cast.speakers)), room) for room in (QUIET, BABBLE)]
    for name, scene in zip(("words_quiet", "words_babble"), scenes, strict=True):
        yield Row(name, word_errors(by_partyhost(scene)), word_errors(by_stock_loop(scene)))


def chatter(cast: Cast) -> Iterator[Row]:
    for name, wait, minutes in (("talk_writing", "writing", 60), ("talk_question", "veto_window", 3)):
        random = cast.random(name)
        talk = party_talk(cast, 60 * minutes, random) + np.resize(room_tone(60, random), 60 * minutes * LISTENING_RATE)
        scene = _minutes(cast, talk, wait)
        both = by_partyhost(scene), by_stock_loop(scene.first(STOCK_TALK_MINUTES))
        yield Row(name, *(Figure(reactions(hearings), f"in {len(hearings)} min") for hearings in both))


def host_voice(cast: Cast) -> Iterator[Row]:
    lines = own_voice.game_lines(cast)
    for name, delay in (("own_voice", 0.04), ("own_voice_late", 2.0)):
        scene = own_voice.monologue(cast, lines, delay)
        both = by_partyhost(scene), by_stock_loop(scene.first(STOCK_HOST_LINES))
        yield Row(name, *(Figure(reactions(hearings), f"in {len(hearings)} lines") for hearings in both))
    scene = own_voice.interrupted(cast, lines, 3 * len(cast.speakers))
    both = by_partyhost(scene), by_stock_loop(scene.first(STOCK_INTERRUPTIONS))
    yield Row("interruptions", *(_share(understood(hearings, IN_TIME)) for hearings in both))


def understood(hearings: Hearings, within: float = float("inf")) -> list[bool]:
    """The first thing that the host would act on is what was meant."""
    return [
        any(act == moment.line.meant and at <= moment.ends + within for at, act in _acts(moment, heard)[:1])
        for moment, heard in hearings.items()
    ]


def acted_wrongly(hearings: Hearings) -> list[bool]:
    return [any(act != moment.line.meant for _, act in _acts(moment, heard)) for moment, heard in hearings.items()]


def reactions(hearings: Hearings) -> int:
    """An act, a question about a guess, or the "sorry?" that follows the host's name."""
    return sum(moment.line.gets_reaction(turn) for moment, heard in hearings.items() for _, turn in heard)


def word_errors(hearings: Hearings) -> Figure:
    errors = words = 0
    for moment, heard in hearings.items():
        errors += scores.word_errors(moment.line.text, " ".join(turn.text for _, turn in heard))
        words += len(scores.words(moment.line.text))
    return Figure(100 * errors / words, f"of {words} words")


def _acts(moment: Moment, heard: list[tuple[float, Heard]]) -> list[tuple[float, object]]:
    return [(at, act) for at, turn in heard if (act := moment.line.act(turn))]


def _share(outcomes: list[bool]) -> Figure:
    return Figure(100 * sum(outcomes) / len(outcomes), f"of {len(outcomes)}")


def _minutes(cast: Cast, microphone: Samples, wait: str) -> Scene:
    line = Line(cast.speakers[0], TABLES[0], wait, "")
    starts = range(0, len(microphone) // LISTENING_RATE, 60)
    return Scene(microphone, [Moment(line, at, at, at + 60, at + 60) for at in starts])
