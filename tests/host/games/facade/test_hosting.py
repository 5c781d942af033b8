import pytest

from engine.facade import moves
from host.storage.folders import keepsakes_folder
from tests.support.table import SILENCE, Evening, play_facade, play_round, spoken, start_reading, start_writing

EXAMPLE = ("To myself: I am a treasure", "To Ana: you sparkle", "Ben", "To Ben: you are wise")
NOTHING = "I have nothing"
THORN = "you are a stupid idiot"


async def test_a_round_is_revealed_and_scored():
    async with Evening("facade") as table:
        await play_round(table, *EXAMPLE)
        assert [(e["author"], e["target"], e["text"]) for e in table.all("reveal")] == [
            ("Ana", "Ana", "I am a treasure"),
            ("Ben", "Ana", "you sparkle"),
            ("Cy", "Ben", ""),
            ("Di", "Ben", "you are wise"),
        ]
        assert table.last("scores") == {
            "event": "scores",
            "round": 1,
            "scores": {"Ana": 2, "Ben": 0, "Cy": 3, "Di": 3},
            "cards": {"Ana": 0, "Ben": 1, "Cy": 0, "Di": 0},
        }
        assert table.state.hands["Ben"][0].text in table.reply


async def test_a_whole_game_ends_with_scores_then_winner_then_again():
    async with Evening("facade") as table:
        await play_facade(table)
        assert [event["round"] for event in table.all("scores")] == [1, 2, 3, 4, 5, 6]
        assert [event["event"] for event in table.events if event["event"] != "say"][-3:] == [
            "scores",
            "winner",
            "waiting",
        ]
        assert (table.last("winner")["players"], table.waiting_for) == (["Ana"], "again")
        await table.say("no")
        assert table.ended


async def test_a_tie_brings_a_seventh_round_for_the_leaders_alone():
    async with Evening("facade") as table:
        for _ in range(6):
            await play_round(table, "Cy", "Di", NOTHING, NOTHING)
        await start_reading(table)
        assert "between Ana and Ben" in await table.say("To Cy: hello")
        await table.say("To Ben: hello", "myself", "go on")
        assert (table.last("scores")["round"], table.last("winner")["players"]) == (7, ["Ben"])


async def test_the_house_rule_of_applause():
    async with Evening("facade", tie="applause") as table:
        for _ in range(6):
            await play_round(table, "Cy", "Di", NOTHING, NOTHING)
        await play_round(table, "myself", "myself")
        await table.say("Ben")
        assert table.last("winner")["players"] == ["Ben"]


async def test_a_veto_changes_the_scores():
    async with Evening("facade") as table:
        await start_reading(table)
        assert "never as a tactic" in await table.say(*EXAMPLE, "veto Ana")
        assert table.waiting == ("vote", "Ana")
        await table.say("veto it")
        assert table.waiting_for == "veto_window"
        await table.say(SILENCE)
        assert table.last("scores")["scores"] == {"Ana": 0, "Ben": 2, "Cy": 3, "Di": 3}


async def test_silence_keeps_the_compliment():
    async with Evening("facade") as table:
        await start_reading(table)
        await table.say(*EXAMPLE, "veto", "Ana's", SILENCE)
        assert table.state.round.vetoed == {"Ana": False}


async def test_a_veto_can_be_called_as_soon_as_a_compliment_is_read():
    async with Evening("facade") as table:
        await start_reading(table)
        await table.say(EXAMPLE[0])
        await table.post(spoken(table, "Veto!"))
        assert table.waiting == ("vote", "Ana")
        await table.say("keep it")
        assert table.waiting == ("compliment", "Ben")


async def test_a_flag_opens_one_vote_and_the_table_decides():
    async with Evening("facade") as table:
        await start_reading(table)
        await table.say(f"To Ben: {THORN}", NOTHING, NOTHING, NOTHING)
        assert (table.last("flag")["author"], table.waiting) == ("Ana", ("vote", "Ana"))
        assert "You know each other better" in await table.say("why")
        await table.say("keep it", "go on")
        assert len(table.all("flag")) == 1 and table.last("scores")["scores"]["Ana"] == 4


async def test_flags_can_be_turned_off_by_voice():
    async with Evening("facade") as table:
        await start_reading(table)
        await table.say("flags off", f"To Ben: {THORN}", NOTHING, NOTHING, NOTHING)
        assert table.waiting_for == "veto_window" and not table.all("flag")


