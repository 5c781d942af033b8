"""One game, in the demo's room and on its clock. `host` and `audio` are those of the checkout under test."""

import asyncio
import json
import sys
import time
from collections import deque
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from audio.messages import Expecting, Heard, Report
from audio.sound import LISTENING_RATE, Samples, Sound
from benchmarks.room.acoustics import at_level
from benchmarks.room.cast import REPORTING, TUNING
from benchmarks.room.corpus import Corpus, in_room
from benchmarks.room.speech import say
from benchmarks.stumbles.intentions import Intentions
from benchmarks.stumbles.players import Players
from host.demo import performance, simulated_room
from host.demo.audio_time import AudioTimeLoop
from host.storage.settings import Settings
from prompts.screenplay import screenplay

FAMILIES = (("Maya", "Oliver", "Priya", "Tom"), ("Grace", "Daniel", "Lucy", "Omar"))
# Two adults and two children.
VOICES = {
    "report": [REPORTING.speakers[place] for place in (0, 1, 17, 15)],
    "tune": [TUNING.speakers[place] for place in (0, 1, 11, 14)],
}
BABBLE_SECONDS, BABBLE_DECIBELS = 90, -10
LONGEST_SECONDS = 3600


@dataclass(frozen=True)
class Plan:
    game: str
    room: str
    seed: int
    split: str
    recognizer: str  # or "stock"
    most_turns: int
    speech: str
    own_words: dict[str, list[str]]
    talk: list[str]
    hellos: bool = True


class _CreepingLoop(AudioTimeLoop):
    """In version 0.1.0 the loop's clock stands quite still, so a deadline that is a rounding error away never comes."""

    _looks = 0

    def time(self) -> float:
        self._looks += 1
        return super().time() + 1e-9 * self._looks


class _Scene:
    """In place of the demo's actors, and between its room and the host: one family, in one measured room."""

    def __init__(self, plan: Plan) -> None:
        self.names = FAMILIES[plan.seed % len(FAMILIES)]
        self._voices = dict(zip(self.names, VOICES[plan.split], strict=True))
        self._response, self._babble, self._played = np.ones(1, np.float32), np.zeros(1, np.float32), 0
        self.spoken = (0.0, 0.0)  # the last words' start and end
        self.host: Any = None
        if plan.room != "quiet":
            corpus = Corpus(Path(plan.speech), "reporting" if plan.split == "report" else "tuning")
            responses = corpus.responses(plan.room)
            self._response = responses[plan.seed % len(responses)]
            crowd = corpus.babble(BABBLE_SECONDS * LISTENING_RATE, np.random.default_rng(plan.seed))
            self._babble = at_level(in_room(crowd, self._response)[: len(crowd)], BABBLE_DECIBELS)

    def voice(self, player: str, text: str, pace: float) -> Sound:
        heard = in_room(dry := say(self._voices[player], text), self._response)[: len(dry) + LISTENING_RATE // 2]
        now = asyncio.get_running_loop().time()
        self.spoken = (now, now + len(dry) / LISTENING_RATE)
        return Sound(heard / np.float32(simulated_room.PLAYER_GAIN), LISTENING_RATE)

    def room(self, host: Any, *rest: Any) -> simulated_room.Room:
        self.host = host
        return simulated_room.Room(self, *rest)

    def played(self, samples: Samples, at: float) -> None:
        self.host.played(samples, at)

    def captured(self, samples: Samples, at: float) -> None:
        first, self._played = self._played, self._played + len(samples)
        self.host.captured(samples + self._babble[np.arange(first, self._played) % len(self._babble)], at)

    def type_in(self, words: str) -> None:
        now = asyncio.get_running_loop().time()
        self.host.report(Heard(words, now, now))

    def close(self) -> None:
        """There is nothing to stop."""


class _StockListener:
    """The stock loop is spared the host's voice and the idle babble: it hears only the time around each utterance."""

    BEFORE, AFTER = 0.55, 1.5

    def __init__(self, scene: _Scene) -> None:
        self._scene, self._done = scene, scene.spoken
        self._blocks: deque[tuple[float, Samples]] = deque(maxlen=1000)

    def expect(self, expecting: Expecting) -> None: ...

    def host_says(self, text: str, at: float) -> None: ...

    def played(self, samples: Samples, at: float) -> None: ...

    def feed(self, samples: Samples, at: float) -> list[Report]:
        from benchmarks.living_room import stock_process

        self._blocks.append((at, samples))
        started, ended = self._scene.spoken
        if self._done == (started, ended) or at < ended + self.AFTER:
            return []
        self._done = started, ended
        heard = [block for stamp, block in self._blocks if stamp > started - self.BEFORE]
        phrases = stock_process.phrases(np.concatenate([*heard, np.zeros(2 * LISTENING_RATE, np.float32)]))
        return [Heard(text, started, ended) for _, _, text in phrases if text]


def play(plan: Plan) -> dict[str, float]:
    """The counts of turns, remarks and each kind of stumble. The transcript goes to standard error."""
    scene, table = _Scene(plan), list[Players]()
    loop = sys.modules.get("host.runtime.loop") or sys.modules["host.table.loop"]
    step, open_listener = loop.step, performance.open_listener

    def log(line: str) -> None:
        print(line, file=sys.stderr, flush=True)

    def sit_down(_: object, speak: Any) -> Players:
        intentions = Intentions(scene.names, plan.own_words, plan.talk, plan.seed)
        table.append(Players(intentions, speak, scene.type_in, plan.most_turns, plan.hellos, log))
        return table[0]

    def watched(state: Any, event: Any, situation: Any) -> Any:
        outcome = step(state, event, situation)
        table[0].watch(event, *outcome)
        return outcome

    demo = screenplay(plan.game)
    cast = dict(zip(scene.names, demo.cast.values(), strict=True))
    demo = replace(demo, cast=cast, settings={"writing_seconds": 60, "flags": "off", "short_talk": True})
    listener = (lambda *_: _StockListener(scene)) if plan.recognizer == "stock" else open_listener
    parts = {"Troupe": sit_down, "Actors": lambda *_: scene, "Room": scene.room, "open_listener": listener}
    with (
        patch.multiple(performance, LONGEST_SECONDS=LONGEST_SECONDS, **parts),
        patch.object(loop, "step", watched),
        asyncio.Runner(loop_factory=_CreepingLoop) as runner,
    ):
        runner.run(performance.perform(demo, Settings(voice="espeak", recognizer=plan.recognizer), log, lambda _: None))
        return {**table[0].counts, "minutes": runner.get_loop().time() / 60, "processor": time.process_time()}


def main() -> None:
    print(json.dumps(play(Plan(**json.load(sys.stdin)))))
