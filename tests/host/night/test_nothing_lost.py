"""Compliments, games and seats survive whatever else the table does."""

import errno
import os

import pytest

from engine.facade.moves import Ballots, Challenge, HandIn
from host.night.saves import all_saves
from host.storage.folders import keepsakes_folder
from host.storage.settings import load_settings
from tests.support.groups import stored_group
from tests.support.table import FOUR, SILENCE, Evening, play_facade, play_round, start_reading, start_writing

NOTHING = ["I have nothing"] * 3
BOX = {"box": True, "all_see": True, "own_deck": False}
FIVE = (*FOUR, "Eve")
EIGHT = (*FIVE, "Finn", "Gus", "Hana")


def facade(**options):
    return Evening("facade", **{"flags": "off", "notes": BOX, **options})


def on_pages(name="*"):
    return " ".join(page.read_text() for page in keepsakes_folder().glob(f"*/{name}.html"))


async def test_keepsakes_are_written_as_each_round_is_scored_and_not_before():
    async with facade() as table:
        await play_round(table, "To Ben: you hum well", *NOTHING)
        await table.say("done", "To Ben: you bake well")
        assert "you hum well" in on_pages("Ben") and "you bake well" not in on_pages()
        await table.say(*NOTHING, "go on")
        assert "you bake well" in on_pages("Ben") and len(list(keepsakes_folder().iterdir())) == 1


async def test_a_veto_in_a_reopened_round_takes_the_words_off_the_pages():
    async with facade() as table:
        await start_reading(table)
        await table.say("To Ben: you hum badly", *NOTHING, "go on", "undo", "yes", "veto Ana", "veto it", "go on")
        assert "you hum badly" not in on_pages()


async def test_a_host_that_is_killed_at_the_last_question_has_left_its_keepsakes():
    async with facade() as table:
        await play_facade(table)
        await table.kill()
    assert "good soup" in on_pages("Ben")
    async with Evening(players=()) as table:
        assert "to finish" not in table.reply
    assert all_saves() == [] and len(list(keepsakes_folder().iterdir())) == 1


async def test_a_game_that_is_put_aside_has_its_keepsakes_and_is_there_after_a_restart():
    async with facade() as table:
        await start_reading(table)
        await table.say("To Ben: you hum well", "let's play the big contest instead", "yes")
        await table.agree()
        assert "you hum well" in on_pages("Ben")
        await table.kill()
    async with Evening(resume=True) as table:
        assert table.last("start")["game"] == "contest"
        await table.say("back to the other game", "yes")
        assert table.waiting == ("compliment", "Ben")


