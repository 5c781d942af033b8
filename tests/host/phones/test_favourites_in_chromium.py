import pytest
from playwright.async_api import expect

from tests.support.browser import button
from tests.support.party import Party

pytestmark = pytest.mark.asyncio(loop_scope="session")

WORDS = {"Ana": "You always save me the crispy potatoes.", "Ben": "You listen with your whole face.", "Cy": "You glow."}


async def test_a_phone_picks_a_favourite_from_the_others_compliments(pages):
    async with Party("facade", flags="off", notes={"favourites": True}) as party:
        phone, others = (await pages.seat(party, "Di"))["Di"], await party.sit(*WORDS)
        await party.begin()
        await party.asked("writing")
        for name, other in others.items():
            await other.act("hand_in", round=1, target="Di", text=WORDS[name], anyway=True)
        await party.silence("writing")
        await party.answer("compliment", "To Ana: you are brave")
        await party.silence("veto_window")
        await expect(phone.locator("h1")).to_contain_text("Pick your favourite")
        await expect(phone.locator(".letter")).to_have_count(3)
        await (favourite := button(phone, "Favourite: Ben’s compliment")).press("Enter")
        await expect(favourite).to_have_attribute("aria-pressed", "true")
        await pages.inspect(phone, "phone-picking")
        for name, author in (("Ana", "Ben"), ("Ben", "Cy"), ("Cy", None)):
            await others[name].act("pick", author=author)
        await party.until(lambda: party.all("scores"))
        assert any("Ben" in line and "2 votes" in line for line in party.lines)
