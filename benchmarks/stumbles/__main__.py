"""Run as `python -m benchmarks.stumbles SPEECH TEXT`. A cell is stumbles (repeats + questions + wrong) in turns."""

import argparse
import json
import os
import subprocess
import tempfile
from collections import Counter
from dataclasses import asdict
from itertools import product
from pathlib import Path

from benchmarks.people.contenders import python_of
from benchmarks.room.speech import CACHE
from benchmarks.stumbles.game import Plan
from benchmarks.stumbles.lines import own_words, table_talk

FOLDER = CACHE / "stumbles"
HERE = Path(__file__).parents[2]
GAMES, ROOMS = ("facade", "contest"), ("quiet", "table")
KINDS = ("repeats", "questions", "wrong acts")
WHOLE_GAME, STOCK_TURNS = 1000, 12  # the stock loop takes seconds over each utterance
# Another checkout has the host, and this one lends it the players.
PLAY = (
    "import sys, benchmarks; benchmarks.__path__.append(sys.argv[1]); from benchmarks.stumbles.game import main; main()"
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.stumbles", description=__doc__)
    parser.add_argument("speech", type=Path, help="the folder of real recordings and rooms")
    parser.add_argument("text", type=Path, help="the folder that holds table-talk.jsonl")
    parser.add_argument("--recognizers", nargs="*", default=["parakeet", "whisper:base"])
    parser.add_argument("--release", type=Path, metavar="CHECKOUT", help="an earlier version, with its .venv")
    parser.add_argument("--stock", action="store_true", help=f"the stock loop plays {STOCK_TURNS} turns of each game")
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--rooms", nargs="+", choices=ROOMS, default=ROOMS)
    parser.add_argument("--each", type=int, default=1, help="games of a kind in each room (default: 1)")
    parser.add_argument("--turns", type=int, default=WHOLE_GAME, help="stop each game after so many")
    parser.add_argument("--skip-hellos", action="store_true", help="so that the host knows nobody's voice")
    parser.add_argument("--tuning", action="store_true", help="other voices, words and rooms than the reported ones")
    parser.add_argument("--resume", action="store_true", help="keep partyhost's results, as the baselines' always are")
    arguments = parser.parse_args()
    split = "tune" if arguments.tuning else "report"
    words = str(arguments.speech.resolve()), own_words(split), table_talk(arguments.text, split)
    columns = {name: (HERE, name, arguments.resume) for name in arguments.recognizers}
    columns |= {"release": (arguments.release.resolve(), "auto", True)} if arguments.release else {}
    columns |= {"stock loop": (HERE, "stock", True)} if arguments.stock else {}
    print("| | " + " | ".join(columns) + " |\n|" + " --- |" * (len(columns) + 1))
    for game, room in product(arguments.games, arguments.rooms):
        cells = []
        for name, (checkout, recognizer, resume) in columns.items():
            turns, counts = STOCK_TURNS if recognizer == "stock" else arguments.turns, Counter[str]()
            for seed in range(arguments.each):
                plan = Plan(game, room, seed, split, recognizer, turns, *words, hellos=not arguments.skip_hellos)
                counts.update(_played(name, checkout, plan, resume))
            kinds = [counts[kind] for kind in KINDS]
            cells.append(f"{sum(kinds)} ({' + '.join(map(str, kinds))}) in {counts['turns']}")
        print(f"| {game}, {room} | {' | '.join(cells)} |", flush=True)
    print(f"\nThe transcripts are in {FOLDER}.")


def _played(name: str, checkout: Path, plan: Plan, resume: bool) -> dict[str, int]:
    parts = (Path(name).name.replace(":", "-"), plan.split, plan.game, plan.room, plan.seed, plan.most_turns)
    kept = FOLDER / f"{'-'.join(map(str, parts))}{'' if plan.hellos else '-no-hellos'}.json"
    if not (resume and kept.exists()):
        FOLDER.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as home, kept.with_suffix(".txt").open("wb") as transcript:
            played = subprocess.run(
                [python_of(checkout), "-B", "-c", PLAY, HERE / "benchmarks"],
                input=json.dumps(asdict(plan)).encode(),
                stdout=subprocess.PIPE,
                stderr=transcript,
                cwd=checkout,
                env={**os.environ, "PARTYHOST_HOME": home, "PYTHONPATH": str(checkout)},
            )
        if played.returncode:
            raise SystemExit(f"A game did not end. See {transcript.name}.")
        kept.write_bytes(played.stdout)
    return dict(json.loads(kept.read_bytes()))


if __name__ == "__main__":
    main()