async def test_a_vetoed_compliment_is_never_said_or_kept_again():
    async with Evening("facade") as table:
        await start_reading(table)
        await table.say(NOTHING, NOTHING, NOTHING, f"To Ben: {THORN}", "veto it")
        vetoed_at = len(table.events)
        await table.say("repeat", "why", "whose turn")
    async with Evening(resume=True) as later:
        await later.say("go on", "why")
        for _ in range(5):
            await play_round(later, "To Ben: you make good soup", NOTHING, NOTHING, NOTHING)
    pages = "".join(page.read_text("utf-8") for page in keepsakes_folder().rglob("*.html"))
    assert "good soup" in pages
    assert THORN not in repr(table.events[vetoed_at:] + later.events) + pages


async def test_the_family_filter_bleeps_what_is_spoken_and_shown():
    async with Evening("facade") as table:
        await start_reading(table)
        await table.say("To Ben: you are fucking brilliant")
        assert table.last("reveal")["text"] == "you are bleep brilliant"
        assert "fuck" not in repr(table.events)


@pytest.mark.parametrize("text", ["pause", "undo the score", "{host} {0} %s [red]<b>bold</b>", "veto Ana"])
async def test_words_inside_a_compliment_are_only_text(text):
    async with Evening("facade") as table:
        await start_reading(table)
        assert text in await table.say(f"To Ben: {text}")
        assert (table.last("reveal")["text"], table.waiting) == (text, ("compliment", "Ben"))


@pytest.mark.parametrize(
    ("said", "target", "text"),
    [
        ("To Ben, no sorry, to Cy: you are kind", "Cy", "you are kind"),
        ("To Ben, I mean Di: you are kind", "Di", "you are kind"),
        ("To Ben, no, to myself: I am kind", "Ana", "I am kind"),
        ("To myself, sorry, Ben: you are kind", "Ben", "you are kind"),
        ("To Ben: no Di could match you", "Ben", "no Di could match you"),
        ("Ben is the best cook I know", "Ben", "Ben is the best cook I know"),
    ],
)
async def test_compliments_as_people_really_say_them(said, target, text):
    async with Evening("facade") as table:
        await start_reading(table)
        await table.say(said)
        assert (table.last("reveal")["target"], table.last("reveal")["text"]) == (target, text)


async def test_a_player_can_change_to_speaking_in_the_middle_of_a_game():
    async with Evening("facade") as table:
        await start_writing(table)
        assert "Di, keep yours in your head" in await table.say("Di can't write")
        await table.say("done")
        assert table.waiting == ("compliment", "Di")


async def test_a_compliment_over_the_limit_is_asked_for_again():
    async with Evening("facade") as table:
        await start_reading(table)
        assert "300" in await table.say("To Ben: " + "very kind " * 31)
        assert table.waiting == ("compliment", "Ana") and not table.all("reveal")


async def test_words_that_the_host_is_unsure_of_are_neither_spoken_nor_flagged():
    async with Evening("facade") as table:
        await start_reading(table)
        assert THORN not in await table.post(spoken(table, f"To Ben, {THORN}", sure=False))
        await table.say(NOTHING, NOTHING, NOTHING)
        assert (table.last("reveal")["target"], table.waiting_for) == ("Ben", "veto_window")


async def test_after_round_one_the_table_may_keep_to_targets():
    async with Evening("facade") as table:
        await start_reading(table)
        await table.say("To Ben: you sparkle", NOTHING, NOTHING, NOTHING, "go on", "no", "done")
        reply = await table.say("To Ben: you glow")
        assert "Ben" in reply and "glow" not in reply


async def test_a_player_who_cannot_write_is_asked_before_the_boards_go_up_and_revealed_in_seat_order():
    async with Evening("facade") as table:
        await table.say("no", "no", "Cy")
        assert "boards up" not in (await table.say("done")).lower()
        assert table.waiting == ("compliment", "Cy")
        assert "boards up" in await table.say("To Di: you hum nicely")
        await table.say("Ben", "Ana", "Ana")
        assert [event["author"] for event in table.all("reveal")] == ["Ana", "Ben", "Cy", "Di"]


async def test_by_voice_writing_ends_early_only_by_name_and_with_no_objection():
    async with Evening("facade") as table:
        await start_writing(table)
        assert await table.post(spoken(table, "Done!")) == ""
        await table.post(spoken(table, "Host, done."))
        await table.post(spoken(table, "Wait!"))
        assert table.state.phase == "writing"
        await table.post(spoken(table, "Host, done."))
        await table.say(SILENCE)
        assert table.waiting == ("compliment", "Ana")


async def test_the_round_goes_on_when_every_phone_has_handed_in():
    async with Evening("facade") as table:
        await start_writing(table)
        for author in ("Di", "Cy", "Ben"):
            assert await table.submit(moves.HandIn(author, "Ana", f"love from {author}")) == ""
        await table.submit(moves.HandIn("Ana", "Ana", "I am loved"))
        assert [event["author"] for event in table.all("reveal")] == ["Ana", "Ben", "Cy", "Di"]
        assert "love from Di" in table.reply and table.waiting_for == "veto_window"


