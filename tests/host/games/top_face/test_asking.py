"""Ana cannot see, and asks about Ben's face by voice."""

import re

import pytest

from engine.top_face.moves import GuessByClues
from host.understanding.origin import Source
from host.understanding.questions import Act
from tests.host.games.top_face.test_by_ear import reach_the_window, seated, whispers
from tests.support.table import SILENCE, spoken


async def narrow_down(table):
    await reach_the_window(table)
    await table.post(spoken(table, "Um, would it be a red one or a blue one?"))
    await table.post(spoken(table, "Is the card red or green?"))
    return table.state.riddles["Ana"]


@pytest.mark.parametrize("game", ["contest", "race", "all-nuts"])
async def test_she_asks_in_her_own_words_and_only_she_hears_the_replies(game):
    evening, secrets = seated(game)
    async with evening as table:
        riddle = await narrow_down(table)
        assert len(riddle.replies) == 2 and str(riddle.shortlist[-1]) in whispers(secrets)[-1]
        assert whispers(secrets)[-1].startswith("Yes" if riddle.replies[-1].yes else "No")
        await table.say("describe them")
        assert re.findall(r"number (\d+), has", whispers(secrets)[-1]) == [*map(str, riddle.shortlist)]
        await table.say(f"Host, describe number {riddle.shortlist[0]}")
        assert whispers(secrets)[-1].startswith(f"Number {riddle.shortlist[0]}.")
        assert not re.search(r"\d|it has|green", " ".join(event["text"] for event in table.all("say")[-5:]))
        await table.post(spoken(table, "I'll go for the middle one."))
        assert table.state.sealed[0].card == riddle.shortlist[(len(riddle.shortlist) - 1) // 2]


@pytest.mark.parametrize(
    ("words", "heard"),
    [
        ("What are the hands doing?", "of your 24 cards"),
        ("How many are frowning?", "a frown"),
        ("Does it have a beard?", "I know about"),
        ("Is it red, green, blue or yellow?", "free"),
        ("describe my cards", "Of your 24 cards"),
    ],
)
async def test_what_tells_nothing_of_the_face_costs_no_question(words, heard):
    evening, secrets = seated("contest")
    async with evening as table:
        await reach_the_window(table)
        await table.say(words)
        assert (heard in whispers(secrets)[-1], table.state.questions_left("Ana")) == (True, 2)


async def test_two_picks_by_their_places_in_one_breath():
    evening, _ = seated("all-nuts")
    async with evening as table:
        cards = (await narrow_down(table)).shortlist
        await table.say("the first one and the last one")
        assert [claim.card for claim in table.state.sealed] == [cards[0], cards[-1]]


async def test_a_resumed_game_gives_back_her_replies_and_no_new_question():
    evening, _ = seated("contest")
    async with evening as table:
        await reach_the_window(table)
        await table.say("is it red or blue")
        riddle = table.state.riddles["Ana"]
    evening, secrets = seated(None, resume=True)
    async with evening as table:
        await reach_the_window(table)
        assert table.state.riddles["Ana"] == riddle
        assert "a red card or a blue card" in whispers(secrets)[-1]


async def test_the_makers_nobody_does_not_close_her_window():
    evening, _ = seated("contest")
    async with evening as table:
        await reach_the_window(table)
        await table.post(Act("go_on", source=Source.VOICE, at=table.table.clock.now(), by="Ben"))
        assert table.state.still_guessing == ("Ana",)
        assert "Time's up, Ana" in await table.say(SILENCE)


async def test_nobody_waits_for_one_who_asked_for_clues_too_late_for_this_face():
    evening, _ = seated("contest", ())
    async with evening as table:
        await table.say("Ben", "ready", "ready", "top face")
        table.table.note(by_clues=table.table.night.people_at(["Ana"]))
        await table.submit(GuessByClues("Ana"))
        assert "Ana may still be choosing" in await table.say("nobody")
        await table.say(f"Ana, {table.state.hands['Ben']}")
        assert table.last("scores")["scores"]["Ana"] == 2
