"""How long the host talks in a round of Facade, apart from the compliments themselves."""

import argparse
import re
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from statistics import fmean

from audio import cues
from audio.voices.choose import open_voice
from audio.voices.reader import Reader
from audio.voices.text import sentences
from benchmarks.typed_table import NAMES, Event, Players, add_baseline, evening, hosts
from engine.facade.state import USUAL_ROUNDS
from host.speech.voiced import BREATH_SECONDS

TABLES = {
    "4 seats": NAMES[:4],
    "7 seats": NAMES[:7],
    "7 seats, 3 of them pairs": ("Ana+Hal", "Ben", "Cy+Ivy", "Di", "Eve+Jo", "Flo", "Gus"),
}
SCORING_SOUNDS = ("petals_lost", "petals_won", "card")


@cache
def reader() -> Reader:
    return Reader(open_voice("auto", None, sys.exit))


@cache
def sentence_seconds(sentence: str) -> float:
    return sum(sound.result().seconds for sound in reader().read(sentence))


def seconds_to_say(text: str) -> float:
    said = sentences(re.sub(r" ?“.*”", "", text))
    return sum(map(sentence_seconds, said)) + BREATH_SECONDS * max(0, len(said) - 1)


@dataclass
class Round:
    said: list[str] = field(default_factory=list)
    scoring_from: int = 0

    @property
    def talk(self) -> float:
        return sum(map(seconds_to_say, self.said))

    @property
    def scoring(self) -> float:
        """As if it had every sound that a scoring can have."""
        sounds = sum(cues.cue(name).seconds for name in SCORING_SOUNDS)
        return sounds + sum(map(seconds_to_say, self.said[self.scoring_from :]))


def rounds_in(events: Sequence[Event]) -> list[Round]:
    """Of one game. A round opens with the line before its topic, and the last one runs on into the ending."""
    rounds = [Round()]
    for event in events:
        if event["event"] == "winner":
            break
        if event["event"] == "scores":
            rounds[-1].scoring_from = len(rounds[-1].said)
        elif event["event"] == "say":
            if event["text"].startswith("Topic:"):
                rounds.append(Round([rounds[-1].said.pop()]))
            rounds[-1].said.append(event["text"])
    return rounds[1:]


def first_and_third_game(host: Sequence[str], seats: Sequence[str], seed: int) -> tuple[list[Round], list[Round]]:
    """Each is a round longer than usual, so that none of the usual rounds has the ending in it."""
    options = ("--seed", str(seed), "--flags", "off", "--rounds", str(USUAL_ROUNDS + 1))
    with tempfile.TemporaryDirectory() as home:
        events = evening(host, home, "facade", Players(seats, [seed, seed + 1000, seed + 2000]), *options)
    starts = [index for index, event in enumerate(events) if event["event"] == "start"]
    return rounds_in(events[starts[0] :])[:USUAL_ROUNDS], rounds_in(events[starts[2] :])[:USUAL_ROUNDS]


def spread(seconds: Sequence[float]) -> str:
    return f"{fmean(seconds):.1f} s ({max(seconds):.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs=2, default=(100, 106), metavar=("FIRST", "END"))
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES))
    add_baseline(parser)
    arguments = parser.parse_args()
    print("Means, with the longest in brackets.\n")
    print("| Table | Host | Game | Round 1 | Rounds 2 to 6 | Scoring alone, with its sounds |\n" + "| --- " * 6 + "|")
    for table in arguments.tables:
        for name, host in hosts(arguments.baseline).items():
            nights = [first_and_third_game(host, TABLES[table], seed) for seed in range(*arguments.seeds)]
            for which, games in zip(("first", "third"), zip(*nights, strict=True), strict=True):
                first = spread([game[0].talk for game in games])
                later = spread([round.talk for game in games for round in game[1:]])
                scoring = spread([round.scoring for game in games for round in game])
                print(f"| {table} | {name} | {which} | {first} | {later} | {scoring} |", flush=True)
    reader().close()


if __name__ == "__main__":
    main()
