"""Ana cannot see, and has no phone."""

import pytest

from engine.top_face.state import Phase
from host.games.top_face.private import COVERING_SECONDS
from tests.support.table import SILENCE, Evening
from tests.support.top_face import NO_BOX, Secrets, description, wrong_cards


def seated(game, by_clues=("Ana",), **options):
    evening = Evening(game, notes={**NO_BOX, "by_clues": list(by_clues)}, **options)
    return evening, Secrets(evening)


def whispers(secrets):
    return [text for _, text in secrets.private]


async def reach_the_window(table):
    while table.waiting_for != "guess":
        await table.say("Ben" if table.waiting_for == "starter" else "ready")
    return table.state.riddles["Ana"].shortlist


async def test_the_first_secret_waits_for_ready_and_later_ones_for_a_gap():
    evening, secrets = seated("contest")
    async with evening as table:
        assert "feel Ana thump" in await table.say("Ana")
        await table.say(SILENCE, SILENCE)
        assert whispers(secrets) == []
        await table.say("ready", "pass")
        asked_at = table.table.clock.now()
        assert len(whispers(secrets)) == 1
        await table.say(SILENCE)
        assert description(table, "Ana") in whispers(secrets)[1]
        assert table.table.clock.now() - asked_at == COVERING_SECONDS >= 4


async def test_the_earphones_change_hands_only_on_ready():
    evening, secrets = seated("contest", ("Ana", "Ben"))
    async with evening as table:
        await table.say("Ana", "ready", "ready", SILENCE)
        assert (len(whispers(secrets)), table.waiting) == (1, ("ready", "Ben"))


async def test_a_table_that_keeps_the_box_gets_scores_by_ear_and_only_when_ready():
    evening = Evening("contest")
    secrets = Secrets(evening)
    async with evening as table:
        assert "earphones" in await table.say("yes", "no", "no", "no", "Ana", "host Ana's score")
        await table.say(SILENCE)
        assert (whispers(secrets), table.waiting) == ([], ("shout", "Ana"))
        await table.say("host Ana's score", "ready")
        assert (whispers(secrets), secrets.on_screen) == (["You have 0 points."], None)


@pytest.mark.parametrize("words", ["Host, clues for Ana", "Host, Ana can't see"])
async def test_clues_can_be_asked_for_in_mid_game_and_taken_back(words):
    evening, _ = seated("contest", ())
    async with evening as table:
        await table.say("Ben", "ready", "ready", words)
        assert (table.state.phase, table.waiting) == (Phase.CLUES, ("ready", "Ana"))
        await table.say("undo")
        assert (table.state.active, table.state.by_clues) == ("Ben", set())


async def test_a_face_that_went_to_the_screen_is_offered_by_ear_once_clues_are_on():
    evening, secrets = seated("contest", ())
    async with evening as table:
        await table.say("Ana", "ready", "ready", "Host, clues for Ana", "yes", "ready")
        assert description(table, "Ana") in whispers(secrets)[0]


async def test_with_the_box_asking_for_clues_leads_to_the_hosts_deck():
    async with Evening("contest") as table:
        await table.agree()
        assert "the deck is empty" in await table.say("Ana", "Host, clues for Ana")
        assert "deck of my own" in await table.say("the deck is empty", "yes")
        await table.say("yes", "no", "no", "ready")
        assert (table.state.boxed, table.state.by_clues) == (False, {"Ana"})


async def test_a_number_that_is_not_on_the_shortlist_is_asked_for_again():
    evening, secrets = seated("all-nuts")
    async with evening as table:
        listed = await reach_the_window(table)
        stray = next(card for card in table.state.grid if card not in listed)
        assert str(stray) not in await table.say(str(stray))
        assert f"{stray}, which isn't one of your cards" in whispers(secrets)[-1]
        assert (table.state.sealed, table.waiting_for) == ((), "guess")
        await table.say(f"Ana {stray} and {listed[0]}")
        assert [claim.card for claim in table.state.sealed] == [listed[0]]
        assert whispers(secrets)[-1] == f"Card {listed[0]} is locked in."
        await table.say(str(listed[0]))
        assert "already" in whispers(secrets)[-1]


@pytest.mark.parametrize("refusal", ["no", "nobody", "that's all", "I don't know", "no thanks", "no guess", "pass"])
async def test_a_second_guess_can_be_turned_down(refusal):
    evening, _ = seated("all-nuts")
    async with evening as table:
        listed = await reach_the_window(table)
        assert "say: no" in await table.say(str(listed[0]))
        assert "no guess" in await table.say("help")
        await table.say(refusal)
        assert (table.state.phase, len(table.state.sealed), table.state.passed) == (Phase.READY, 1, frozenset())


async def test_the_race_is_called_aloud_at_no_cost_in_sand():
    evening, _ = seated("race")
    async with evening as table:
        await table.say("Ana", "ready", "ready")
        card = table.state.hands["Ana"]
        assert f"Number {card}. Ben found it" in await table.say(f"Ben, {card}")
        await table.say(SILENCE, "ready")
        card, wrong = table.state.hands["Ana"], wrong_cards(table.state)
        assert f"It was {card}" in await table.say(f"Ben {wrong[0]}", f"Cy {wrong[1]}", f"Di {wrong[2]}")
        assert "30 seconds" in await table.say("time left")


async def test_all_nuts_says_which_cards_nobody_found():
    evening, _ = seated("all-nuts")
    async with evening as table:
        await reach_the_window(table)
        card = table.state.hands["Ben"]
        assert f"Ben, who had {card}" in await table.say("no", "ready", SILENCE, "top face", "that's all")


async def test_her_face_is_offered_again_after_a_pause_and_in_a_resumed_game():
    evening, secrets = seated("contest")
    async with evening as table:
        assert "hear your face" in await table.say("Ana", "ready", "ready", "pause", "resume")
        await table.say("no")
        assert (len(whispers(secrets)), table.waiting) == (1, ("shout", "Ana"))
    evening = Evening(resume=True)
    secrets = Secrets(evening)
    async with evening as table:
        await table.say("yes", SILENCE)
        assert whispers(secrets) == []
        await table.say("ready")
        assert description(table, "Ana") in whispers(secrets)[0]
        assert table.waiting == ("shout", "Ana")


async def test_her_clues_are_given_again_after_a_pause_between_two_guesses():
    evening, secrets = seated("all-nuts")
    async with evening as table:
        listed = await reach_the_window(table)
        assert "one more" in await table.say(str(listed[0]), "pause", "resume", "no", "ready")
        assert whispers(secrets)[-1].endswith(f"and {listed[-1]}.")


@pytest.mark.parametrize(
    "interruption",
    [("pause", "resume"), ("Cy's score", "ready", "ready"), ("pass", "ready", "ready", "undo")],
    ids=["pause", "score", "undo"],
)
async def test_a_peek_that_was_interrupted_begins_again_with_eyes_shut(interruption):
    evening, secrets = seated("contest", ())
    async with evening as table:
        assert "shut" in await table.say("Ben", "ready", *interruption)
        assert secrets.on_screen is None
        await table.say(SILENCE)
        assert description(table, "Ben") in secrets.on_screen


async def test_no_card_is_on_the_screen_in_a_pause_or_when_a_game_is_resumed():
    evening, secrets = seated("contest", ())
    async with evening as table:
        await table.say("Ben", "ready", "pause")
        assert (table.state.phase, secrets.on_screen) == (Phase.PEEK, None)
    evening = Evening(resume=True)
    secrets = Secrets(evening)
    async with evening as table:
        assert ("shut" in table.reply, secrets.on_screen) == (True, None)
