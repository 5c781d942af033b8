"""Long nights and sudden deaths."""

import gc
import json
import random
import subprocess
import sys

import psutil

from tests.support.program import facade_answer
from tests.support.table import SILENCE, Evening

KILLS = 200
OBJECTS_A_GAME = 1500  # its 24 compliments, its rounds, its decks and its record, but not the state after every move


async def test_a_four_hour_night_remembers_little_more_than_its_compliments():
    """Every wait that can run out does, so the table's own clock counts the hours."""
    chance, memory = random.Random(0), []
    async with Evening("facade") as table:
        for hour in range(1, 5):
            while table.table.clock.now() < hour * 3600 or table.waiting_for != "again":
                waiting = table.last("waiting")
                del table.events[:-1]
                answer = {"writing": SILENCE, "veto_window": SILENCE, "again": "yes"}.get(waiting["for"])
                fresh = f", number {chance.random()}" if waiting["for"] == "compliment" else ""
                await table.say(facade_answer(waiting, chance) + fresh if answer is None else answer)
            gc.collect()
            games = len(table.table.night.matches)
            memory.append((games, sys.getallocatedblocks(), psutil.Process().memory_info().rss))
    assert games >= 30
    (earlier, objects, resident), (_, objects_later, resident_later) = memory[1], memory[3]
    assert objects_later - objects < OBJECTS_A_GAME * (games - earlier) and resident_later - resident < 5_000_000, (
        memory
    )


def test_no_announced_move_is_lost_in_two_hundred_kills():
    # Its own process, since it forks.
    run = subprocess.run([sys.executable, "-m", "tests.support.kills", str(KILLS)], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    counts = json.loads(run.stdout)
    assert counts["kills"] == KILLS and counts["checked_reveals"] > KILLS and counts["finished_games"] > 3
