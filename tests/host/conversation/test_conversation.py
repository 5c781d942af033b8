from dataclasses import replace

import pytest

from audio.messages import Hypothesis
from host.conversation.inputs import Lost, Restored, Shouted
from host.storage.settings import load_settings
from host.understanding.origin import Source
from tests.support.table import SILENCE, Evening, play_round, spoken, start_reading, start_writing


@pytest.fixture
async def reading():
    async with Evening("facade") as table:
        await start_reading(table)
        yield table


@pytest.fixture
async def writing():
    async with Evening("facade") as table:
        await start_writing(table)
        yield table


@pytest.mark.parametrize("chatter", ["Pass the crisps.", "Pause.", "What's the score?", "The host is funny."])
async def test_chatter_gets_no_reply_and_no_caption(writing, chatter):
    await writing.post(spoken(writing, chatter))
    assert [event["event"] for event in writing.latest] == ["waiting"]


async def test_chatter_after_a_question_gets_no_reply_until_the_wait_runs_out(reading):
    assert await reading.post(spoken(reading, "Did anybody feed the cat this morning?")) == ""
    assert "for?" in await reading.say(SILENCE)


async def test_the_name_alone_gets_the_hosts_attention(writing):
    await writing.post(spoken(writing, "Host?"))
    assert "Ana, Ben, Cy and Di 2" in await writing.post(spoken(writing, "What's the score?"))


async def test_attention_holds_for_every_hypothesis(writing):
    await writing.post(spoken(writing, "Host?"))
    await writing.post(replace(spoken(writing, "paws"), hypotheses=(Hypothesis("pause", 0.97),)))
    assert writing.table.conversation.paused


async def test_the_host_can_be_renamed():
    async with Evening("facade", host_name="Jeeves") as table:
        await start_writing(table)
        assert await table.post(spoken(table, "Host, time left")) == ""
        assert "60 seconds" in await table.post(spoken(table, "Jeeves, time left"))


async def test_misses_bring_an_example_and_then_numbers(reading):
    await reading.say("the dog is asleep")
    assert "You can say" in await reading.say("the dog is asleep")
    assert "3: Cy" in await reading.say("the dog is asleep")
    await reading.post(spoken(reading, "Three."))
    assert reading.last("reveal")["target"] == "Cy"


async def test_long_silence_pauses_and_then_the_host_keeps_quiet(reading):
    assert "pause" in await reading.say(SILENCE, SILENCE, SILENCE)
    assert await reading.say(SILENCE, SILENCE) == ""
    await reading.say("resume")
    assert reading.waiting == ("compliment", "Ana")


async def test_typing_the_answer_ends_a_pause_that_silence_began(reading):
    await reading.say(SILENCE, SILENCE, SILENCE, "To Ben: hello")
    assert reading.waiting == ("compliment", "Ben")


async def test_a_pause_takes_no_answers_but_serves_commands(reading):
    await reading.say("pause", "To Ben: hello")
    assert not reading.all("reveal")
    assert "Petals" in await reading.say("score")
    await reading.say("resume")
    assert reading.waiting == ("compliment", "Ana")


async def test_the_timer_stands_still_in_a_pause_and_can_be_lengthened(writing):
    await writing.say("quit", SILENCE, "no", "pause", SILENCE, "resume")
    assert "60 seconds" in await writing.say("time left")
    assert "90 seconds" in await writing.say("more time", "time left")


async def test_an_answer_to_an_earlier_question_is_dropped(reading):
    await reading.post(spoken(reading, "Ben", ago=3))
    assert not reading.all("reveal")


async def test_an_unknown_name_is_asked_about_once(reading):
    assert "Who is Mum?" in await reading.post(spoken(reading, "To Mum, you give the best hugs."))
    await reading.say("Di")
    assert (reading.last("reveal")["target"], reading.last("reveal")["text"]) == ("Di", "you give the best hugs.")
    await reading.say("To Mum: me too")
    assert (reading.last("reveal")["author"], reading.last("reveal")["target"]) == ("Ben", "Di")


async def test_a_name_that_is_misheard_twice_can_be_picked_by_number(reading):
    await reading.post(spoken(reading, "To Zed, you dance well."))
    await reading.post(spoken(reading, "Wardrobe."))
    assert "4: Di" in await reading.say(SILENCE)
    await reading.post(spoken(reading, "Four."))
    assert (reading.last("reveal")["target"], reading.last("reveal")["text"]) == ("Di", "you dance well.")


async def test_the_same_mishearing_again_brings_numbers_at_once(reading):
    await reading.post(spoken(reading, "To Zed, you dance well."))
    assert "4: Di" in await reading.post(spoken(reading, "To Zed."))


async def test_an_unknown_target_can_simply_be_corrected(reading):
    await reading.say("To Zed: hello", "To Ben: hello there")
    assert [(event["target"], event["text"]) for event in reading.all("reveal")] == [("Ben", "hello there")]
    assert reading.table.group.nicknames == {}


async def test_when_two_names_fit_the_host_asks_which():
    async with Evening("facade", ("Ben", "Ana", "Anna", "Di")) as table:
        await start_reading(table)
        assert "Which" in await table.post(spoken(table, "To Anna, you sparkle."))
        await table.post(spoken(table, "Two."))
        assert (table.last("reveal")["target"], table.last("reveal")["text"]) == ("Anna", "you sparkle.")


