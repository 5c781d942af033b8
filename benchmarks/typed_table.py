"""Simulated players for any version of the host: they know only the events of `partyhost play --text --json`."""

import argparse
import json
import os
import random
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

Event = dict[str, Any]
THIS_HOST = [sys.executable, "-c", "from host.cli.main import main; raise SystemExit(main())"]
NAMES = ("Ana", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal", "Ivy", "Jo")
SILENCE = ""
MOST_WAITS = 2000
COMPLIMENTS = (
    "you make good soup",
    "you always know what to say",
    "you could talk a cat into a bath",
    "you light up every room",
    "you would be the bravest of us all",
    "you never give up on anybody",
    "you make the best pancakes in town",
    "you are wiser than a tree full of owls",
    "you have the best laugh here",
    "you make hard things look easy",
    "you remember every birthday",
    "you would be famous within a week",
    "you are calm when it counts",
    "you tell wonderful stories",
    "you could charm a dragon",
    "you have ideas that nobody else has",
    "you make everybody feel welcome",
    "you are good at absolutely everything",
    "you would win by a mile",
    "you are the reason we all came",
)


def add_baseline(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--baseline", metavar="PROGRAM", help="the `partyhost` of another version, to run beside")


def hosts(baseline: str | None) -> dict[str, list[str]]:
    return {**({"baseline": [baseline]} if baseline else {}), "this": THIS_HOST}


class Players:
    """They aim and guess at random, say yes to every offer, and veto nothing."""

    def __init__(self, seats: Sequence[str], seeds: Sequence[int]) -> None:
        """One seed for each game that they want."""
        self.seats, self._seeds = seats, list(seeds)
        self._chance, self._game = random.Random(0), ""
        self._plan: list[str] = []

    def hear(self, event: Event) -> None:
        if event["event"] == "start":
            self._chance, self._game = random.Random(self._seeds.pop(0)), event["game"]
        if event["event"] in ("start", "scores"):
            self._plan = []

    def answer(self, wait: str, player: str | None) -> str:
        names = [seat.partition("+")[0] for seat in self.seats]
        others = [name for name, seat in zip(names, self.seats, strict=True) if seat != player]
        if wait == "compliment":
            return f"To {self._chance.choice([*others, 'myself'])}: {self._chance.choice(COMPLIMENTS)}"
        if wait in ("guess", "matches") or (wait == "shout" and self._game == "all-nuts"):
            self._plan = self._plan or list(self._turn(others))
            return self._plan.pop(0)
        again = "yes" if self._seeds else "no"
        fixed = {"confirm": "yes", "again": again, "ready": "ready", "shout": "top face", "vote": "keep it"}
        return self._chance.choice(names) if wait == "starter" else fixed.get(wait, SILENCE)

    def _turn(self, guessers: Sequence[str]) -> Iterator[str]:
        chance = self._chance

        def find() -> str:
            return f"{chance.choice(guessers)} got it" if chance.random() < 0.8 else "nobody"

        if self._game == "race":
            yield from (*(find() for _ in range(chance.randint(0, 4))), SILENCE)
        if self._game != "all-nuts":
            yield find()
            return
        yield from (SILENCE, "top face")
        pickers = chance.sample(guessers, len(guessers))
        for picker, maker in zip(pickers, pickers[1:] + pickers[:1], strict=True):
            if chance.random() < 0.7:
                yield f"{picker} found {maker}"
        yield "that's all"


def evening(host: Sequence[str], home: str, game: str, players: Players, *options: str) -> list[Event]:
    """One start of the host."""
    command = [*host, "play", game, "--players", ",".join(players.seats), "--text", "--json", *options]
    environment = {**os.environ, "PARTYHOST_HOME": home, "PYTHONPATH": ""}
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    events: list[Event] = []
    with subprocess.Popen(command, cwd=Path(__file__).parents[1], env=environment, text=True, **pipes) as process:
        for event in map(json.loads, process.stdout):
            events.append(event)
            players.hear(event)
            if event["event"] == "waiting":
                if sum(each["event"] == "waiting" for each in events) > MOST_WAITS:
                    raise RuntimeError(f"The game is stuck: {events[-6:]}")
                print(players.answer(event["for"], event["player"]), file=process.stdin, flush=True)
    if process.returncode:
        raise RuntimeError(f"The host ended with status {process.returncode}, after {events[-6:]}")
    return events
