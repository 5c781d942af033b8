import asyncio

import pytest
from playwright.async_api import expect

from engine.facade.events import PetalsWon
from tests.support.browser import LONG_NAMES, button, from_menu, hand_in, press, shown, write
from tests.support.party import Party

pytestmark = pytest.mark.asyncio(loop_scope="session")

ANA, BEN, CY, DI, EVE, FINN, GUS, HANA = LONG_NAMES
COMPLIMENTS = {
    ANA: (ANA, "I can find the bright side of a power cut."),
    BEN: (ANA, "You make a rainy Tuesday feel like the first day of the holidays."),
    CY: (FINN, "Your laugh should be available on prescription."),
    DI: (FINN, "You always save me the crispy potatoes."),
    EVE: (CY, "Dogs cross the street to meet you."),
    FINN: (GUS, "You listen with your whole face."),
    GUS: (DI, "You tell the best stories, and you do all the voices."),
    HANA: (HANA, "My pancakes are a gift to this family."),
}


async def hear_out(party, phones, on_paper=None):
    """Through the reveal, up to the veto window."""
    while (question := await party.asked("ready", "compliment", "veto_window")).wait != "veto_window":
        if question.wait == "compliment":
            await party.answer("compliment", on_paper[question.player])
        elif question.player not in phones:
            await party.answer("ready", "done")
        else:
            await press(phones[question.player], "Done")
            await party.until(lambda: party.question != question)


async def close_round(party, phone):
    number = party.state.round.number
    await press(phone, "Go on")
    await party.until(lambda: len(party.all("scores")) == number)


async def test_eight_long_names_play_a_whole_game(pages):
    async with Party("facade", players=(), flags="off") as party:
        screen, phone = await pages.screen(party), await pages.open(f"http://{party.invitation.address}/")
        await pages.inspect(phone, "phone-code", "Join the party")
        await phone.get_by_label("Room code").fill(party.invitation.code)
        await press(phone, "Enter")
        await pages.inspect(phone, "phone-name", "Who are you?")
        others = await party.sit(ANA, BEN, CY)
        await phone.get_by_label("Your name").fill(DI)
        await press(phone, "Take a seat")
        await expect(phone.locator("h1")).to_contain_text(f"You’re in, {DI}")
        others |= await party.sit(EVE, FINN, GUS, HANA)
        await expect(screen.locator(".seats b")).to_have_text([shown(name) for name in LONG_NAMES])
        await pages.inspect(phone, "phone-lobby")
        await pages.inspect(screen, "screen-invitation", "Pull up a chair")
        await press(phone, "That's everyone")
        while (await party.asked("confirm", "writing")).wait == "confirm":
            await party.answer("confirm", "yes")

        for number in range(1, 7):
            await party.until(lambda number=number: party.state.round.number == number)
            show = number == 3
            await expect(phone.locator("#kicker")).to_contain_text(f"Round {number}")
            await write(phone, *COMPLIMENTS[DI])
            if show:
                await button(phone, "Hand it in").scroll_into_view_if_needed()
                await expect(phone.locator(".hourglass")).to_be_in_viewport(ratio=1)
                await pages.inspect(phone, "phone-facade-writing")
            await press(phone, "Hand it in")
            if show:
                await pages.inspect(phone, "phone-facade-sealed", "Sealed")
                await pages.inspect(screen, "screen-facade-writing")
                party.voice.hold_when = lambda text: "whole face" in text
            for author, other in others.items():
                await other.act(
                    "hand_in", round=number, target=COMPLIMENTS[author][0], text=COMPLIMENTS[author][1], anyway=False
                )
            if show:
                await watch_the_reveal(party, pages, {DI: phone}, screen)
            await hear_out(party, {DI: phone})
            await (watch_the_scoring(party, pages, phone, screen) if show else close_round(party, phone))

        await party.asked("again")
        assert party.all("scores")[-1]["scores"][EVE] == 24
        assert [(r["author"], r["text"]) for r in party.all("reveal")] == [
            (n, COMPLIMENTS[n][1]) for n in LONG_NAMES
        ] * 6
        await pages.inspect(screen, "screen-facade-winner", f"{EVE} wins!")
        await pages.inspect(phone, "phone-facade-winner", f"{EVE} wins!")
    await expect(phone.locator("h1")).to_have_text("The host has stopped")
    async with phone.expect_download() as saving:
        await phone.get_by_role("link", name=f"Save {DI}’s keepsake").click()
    assert COMPLIMENTS[GUS][1] in (await (await saving.value).path()).read_text("utf-8")


