"""Lines set in a room, as one unbroken recording."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from audio.sound import LISTENING_RATE, Samples
from benchmarks.living_room.script import Line
from benchmarks.room import noises
from benchmarks.room.acoustics import across_room, add, at_level, clipped
from benchmarks.room.cast import Cast

SETTLING = 6.0  # seconds of the room before the first line
BEFORE, AFTER = 0.8, 3.4  # seconds for which a line's question is open around it
NOISE_LOOP = 90.0

Noise = Callable[[Cast, float, np.random.Generator], Samples]


@dataclass(frozen=True)
class Room:
    name: str
    metres: tuple[float, float]
    rt60: float
    noise: Noise | None = None  # 10 dB under the speaker
    clips: bool = False


@dataclass(frozen=True)
class Moment:
    line: Line
    opens: float
    starts: float
    ends: float  # of the words as they leave the mouth; the room rings on after it
    closes: float


@dataclass(frozen=True, eq=False)
class Scene:
    microphone: Samples
    moments: list[Moment]
    played: Samples | None = None
    host_lines: Sequence[tuple[float, str]] = ()

    def first(self, count: int) -> "Scene":
        return replace(self, moments=self.moments[:count])


def _laughter_and_music(cast: Cast, seconds: float, random: np.random.Generator) -> Samples:
    track = noises.music(seconds, random)
    for at in np.arange(0, seconds, 3.0):
        add(track, noises.laughter(random.uniform(0.7, 1.8), random), at + random.uniform(0, 1))
    return track


QUIET = Room("quiet", (0.4, 0.8), 0.3)
NEAR_BABBLE = Room("near_babble", (0.4, 0.8), 0.3, noises.babble)
BABBLE = Room("babble", (0.8, 1.5), 0.4, noises.babble)
MUSIC = Room("music", (0.8, 1.5), 0.4, _laughter_and_music)
FAR = Room("far", (2.0, 3.0), 0.5)
CLIPPING = Room("clipping", (0.4, 0.8), 0.3, clips=True)


def stage(cast: Cast, lines: Sequence[Line], room: Room) -> Scene:
    random = cast.random(f"{room.name} {len(lines)}")
    sounds, moments, at = [line.sound() for line in lines], [], SETTLING
    for line, sound in zip(lines, sounds, strict=True):
        ends = at + BEFORE + len(sound) / LISTENING_RATE
        moments.append(Moment(line, at, at + BEFORE, ends, ends + AFTER))
        at = ends + AFTER
    microphone = noises.room_tone(at, random)
    if room.noise:
        microphone += np.resize(at_level(room.noise(cast, min(at, NOISE_LOOP), random), -10), len(microphone))
    for moment, sound in zip(moments, sounds, strict=True):
        heard = across_room(sound, random, random.uniform(*room.metres), room.rt60)
        add(microphone, clipped(heard) if room.clips else heard, moment.starts)
    return Scene(np.clip(microphone, -1, 1), moments)
