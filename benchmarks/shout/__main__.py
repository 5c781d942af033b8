"""Run as `python -m benchmarks.shout`. All of the audio is synthetic."""

import argparse
from collections.abc import Iterable

from benchmarks.room.cast import REPORTING, TUNING
from benchmarks.shout.comparison import Comparison, Row
from benchmarks.shout.contenders import Contender, KeyphraseSearch, ListenThenTranscribe, Spotter
from benchmarks.shout.trials import Stage


def _show(rows: Iterable[Row]) -> None:
    for title, cells in rows:
        print(f"{title:<44}" + "".join(f"{cell:>20}" for cell in cells), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.shout", description=__doc__)
    parser.add_argument("--minutes", type=int, default=60, help="of party talk (default: 60)")
    parser.add_argument("--tuning", action="store_true", help="use voices that training heard, not the reported ones")
    parser.add_argument("--no-baselines", action="store_true")
    arguments = parser.parse_args()

    cast = TUNING if arguments.tuning else REPORTING
    baselines: list[Contender] = [] if arguments.no_baselines else [KeyphraseSearch(), ListenThenTranscribe()]
    contenders = [Spotter(own_networks=True), Spotter(own_networks=False), *baselines]
    comparison = Comparison(cast, contenders)
    _show([(f"{len(cast.speakers)} synthetic {cast.name} voices", [contender.name for contender in contenders])])
    _show(comparison.shouts())
    _show(comparison.near_misses())
    _show([comparison.false_shouts("party talk", Stage(cast, "talk").party_minutes(arguments.minutes))])


if __name__ == "__main__":
    main()