async def test_why_explains_the_last_scoring():
    async with Evening("facade") as table:
        await play_round(table, *EXAMPLE)
        why = await table.say("why")
        assert "Ana defended" in why and "Cy and Di both aimed" in why and "below zero" in why


async def test_a_rule_is_explained_the_first_time_that_it_bites():
    async with Evening("facade") as table:
        await play_facade(table)
        assert [event["text"] for event in table.all("say")].count("Aiming alone pays best.") == 1


@pytest.mark.parametrize(
    ("aims", "scoring"),
    [
        (("Ben", "Cy", "Di", "Ana"), "That costs everyone 2."),
        (("Ben", "Cy", "Ana", "Ana"), "everyone but Di 2. It earns Ana and Ben 2 each, and Cy and Di 1."),
        (("myself", "Ana", "Ana", "Ana"), "That costs everyone but Ana 1."),
    ],
)
async def test_most_of_the_table_is_named_by_who_is_left_out(aims, scoring):
    async with Evening("facade") as table:
        await play_round(table, *aims)
        assert scoring in table.reply


async def test_a_busy_round_drops_the_flourishes_and_still_tells_everything():
    async with Evening("facade") as table:
        await play_round(table, "Ben", "Ana", NOTHING, NOTHING)
        await play_round(table, "Di", "Di", "Di", "Ana")
        ana, ben, cy = (table.state.hands[player][0].text for player in ("Ana", "Ben", "Cy"))
        assert f"Ana's card: {ana} Ben: {ben} Cy: {cy}" in table.reply
        assert "draw" not in table.reply and "defen" not in table.reply
        assert (await table.say("done", "Ben", "Ana", "Ana")).endswith(" Di?")
        assert await table.say("To Cy: you hum well") == "For Cy. “you hum well” Vetoes?"


async def test_another_card_costs_nothing():
    async with Evening("facade") as table:
        await play_round(table, *EXAMPLE)
        before = table.state
        reply = await table.say("another card")
        assert table.state.hands["Ben"] != before.hands["Ben"] and table.state.hands["Ben"][0].text in reply
        assert table.state.petals == before.petals


async def test_a_player_can_leave_in_the_middle():
    async with Evening("facade") as table:
        await start_writing(table)
        await table.say("Cy has to go", "yes", "done", "Ben", "Ana")
        assert table.waiting == ("compliment", "Di")


async def test_undo_leaves_other_phones_compliments_alone():
    async with Evening("facade") as table:
        await play_round(table, *EXAMPLE)
        await table.say("another card")
        await table.submit(moves.HandIn("Cy", "Di", "you hum well"))
        await table.say("undo")
        assert table.state.round.compliments["Cy"].text == "you hum well"


@pytest.mark.parametrize(("target", "flags"), [("Ben", 1), ("myself", 0)])
async def test_a_thorn_that_only_pricks_its_author_is_not_flagged(target, flags):
    async with Evening("facade") as table:
        await start_reading(table)
        await table.say(f"To {target}: really smart for someone who never reads", NOTHING, NOTHING, NOTHING)
        assert len(table.all("flag")) == flags


async def test_a_performance_that_was_given_first_is_credited_in_its_place(tmp_path):
    pack = tmp_path / "songs.txt"
    pack.write_text("replace\nPerformances:\n" + "".join(f"Sing it {times} times.\n" for times in range(2, 10)))
    async with Evening("facade", notes={"speaks_first": ["Di"]}, packs=(str(pack),)) as table:
        await play_round(table, "myself", NOTHING, NOTHING, NOTHING)
        reply = await table.say("done", "To Ben: la la la", NOTHING, NOTHING, NOTHING)
        assert "Di complimented Ben." in reply and "la la" not in reply


async def test_the_first_boards_up_is_explained():
    async with Evening("facade") as table:
        await start_reading(table)
        assert "Read yours out" in table.reply


async def test_a_resumed_round_says_that_it_is_time_to_write():
    async with Evening("facade") as table:
        await play_round(table, *EXAMPLE)
    async with Evening(resume=True) as table:
        assert "Write your compliment" in table.reply


async def test_done_again_is_no_objection():
    async with Evening("facade", flags="off") as table:
        await table.agree()
        for _ in range(2):
            reply = await table.post(spoken(table, "Host, we are done."))
        assert reply == ""
        await table.say(SILENCE)
        assert table.waiting == ("compliment", "Ana")
