"""Words that are in doubt are never given as fact, and sound is stored only with everybody's leave."""

import asyncio
import os
from pathlib import Path

import pytest

from host.conversation.inputs import Said
from host.storage.folders import keepsakes_folder
from host.understanding.origin import Source
from tests.support.own_voices import NOTHING, Aloud, voices_on
from tests.support.table import SILENCE, keepsake, start_reading

GARBLED, MEANT = "To Ben: you bake wood soap", "To Ben: you make good soup"
STING = "To Ben: you are really smart for someone who never reads"


def facade(**options):
    return Aloud("facade", **{"flags": "off", **options})


def stored():
    return b"".join(path.read_bytes() for path in Path(os.environ["PARTYHOST_HOME"]).rglob("*") if path.is_file())


async def two_for_ben(table):
    """Up to the vetoes. The host is unsure of Ana's, and sure of Cy's."""
    await start_reading(table)
    await table.hears(GARBLED, sure=False)
    await table.say(NOTHING)
    await table.hears("To Ben: you are wise")
    await table.say(NOTHING)


async def test_doubtful_words_are_neither_read_nor_stored_and_the_voice_stands_in():
    async with facade() as table:
        await two_for_ben(table)
        assert [event["text"] for event in table.all("reveal")] == ["", "you are wise"]
        assert table.speech.played == []
        assert "voice of Ana" in await table.say("what did Ana say")
        assert "you are wise" in await table.say("what did Cy say")
        assert table.speech.played == ["you bake wood soap"]
        await table.finish()
        assert not any("wood" in event["text"] for event in table.all("say"))
        assert b"wood" not in stored() and "you are wise" in keepsake("Ben")


async def test_a_grouped_reveal_plays_the_voice_but_not_before_its_turn():
    async with facade(reveal="grouped") as table:
        await start_reading(table)
        await table.hears(GARBLED, sure=False)
        await table.say("what did Ana say")
        assert table.speech.played == []
        await table.say(NOTHING, NOTHING, NOTHING)
        assert table.speech.played == ["you bake wood soap"]


@pytest.mark.parametrize("removal", [("veto Ana", "veto it"), ("read Ben's compliments", "drop number 1", "yes")])
async def test_a_vetoed_or_dropped_one_is_never_played_or_stored(removal):
    async with facade() as table:
        await two_for_ben(table)
        await table.say(*removal)
        table.speech.played.clear()
        await table.say("what did Ana say", "read Ben's compliments")
        await table.finish()
        await table.say("yes", SILENCE)
        assert (table.speech.played, voices_on("Ben")) == ([], ["Cy"])


async def test_the_family_filter_holds_back_a_voice_that_it_cannot_bleep():
    async with facade(family_filter=True) as table:
        await start_reading(table)
        await table.hears("To Ben: you are fucking great", sure=False)
        await table.say("what did Ana say")
        assert table.speech.played == []


async def test_a_corrected_target_keeps_the_first_recording():
    async with facade() as table:
        await start_reading(table)
        await table.hears(GARBLED, sure=False)
        await table.hears("no wait, I meant Cy")
        assert "to Cy" in await table.say("what did Ana say")
        assert table.speech.played == ["you bake wood soap"]


@pytest.mark.parametrize(("first_sure", "then"), [(False, MEANT), (True, MEANT), (False, "Debem, you make good soup")])
async def test_the_second_hearing_reaches_the_keepsake_and_delays_no_turn(first_sure, then):
    async with facade() as table:
        table.speech.may_finish.clear()
        await start_reading(table)
        await table.hears(GARBLED, sure=first_sure, then=then)
        await table.say(NOTHING, NOTHING, NOTHING)
        assert table.waiting_for == "veto_window"
        table.speech.may_finish.set()
        await table.finish()
        assert ">you make good soup<" in keepsake("Ben") and "wood" not in keepsake("Ben")


@pytest.mark.parametrize(("opening", "words"), [("Taban,", "your laugh is warm"), ("Hamster", "")])
async def test_a_misheard_name_is_never_kept_as_part_of_the_words(opening, words):
    async with facade() as table:
        await start_reading(table)
        await table.hears("To Ben, Yerla half is warm", sure=False, then=f"{opening} your laugh is warm")
        await table.say(NOTHING)
        assert table.state.round.standing[0].text == words


async def test_a_compliment_whose_target_was_asked_for_is_heard_again_whole():
    async with facade() as table:
        await start_reading(table)
        await table.hears("Your soap is the best in the world", sure=False, then="Our soup is the best, thanks to you")
        await table.agree()
        await table.say("Ben", NOTHING)
        assert table.state.round.standing[0].text == "Our soup is the best, thanks to you"


async def test_a_second_hearing_overrules_no_mend_and_survives_an_undo():
    async with facade() as table:
        table.speech.may_finish.clear()
        await start_reading(table)
        await table.hears(GARBLED, sure=False, then=MEANT)
        await table.hears("To Ana: you sing swell", sure=False, then="To Ana: you sing well")
        await table.say("what did Ana say", "mend that compliment", "you make great soup")
        table.speech.may_finish.set()
        await table.say(NOTHING, "undo", NOTHING, NOTHING)
        assert [each.text for each in table.state.round.standing] == ["you make great soup", "you sing well"]


