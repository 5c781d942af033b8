"""How many of the host's lines of six words or more a group has heard before, by its third game."""

import argparse
import re
import tempfile
from collections.abc import Callable, Sequence

from benchmarks.typed_table import NAMES, Event, Players, add_baseline, evening, hosts

GAMES = ("facade", "contest", "race", "all-nuts")
SEATS = NAMES[:4]
LONG = 6  # words
# The players' seeds for each evening. With one seed they make the same moves and pay the same compliments every time.
PLANS = {"one night": [[0, 1, 2]], "three evenings": [[0], [1], [2]], "the same moves thrice": [[0], [0], [0]]}
_PARTICULARS = re.compile(rf"“.*”|\d+|\b({'|'.join(NAMES)})\b((, | and )({'|'.join(NAMES)})\b)*")


def word_for_word(line: str) -> str:
    return line


def but_for_names(line: str) -> str:
    """Without its names, its numbers and any compliment."""
    return _PARTICULARS.sub("_", line)


def repeated(events: Sequence[Event], same: Callable[[str], str]) -> list[bool]:
    """For each long line since the second game was won, whether any line before it was the same."""
    heard, wins, verdicts = set[str](), 0, []
    for event in events:
        wins += event["event"] == "winner"
        if event["event"] == "say":
            line = same(event["text"])
            if wins >= 2 and len(event["text"].split()) >= LONG:
                verdicts.append(line in heard)
            heard.add(line)
    return verdicts


def three_games(host: Sequence[str], game: str, plan: Sequence[Sequence[int]], seed: int) -> list[Event]:
    with tempfile.TemporaryDirectory() as home:
        nights = [(Players(SEATS, [10 * seed + each for each in games]), str(10 * seed + games[0])) for games in plan]
        return [event for players, deal in nights for event in evening(host, home, game, players, "--seed", deal)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs=2, default=(100, 103), metavar=("FIRST", "END"))
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    add_baseline(parser)
    arguments = parser.parse_args()
    print("Word for word, and in brackets with any names, numbers and compliment.\n")
    print(f"| Game | Host | {' | '.join(PLANS)} |\n" + "| --- " * (2 + len(PLANS)) + "|")
    for game in arguments.games:
        for name, host in hosts(arguments.baseline).items():
            cells = []
            for plan in PLANS.values():
                groups = [three_games(host, game, plan, seed) for seed in range(*arguments.seeds)]
                exact, loose = (
                    [each for events in groups for each in repeated(events, same)]
                    for same in (word_for_word, but_for_names)
                )
                cells.append(f"{sum(exact) / len(exact):.0%} of {len(exact)} ({sum(loose) / len(loose):.0%})")
            print(f"| {game} | {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
