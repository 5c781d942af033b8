"""The rows that are measured by the wall clock, on the real programs and a virtual sound card."""

import json
import os
import queue
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import cycle

import numpy as np
import psutil
from scipy import signal

from audio.sound import LISTENING_RATE, Samples, Sound
from benchmarks.living_room import stock_process
from benchmarks.living_room.own_voice import PARTYHOST, PLAYERS
from benchmarks.living_room.results import Figure, Row
from benchmarks.living_room.script import Line
from benchmarks.room.acoustics import at_level, silence
from benchmarks.room.cast import Cast
from benchmarks.room.noises import babble, room_tone
from benchmarks.room.speech import say
from tests.support.sound_card import VirtualSoundCard, virtual_sound_card

PLAY = [*PARTYHOST, "play", "facade", "--players", ",".join(PLAYERS), "--seed", "1", "--json"]
COMMANDS, STOCK_COMMANDS, STARTS = 21, 9, 3
WAITING_SECONDS = 12
PATIENCE = 40
HELLO = "Hello, it's me, and I like pancakes with jam."

# What is said at each wait, in rotation. Compliments are typed: a reader may pause, so the host is slow on purpose.
REPLIES = {
    "confirm": ["No.", "Yes."],
    "writing": ["Host, time left.", "Host, what's the topic?", "Host, done."],
    "veto_window": ["Veto Ben.", "Go on."],
    "vote": ["Keep it."],
    "anything": ["Yes.", "Host, time left.", "Veto Ben.", "Keep it.", "Go on.", "Host, done."],
}


class _Tape:
    """Everything that sounds in the room."""

    def __init__(self) -> None:
        options = ["--device=room.monitor", "--format=s16le", f"--rate={LISTENING_RATE}", "--channels=1"]
        self._recorder = subprocess.Popen(["parec", *options, "--latency-msec=10"], stdout=subprocess.PIPE, bufsize=0)
        self._pcm = bytearray()
        threading.Thread(target=self._record, daemon=True).start()
        while not self._pcm:
            time.sleep(0.05)

    def mark(self) -> int:
        return len(self._pcm) // 2 * 2

    def since(self, mark: int) -> Samples:
        return Sound.from_pcm16(self._pcm[mark:], LISTENING_RATE).samples  # type: ignore[arg-type]

    def stop(self) -> None:
        self._recorder.kill()
        self._recorder.wait()

    def _record(self) -> None:
        while self._recorder.stdout and (block := self._recorder.stdout.read(4096)):
            self._pcm += block


class _Program:
    def __init__(self, command: list[str], home: str) -> None:
        environment = {**(os.environ if command is PLAY else stock_process.environment()), "PARTYHOST_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # a family's second start compiles nothing
        self.process = psutil.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment)
        self.waits: queue.SimpleQueue[str] = queue.SimpleQueue()
        self.peak_megabytes = 0.0
        threading.Thread(target=self._watch, daemon=True).start()

    def type(self, text: str) -> None:
        print(text, file=self.process.stdin, flush=True)

    def next_wait(self) -> str:
        wait = self.waits.get(timeout=PATIENCE)
        time.sleep(0.4)
        while not self.waits.empty():
            wait = self.waits.get()
        return wait

    def cpu_seconds(self) -> float:
        return float(sum(sum(process.cpu_times()[:2]) for process in self.family()))

    def family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    def note_memory(self) -> None:
        peaks = 0
        for process in self.family():
            with suppress(OSError, IndexError), open(f"/proc/{process.pid}/status", encoding="utf-8") as status:
                peaks += int(status.read().split("VmHWM:")[1].split()[0])
        self.peak_megabytes = max(self.peak_megabytes, peaks * 1024 / 1e6)

    def _watch(self) -> None:
        for event in map(json.loads, self.process.stdout):
            if event["event"] == "waiting":
                self.waits.put(event["for"])


@contextmanager
def _running(command: list[str], home: str) -> Iterator[_Program]:
    program = _Program(command, home)
    try:
        yield program
    finally:
        for process in program.family():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        program.process.wait()


def measure(cast: Cast) -> Iterator[Row]:
    with virtual_sound_card() as card:
        tape = _Tape()
        try:
            ours = _session(cast, card, tape, PLAY, COMMANDS)
            stock = _session(cast, card, tape, stock_process.command(), STOCK_COMMANDS)
        finally:
            tape.stop()
    return (Row(name, ours[name], stock[name]) for name in ours)


