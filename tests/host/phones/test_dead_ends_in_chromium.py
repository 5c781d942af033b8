"""Nobody is left waiting, and nobody is dropped without a word."""

import pytest
from playwright.async_api import expect

from host.games.top_face.own_screen import open_screen
from tests.support.browser import button, card, from_menu, hand_in, open_menu, press, write
from tests.support.party import EIGHT, FOUR, OWN_DECK, Party, until
from tests.support.table import Evening

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_blind_guesser_is_told_of_her_second_pick_and_can_do_without(pages):
    async with Party("contest", FOUR[:3], notes={**OWN_DECK, "by_clues": ["Cy"]}, easy_mode=True) as party:
        await party.sit("Ben")
        ana, cy = (await pages.seat(party, "Ana", "Cy")).values()
        await party.begin()
        await party.answer("starter", "Ana")
        await party.asked("guess")
        *others, last = party.state.riddles["Cy"].shortlist
        await expect(cy.locator("#announcer")).to_contain_text(
            f"cards {', '.join(map(str, others))} and {last}. You have 2 picks."
        )
        await pages.inspect(ana, "phone-maker-during-clues", "Clues come first")
        await card(cy, last).tap()
        await expect(cy.locator("#announcer")).to_contain_text("one more pick")
        await pages.inspect(cy, "phone-second-pick", "One more pick?")
        await press(cy, "I’m done")
        await expect(ana.locator("h1")).to_have_text("Make this face")
        await press(ana, "TOP FACE!")
        await expect(cy.locator("h1")).to_have_text("Waiting for the others")


async def test_all_nuts_goes_on_when_everybody_is_done_even_with_timers_off(pages):
    async with Party("all-nuts", notes={**OWN_DECK, "by_clues": ["Di"]}, sand_seconds=0) as party:
        (ana, di), others = (await pages.seat(party, "Ana", "Di")).values(), await party.sit("Ben", "Cy")
        await party.begin()
        await press(di, "I’m done")
        await party.answer("ready", "ready")
        await press(ana, "TOP FACE!")
        await expect(ana.locator("h1")).to_have_text("Grab two cards!")
        await expect(di.locator("h1")).to_have_text("Waiting for the others")
        await card(ana, party.state.hands["Ben"]).tap()
        await press(ana, "I’m done")
        await expect(ana.locator("h1")).to_have_text("Waiting for the others")
        assert party.state.still_guessing == ("Ben", "Cy")
        for other in others.values():
            await other.act("done")
        await party.until(lambda: party.all("scores"))
        assert party.all("scores")[0]["scores"] == {"Ana": 1, "Ben": 2, "Cy": 0, "Di": 0}


async def test_a_phone_that_joins_while_the_names_are_checked_is_counted_in(pages):
    async with Party("facade", players=()) as party:
        await party.sit(*FOUR)
        await party.answer("players", "that's everyone")
        await party.asked("confirm")
        eve = await pages.open(party.invitation.link())
        await eve.get_by_label("Your name").fill("Eve")
        await press(eve, "Take a seat")
        await expect(eve.locator("h1")).to_have_text("You’re in, Eve")
        while (await party.asked("confirm", "writing")).wait == "confirm":
            await party.answer("confirm", "yes")
        await expect(eve.get_by_label("Your compliment")).to_be_visible()
        assert party.state.seated == (*FOUR, "Eve")


async def test_new_players_start_from_an_empty_table_and_a_qr_code(pages):
    async with Party("contest", FOUR[:3], notes=OWN_DECK) as party:
        screen, (ana,) = await pages.screen(party), (await pages.seat(party, "Ana")).values()
        await party.sit("Ben", "Cy")
        await party.begin()
        await party.answer("starter", "Host, Cy is leaving")
        await party.answer("confirm", "yes")
        await party.answer("again", "new players")
        await expect(screen.locator(".qr")).to_be_visible()
        await expect(screen.locator(".seats li")).to_have_count(0)
        await expect(ana.get_by_role("alert")).to_contain_text("afresh")
        await expect(ana.get_by_label("Your name")).to_have_value("Ana")
        await party.sit("Eve", "Finn")
        await press(ana, "Take a seat")
        await expect(screen.locator(".seats li")).to_have_count(3)
        await party.answer("players", "that's everyone")
        await party.answer("confirm", "yes")
        await party.until(lambda: party.table.players == ("Eve", "Finn", "Ana"))
        await expect(ana.locator("h1")).to_have_text("You’re in, Ana")


async def test_a_player_changes_phones_at_once_and_her_draft_goes_with_her(pages):
    async with Party("facade") as party:
        (old,), ben = (await pages.seat(party, "Ana")).values(), (await party.sit("Ben"))["Ben"]
        await party.begin()
        await write(old, "Ben", "You are worth the wait")
        new = await pages.open(party.invitation.link())
        await new.get_by_text("Changing phones?").click()
        await pages.inspect(new, "phone-changing")
        await press(new, "Ana, on a new phone")
        await pages.inspect(new, "phone-asking", "Asking the table")
        await expect(button(old, "Let it in")).to_be_visible()
        await pages.inspect(old, "phone-request")
        await ben.refused(type="let_in", seat="Ana", allowed=True)
        await press(old, "Let it in")
        await expect(new.get_by_label("Your compliment")).to_have_value("You are worth the wait")
        await expect(new.get_by_role("radio", name="Ben")).to_be_checked()
        await expect(old.get_by_role("alert")).to_have_text("Your seat has moved to another phone.")