async def watch_the_reveal(party, pages, phones, screen):
    hearing = asyncio.create_task(hear_out(party, phones))
    await party.until(lambda: party.voice.held)
    hearing.cancel()
    await expect(screen.locator(".letter")).to_contain_text("You listen with your whole face.")
    await expect(screen.locator("body")).not_to_contain_text("best stories")
    await pages.inspect(screen, "screen-facade-reveal")
    await pages.inspect(phones[DI], "phone-facade-reveal", "The reveal")
    party.voice.hold_when = lambda text: False
    party.voice.go_on()


async def watch_the_scoring(party, pages, phone, screen):
    """The flowers change as the host tells of it, and not before."""
    party.voice.hold_when = lambda text: party.state.phase == "between_rounds"
    await expect(screen.locator(".letter")).to_have_count(8)
    await pages.inspect(screen, "screen-facade-all-letters")
    await close_round(party, phone)
    eve = screen.locator(".garden li", has_text=EVE)
    await expect(screen.locator(".defended")).to_have_count(2)
    await expect(eve).to_contain_text("10 petals")
    while await party.until(lambda: party.voice.held) and not isinstance(party.announced[0], PetalsWon):
        party.voice.go_on()
    await expect(eve).to_contain_text("12 petals")
    await expect(screen.locator(".arc")).to_have_count(6)
    await pages.inspect(screen, "screen-facade-scoring")
    await pages.inspect(phone, "phone-facade-scoring", "The petals")
    party.voice.hold_when = lambda text: False
    party.voice.go_on()


async def test_phones_paper_and_voice_share_a_whole_game(pages):
    """Ana and Ben have phones, Cy has paper, and Di speaks."""
    async with Party("facade", notes={"speaks_first": ["Di"], "targets_only": False}) as party:
        screen = await pages.screen(party)
        phones = await pages.seat(party, "Ana", "Ben")
        ana, ben = phones.values()
        await party.begin()
        on_paper = {"Cy": "To myself: I am a joy to know", "Di": "To Cy: you are very kind"}
        for number in range(1, 7):
            await party.until(lambda number=number: party.state.round.number == number)
            await hand_in(ana, "Ben", "You make wonderful soup.")
            await expect(ana.locator("h1")).to_contain_text("Sealed")
            if number == 1:
                await hand_in(ben, "Di", "You're pretty smart, for someone your age.")
                await expect(ben.locator("h1")).to_have_text("A second look?")
                assert "Ben" not in party.state.round.compliments
                await press(ben, "Hand it in anyway")
                await expect(ben.locator("h1")).to_contain_text("Sealed")
            else:
                await write(ben, "Myself", "I have a lovely smile.")
                await ben.reload()
                await expect(ben.get_by_label("Your compliment")).to_have_value("I have a lovely smile.")
                await press_and_be_heard(party, ben)
            await (party.silence("writing") if number % 2 else party.answer("writing", "done"))
            if number == 1:
                await party.answer("compliment", on_paper["Di"])
                await party.answer("compliment", on_paper["Cy"])
                await veto_bens(party, pages, ana, ben, screen)
            await hear_out(party, phones, on_paper)
            await close_round(party, ana)
        await party.asked("again")
        assert party.all("winner")[0]["players"] == ["Cy"]
        assert [r["text"] for r in party.all("reveal") if r["author"] == "Ben"][1:] == ["I have a lovely smile."] * 5


async def press_and_be_heard(party, phone):
    """Once the host has answered a later message, it has the draft too."""
    before = len(party.lines)
    await from_menu(phone, "Ask the host", "Score")
    await party.until(lambda: len(party.lines) > before)


async def veto_bens(party, pages, ana, ben, screen):
    await party.asked("vote")
    await ben.get_by_text("Commands and settings").click()
    await pages.inspect(screen, "screen-facade-vote", "Keep it or veto it?")
    await pages.inspect(ana, "phone-facade-vote", "Keep it or veto it?")
    await pages.inspect(ben, "phone-menu")
    await ben.get_by_text("Commands and settings").click()
    await expect(button(ben, "Veto it")).to_have_count(0)
    await press(ana, "Veto it")
    await expect(ana.locator("main")).to_contain_text("You voted to veto it.")
    await party.answer("vote", "veto it")
    await party.asked("veto_window")
    for page in (ana, screen):
        await expect(page.locator("body")).not_to_contain_text("your age")
