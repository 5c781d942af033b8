"""Whole `--text --json` games, as a release played them: f1fc7c7 for `stored-bent-*`, and a751ce3 for the rest.
Today's host must give the same events.

A sample has a `run` line for each command, and then its events, with a `typed` line after each wait. The wording may
change, so `say` events and a flag's `reason` are left out. A folder of the sample's name is the home that it starts
from, as the release left it. Never record a sample again to make it pass.
"""

import json
import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from tests.support.program import events_in, partyhost

SAMPLES = Path(__file__).with_name("samples")
QUICK = ("facade", "contest", "stored-night")
# Later versions may add kinds and fields.
RELEASED_FIELDS = {
    "heard": ("text",),
    "waiting": ("for", "player"),
    "start": ("game", "players"),
    "reveal": ("author", "target", "text"),
    "flag": ("author",),
    "scores": ("round", "scores", "cards"),
    "winner": ("players",),
    "phones": (),
}


@dataclass
class Run:
    arguments: list[str]
    typing: str = ""
    events: list[dict] = field(default_factory=list)


def runs_in(sample):
    runs = []
    for line in map(json.loads, sample.read_text().splitlines()):
        if "run" in line:
            runs.append(Run(line["run"]))
        elif "typed" in line:
            runs[-1].typing += line["typed"] + "\n"
        else:
            runs[-1].events.append(line)
    return runs


def as_released(event):
    return {name: value for name, value in event.items() if name in ("event", *RELEASED_FIELDS[event["event"]])}


@pytest.mark.parametrize(
    "sample",
    [
        pytest.param(sample, id=sample.stem, marks=() if sample.stem in QUICK else pytest.mark.slow)
        for sample in sorted(SAMPLES.glob("*.jsonl"))
    ],
)
def test_a_released_game_plays_the_same(sample):
    if (home := sample.with_suffix("")).is_dir():
        shutil.copytree(home, os.environ["PARTYHOST_HOME"])
    runs = runs_in(sample)
    assert any(event["event"] == "winner" for event in runs[-1].events)
    for run in runs:
        status, output, errors = partyhost(*run.arguments, "--text", "--json", typing=run.typing)
        assert status == 0, errors
        events = [as_released(event) for event in events_in(output) if event["event"] in RELEASED_FIELDS]
        for number, (today, released) in enumerate(zip(events, run.events, strict=False)):
            assert today == released, f"event {number}, after {events[max(number - 6, 0) : number]}"
        assert len(events) == len(run.events)
