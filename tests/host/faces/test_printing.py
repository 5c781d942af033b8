import re
from argparse import Namespace
from xml.etree import ElementTree

import pytest

from host.cli import print as print_command
from host.errors import UserError
from host.faces.drawing import artwork, face_svg
from prompts.faces import load_traits
from tests.support.browser import chromium


def test_every_trait_has_a_drawing_and_every_card_is_well_formed():
    traits, art = load_traits(), artwork()
    assert set(traits["hands"]) == {"down", *art["hands"], *art["hands_behind"]}
    assert set(traits["tongue"]) == {"in", *art["tongue"], *art["tongue_behind"]}
    assert set(traits["eyes"]) == set(art["eyes"])
    assert len({ElementTree.canonicalize(face_svg(number)) for number in range(1, 37)}) == 36


async def test_both_packs_fill_six_sheets_of_either_paper(tmp_path):
    assert print_command.run(Namespace(what="cards", date=None, out=tmp_path / "cards.html")) == 0
    async with chromium() as pages:
        page = await pages.open("about:blank", {"viewport": {"width": 900, "height": 900}})
        await page.set_content((tmp_path / "cards.html").read_text(encoding="utf-8"))
        assert await page.locator("li b").all_text_contents() == [str(number) for number in range(1, 37)] * 2
        await pages.inspect(page, "printed-cards")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", await page.pdf(format=paper))) == 6


@pytest.mark.parametrize(
    ("name", "cause"), [("cards.pdf", "must end in .html"), ("missing/cards.html", "Cannot write")]
)
def test_a_bad_file_name_is_explained(tmp_path, name, cause):
    with pytest.raises(UserError, match=cause):
        print_command.run(Namespace(what="cards", date=None, out=tmp_path / name))
