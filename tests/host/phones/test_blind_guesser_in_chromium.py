"""Di cannot see, and plays Top Face! on her phone."""

import pytest
from playwright.async_api import expect

from tests.support.browser import button, card
from tests.support.party import OWN_DECK, Party

pytestmark = pytest.mark.asyncio(loop_scope="session")
BY_CLUES = {**OWN_DECK, "by_clues": ["Di"]}


async def begin(pages, party):
    others, (di,) = await party.sit("Ana", "Ben", "Cy"), (await pages.seat(party, "Di")).values()
    await party.begin()
    await party.answer("starter", "Ana")
    return di, others


async def test_she_asks_by_typing_and_by_button_and_her_pick_is_confirmed_while_the_host_talks(pages):
    async with Party("race", notes=BY_CLUES) as party:
        di, others = await begin(pages, party)
        await expect(di.locator("#announcer")).to_contain_text("Ana's face is one of 24 cards")
        await pages.inspect(di, "phone-asking")
        await di.get_by_label("A yes-or-no question").fill("is it red or blue?")
        await di.keyboard.press("Enter")
        await expect(di.locator("#announcer")).to_contain_text("a red card or a blue card")
        await expect(di.locator(".card")).to_have_count(len(party.state.riddles["Di"].shortlist))
        await di.get_by_text("Colour", exact=True).click()
        await pages.inspect(di, "phone-asking-offers")
        await di.locator("[open] .offers button").first.press("Enter")
        await expect(di.get_by_label("A yes-or-no question")).to_be_hidden()
        assert len(party.state.riddles["Di"].replies) == 2
        party.voice.hold_when = lambda text: True
        await card(di, number := party.state.riddles["Di"].shortlist[0]).press("Enter")
        await party.until(lambda: party.voice.held)
        await expect(di.locator("#announcer")).to_have_text(f"Card {number} is locked in.")
        for other in others.values():
            await other.catch_up()
            assert not any(words in str(other.messages) for words in ("is it red or blue", "a red card", "locked in"))


async def test_the_window_warns_before_it_closes_and_says_that_it_has(pages):
    async with Party("contest", notes=BY_CLUES) as party:
        di, others = await begin(pages, party)
        await expect(di.locator("#announcer")).to_contain_text("is one of")
        await others["Ana"].send(type="say", text="go on")
        await party.until(lambda: any("go on" in str(frame.get("lines")) for frame in others["Ana"].messages))
        await party.silence("guess")
        await expect(di.locator("#announcer")).to_have_text("10 seconds left to choose.")
        assert party.state.still_guessing == ("Di",), "the maker cannot close it"
        party.voice.hold_when = lambda text: True
        await party.silence("guess")
        await expect(di.locator("#announcer")).to_contain_text("Time's up")
        await party.until(lambda: party.state.phase == "shout")


async def test_asking_for_clues_is_the_first_stop_of_the_tab_key(pages):
    async with Party("contest", notes=OWN_DECK) as party:
        di, _ = await begin(pages, party)
        await expect(di.locator(".card")).to_have_count(36)
        await di.locator("h1").focus()
        await di.keyboard.press("Tab")
        await expect(button(di, "I can’t see the faces")).to_be_focused()
        assert (await button(di, "I can’t see the faces").bounding_box())["width"] > 100
        await di.keyboard.press("Enter")
        await expect(di.locator("h1")).to_have_text("Which is Ana’s face?")


async def test_the_loser_of_a_tie_on_the_right_card_picks_no_other_and_the_game_ends_on_a_turn(pages):
    async with Party("contest", notes=OWN_DECK) as party:
        screen, (_, others) = await pages.screen(party), await begin(pages, party)
        await party.answer("shout", "top face")
        await party.asked("guess")
        face, deal = party.state.hands["Ana"], party.state.deals
        for name, off_centre in (("Ben", 0.9), ("Cy", 0.1)):
            await others[name].send(type="point", deal=deal, card=face, off_centre=off_centre)
        await party.asked("shout")
        await others["Ben"].catch_up()
        told = [
            line["text"]
            for frame in others["Ben"].all("frame")
            for line in frame.get("lines", ())
            if line["kind"] == "told"
        ]
        assert told == [f"Cy got to card {face} just before you."]
        await party.answer("shout", "finish the game")
        while (await party.asked("confirm", "again")).wait == "confirm":
            await party.answer("confirm", "yes")
        await expect(screen.locator("h1")).to_contain_text("Cy wins")
        await expect(screen.locator("body")).to_contain_text("Turn 2")
