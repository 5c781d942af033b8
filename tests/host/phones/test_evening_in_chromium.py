"""What goes on around the games. In the whole evening, nothing is said or typed at the laptop."""

import pytest
from playwright.async_api import expect

from host.conversation.inputs import Notice, Said
from host.understanding.origin import Source
from tests.support.browser import LONG_NAMES, button, from_menu, hand_in, open_menu, press, shown, write
from tests.support.own_voices import sound_of
from tests.support.party import EIGHT, FOUR, OWN_DECK, Party, until

pytestmark = pytest.mark.asyncio(loop_scope="session")

ANA, BEN, CY, DI, EVE = LONG_NAMES[3], LONG_NAMES[4], "Cy", "Di", LONG_NAMES[6]
USUAL_PHONE = {"viewport": {"width": 390, "height": 664}}
RUDE = "You smell of old cheese"


async def arrive(pages, party, name):
    phone = await pages.open(party.invitation.link(), **USUAL_PHONE)
    await phone.get_by_label("Your name").fill(name)
    await press(phone, "Take a seat")
    await expect(phone.locator("#who b")).to_have_text(name)
    return phone


async def answer(phone, question, choice):
    await button(phone.get_by_role("group", name=question), choice).click()


async def colours(screen):
    coloured = "(li) => [li.querySelector('.name').textContent, li.style.getPropertyValue('--colour')]"
    return dict(await screen.locator(".garden li").evaluate_all(f"(all) => all.map({coloured})"))


async def test_an_evening_from_the_first_name_to_the_closing_tally(pages):
    async with Party(players=(), flags="off", notes={"no_cards": True, **OWN_DECK}) as party:
        screen = await pages.screen(party)
        ana, ben = await arrive(pages, party, ANA), await arrive(pages, party, BEN)
        cy = (await party.sit(CY))[CY]
        await press(ana, "That's everyone")
        di = await a_question_stays_with_its_buttons(pages, party, ana, screen)
        await answer(ana, f"{CY} and {DI}. Is that right?", "Yes")
        await expect(button(ana, "Facade")).to_be_visible()
        await open_menu(ana, "Rounds and timers")
        await press(ana, "Number of rounds")
        await pages.inspect(ana, "phone-menu-form")
        await ana.get_by_label("How many rounds?").fill("2")
        await press(ana, "Tell the host")
        await party.until(lambda: party.table.facts.length)
        await press(ana, "Facade")
        await answer(ana, "how to play", "No")
        await expect(ana.locator("#kicker")).to_contain_text("Round 1 of 2")

        eve = await arrive(pages, party, EVE)
        await expect(eve.locator("main")).to_contain_text("You’re in from the next round")
        await pages.inspect(eve, "phone-latecomer")
        await hand_in(ana, CY, "You hum well")
        await hand_in(ben, ANA, "You make wonderful soup")
        await cy.act("hand_in", target=BEN, text="You bake well", anyway=False)
        await di.act("hand_in", target=ANA, text=RUDE, anyway=True)
        await a_veto_takes_only_its_words(pages, party, ana, ben, eve)
        await press(ana, "Go on")

        await expect(eve.get_by_label("Your compliment")).to_be_visible()
        await somebody_leaves_during_the_writing(pages, party, ana, ben, screen)
        await hand_in(ana, EVE, "You are worth the wait")
        await cy.act("hand_in", target=DI, text="You tell fine stories", anyway=False)
        await di.act("hand_in", target=CY, text="You are brave", anyway=False)
        await an_absent_player_is_skipped(pages, party, ana, eve)
        await press(ana, "Go on")
        await expect(ana.locator("h1")).to_contain_text("win")

        (winners,) = (report["players"] for report in party.all("winner"))
        await keepsakes_last_all_night(pages, party, ana, ben, cy)
        await from_menu(ana, "Change or end the game", "End the night")
        await press(ana, "Yes")
        await until(lambda: party.is_over)
    for page, name in ((ana, "phone-closing"), (screen, "screen-closing")):
        await expect(page.locator(".tally .seats li")).to_have_text([f"{winner} 1 win" for winner in winners])
        await pages.inspect(page, name, "The host has stopped")
    assert "You bake well" in await keepsake_text(ben, BEN)


