import pytest

from host.storage.folders import cards_path
from host.storage.inventory import stored_files
from tests.support.table import SILENCE, Evening
from tests.support.top_face import NO_BOX, Secrets


async def test_said_during_the_set_up_it_answers_the_open_question():
    async with Evening("facade", flags="off") as table:
        assert "everybody write" in await table.say("no")
        assert "Di, keep yours in your head" in await table.say("I'm blind", "Di")
        await table.say("done")
        assert table.waiting == ("compliment", "Di")


async def test_said_in_facade_it_holds_for_top_face_after_a_resume_and_a_newcomer():
    async with Evening("facade", flags="off") as table:
        await table.agree()
        await table.say("Di is blind", "done")
        assert table.waiting == ("compliment", "Di")
    async with Evening(resume=True) as table:
        assert "my own deck" in await table.say("finish the game", "yes", "Eve is joining", "yes", "the big contest")
        assert "clues" in await table.say("we have the printed ones", "no")
        assert (table.waiting_for, table.state.boxed, table.state.by_clues) == ("starter", False, {"Di"})


async def test_said_with_the_hosts_deck_it_brings_clues_at_once():
    evening = Evening("contest", notes=NO_BOX)
    Secrets(evening)
    async with evening as table:
        await table.say("Ben", SILENCE, "ready", "I'm Di and I'm blind")
        assert (table.state.phase, table.waiting) == ("clues", ("ready", "Di"))
        await table.say("Di can see")
        assert (table.state.by_clues, table.table.facts.blind, table.table.facts.speaks_first) == (set(), (), ())


@pytest.mark.parametrize(("reply", "boxed"), [("yes", False), ("no", True)])
async def test_said_with_the_box_it_offers_to_start_again(reply, boxed):
    async with Evening("contest", notes={"printed": True}) as table:
        await table.agree()
        assert "start again" in await table.say("I'm blind", "Di")
        await table.say(reply)
        assert (table.waiting_for, table.state.boxed) == ("starter", boxed)


async def test_a_card_of_the_hosts_deck_is_described_and_a_boxed_one_is_not():
    async with Evening("contest") as table:
        reply = await table.say("describe number thirty")
        assert all(words in reply for words in ("Number 30", "wink", "antlers", "green"))
        assert "1 to 36" in await table.say("describe number 40")
        await table.agree()
        assert "can't see the boxed cards" in await table.say("describe number thirty")


async def test_the_host_opens_the_page_to_print(monkeypatch):
    opened = []
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr("webbrowser.open", lambda link: opened.append(link) or True)
    async with Evening("contest") as table:
        reply = await table.say("no", "yes", "yes", "no", "no")
        assert "ready to print" in reply and "partyhost print" not in reply
    assert opened == [cards_path().as_uri()] and "Purple pack" in cards_path().read_text("utf-8")
    assert stored_files()["the cards to print"] == [cards_path()]


@pytest.mark.parametrize(("before", "after"), [((), ("yes",)), (("no", "yes", "yes"), ())], ids=["box", "phones"])
async def test_where_all_can_see_the_printed_cards_play_like_the_box(before, after):
    async with Evening("contest") as table:
        await table.say(*before, "we have the printed ones", *after, "no")
        assert (table.waiting_for, table.state.boxed) == ("starter", True)
