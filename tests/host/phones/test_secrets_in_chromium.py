"""What a page shows, and when."""

import pytest
from playwright.async_api import expect

from host.games.game import Placed
from prompts.faces import load_faces
from tests.support.browser import LONG_NAMES, button, press
from tests.support.party import FOUR, OWN_DECK, Party

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_with_only_a_laptop_a_face_shows_only_while_the_others_shut_their_eyes(pages):
    maker, finder = LONG_NAMES[3], LONG_NAMES[2]
    async with Party("contest", LONG_NAMES, notes=OWN_DECK) as party:
        screen, listener = await pages.screen(party), await party.enter(screen=True)
        secret = screen.locator(".peek")
        await party.begin()
        await party.answer("starter", maker)
        await pages.inspect(screen, "screen-eyes-shut", f"Eyes shut, all but {maker}")
        await expect(secret).to_have_count(0)
        await party.silence("ready")
        face = load_faces()[party.state.hands[maker] - 1]
        await expect(secret).to_contain_text(face.description)
        await pages.inspect(screen, "screen-peek")

        await party.answer("ready", "Host, pause")
        await expect(screen.locator("#status")).to_have_text("Paused")
        await expect(secret).to_have_count(0)
        await listener.catch_up()
        listener.messages.clear()
        await party.answer("ready", "resume")
        await party.asked("ready")
        await listener.catch_up()
        assert not any(frame["flash"] or frame["view"]["card"] for frame in listener.all("frame"))
        await party.silence("ready")
        await expect(secret).to_contain_text(face.description)
        await party.answer("ready", "ready")

        await party.answer("shout", "Host, what's my card?")
        await party.answer("ready", "ready")
        await expect(secret).to_contain_text(face.description)
        await expect(secret.locator("img")).to_be_visible()
        await party.answer("ready", "ready")
        await party.answer("shout", "Host, open scores")
        await expect(screen.locator(".roster em")).to_have_text(["0"] * 8)
        await expect(secret).to_have_count(0)
        await party.answer("shout", "top face")
        await party.answer("guess", f"{finder}, {face.number}")
        await expect(screen.locator(".results")).to_have_text(f"{face.number}{finder} found {maker}’s face")
        await expect(screen.locator(".results img")).to_be_visible()
        await pages.inspect(screen, "screen-found")


async def test_a_game_that_stops_during_a_peek_hides_the_face_until_eyes_are_shut_again(pages):
    async with Party("contest", notes=OWN_DECK, bind="127.0.0.1") as party:
        screen = await pages.screen(party)
        await party.begin()
        await party.answer("starter", "Ana")
        await party.silence("ready")
        await expect(screen.locator(".peek")).to_be_visible()
    await pages.inspect(screen, "screen-stopped", "The host has stopped")
    async with Party(resume=True, bind="127.0.0.1") as party:
        await expect(screen.locator("h1")).to_have_text("Eyes shut, all but Ana")
        await expect(screen.locator(".peek")).to_have_count(0)
        await party.silence("ready")
        await expect(screen.locator(".peek")).to_be_visible()


async def test_a_card_that_is_face_down_stays_so_after_a_reload(pages):
    async with Party("contest", notes=OWN_DECK) as party:
        (ana,) = (await pages.seat(party, "Ana")).values()
        await party.begin()
        await party.answer("starter", "Ana")
        await press(ana, "Hide my card")
        await ana.reload()
        await expect(button(ana, "Show my card")).to_be_visible()
        await expect(ana.locator(".secret img")).to_have_count(0)


async def line_by_line(party):
    """Holds the host in each of its lines, up to its next question."""
    while await party.until(lambda: party.voice.held or party.question) and party.voice.held:
        yield party.voice.held
        party.voice.go_on()
    party.voice.hold_when = lambda text: False


async def test_top_faces_pages_name_each_place_as_the_host_does(pages):
    async with Party("contest", notes=OWN_DECK) as party:
        screen, phones = await pages.screen(party), await party.sit(*FOUR)
        await party.begin()
        await party.answer("starter", "Ana")
        party.voice.hold_when = lambda text: party.state.phase == "over"
        while party.state.phase != "over":
            await party.answer("shout", "top face")
            await party.asked("guess")
            state = party.state
            finder = phones["Cy" if state.active == "Di" else "Di"]
            await finder.act("point", deal=state.deals, card=state.hands[state.active], off_centre=0)
            await party.until(lambda state=state: party.state is not state)
        named = set()
        async for line in line_by_line(party):
            for event in party.announced:
                if isinstance(event, Placed) and not named.issuperset(event.players):
                    assert all(player in line for player in event.players)
                    named.update(event.players)
            await expect(screen.locator(".caption")).to_contain_text(line)
            await phones["Ben"].catch_up()
            assert (
                set(await screen.locator(".podium b").all_text_contents()) == set(phones["Ben"].view["placed"]) == named
            )
            assert (
                ("wins" in await screen.locator("h1").text_content())
                == bool(phones["Ben"].view["winners"])
                == ("Di" in named)
            )
            assert set(phones["Ben"].view["scores"]) == {"Ben"}
        assert named == set(FOUR)


async def test_facades_pages_name_the_winner_when_the_host_does():
    async with Party("facade", flags="off") as party:
        phones = await party.sit(*FOUR)
        await party.begin()
        party.voice.hold_when = lambda text: party.state.phase == "over"
        for number in range(1, 7):
            await party.until(lambda number=number: party.state.round.number == number)
            for author, phone in phones.items():
                await phone.act(
                    "hand_in", round=number, target="Di" if author == "Ana" else "Ana", text="", anyway=True
                )
            while (await party.asked("ready", "veto_window")).wait == "ready":
                await party.answer("ready", "done")
            await party.answer("veto_window", "go on")
        shown = []
        async for line in line_by_line(party):
            await phones["Ben"].catch_up()
            shown.append((line, phones["Ben"].view["winners"]))
            assert ("Ana" in phones["Ben"].view["petals"]) == bool(shown[-1][1])
        line, winners = next(moment for moment in shown if moment[1])
        assert winners == ["Ana"]
        assert "Ana" in line and str(party.state.petals["Ana"]) in line, "it is the line that names her"
        assert shown.index((line, winners)) > 1