async def a_question_stays_with_its_buttons(pages, party, ana, screen):
    asked = f"{BEN} and {CY}. Is that right?"
    await expect(ana.get_by_role("group", name=asked)).to_be_visible()
    di = (await party.sit(DI))[DI]
    await expect(ana.locator(".caption")).not_to_contain_text(asked)
    await expect(ana.locator(".question")).to_contain_text(f"{asked}YesNo")
    await expect(screen.locator(".caption")).to_contain_text(asked)
    await pages.inspect(ana, "phone-question-after-a-notice")
    await pages.inspect(screen, "screen-question-after-a-notice")

    party.voice.hold_when = lambda text: True
    await from_menu(ana, "Change or end the game", "End the night")
    await expect(ana.locator(".caption")).to_contain_text(await party.until(lambda: party.voice.held))
    await expect(ana.locator(".question")).to_have_count(0)
    party.voice.hold_when = lambda text: False
    party.voice.go_on()
    await answer(ana, party.lines[-1], "No")
    await answer(ana, asked, "Yes")
    return di


async def a_veto_takes_only_its_words(pages, party, ana, ben, latecomer):
    await expect(latecomer.locator(".letter")).to_have_count(4)
    await expect(latecomer.locator(".letter button")).to_have_count(0)
    await expect(button(ana, "Go on")).to_be_visible()
    await press(ana, f"Veto? {DI}’s compliment")
    await pages.inspect(latecomer, "phone-latecomer-at-a-vote", "Keep it or veto it?")
    await expect(latecomer.locator("main button")).to_have_count(0)
    for phone in (ana, ben):
        await press(phone, "Veto it")
    await party.asked("veto_window")
    await open_menu(ben, "What was said")
    for _ in ("as it is", "after a reload"):
        for kept in ("Is that right?", "You hum well", "You bake well", "“(vetoed)”"):
            await expect(ben.locator("#menu .history")).to_contain_text(kept)
        await expect(ben.locator("body")).not_to_contain_text("cheese")
        await pages.inspect(ben, "phone-history")
        await ben.reload()


async def somebody_leaves_during_the_writing(pages, party, ana, ben, screen):
    await hand_in(ana, BEN, "You are worth the wait")
    await hand_in(ben, CY, "You are a joy")
    await expect(ben.locator("h1")).to_contain_text("Sealed")
    await expect(screen.locator(".garden li")).to_have_count(5)
    before = await colours(screen)
    await from_menu(ben, "Who plays", "I have to go")
    await answer(ben, f"Go on without {BEN}?", "Yes")
    await expect(ana.locator("main")).to_contain_text(f"{BEN} is out of this round, so pick somebody else")
    await expect(ana.get_by_label("Your compliment")).to_have_value("You are worth the wait")
    await expect(ana.get_by_role("radio", name="Nobody yet")).to_be_checked()
    await expect(ben.locator("main")).to_contain_text("You're out of this round, so your compliment was handed back.")
    await pages.inspect(ana, "phone-handed-back")
    await pages.inspect(ben, "phone-has-left", "You’re watching")
    await expect(screen.locator(".garden li")).to_have_count(4)
    assert len(set(before.values())) == 5
    assert await colours(screen) == {name: colour for name, colour in before.items() if name != BEN}
    assert "You bake well" in await keepsake_text(ben, BEN)


async def an_absent_player_is_skipped(pages, party, ana, eve):
    await expect(ana.locator("main")).to_contain_text(f"Still writing: {EVE}.")
    await expect(button(ana, "Don’t wait for them")).to_have_count(0)
    eve.once("dialog", lambda dialog: dialog.accept())
    await open_menu(eve, "This phone")
    await press(eve, "Play without this phone")
    await press(ana, "Don’t wait for them")
    await expect(button(ana, "Wait")).to_be_visible()
    await party.silence("writing")
    await expect(button(ana, f"Go on without {EVE}")).to_be_visible()
    await pages.inspect(ana, "phone-skipping")
    await press(ana, f"Go on without {EVE}")


async def keepsakes_last_all_night(pages, party, ana, ben, cy):
    """Through a change of seats, which takes a leaver's phone away, and into the next game."""
    await expect(ana.get_by_role("link", name=f"Save {ANA}’s keepsake")).to_be_visible()
    await pages.inspect(ana, "phone-keepsake")
    await from_menu(ana, "Who plays", "Make a pair", one=CY, other=DI)
    await answer(ana, "Is that right?", "Yes")
    await until(lambda: f"{CY}+{DI}" in party.table.players)
    await cy.catch_up()
    assert "You hum well" in cy.frame["keepsakes"][0]["html"]
    await expect(ben.locator("h1")).to_have_text("Who are you?")
    await ben.reload()
    await expect(ben.get_by_role("link", name=f"Save {BEN}’s keepsake")).to_be_visible()
    await pages.inspect(ben, "phone-keepsake-with-no-seat")
    await from_menu(ana, "Change or end the game", "Play the Big Contest")
    await answer(ana, "how to play", "No")
    await party.until(lambda: party.table.night.under_way)
    await open_menu(ana, "Your keepsakes")
    assert "You make wonderful soup" in await keepsake_text(ana, ANA)
    await ana.get_by_text("Commands and settings").click()