async def test_a_game_that_was_put_aside_on_a_full_disk_comes_back_whole(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    async with facade() as table:
        await start_writing(table)
        with monkeypatch.context() as disk:
            disk.setattr(os, "fsync", full)
            for _ in range(5):
                await play_round(table, "To Ben: you hum well", *NOTHING)
            before = table.state
            await table.say("let's play the big contest instead", "yes")
            await table.agree()
            assert not keepsakes_folder().exists()
        await table.say("back to the other game", "yes")
        assert table.state == before and "you hum well" in on_pages("Ben")
        await table.kill()
    async with Evening(resume=True) as table:
        assert table.state == before


@pytest.mark.parametrize("words", ["Ana and Eve are a pair", "let's play the big contest instead"])
async def test_undo_brings_back_a_game_that_was_left(words):
    async with facade(players=FIVE) as table:
        await play_round(table, "To Ben: you hum well", *NOTHING, "Ana")
        before = table.state
        await table.say(words, "yes")
        await table.agree()
        assert table.state != before and "you hum well" in on_pages("Ben")
        await table.say("undo")
        assert (table.state, table.table.players, table.waiting_for) == (before, FIVE, "writing")


@pytest.mark.parametrize(
    ("later", "stands"),
    [
        (["Eve is joining"], lambda table: table.state.arriving == ("Eve",) and "Eve" in table.table.players),
        (["Di has to go", "yes"], lambda table: "Di" not in table.state.seated),
        (["three rounds"], lambda table: table.state.rounds == 3),
        (["timer off"], lambda table: table.table.settings.writing_seconds == 0),
    ],
)
async def test_a_correction_changes_one_answer_and_nothing_else(later, stands):
    async with facade() as table:
        await start_reading(table)
        await table.say("To Ben: you make good soup", *later, "no wait, I meant Cy")
        assert (table.last("reveal")["target"], table.last("reveal")["text"]) == ("Cy", "you make good soup")
        assert stands(table) and table.waiting == ("compliment", "Ben")


async def test_a_correction_can_be_corrected():
    async with facade() as table:
        await start_reading(table)
        await table.say("To Ben: you make good soup", "no wait, I meant Cy", "no wait, I meant Di")
        assert [compliment.target for compliment in table.state.round.standing] == ["Di"]


@pytest.mark.parametrize("ending", [["finish the game", "yes"], ["Di has to go", "yes", "Cy has to go", "yes"]])
async def test_an_early_end_keeps_what_was_handed_in(ending):
    async with facade() as table:
        await start_writing(table)
        await table.submit(HandIn("Ana", "Ben", "you hum well"))
        await table.say(*ending)
        assert table.waiting_for == "again" and "you hum well" in on_pages("Ben")


async def test_an_early_end_keeps_what_was_under_a_vote():
    async with facade() as table:
        await start_reading(table)
        await table.say("To Ben: you hum well", "veto Ana", "finish the game", "yes")
        assert "you hum well" in on_pages("Ben")


@pytest.mark.parametrize(
    "words",
    [
        "set the timer to 20 seconds",
        "timer off",
        "longer timers",
        "slower",
        "louder",
        "talk less",
        "strict flags",
        "family filter off",
        "easy mode on",
        "more time",
        "there are little ones playing",
        "no singing",
        "call Ben Tiger",
        "Ben can't write",
        "Ben is blind",
        "targets only",
    ],
)
async def test_undo_takes_back_whatever_was_changed_by_voice(words):
    def everything():
        host = table.table
        return host.settings, load_settings(), host.facts, stored_group().nicknames, host.timer.left(host.clock.now())

    async with Evening("facade") as table:
        await play_round(table, "To Ben: you hum well", *NOTHING)
        before, petals = everything(), table.state.petals
        await table.say(words)
        assert everything() != before
        await table.say("undo")
        assert everything() == before
        assert (table.state.petals, table.waiting_for) == (petals, "writing")


async def test_undo_takes_back_a_setting_after_a_restart_too():
    async with facade() as table:
        await start_writing(table)
        await table.say("slower")
        await table.kill()
    async with Evening(resume=True) as table:
        await table.say("undo")
    assert load_settings().speed == 1


async def test_a_compliment_of_an_earlier_game_is_dropped_from_its_page_and_undo_brings_it_back():
    async with facade() as table:
        await play_round(table, "To Ben: you hum well", "To Cy: you bake well", *NOTHING[1:])
        await table.say("finish the game", "yes", "the big contest")
        await table.agree()
        await table.say("read Ben's compliments", "drop number one", "yes")
        assert "you hum well" not in on_pages()
        await table.say("undo")
        assert "you hum well" in on_pages("Ben")


@pytest.mark.parametrize("words", ["last round", "Eve is joining", "Di is sitting out"])
async def test_a_question_that_has_been_overtaken_does_not_come_back(words):
    async with facade(notes={"targets_only": False}) as table:
        await start_reading(table)
        assert "reopen" in await table.say("Ben", *NOTHING, SILENCE, "undo")
        assert "reopen" not in await table.say(words)
        assert (table.waiting_for, table.state.round.number) == ("writing", 2)


async def test_a_question_comes_back_after_a_command_that_changes_nothing_of_the_game():
    async with facade(notes={"targets_only": False}) as table:
        await start_reading(table)
        assert "reopen" in await table.say("Ben", *NOTHING, SILENCE, "undo", "score")


async def test_a_correction_leaves_a_later_veto_in_force():
    async with facade() as table:
        await start_writing(table)
        await table.submit(HandIn("Ben", "Cy", "you hum badly"))
        await table.say("done", "To Ben: you bake well")
        await table.submit(Challenge("Ben"))
        await table.submit(Ballots(("Cy", "Di"), veto=True))
        await table.say("no wait, I meant Di")
        assert [(each.author, each.target) for each in table.state.round.standing] == [("Ana", "Di")]


async def test_a_correction_comes_too_late_once_a_later_act_has_built_on_the_score():
    async with facade(notes={"targets_only": False}) as table:
        await start_reading(table)
        await table.say(*NOTHING, "To Ben: you hum well", SILENCE, "finish the game", "yes")
        before = table.state
        assert "moved on" in await table.say("Host, no wait, I meant Cy") and table.state == before


async def test_what_was_handed_in_for_one_round_never_turns_up_in_the_one_before():
    async with facade(notes={"targets_only": False}) as table:
        await start_writing(table)
        for author in FOUR:
            await table.submit(HandIn(author, "Ana", "you hum well"))
        await table.say("go on")
        await table.submit(HandIn("Ana", "Cy", "you bake well"))
        await table.say("undo", "yes", "undo")
        assert table.state.round.compliments["Ana"].text == "you hum well"


async def test_going_back_to_a_game_keeps_those_who_came_and_not_those_who_went():
    async with facade(players=EIGHT) as table:
        await start_writing(table)
        await table.say("let's play the big contest instead", "yes")
        await table.agree()
        await table.say("Omar is joining", "yes", "Eve has to go", "yes", "back to the other game", "yes")
        assert table.state.seated == (*FOUR, "Finn", "Gus", "Hana+Omar") and "Thanks for playing, Eve" in table.reply


async def test_new_players_do_not_get_the_game_that_others_put_aside():
    async with facade() as table:
        await start_writing(table)
        await table.say("let's play something else", "yes", "new players", "Tom, Sue, Max and Joe", "yes", "facade")
        await table.agree()
        assert table.state.seated == table.table.players == ("Tom", "Sue", "Max", "Joe")


async def test_somebody_who_comes_back_to_another_seat_keeps_their_compliments_and_can_have_it_alone():
    async with facade(players=EIGHT) as table:
        await play_round(table, "To Hana: you hum well", *NOTHING, *NOTHING, NOTHING[0])
        await table.say("Hana has to go", "yes", "Omar is joining", "Hana is back", "yes", "Omar has to go", "yes")
        assert "you hum well" in on_pages("Hana") and table.table.night.seats[-1].name == "Hana"


async def test_undo_names_the_setting_that_it_takes_back():
    async with facade() as table:
        await table.say("we're at work")
        await start_writing(table)
        assert "we're at work" in await table.say("undo")
