import re
from dataclasses import replace
from datetime import date

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from host.keepsake.layout import Paid
from host.keepsake.pages import pages, write_keepsakes
from host.keepsake.voices import as_mp3
from tests.support.browser import installed_chromium
from tests.support.own_voices import sound_of

DAY = date(2026, 3, 7)
PLAYERS = ["Ana", "Ben", "Cy", "Di"]
NIGHT = [
    Paid("Ben", "Ana", "their laugh", "It could restart a stopped clock."),
    Paid("Ana", "Ana", "their courage", "I once ate an olive."),
    Paid("Cy", "Ana", "their voice", ""),
    Paid("Di", "Ben", "their brain", "Roomy and well lit."),
]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("PARTYHOST_HOME", str(tmp_path))


@pytest.fixture(scope="module")
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed_chromium())
        yield browser.new_page(viewport={"width": 320, "height": 640})
        browser.close()


def written(players, compliments):
    return write_keepsakes(pages(tuple((name, (name,)) for name in players), tuple(compliments), DAY), DAY)


def shown(page, path):
    page.goto(path.as_uri())
    return " ".join(page.inner_text("body").split())


def test_each_player_takes_home_what_they_were_paid(page):
    folder = written(PLAYERS, NIGHT)
    assert {path.stem for path in folder.iterdir()} == set(PLAYERS)
    ana = shown(page, folder / "Ana.html")
    assert "7 March 2026 Their laugh It could restart a stopped clock. from Ben" in ana
    assert "I once ate an olive. from you" in ana
    assert "Their voice A compliment, said out loud and just for you. from Cy" in ana
    assert "Roomy" not in ana


def test_a_player_whom_nobody_picked_takes_home_what_they_gave(page):
    assert "Roomy and well lit. to Ben" in shown(page, written(PLAYERS, NIGHT) / "Di.html")


def test_markup_stays_text_and_a_long_word_fits_a_phone(page):
    name, words = "</title><i>{Al}", "<img src=x> & " + "o" * 280
    [path] = written([name], [Paid(name, name, "<b>it</b>", words)]).iterdir()
    text = shown(page, path)
    assert all(typed in text for typed in (name, words, "<b>it</b>"))
    assert page.locator("i, img, b").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_every_seats_page_is_accessible_and_needs_no_other_file(page):
    players = [*PLAYERS, "Ed", "Flo", "Gus", "Hal"]
    paid = [Paid("Ana", player, "their laugh", "Lovely.") for player in players[:-1]]
    for path in written(players, [*paid, Paid("Hal", "Ana", "their hat", "")]).iterdir():
        page.goto(path.as_uri())
        assert Axe().run(page).response["violations"] == []
        assert not re.search(r"src=|href=|url\(|@import", path.read_text(encoding="utf-8"))


def test_a_page_plays_its_sound_with_no_other_file_and_prints_without_the_players(page, tmp_path):
    spoken = [replace(paid, recording="0a1b", sound=as_mp3(sound_of(paid.topic))) for paid in NIGHT]
    shown(page, (written(PLAYERS, spoken) / "Ana.html").rename(tmp_path / "sent.html"))
    assert Axe().run(page).response["violations"] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    player = page.get_by_label("In the voice of Cy, about their voice")
    player.press("Space")
    expect(player).to_have_js_property("ended", True, timeout=30_000)
    assert player.evaluate("each => each.currentTime") == pytest.approx(1, abs=0.2)
    page.emulate_media(media="print")
    is_printed = player.is_visible()
    page.emulate_media(media="null")
    assert not is_printed


def test_six_rounds_print_on_one_sheet(page):
    shown(page, written(PLAYERS, NIGHT[:1] * 6) / "Ana.html")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1


def test_any_name_gets_a_safe_file_of_its_own():
    players = ["../../Ana", "Ana", "Ana?", "CON", "🙂", "...", "Zoë", "प्रिया", "𠀀" * 40, "a\\b:c", "\udce9"]
    folder = written(players, NIGHT)
    assert {path.stem for path in folder.iterdir()} == {
        *("Ana", "Ana-2", "Ana-3", "player-CON", "player", "player-2", "player-3", "Zoë", "प्रिया", "𠀀" * 30, "a-b-c")
    }


def test_a_second_game_on_one_day_overwrites_nothing():
    first = written(PLAYERS, NIGHT)
    second = written(PLAYERS, NIGHT[3:])
    assert (first.name, second.name) == ("2026-03-07", "2026-03-07-2")
    assert "olive" in (first / "Ana.html").read_text(encoding="utf-8")
