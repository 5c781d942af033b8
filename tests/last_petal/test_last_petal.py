"""A fifth game needs its rules, its words, its folder and a place in the catalogue. Nothing else knows of it."""

import sys
from pathlib import Path

import pytest
from playwright.async_api import expect

import prompts
from host.games.catalogue import GAMES
from tests.last_petal.game import LastPetal
from tests.support.browser import chromium, press
from tests.support.party import Party
from tests.support.table import Evening


def forget_the_words():
    readers = ("prompts.", "host.understanding.matching", "host.understanding.grammar", "host.phones.assets")
    for module in [module for name, module in sys.modules.items() if name.startswith(readers)]:
        for cached in [value for value in vars(module).values() if hasattr(value, "cache_clear")]:
            cached.cache_clear()


@pytest.fixture(autouse=True)
def last_petal(monkeypatch):
    monkeypatch.setitem(GAMES, LastPetal.key, LastPetal())
    monkeypatch.setattr(prompts, "FOLDERS", [*prompts.FOLDERS, Path(__file__).with_name("words")])
    forget_the_words()
    yield
    monkeypatch.undo()
    forget_the_words()


async def test_it_is_chosen_and_played_by_keyboard_with_undo_and_resume():
    async with Evening(players=("Ana", "Ben", "Cy")) as table:
        assert "Last Petal" in table.reply
        await table.say("last petal", "no", "take two")
        assert "one or two, and no more" in await table.say("three")
        assert "Ben's move" in await table.say("one", "undo")
    async with Evening(resume=True) as table:
        assert "3 left" in table.reply
        assert "not part of this game" in await table.say("finish the game")
        await table.say("two", "one")
        assert table.last("winner")["players"] == ["Cy"]


@pytest.mark.slow
async def test_it_is_played_on_phones():
    async with Party("last_petal", ("Ana", "Ben")) as party, chromium() as pages:
        phones = await pages.seat(party, "Ana", "Ben")
        await party.begin()
        for player, count, petals in (("Ana", 2, 5), ("Ben", 2, 3), ("Ana", 1, 1)):
            await expect(phones[player].locator("h1")).to_have_text(f"Petals: {petals}")
            await press(phones[player], f"Pluck {count}")
        await party.asked("again")
        assert party.all("winner")[0]["players"] == ["Ana"]