async def test_a_sting_that_is_found_late_is_raised_before_the_scoring_and_not_quoted():
    async with facade(flags="gentle") as table:
        table.speech.may_finish.clear()
        await start_reading(table)
        await table.say(NOTHING, NOTHING, NOTHING)
        await table.hears(GARBLED, sure=False, then=STING, then_sure=False)
        assert table.waiting_for == "veto_window"
        asyncio.get_running_loop().call_later(0.05, table.speech.may_finish.set)
        await table.say("go on")
        assert (table.waiting, table.all("scores")) == (("vote", "Di"), [])
        assert "“" not in await table.say("why")


async def test_the_gaps_are_offered_once_and_can_be_typed_or_said_again():
    async with facade() as table:
        await start_reading(table)
        await table.hears(GARBLED, sure=False)
        await table.hears("To Ana: you sing well", sure=False)
        await table.hears("To Ana: you glow", sure=False)
        await table.say("Ben")
        await table.finish()
        assert "3 compliments" in await table.say("no")
        assert "Ana, yours to Ben" in await table.say("fill in the gaps")
        await table.post(Said("you make good soup", Source.PHONE, table.table.clock.now(), "Ana", by="Ana"))
        await table.hears("You sing well.", sure=False)  # twice alike
        assert "left it" in await table.hears("you grow", sure=False)
        assert table.waiting_for == "again"
        assert sum("fill in the gaps" in event["text"] for event in table.all("say")) == 1
    assert "you make good soup" in keepsake("Ben") and "You sing well." in keepsake("Ana")
    assert "glow" not in keepsake("Ana") and "grow" not in keepsake("Ana")


@pytest.mark.parametrize("replies", [["no"], [SILENCE], ["yes", "no"], ["yes", "not mine", SILENCE]], ids=str)
async def test_with_no_yes_no_sound_is_stored(replies):
    async with facade() as table:
        await two_for_ben(table)
        await table.finish()
        for reply in replies:
            assert b"data:audio" not in stored()
            await table.say(reply)
        assert table.waiting_for == "again"
        await table.say("yes")
        await two_for_ben(table)
        await table.finish()
        assert table.waiting_for == "again"  # it was asked once
    assert b"data:audio" not in stored()


async def test_a_yes_puts_the_sound_on_the_pages_and_nowhere_else():
    async with facade() as table:
        await two_for_ben(table)
        await table.finish()
        await table.say("yes", SILENCE)
        assert (voices_on("Ben"), voices_on("Ana"), voices_on("Di")) == (["Ana", "Cy"], ["Ana"], [])
        files = [path for path in Path(os.environ["PARTYHOST_HOME"]).rglob("*") if path.is_file()]
        assert all(
            path.stat().st_size < 50_000 and b"data:audio" not in path.read_bytes()
            for path in files
            if path.suffix != ".html"
        )
        await table.say("delete our voices", "undo")
        assert b"data:audio" not in stored()


@pytest.mark.parametrize(
    "replies", [["not Ana's", SILENCE], ["not mine", "Ana", "go on"], [SILENCE, "leave Ana's voice out"]], ids=str
)
async def test_one_players_refusal_holds(replies):
    async with facade() as table:
        await two_for_ben(table)
        await table.finish()
        await table.say("yes", *replies)
        assert (voices_on("Ben"), voices_on("Ana")) == (["Cy"], [])
        await table.say("undo")
        table.speech.listens = True
        await table.say("Host, keep our voices", "yes", SILENCE)
        assert voices_on("Ben") == ["Cy"]


async def test_the_table_cannot_agree_for_somebody_who_has_left():
    async with facade() as table:
        await two_for_ben(table)
        await table.say("go on")
        await table.agree()
        await table.say("Cy is leaving", "yes", "finish the game", "yes", "yes", SILENCE)
        assert voices_on("Ben") == ["Ana"]


async def test_a_voice_that_is_surely_anothers_is_not_stored_as_the_givers():
    async with facade() as table:
        await start_reading(table)
        await table.hears(MEANT, by="Di")
        await table.say(NOTHING, NOTHING, NOTHING)
        await table.finish()
        await table.say("yes", SILENCE)
        assert voices_on("Ben") == []


async def test_after_a_break_the_pages_keep_their_sound_and_a_refusal_still_removes_it():
    async with facade() as table:
        await two_for_ben(table)
        await table.say("keep our voices", "yes", SILENCE, "go on")
    async with Aloud(resume=True) as table:
        await table.agree()
        await table.say("read Ben's compliments", "mend number 1", "you make good soup")
        assert "good soup" in keepsake("Ben") and voices_on("Ben") == ["Ana", "Cy"]
        await table.say("leave Cy's voice out")
        assert voices_on("Ben") == ["Ana"]


async def test_pages_that_had_only_sound_go_with_it_and_leave_no_folder():
    async with facade() as table:
        await start_reading(table)
        await table.hears(GARBLED, sure=False)
        await table.say(NOTHING, NOTHING, NOTHING)
        await table.finish()
        await table.say("yes", SILENCE)
        assert voices_on("Ben") == ["Ana"]
        await table.say("keep no voices")
        assert not keepsakes_folder().exists()