async def test_a_phone_that_was_off_is_told_where_its_seat_went():
    async with Party("facade") as party:
        old, ben = (await party.sit("Ana", "Ben")).values()
        await old.close()
        await (await party.enter()).act("sit", name="Ana", moving=True)
        await until(lambda: ben.frame["requests"])
        await ben.act("let_in", seat="Ana", allowed=True)
        woken = await party.enter(token=old.token)
        assert (woken.frame["seat"], woken.all("refused")[0]["text"]) == (None, "Your seat has moved to another phone.")


async def test_a_page_that_gets_no_websocket_offers_the_computers_name(pages):
    async with Party("facade") as party:
        phone = await pages.open("about:blank")
        await phone.clock.install()
        await phone.route_web_socket("**/socket", lambda line: line.close())
        await phone.goto(party.invitation.link())
        while not await phone.get_by_role("link").count():
            await phone.clock.run_for(1000)
        link = await phone.get_by_role("link").get_attribute("href")
        assert link.endswith(f".local:{party.invitation.address.port}/#{party.invitation.code}")


async def test_a_phone_that_speaks_secrets_asks_for_a_tap_after_a_reload(pages):
    """As an iPhone needs. This Chromium has no voices, so the test lends it one."""
    async with Party("contest", notes=OWN_DECK) as party:
        (ana,) = (await pages.seat(party, "Ana")).values()
        await ana.add_init_script("""
            window.spoken = [];
            window.SpeechSynthesisUtterance = function (text) { this.text = text; };
            speechSynthesis.getVoices = () => [{ localService: true, lang: "en-GB" }];
            speechSynthesis.speak = ({ text }) => spoken.push(text);
        """)
        await open_menu(ana, "This phone")
        await ana.get_by_label("Speak my secrets").check()
        await party.begin()
        await party.answer("starter", "Ana")
        await party.asked("shout")
        await ana.reload()
        await expect(ana.locator("#announcer")).to_contain_text("Your face.")
        await press(ana, "Tap here, so that this phone can speak")
        assert await ana.evaluate("spoken") == [await ana.locator("#announcer").text_content()]


async def test_a_player_who_loses_twice_has_one_line_in_the_scoring(pages):
    async with Party("facade", flags="off") as party:
        (ana,), others = (await pages.seat(party, "Ana")).values(), await party.sit(*FOUR[1:])
        await party.begin()
        await hand_in(ana, "Ben", "")
        for author, target in {"Ben": "Ben", "Cy": "Ana", "Di": "Ben"}.items():
            await others[author].act("hand_in", round=1, target=target, text="", anyway=True)
        party.voice.hold_when = lambda text: any(type(event).__name__ == "PetalsLost" for event in party.announced)
        await party.answer("veto_window", "go on")
        await expect(ana.locator("main li", has_text="Ana loses")).to_have_text(["Ana loses 2 petals"])


async def test_the_offer_of_an_unfinished_game_names_only_those_who_are_still_in_it():
    async with Party("facade", (*FOUR, "Eve")) as party:
        await party.begin()
        await party.answer("writing", "Host, Eve is leaving")
        await party.answer("confirm", "yes")
        await party.until(lambda: "Eve" not in party.state.seated)
    async with Evening(players=()) as table:
        assert "Ana, Ben, Cy and Di" in table.reply
        assert "Eve" not in table.reply


async def test_a_phone_follows_its_player_into_a_pair(pages):
    async with Party("facade", EIGHT) as party:
        (hana,) = (await pages.seat(party, "Hana")).values()
        await party.begin()
        await party.answer("writing", "Host, Ivy is joining")
        await party.answer("confirm", "yes")
        await expect(hana.locator("#who b")).to_have_text("Hana & Ivy")
        await hand_in(hana, "Ben", "You are kind.")
        await party.until(lambda: "Hana+Ivy" in party.state.round.compliments)


async def test_the_menu_has_commands_for_ones_own_seat_and_for_the_game(pages):
    async with Party("facade", (*FOUR, "Eve")) as party:
        (eve,) = (await pages.seat(party, "Eve")).values()
        await party.begin()
        await party.asked("writing")
        before = len(party.lines)
        await from_menu(eve, "Who plays", "I’m sitting out")
        await party.until(lambda: any("Eve" in line for line in party.lines[before:]))
        topic = party.state.round.topic
        await from_menu(eve, "Topics and cards", "Another topic")
        await party.until(lambda: party.state.round.topic != topic)
        await expect(eve.locator("h1")).to_contain_text(party.state.round.topic[1:])


async def test_the_laptops_own_screen_shows_no_address_that_phones_cannot_reach(pages, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda link: True)
    async with Party("contest", notes=OWN_DECK) as party:
        await party.table.close_phones()
        party.table.note(room=None)
        await open_screen(party.table)
        party.invitation = party.table.phones.invitation
        screen = await pages.screen(party)
        await pages.inspect(screen, "screen-laptop-only", "Pull up a chair")
        await expect(screen.locator(".qr")).to_have_count(0)
        await party.begin()
        await expect(screen.locator("h1")).to_contain_text("most original")
        await expect(screen.locator("header")).not_to_contain_text("127.0.0.1")
