"""A face is on the screen only for its maker, and a card that was seen goes to nobody else."""

import pytest

from host.conversation.inputs import Notice, Said
from host.understanding.origin import Source
from prompts.listening import phrases
from tests.support.table import SILENCE, Evening
from tests.support.top_face import NO_BOX, Secrets, description

SLOTS = {"player": "Di", "players": "Cy and Di", "number": 3, "text": "Eve", "group": "the chess club", "clock": "nine"}
COMMANDS = [forms[0].format(**SLOTS) for name, forms in phrases("commands").answers.items() if "about." not in name]


class Screen(Secrets):
    """Keeps what the host said while a face was up."""

    def __init__(self, evening):
        super().__init__(evening)
        self.story = []

    def said(self, text):
        self.story.append((text, self.on_screen))


@pytest.mark.parametrize("words", [*COMMANDS, "what's a petal", "order a pizza"])
async def test_any_command_clears_a_peek_and_eyes_are_shut_again_before_it_returns(words, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda link: False)
    evening = Evening("contest", notes=NO_BOX)
    screen = Screen(evening)
    async with evening as table:
        await table.say("Ana", SILENCE)
        face = description(table, "Ana")
        assert face in screen.on_screen
        screen.story.clear()
        await table.say(f"Host, {words}")
        assert screen.on_screen is None and not any(shown for _, shown in screen.story)


async def test_a_peek_comes_back_once_eyes_are_shut():
    evening = Evening("contest", notes=NO_BOX)
    screen = Secrets(evening)
    async with evening as table:
        assert "eyes" in (await table.say("Ana", SILENCE, "rules")).lower() and screen.on_screen is None
        await table.say(SILENCE)
        assert description(table, "Ana") in screen.on_screen


async def test_a_rivals_phone_cannot_say_that_somebody_is_ready_for_their_secret():
    evening = Evening("contest", notes=NO_BOX)
    screen = Secrets(evening, phones=("Ben",))
    async with evening as table:
        for before in (["Ana"], [SILENCE, "ready", "Ana's card"]):
            await table.say(*before)
            await table.post(Said("ready", Source.PHONE, table.table.clock.now(), "Ben", by="Ben"))
            assert screen.on_screen is None


@pytest.mark.parametrize("game", ["contest", "race"])
@pytest.mark.parametrize("taking_back", [["undo", "Ben"], ["no wait, I meant Ben"]])
async def test_the_starters_card_is_not_dealt_to_another_starter(game, taking_back):
    evening = Evening(game, notes=NO_BOX)
    Secrets(evening, phones=("Ana", "Ben", "Cy", "Di"))
    async with evening as table:
        await table.say("Ana")
        seen = table.state.hands["Ana"]
        await table.say(*taking_back)
        assert table.state.hands["Ben"] != seen and seen not in table.state.deck[:-1]


async def test_the_card_of_a_pass_that_is_undone_goes_under_the_deck():
    evening = Evening("contest", notes=NO_BOX)
    Secrets(evening, phones=("Ana", "Ben", "Cy", "Di"))
    async with evening as table:
        await table.say("Ana")
        first = table.state.hands["Ana"]
        await table.say("pass")
        second = table.state.hands["Ana"]
        await table.say("undo")
        assert (table.state.hands["Ana"], table.state.deck[-1]) == (first, second)


async def test_eyes_are_shut_again_after_news_of_somebody_who_has_just_come():
    evening = Evening("contest", notes=NO_BOX)
    screen = Secrets(evening)
    async with evening as table:
        await table.say("Ana", SILENCE)
        assert "eyes" in (await table.post(Notice("A room screen is on."))).lower() and screen.on_screen is None
