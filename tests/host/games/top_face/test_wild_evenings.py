"""Whatever is said, in whatever order, the host has a line for it and keeps waiting for something."""

from random import Random

import pytest

from tests.support.table import FOUR, SILENCE, Evening

SAYINGS = [
    *[SILENCE, "ready", "top face", "{one} got it", "{one} {card}", "{one} found {other}", "that's all", "yes"] * 4,
    *["{one}", "nobody", "pass", "{one} passes", "swap", "{one} pointed at too many", "{card}", "clues", "go on", "no"],
    *[
        "undo",
        "score",
        "{one}'s score",
        "why",
        "whose turn",
        "my card",
        "rules",
        "help",
        "repeat",
        "more time",
        "pause",
    ],
    *["resume", "easy mode on", "open scores", "talk less", "timer off", "timer on", "time's up", "blah"],
    *["is it red or blue", "is it frowning", "describe my cards", "the middle one", "the eighth one"],
]
RARE = ["{one} has to go", "the deck is empty"]


@pytest.mark.parametrize("by_clues", [None, [], ["Di"], list(FOUR)], ids=["box", "laptop", "one blind", "all blind"])
@pytest.mark.parametrize("game", ["contest", "race", "all-nuts"])
async def test_no_order_of_answers_breaks_the_host(game, by_clues):
    random = Random(f"{game}{by_clues}")
    notes = {"box": by_clues is None, "own_deck": by_clues is not None, "printed": True, "by_clues": by_clues or []}
    async with Evening(game, notes=notes) as table:
        await table.agree()
        furthest = 0
        for _ in range(400):
            furthest = max(furthest, table.state.round)
            if table.waiting_for == "again":
                break
            one, other = random.sample(FOUR, 2)
            card = random.choice([*table.state.hands.values(), random.randint(0, 40)])
            await table.say(
                random.choice(RARE if random.random() < 0.005 else SAYINGS).format(one=one, other=other, card=card)
            )
            assert "None" not in table.reply.replace("None found", "")
        assert furthest > 0


@pytest.mark.parametrize("can_see", ["yes", "no"])
@pytest.mark.parametrize("game", ["contest", "race", "all-nuts"])
async def test_nor_does_any_in_practice(game, can_see):
    random = Random(f"{game}{can_see}")
    async with Evening(game, (), notes={"printed": True}) as table:
        await table.say("Ana", "just me", can_see, "no")
        for _ in range(200):
            if table.waiting_for == "again":
                break
            one, other = random.sample(["Ana", "Gizmo", "Pixel"], 2)
            card = random.choice([*table.state.hands.values(), random.randint(0, 40)])
            await table.say(random.choice(SAYINGS).format(one=one, other=other, card=card))
            assert "None" not in table.reply.replace("None found", "")
        assert table.state.round > 1