def _session(cast: Cast, card: VirtualSoundCard, tape: _Tape, command: list[str], count: int) -> dict[str, Figure]:
    random = cast.random("waiting")
    noises = {
        "cpu_quiet": room_tone(WAITING_SECONDS, random),
        "cpu_babble": at_level(babble(cast, WAITING_SECONDS, random), -10),
    }
    replies = {wait: cycle(texts) for wait, texts in REPLIES.items()}
    speakers, delays, figures = cycle(cast.speakers), list[float](), dict[str, Figure]()
    with tempfile.TemporaryDirectory() as home:
        starts = [_start(tape, command, home) for _ in range(1 + STARTS)][1:]  # the first one warms the caches
        with _running(command, home) as program:
            for _ in range(4 * count):
                if len(delays) == count:
                    break
                wait = program.next_wait()
                if wait == "hello":  # so that the replies include the time to tell who spoke
                    card.speak(Sound(say(next(speakers), HELLO), LISTENING_RATE))
                    continue
                if wait not in replies:
                    program.type(f"To {random.choice(PLAYERS)}" if wait == "compliment" else "nobody")
                    continue
                line = Line(next(speakers), PLAYERS, wait, next(replies[wait]))
                words = line.sound()
                if wait == "writing" and not figures:
                    figures = {name: _cpu(program, card, noise) for name, noise in noises.items()}
                if (delay := _reply_delay(card, tape, words)) is None:
                    program.waits.put(wait)  # misses are counted in other rows
                else:
                    delays.append(delay)
                    if wait == "writing" and line.text == "Host, done.":
                        program.next_wait()  # the last call, in which a second "done" gets no reply
                program.note_memory()
            if not figures:  # the stock loop has no writing time
                program.next_wait()
                figures = {name: _cpu(program, card, noise) for name, noise in noises.items()}
    return figures | {
        "latency": Figure(1000 * float(np.median(delays)), f"of {len(delays)}"),
        "latency_p95": Figure(1000 * float(np.percentile(delays, 95))),
        "start": Figure(1000 * float(np.median(starts))),
        "memory": Figure(program.peak_megabytes),
    }


def _start(tape: _Tape, command: list[str], home: str) -> float:
    time.sleep(0.5)
    mark = tape.mark()
    with _running(command, home):
        if (delay := _await_word(tape, mark, PATIENCE)) is None:
            raise TimeoutError("The program never spoke.")
        return delay


def _cpu(program: _Program, card: VirtualSoundCard, noise: Samples) -> Figure:
    before, began = program.cpu_seconds(), time.monotonic()
    card.speak(Sound(noise, LISTENING_RATE))
    return Figure(100 * (program.cpu_seconds() - before) / (time.monotonic() - began))


def _reply_delay(card: VirtualSoundCard, tape: _Tape, words: Samples) -> float | None:
    mark = tape.mark()
    card.speak(Sound(np.concatenate([silence(0.2), words, silence(0.1)]), LISTENING_RATE))
    time.sleep(0.2)
    taped = tape.since(mark)
    began = int(signal.correlate(taped, words, "valid").argmax())
    if first_word(taped[:began]) is not None:  # the program was still talking
        return None
    return _await_word(tape, mark + 2 * (began + len(words)), 5.0)


def _await_word(tape: _Tape, mark: int, patience: float) -> float | None:
    deadline = time.monotonic() + patience
    while (delay := first_word(tape.since(mark))) is None and time.monotonic() < deadline:
        time.sleep(0.5)
    return delay


def first_word(samples: Samples) -> float | None:
    """When a voice is first heard. Both programs' voices are men's, and no cue goes as low as they do."""
    if len(samples) < 512:
        return None
    hertz, times, power = signal.spectrogram(samples, LISTENING_RATE, "hann", 512, 432, scaling="spectrum")
    low = power[(hertz > 70) & (hertz < 170)].sum(axis=0)
    deep = (low > 1e-5) & (low > 0.02 * power.sum(axis=0)) & (times > 0.05)
    voiced = np.flatnonzero(np.convolve(deep, np.ones(6), "valid") == 6)  # 30 ms, longer than a chime's click
    return float(times[voiced[0]]) if len(voiced) else None