async def open_keepsake(phone, name):
    async with phone.context.expect_page() as opening:
        await phone.get_by_role("link", name=f"Open {name}’s keepsake").click()
    return await opening.value


async def keepsake_text(phone, name):
    page = await open_keepsake(phone, name)
    await expect(page.locator("header")).to_have_css("text-align", "center")  # so its styles were let through
    text = await page.locator("body").inner_text()
    await page.close()
    return text


async def test_a_ninth_phone_shares_a_seat_if_a_player_agrees_and_both_write_for_it(pages):
    async with Party("facade", EIGHT, flags="off") as party:
        (hana,) = (await pages.seat(party, "Hana")).values()
        await party.begin()
        await write(hana, "Ana", "You hum")
        ivy = await arrive(pages, party, "Ivy")
        for agreed in ("No", "Yes"):
            await answer(ivy, "Will you share with Hana?", "Yes")
            await expect(hana.get_by_role("group", name="Hana, may Ivy share your seat?")).to_be_visible()
            await expect(ivy.locator(".caption")).to_contain_text("may Ivy share")
            await expect(ivy.locator(".question")).to_have_count(0)
            await press(hana, agreed)
            if agreed == "No":
                await expect(ivy.locator("main")).to_contain_text("you can watch for now")
                await press(ivy, "Deal me in")
        await expect(ivy.locator("#who b")).to_have_text(shown("Hana+Ivy"))
        await expect(ivy.get_by_label("Your compliment")).to_have_value("You hum")
        await write(ivy, "Ben", "You hum in tune")
        await expect(hana.get_by_label("Your compliment")).to_have_value("You hum in tune")
        await expect(hana.get_by_role("radio", name="Ben")).to_be_checked()
        await press(hana, "Hand it in")
        await expect(ivy.locator(".letter")).to_contain_text("To Ben,You hum in tune")
        await press(ivy, "Change it")
        await nothing_moves_the_form(party, hana)


async def nothing_moves_the_form(party, phone):
    """Neither the length of a caption nor that of the note under the button, even at the foot of the page."""
    hand_it_in, places = button(phone, "Hand it in"), []
    await expect(hand_it_in).to_be_visible()
    await phone.evaluate("scrollTo(0, document.body.scrollHeight)")
    for words, target in (("Hello.", "Ana"), ("A very long line. " * 14, "Nobody yet"), ("Bye.", "Ben")):
        party.table.post(Notice(words))
        await expect(phone.locator(".caption")).to_contain_text(words)
        await phone.get_by_role("radio", name=target).dispatch_event("click")
        places.append((await hand_it_in.bounding_box(), await phone.locator("#talk").bounding_box()))
    assert places == places[:1] * 3


async def test_a_keepsake_is_mended_from_the_phone_and_its_voices_play_there_after_the_host_has_stopped(pages):
    async with Party("facade", flags="off") as party:
        (di,) = (await pages.seat(party, "Di")).values()
        await party.begin()
        await party.answer("writing", "done")
        await party.asked("compliment")
        words = "To Di: you bake good soup"
        party.table.post(Said(words, Source.VOICE, party.table.clock.now(), sound=sound_of(words)))
        await party.until(lambda: party.question and party.question.player == "Ben")
        await party.answer("compliment", "To Di: you hum")
        await party.answer("compliment", "finish the game")
        for choice in ("yes", "yes", "go on"):  # to finish, and to keep the voices
            await party.answer("confirm", choice)
        await party.asked("again")
        await from_menu(di, "Keepsakes and printing", "Mend the last one")
        await press(di, "Type an answer")
        await di.keyboard.type("You hum in tune\n")
        await party.until(lambda: "in tune" in party.state.round.compliments["Ben"].text)
    await expect(di.locator("h1")).to_have_text("The host has stopped")
    page = await open_keepsake(di, "Di")
    await expect(page.locator("main")).to_contain_text("ou hum in tune")
    play = "(audio) => new Promise((onended) => Object.assign(audio, { onended }).play()).then(() => audio.duration)"
    assert 0.9 < await page.locator("audio").evaluate(play) < 1.3


async def test_a_latecomer_to_all_nuts_has_no_buttons_until_she_is_dealt_in(pages):
    async with Party("all-nuts", notes=OWN_DECK) as party:
        await party.sit(*FOUR)
        await party.begin()
        await party.answer("ready", "ready")
        await party.asked("shout")
        eve = await arrive(pages, party, EVE)
        await pages.inspect(eve, "phone-latecomer-to-all-nuts", "You’re in from the next round")
        await expect(eve.locator(".actions, .question")).to_have_count(0)
        await expect(eve.locator(".caption")).to_contain_text(party.lines[-1])
