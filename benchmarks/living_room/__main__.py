"""python -m benchmarks.living_room [--only PART...] [--tuning]"""

import argparse

from benchmarks.living_room import accuracy, timing
from benchmarks.room.cast import REPORTING, TUNING

PARTS = {
    "commands": accuracy.commands,
    "compliments": accuracy.compliments,
    "chatter": accuracy.chatter,
    "host-voice": accuracy.host_voice,
    "timing": timing.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.living_room")
    parser.add_argument("--only", nargs="*", choices=PARTS, default=list(PARTS), help="timing needs a quiet machine")
    parser.add_argument("--tuning", action="store_true", help="use the tuning voices")
    arguments = parser.parse_args()
    for name in arguments.only:
        for row in PARTS[name](TUNING if arguments.tuning else REPORTING):
            print(row.shown(), flush=True)


main()
