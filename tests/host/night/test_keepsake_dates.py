from datetime import date

from host.night import game_master
from host.storage.folders import keepsakes_folder
from tests.support.table import Evening, play_round


async def test_a_game_after_midnight_is_dated_by_the_nights_start(monkeypatch):
    class Calendar:
        day = date(2026, 12, 31)

        @classmethod
        def today(cls):
            return cls.day

    monkeypatch.setattr(game_master, "date", Calendar)
    async with Evening("facade", flags="off") as table:
        for again in ("yes", "no"):
            await play_round(table, "To Ben: you hum well", *["I have nothing"] * 3)
            Calendar.day = date(2027, 1, 1)
            await table.say("finish the game", "yes", again)
    pages = sorted(keepsakes_folder().glob("*/Ben.html"))
    assert {page.parent.name for page in pages} == {"2026-12-31", "2026-12-31-2"}
    assert all("31 December 2026" in page.read_text() for page in pages)
