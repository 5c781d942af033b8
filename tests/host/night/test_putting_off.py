from tests.support.table import SILENCE, Evening, play_round, start_reading, start_writing

FIVE = ("Ana", "Ben", "Cy", "Di", "Eve")
NOTHING = "I have nothing"


async def test_a_player_leaves_after_the_round_and_before_the_next_even_after_a_break():
    async with Evening("facade", FIVE) as table:
        await start_writing(table)
        await table.say("Cy has to go after this round")
        assert "Cy" in table.state.seated
    async with Evening(resume=True) as table:
        await start_reading(table)
        assert "without Cy?" in await table.say("To Cy: you shine", *[NOTHING] * 4, "go on")
        await table.agree()
        assert table.all("scores")[0]["scores"]["Ana"] == 4
        assert (table.state.round.number, table.state.round.players) == (2, ("Ana", "Ben", "Di", "Eve"))


async def test_a_pause_comes_at_the_first_gap_after_its_time():
    async with Evening("facade") as table:
        await start_writing(table)
        assert "30 seconds" in await table.say("pause in thirty seconds")
        assert table.waiting_for == "writing"
        await table.say(SILENCE)
        assert table.table.conversation.paused
        await table.say("resume")
        assert table.waiting == ("compliment", "Ana")


async def test_undo_calls_it_off():
    async with Evening("facade", FIVE) as table:
        await start_writing(table)
        await table.say("Cy has to go after this round", "undo")
        await play_round(table, *[NOTHING] * 5)
        assert table.state.round.players == FIVE


async def test_after_the_last_turn_the_result_comes_first_and_can_still_be_put_right():
    async with Evening("contest", FIVE[:3]) as table:
        await table.agree()
        await table.say("Ana", "make it one round", "top face", "nobody", "top face", "nobody", "top face")
        await table.say("talk less after this round")
        assert not table.table.settings.short_talk
        await table.say("Ben got it")
        assert table.table.settings.short_talk and table.last("winner")["players"] == ["Ben"]


async def test_an_objection_at_another_game_is_no_no_however_late():
    async with Evening("contest", FIVE[:3]) as table:
        await table.agree()
        await table.say(
            "Ana", "make it one round", "top face", "nobody", "top face", "nobody", "top face", "Ben got it"
        )
        await table.say(SILENCE, SILENCE, "resume", SILENCE, SILENCE, "resume", SILENCE, "no wait, Ana got it")
        assert table.last("winner")["players"] == ["Ana"]
        await table.kill()
