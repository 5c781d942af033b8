"""A table that says anything at any time must never break the host, or its save."""

import random

import pytest

from host.games.catalogue import GAMES
from host.storage.folders import saves_folder
from host.storage.saves import read_save
from host.table.inputs import Lost, Restored, Shouted, Source
from prompts.listening import phrases
from tests.support.table import SILENCE, Evening, spoken

PLAYERS = ("Ana", "Anna", "Ben", "Cy", "Di")
NOISE = [SILENCE, "mumble", "To Mum: hello", "Host", "Host, mumble", "3", "yes", "no", "top face", "Ben", "that's all"]


def some_sentence(table_name, chance):
    tables = [table_name, *phrases(table_name).also]
    forms = [templates[0] for name in tables for templates in phrases(name).answers.values()] or NOISE
    one, other = chance.sample(PLAYERS, 2)
    slots = {"player": one, "players": other, "names": "Eve", "number": chance.randint(0, 40), "text": "you hum well"}
    return chance.choice([form for form in forms if form != "quit"]).format(**slots)


@pytest.mark.parametrize("box", [True, False])
@pytest.mark.parametrize("game", GAMES)
async def test_anything_may_be_said_at_any_time(game, box):
    chance, moved = random.Random(f"{game}{box}"), set()
    async with Evening(game, PLAYERS, notes={"box": box}, flags="off") as table:
        for _ in range(600):
            if table.ended:
                break
            roll, asked = chance.random(), table.table.conversation.question.table
            text = some_sentence(asked if roll < 0.6 else "commands", chance) if roll < 0.8 else chance.choice(NOISE)
            if roll > 0.98:
                await table.post(
                    chance.choice([Lost("Gone."), Restored(), Shouted(Source.VOICE, table.table.clock.now())])
                )
            elif text and chance.random() < 0.3:
                await table.post(spoken(table, text))
            else:
                await table.say(text)
            if table.table.match:
                moved.add(table.state.phase)
        if table.table.match:
            save = read_save(next(saves_folder().glob("*.jsonl")), GAMES)
            replayed = save.game.start(save.setup)
            for move in save.moves:
                replayed, _ = save.game.apply(replayed, move)
            assert replayed == table.state
    assert len(moved) >= 3
