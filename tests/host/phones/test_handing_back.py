"""A compliment that comes back to its author says why."""

import pytest

from tests.support.party import FOUR, Party, until


@pytest.mark.parametrize(
    ("said", "why"),
    [
        ("Ben is sitting out", "Ben is out of this round"),
        ("Ana is sitting out", "You're out of this round"),
        ("another topic", "The topic has changed"),
    ],
)
async def test_the_reason_stays_until_it_is_handed_in_again(said, why):
    async with Party("facade", flags="off") as party:
        ana, cy = (await party.sit("Ana", "Cy")).values()
        await party.begin()
        await ana.catch_up()
        await ana.act("hand_in", target="Ben", text="You hum well", anyway=True)
        await party.answer("writing", said)
        await until(lambda: ana.view["own_compliment"] is None)
        await cy.catch_up()
        assert why in ana.view["handed_back"]
        assert cy.view["handed_back"] is None
        assert ana.view["draft"]["text"] == "You hum well"
        if "Ana" in party.state.round.players:
            await ana.act("hand_in", target="Cy", text="You hum well", anyway=True)
            assert ana.view["handed_back"] is None


async def test_one_that_its_author_took_back_needs_no_reason_and_a_draft_that_loses_its_target_gets_one():
    async with Party("facade", flags="off") as party:
        ana, _, cy, _ = (await party.sit(*FOUR)).values()
        await party.begin()
        await ana.catch_up()
        await ana.act("hand_in", target="Ben", text="You hum well", anyway=True)
        await ana.act("take_back")
        await cy.act("draft", round=1, target="Ben", text="You bake")
        await party.answer("writing", "Ben is sitting out")
        await until(lambda: cy.view["handed_back"])
        await ana.catch_up()
        assert ana.view["handed_back"] is None
