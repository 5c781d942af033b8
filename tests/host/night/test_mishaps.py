"""Disks that fail, two hosts in one home, and a table that shrinks."""

import os
import threading

import pytest

from host.cli.main import main
from host.night import saves
from host.storage.folders import data_folder, keepsakes_folder, saves_folder, settings_path
from tests.support.groups import stored_group
from tests.support.table import FOUR, Evening, play_facade, play_round, start_reading, start_writing

NOTHING = ["I have nothing"] * 4


@pytest.mark.parametrize("players", [FOUR, (*FOUR, "Eve")])
async def test_another_game_is_offered_to_those_who_are_left(players):
    async with Evening(players=players, flags="off") as table:
        await table.say("facade")
        await play_facade(table)
        reply = await table.say("Di is leaving", "yes", "yes")
        assert table.waiting_for == "game" and "the Infernal Race" in reply


async def test_keepsakes_that_cannot_be_written_are_owned_up_to_and_written_at_the_next_start():
    async with Evening("facade", flags="off") as table:
        keepsakes_folder().touch()
        await play_facade(table)
        assert "couldn't write your keepsakes" in await table.say("no")
    async with Evening(players=()) as table:
        assert "couldn't write your keepsakes" in table.reply and "to finish" not in table.reply
    keepsakes_folder().unlink()
    async with Evening(players=()):
        assert "good soup" in next(keepsakes_folder().glob("*/Ben.html")).read_text()
        assert saves.all_saves() == []


async def test_each_failure_is_announced_as_what_it_is_and_so_is_the_recovery():
    async with Evening("facade", flags="off") as table:
        await start_writing(table)
        settings_path().write_text("speeed = 1")
        reply = await table.say("slower")
        assert "settings file" in reply and "speeed" in reply and "save the game" not in reply
        for _ in range(2):
            saves_folder().rename(away := data_folder() / "away")
            saves_folder().touch()
            assert "can't save the game" in await table.say("done")
            saves_folder().unlink()
            away.rename(saves_folder())
            assert "save again" in await table.say(NOTHING[0])
            await table.say(*NOTHING[1:], "go on")
        state = table.state
    settings_path().unlink()
    async with Evening(resume=True) as table:
        assert table.state == state


async def test_two_hosts_in_one_home_keep_each_others_nicknames_and_topics():
    async with Evening("facade", seed=1) as one, Evening("facade", seed=2) as other:
        for table, words in ((one, "To Mum: hello"), (other, "To Dad: hello")):
            await start_reading(table)
            await table.say(words, "Ben")
        topics = {table.state.round.topic for table in (one, other)}
    group = stored_group()
    assert (group.nicknames, set(group.used_topics)) == ({"mum": "Ben", "dad": "Ben"}, topics)


async def test_resume_says_when_the_game_is_only_in_use(capsys):
    async with Evening("facade") as table:
        await start_writing(table)
        assert main(["resume", "--text"]) == 2
    assert "at another table" in capsys.readouterr().err


async def test_a_declined_game_is_never_deleted_and_its_keepsakes_are_written():
    for _ in range(5):
        async with Evening("facade", flags="off") as table:
            await start_reading(table)
            await table.say("To Ben: you hum well")
        async with Evening(players=()) as table:
            assert "to finish" in table.reply
            await table.say("no")
    assert len(saves.all_saves()) == len(list(keepsakes_folder().glob("*/Ben.html"))) == 5


async def test_no_write_waits_for_the_disk_on_the_event_loop(monkeypatch):
    threads, fsync = set(), os.fsync
    monkeypatch.setattr(os, "fsync", lambda file: (threads.add(threading.current_thread()), fsync(file)))
    async with Evening("facade", flags="off") as table:
        await table.say("slower")
        await play_round(table, "To Ben: you hum well", *NOTHING[1:])
        await table.say("finish the game", "yes", "no")
    assert threads and threading.current_thread() not in threads
