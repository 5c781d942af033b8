"""Keepsakes and rules to print, and being told where they are."""

import re
from datetime import date
from pathlib import Path

import pytest

from host.cli.main import main
from host.commands.printouts import place_of
from host.games.rules_sheet import sheet_count
from host.keepsake.layout import Paid
from host.keepsake.pages import pages, write_keepsakes
from host.storage.folders import printout_path
from host.storage.inventory import stored_files
from prompts.wording import Wording
from tests.support.browser import chromium
from tests.support.table import FOUR, Evening, play_round

DAY = date(2026, 3, 14)
WINDOW = {"viewport": {"width": 900, "height": 900}}


def keep(compliments, names=FOUR, day=DAY):
    return write_keepsakes(pages(tuple((name, (name,)) for name in names), tuple(compliments), day), day)


def sheets_of(path):
    found = re.findall(r"<article.*?<bdi>(.*?)</bdi>(.*?)</article>", path.read_text("utf-8"), re.DOTALL)
    return dict(found)


async def test_by_voice_tonights_keepsakes_are_one_file_and_the_host_says_where_again_on_another_day():
    async with Evening("facade") as table:
        assert "no keepsakes yet" in await table.say("Host, print the keepsakes")
        await play_round(table, "To Ben: you make good soup", "To Cy: you <b>shine</b>", *["I have nothing"] * 2)
        said = await table.say("Host, print the keepsakes")
        assert "4 sheets" in said and "The file is called partyhost dash keepsakes" in said
    sheets = sheets_of(printout_path("keepsakes"))
    assert list(sheets) == list(FOUR) and "good soup" in sheets["Ben"] and "&lt;b&gt;shine" in sheets["Cy"]
    async with Evening("contest") as table:
        assert "partyhost dash keepsakes" in await table.say("Host, where are the keepsakes?")
        assert "from last time" in await table.say("Host, print the keepsakes")
        await table.say("Host, print the rules")
        assert "partyhost dash rules" in await table.say("Host, where is the file?")
    assert len(stored_files()["keepsakes and rules to print"]) == 2


def test_a_nights_games_share_a_page_and_an_earlier_night_can_be_chosen(tmp_path):
    keep([Paid("Ana", "Ben", "their hat", "from long ago")], day=date(2026, 1, 2))
    keep([Paid("Ana", "Ben", "their laugh", "first game")])
    (keep([Paid("Cy", "Ben", "their voice", "second game"), Paid("Di", "Ana", "hats", "for Ana")]) / "x.html").touch()
    out = tmp_path / "all.html"
    assert main(["print", "keepsakes", "--out", str(out)]) == 0
    sheets = sheets_of(out)
    assert re.findall(r"first game|second game|long ago", sheets["Ben"]) == ["first game", "second game"]
    assert ("for Ana" in sheets["Ana"], "first game" in sheets["Ana"], len(sheets)) == (True, False, 4)
    assert main(["print", "keepsakes", "--date", "2026-01-02", "--out", str(out)]) == 0
    assert "long ago" in sheets_of(out)["Ben"]


def test_what_cannot_be_printed_is_explained(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["print", "keepsakes"]) == 2
    assert "no keepsakes" in capsys.readouterr().err
    page = keep([Paid("Ana", "Ben", "their laugh", "lovely")]) / "Ben.html"
    for arguments, cause in [
        (["keepsakes", "--date", "2026-01-02"], "try 2026-03-14"),
        (["rules", "--date", "2026-03-14"], "print keepsakes"),
        (["rules", "--out", str(page)], "somebody's keepsake"),
    ]:
        assert main(["print", *arguments]) == 2
        assert cause in capsys.readouterr().err
    assert (main(["print"]), [path.name for path in tmp_path.glob("*.html")]) == (0, ["top-face-cards.html"])


async def test_each_keepsake_and_each_sheet_of_rules_takes_one_side_of_either_paper(tmp_path):
    counts = {"Ana": 1, "Ben": 6, "Cy": 12, "Di": 30}
    words = "you make the best soup in town, and you always save some for me"
    keep([Paid("Ana", name, "their cooking", words) for name, count in counts.items() for _ in range(count)])
    async with chromium() as browser:
        for what, sheets in (("keepsakes", len(counts)), ("rules", sheet_count())):
            out = tmp_path / f"{what}.html"
            assert main(["print", what, "--out", str(out)]) == 0
            page = await browser.open("about:blank", WINDOW)
            await page.set_content(out.read_text("utf-8"))
            for paper in ("A4", "Letter"):
                assert len(re.findall(rb"/Type /Page\b", await page.pdf(format=paper))) == sheets
        assert await page.evaluate("parseFloat(getComputedStyle(document.querySelector('li')).fontSize)") > 26


@pytest.mark.parametrize(
    ("folders", "said"),
    [
        (["Documents"], "go to your Documents folder. The file is called partyhost dash rules."),
        (
            [],
            "go to your home folder. Open dot local. Open share. Open partyhost. The file",
        ),
    ],
)
def test_a_place_is_given_from_a_folder_that_people_know(tmp_path, monkeypatch, folders, said):
    def worded(line):
        slots = {name: " ".join(map(worded, v)) if isinstance(v, list) else v for name, v in line.slots.items()}
        return Wording().line(line.key, **slots)

    monkeypatch.delenv("PARTYHOST_HOME")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path / "Documents")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / ".local/share/partyhost")
    for name in folders:
        (tmp_path / name).mkdir()
    assert worded(place_of(printout_path("rules"))).startswith(said)
