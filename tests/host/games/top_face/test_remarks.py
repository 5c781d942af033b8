import random

import pytest

from tests.support.colour import colour_in
from tests.support.table import FOUR, SILENCE, Evening


async def play(table, chance):
    while (wait := table.waiting_for) != "again":
        if wait == "guess":
            await table.say(
                chance.choice([*(f"{player} got it" for player in table.state.guessers), "nobody", SILENCE])
            )
        elif wait == "matches":
            pickers = chance.sample(FOUR, 4)
            found = list(zip(pickers, pickers[::-1], strict=True))[: chance.randint(1, 4)]
            await table.say(*(f"{picker} found {maker}" for picker, maker in found), "that's all")
        elif wait == "shout":
            await table.say("top face" if table.state.phase == "shout" else SILENCE)
        else:
            await table.say({"confirm": "yes", "starter": "Ana", "ready": "ready"}[wait])


@pytest.mark.parametrize("game", ["contest", "race", "all-nuts"])
async def test_no_remark_is_made_twice_and_everybody_gets_an_award(game):
    async with Evening(game) as table:
        await play(table, random.Random(4))
    assert colour_in(table.events, "story.") and max(colour_in(table.events).values()) == 1
    assert colour_in(table.events, "award.").total() == len(FOUR)


async def test_less_talk_has_no_remarks():
    async with Evening("contest", short_talk=True) as table:
        await play(table, random.Random(4))
    assert not colour_in(table.events)


async def test_a_streak_is_noticed_and_the_end_is_hinted_at_with_no_name():
    async with Evening("contest") as table:
        await table.agree()
        assert "3 " in await table.say("Ana", *["top face", "Di got it"] * 3)
        assert "Somebody is closing in" in await table.say("top face", "Ana got it")
        assert "closing in" not in await table.say("top face", "nobody")


async def test_the_race_marks_a_record_and_its_last_turn():
    async with Evening("race") as table:
        await table.agree()
        await table.say("Ana", "ready", SILENCE, "Di got it", "ready", "Cy got it", SILENCE, "Di got it")
        assert colour_in(table.latest, "story.faces.record")
        turns = [await table.say("ready", SILENCE, "nobody") for _ in range(5)]
        assert ["Last turn" in reply for reply in turns] == [False] * 4 + [True]
