"""Walter cannot see. He sets up and plays two games with his family, and nothing reaches him by a screen."""

import re
from functools import partial

from host.storage.folders import keepsakes_folder
from tests.support.table import SILENCE, Evening, spoken
from tests.support.top_face import Secrets, description

COMPLIMENTS = {
    1: (
        "To Ruth: your garden is a marvel",
        "To Walter: you tell the best stories",
        "To myself: I am very fast",
        "To Walter: you make good soap",
    ),
    2: (
        "To Mia: your laugh fills the house",
        "To Sam: you are so patient",
        "To Walter: you always listen",
        "To myself: I can whistle",
    ),
    3: (
        "To Sam: you fixed my radio",
        "To Mia: you are brave",
        "To Ruth: you make it home",
        "To Ruth: you are the best",
    ),
}


async def aloud(evening, *lines):
    for line in lines:
        await (evening.post(spoken(evening, line)) if line else evening.say(SILENCE))
        if re.match("Did you mean|Was that", evening.reply):
            await evening.post(spoken(evening, "yes"))
    return evening.reply


async def test_a_blind_grandparent_sets_up_and_plays_facade_and_the_big_contest():
    evening = Evening(players=(), flags="off")
    secrets, says = Secrets(evening), partial(aloud, evening)
    async with evening as table:
        assert "by ear" in await says("Host, I should tell you that I've lost my sight")
        await says("Walter, Ruth, Sam and Mia", "yes", "Host, let's just do three rounds")
        assert "which of you" in await says("Facade")
        assert "Walter, keep yours in your head" in await says("Walter", "yes")

        for number, (walters, *others) in COMPLIMENTS.items():
            await says(SILENCE)
            assert table.waiting == ("compliment", "Walter")
            await says(walters)
            for compliment in others:
                while table.waiting_for != "compliment":
                    await says(SILENCE)
                await says(compliment)
            if number == 1:
                assert "best stories" in await says("Host, I didn't catch what Ruth said")
                assert "Mia" in await says("Host, remind me who's playing")
            await says("no", *["yes"] * (number == 1))
        assert "read Walter's compliments" in table.reply

        assert "good soap" in await says("Host, could you read me my compliments?", "Walter")
        await says("Host, please fix number two", "you make good soup")

        assert "my own deck" in await says("the big contest")
        await says("Host, we've already printed the cards", "yes", "Walter")
        assert "antlers" in await says("Host, what does number thirty look like?")
        while table.waiting_for != "again":
            state, whispered = table.state, secrets.private[-1][1]
            match state.phase:
                case "clues" if table.waiting_for == "guess" and state.questions_left("Walter"):
                    await says("Is the card red or green?" if state.riddles["Walter"].replies else "Is it red or blue?")
                case "clues" if table.waiting_for == "guess":
                    cards = re.findall(r"\d+", re.split("cards? (?:are )?(?=\\d)", whispered)[-1])
                    assert str(state.hands[state.active]) in cards
                    await says(cards[0])
                case "shout":
                    if state.active == "Walter":
                        assert description(table, "Walter") in whispered
                    await says("top face")
                case "guess":
                    finder = "Sam" if state.active == "Mia" else "Mia"
                    await says(f"{finder}, number {state.hands[state.active]}")
                case "peek" if state.active == "Walter":
                    assert secrets.on_screen is None
                    await says("ready")
                case _:
                    await says("ready")
        await says("no")

    assert [event["game"] for event in table.all("start")] == ["facade", "contest"]
    assert len(table.all("winner")) == 2 and table.last("scores")["scores"]["Walter"] > 1
    assert "good soup" in next(keepsakes_folder().rglob("Walter.html")).read_text("utf-8")
    said = " ".join(event["text"] for event in table.all("say"))
    assert not re.search("partyhost (print|play|resume)|everybody write|everybody see|is one of \\d+ cards", said)