async def test_undo_says_what_it_took_back(reading):
    await reading.say("Ben")
    assert "Ana's compliment" in await reading.post(spoken(reading, "Undo."))
    assert reading.waiting == ("compliment", "Ana")


async def test_undo_asks_before_it_reopens_a_scored_round(reading):
    await reading.say("Ben", "Ana", "Ana", "Ana", "go on", "undo", "no")
    assert reading.state.round.number == 2
    await reading.say("undo", "yes", "undo", "Cy", "go on")
    assert reading.last("scores")["scores"] == {"Ana": 2, "Ben": 1, "Cy": 1, "Di": 4}


async def test_the_last_round_can_be_reopened_after_the_winner_is_named():
    async with Evening("facade") as table:
        for _ in range(5):
            await play_round(table, *["I have nothing"] * 4)
        await play_round(table, "I have nothing", "I have nothing", "I have nothing", "Ana")
        await table.say("undo", "yes", "veto Di", "veto it", "go on")
        assert table.state.round.is_tiebreak


async def test_there_is_nothing_to_undo_at_the_start(writing):
    assert "nothing to take back" in await writing.say("undo")


async def test_repeat_says_the_same_words(writing):
    assert writing.state.round.topic in (first := writing.reply)
    assert await writing.say("repeat") in first
    assert writing.state.round.topic in writing.reply


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("help", "I have nothing"),
        ("whose turn", "Ana's turn"),
        ("t", "Ana's turn"),
        ("s", "Petals"),
        ("topic", "Topic"),
        ("my card", "Ana has no card"),
        ("Ben's card", "Ben has no card"),
        ("rules", "called petals"),
        ("why", "Nothing has been scored"),
        ("time left", "No timer"),
        ("resume", "already playing"),
    ],
)
async def test_a_command_is_served_and_the_question_stays_open(reading, command, reply):
    assert reply in await reading.say(command)
    assert reading.waiting == ("compliment", "Ana")


@pytest.mark.parametrize(
    ("command", "setting", "value"),
    [
        ("slower", "speed", 0.85),
        ("louder", "volume", 1.25),
        ("talk less", "short_talk", True),
        ("set the timer to ninety seconds", "writing_seconds", 90),
        ("two minute timer", "writing_seconds", 120),
        ("longer timers", "writing_seconds", 75),
        ("timer off", "sand_seconds", 0),
        ("easy mode", "easy_mode", True),
        ("strict flags", "flags", "strict"),
    ],
)
async def test_a_setting_changed_by_voice_is_remembered(writing, command, setting, value):
    await writing.post(spoken(writing, f"Host, {command}."))
    assert getattr(load_settings(), setting) == value


async def test_a_new_length_applies_to_the_timer_that_is_running(writing):
    assert "90 seconds left" in await writing.say("timer 90 seconds", "time left")


@pytest.mark.parametrize("command", ["repeat", "help"])
async def test_after_misses_the_question_itself_is_put_again(command):
    async with Evening("facade") as table:
        assert (await table.say("mumble", "mumble", "mumble", command)).endswith("how to play?")


@pytest.mark.parametrize("refusal", ["no", "go on", "carry on"])
async def test_quit_asks_first(reading, refusal):
    await reading.say("quit", refusal)
    assert reading.waiting == ("compliment", "Ana")
    assert "saved" in await reading.say("quit", "yes")
    assert reading.ended


async def test_a_lost_microphone_pauses_the_game_and_its_return_brings_a_recap(writing):
    assert "unplugged" in await writing.post(Lost("The microphone was unplugged."))
    assert writing.table.timer.running is False
    assert writing.state.round.topic in await writing.post(Restored())
    assert writing.waiting_for == "writing" and writing.table.timer.running


async def test_a_microphone_that_comes_back_does_not_end_a_pause_that_the_table_asked_for(writing):
    await writing.say("pause")
    await writing.post(Lost("The microphone was unplugged."))
    assert await writing.post(Restored()) == ""
    assert writing.waiting_for == "ready"


async def test_an_appliance_gives_up_on_a_table_that_has_gone_home(reading):
    reading.table.longest_pause = 1200
    assert "saved" in await reading.say("pause", SILENCE)
    assert reading.ended


async def test_a_screen_reader_is_not_taken_for_a_player():
    async with Evening("facade", screen_reader="reader-speaks") as table:
        table.table.speech.listens = True
        await start_reading(table)
        await table.post(spoken(table, "To Ben, or To myself."))
        assert not table.all("reveal")
        await table.post(Shouted(Source.KEYBOARD, table.table.clock.now()))
        await table.post(spoken(table, "To Cy, you are kind."))
        assert table.last("reveal")["target"] == "Cy"


async def test_undo_does_not_end_a_pause(reading):
    await reading.say("Ben", "pause", "undo")
    assert reading.waiting_for == "ready"
    await reading.say("resume")
    assert reading.waiting == ("compliment", "Ana")


async def test_longer_timers_add_to_extra_time(writing):
    assert "105 seconds" in await writing.say("more time", "longer timers", "time left")


async def test_help_says_what_to_do_while_the_timer_runs(writing):
    assert "Write it down in secret" in await writing.say("what do I do")


async def test_a_missed_answer_is_met_with_the_two_that_fit(reading):
    assert "a yes or a no" in await reading.say("Cy has to go", "the dog is asleep")
    assert "keep it, or veto it" in await reading.say("no", "Ben", "veto Ana", "yes")
