"""The evening bends: its length, who plays, and for whom."""

import pytest

from host.night.ranking import played
from host.night.saves import all_saves
from host.packs.pack import load_pack
from host.storage.settings import Settings, load_settings
from tests.support.table import FOUR, SILENCE, Evening, play_round, start_reading, start_writing

NOTHING = ["I have nothing"]
EIGHT = (*FOUR, "Eve", "Fay", "Gus", "Hal")
BOX = {"box": True, "all_see": True, "own_deck": False}


@pytest.fixture
async def writing():
    async with Evening("facade", flags="off") as table:
        await start_writing(table)
        yield table


async def ana_robs_ben(table):
    await play_round(table, "To Ben: you make good soup", *NOTHING * (len(table.state.round.players) - 1))


async def take_turns(table, turns):
    """Of the Big Contest, in which nobody finds anything."""
    for _ in range(turns):
        await table.say("top face", "nobody")


@pytest.fixture
async def contest():
    async with Evening("contest", notes=BOX) as table:
        await table.agree()
        await table.say("Ana")
        yield table


@pytest.mark.parametrize(
    ("wish", "rounds"), [("last round", 1), ("make it a single round", 1), ("two rounds", 2), ("a short game", 3)]
)
async def test_the_table_sets_the_length_in_mid_game(writing, wish, rounds):
    await writing.say(wish)
    for _ in range(rounds):
        assert not writing.all("winner")
        await ana_robs_ben(writing)
    assert writing.last("winner")["players"] == ["Ana"]


@pytest.mark.parametrize(("rounds", "tiebreak"), [(1, 7), (6, 7), (8, 9)])
async def test_the_tie_break_is_round_seven_or_the_one_after_the_last(writing, rounds, tiebreak):
    await writing.say(f"{rounds} rounds")
    for _ in range(rounds + 1):
        await play_round(writing, *NOTHING * 4)
    assert [event["round"] for event in writing.all("scores")] == [*range(1, rounds + 1), tiebreak]


@pytest.mark.parametrize(("wish", "reply"), [("thirteen rounds", "twelve"), ("one round", "played more")])
async def test_a_length_that_cannot_be_is_refused(writing, wish, reply):
    await ana_robs_ben(writing)
    assert reply in await writing.say(wish)
    assert writing.state.rounds == 6


async def test_finishing_asks_first_and_can_be_undone(writing):
    await ana_robs_ben(writing)
    await writing.say("finish the game", "no")
    assert writing.waiting_for == "writing"
    await writing.say("finish the game", "yes")
    assert writing.last("scores")["scores"] == {"Ana": 6, "Ben": 2, "Cy": 4, "Di": 4}
    assert writing.last("winner")["players"] == ["Ana"]
    await writing.say("undo")
    assert writing.waiting_for == "writing"


async def test_minutes_shorten_a_game_but_never_lengthen_it(writing):
    assert "time enough" in await writing.say("we have ninety minutes")
    await writing.say("we have five minutes")
    assert writing.state.rounds == 2


async def test_with_little_time_the_host_offers_a_game_that_fits():
    async with Evening(notes=BOX) as table:
        assert "How about Facade" in table.reply
        assert "How about the Big Contest" in await table.say("we have five minutes")
        await table.say("yes")
        await table.agree()
        assert table.state.setup.rounds == 1


async def test_a_last_round_of_top_face_gives_everybody_their_turn(contest):
    await take_turns(contest, 5)
    await contest.say("last round")
    await take_turns(contest, 2)
    assert not contest.all("winner")
    await take_turns(contest, 1)
    assert contest.waiting_for == "again"


async def test_top_face_can_be_finished_as_it_stands(contest):
    await contest.say("top face", "Ben got it", "finish the game", "yes")
    assert contest.last("scores")["scores"] == {"Ana": 1, "Ben": 2, "Cy": 0, "Di": 0}
    assert contest.last("winner")["players"] == ["Ben"]


async def test_a_game_that_is_put_aside_is_taken_up_where_it_was(writing):
    writing.table.note(**BOX)
    await ana_robs_ben(writing)
    before = writing.state
    await writing.say("let's play the big contest instead", "yes")
    await writing.agree()
    assert writing.last("start")["game"] == "contest"
    assert "back to Facade" in await writing.say("finish the game", "yes")
    await writing.say("yes")
    assert (writing.last("start")["game"], writing.state) == ("facade", before)
    assert played(writing.table.night) == ["contest"] and len(all_saves()) == 1


async def test_a_change_of_mind_during_the_set_up_needs_no_new_start():
    async with Evening("facade", notes=BOX) as table:
        await table.say("let's play all nuts instead")
        await table.agree()
        assert [event["game"] for event in table.all("start")] == ["all-nuts"]


async def test_a_latecomer_hears_the_rules_and_starts_level_with_the_lowest(writing):
    assert "compliment" in await writing.say("Eve is joining")
    await ana_robs_ben(writing)
    assert "Eve" not in writing.last("scores")["scores"]
    await play_round(writing, *NOTHING * 4, "To Cy: you hum well")
    assert writing.last("scores")["scores"] == {"Ana": 6, "Ben": 2, "Cy": 2, "Di": 4, "Eve": 4}


async def test_a_latecomer_can_be_undone_and_is_there_after_a_resume():
    async with Evening("facade", flags="off") as table:
        await start_writing(table)
        await table.say("Zed is joining", "undo", "Eve is joining")
        await ana_robs_ben(table)
    async with Evening(resume=True) as table:
        assert table.last("start")["players"] == [*FOUR, "Eve"]
        assert "Di and Eve" in await table.say("who's playing")


async def test_a_latecomer_to_top_face_gets_a_turn_in_the_round(contest):
    await contest.say("top face", "Ben got it", "Eve is joining", "last round")
    await take_turns(contest, 3)
    assert contest.waiting == ("shout", "Eve")
    await take_turns(contest, 1)
    assert contest.last("scores")["scores"]["Eve"] == 0 and contest.waiting_for == "again"


async def test_whoever_sits_out_misses_one_round_and_loses_nothing(writing):
    await writing.say("Di is sitting out")
    await ana_robs_ben(writing)
    assert writing.last("scores")["scores"]["Di"] == 2
    assert writing.state.round.players == FOUR


async def test_whoever_sits_out_of_top_face_misses_one_turn(contest):
    await contest.say("Ben is sitting out")
    makers = []
    for _ in range(6):
        makers.append(contest.waiting[1])
        await take_turns(contest, 1)
    assert "Ben" not in makers[:3] and "Ben" in makers[3:]


async def test_whoever_is_back_before_pens_go_down_writes_after_all(writing):
    await writing.say("Cy is sitting out", "Cy is back")
    assert writing.state.round.players == FOUR


async def test_whoever_left_can_come_back(writing):
    await writing.say("Di is leaving", "yes")
    await ana_robs_ben(writing)
    await writing.say("Di is back")
    await ana_robs_ben(writing)
    assert writing.state.round.players == FOUR


async def test_whoever_has_given_up_their_seat_can_come_back(writing):
    await writing.say("Eve is back")
    await ana_robs_ben(writing)
    assert writing.state.round.players == (*FOUR, "Eve")


async def test_a_latecomer_at_a_full_table_shares_a_seat():
    async with Evening("facade", EIGHT, flags="off") as table:
        await start_writing(table)
        assert "Ben and Ivy play as one" in await table.say("Ivy is joining", "no", "Ben")
        await play_round(table, "To Ivy: you are just in time", *NOTHING * 7)
        assert table.last("scores")["scores"]["Ben+Ivy"] == 0


async def test_above_eight_the_host_offers_pairs_or_takes_the_tables_own():
    names = "Ana, Ben, Cy, Di, Eve, Fay, Gus, Hal, Ivy and Joe"
    async with Evening("facade", ()) as table:
        assert "Ivy with Joe" in await table.say(names, "yes")
        await table.say("no", "Ana and Joe are a pair", "you choose")
        await start_writing(table)
        assert table.last("start")["players"] == ["Ana+Joe", "Ben", "Cy", "Di", "Eve", "Fay", "Gus", "Hal+Ivy"]


@pytest.mark.parametrize("last_two", ["Hal and Ana", "Hal and Hal"])
async def test_pairing_does_not_hide_a_repeated_name(last_two):
    async with Evening("facade", ()) as table:
        assert "twice" in await table.say(f"Ana, Ben, Cy, Di, Eve, Fay, Gus, {last_two}")


async def test_a_child_can_pair_with_an_adult_at_any_size():
    async with Evening("facade", ()) as table:
        await table.say("Ana, Ben, Cy, Di and Eve", "Cy and Eve are a pair")
        await start_reading(table)
        assert "Cy and Eve" in await table.say("To Eve: you skip well")
        assert table.last("reveal")["target"] == "Cy+Eve"


@pytest.mark.parametrize(
    ("words", "pack", "seconds"),
    [
        ("there are little ones playing", "children", 90),
        ("we're at work", "workmates", 45),
        ("keep it gentle and slow", "gentle", 120),
    ],
)
async def test_an_audience_sets_pack_pace_and_timers_for_this_game_only(words, pack, seconds):
    async with Evening("facade", flags="off") as table:
        await start_writing(table)
        assert f"{seconds} seconds" in await table.say(words)
        assert table.state.round.topic in load_pack([pack]).topics
        assert table.table.timer.left(table.table.clock.now()) == seconds
    assert load_settings() == Settings()
    async with Evening(resume=True) as table:
        assert table.table.settings.writing_seconds == seconds and table.table.settings.speed != 1


async def test_undo_takes_back_an_audience(writing):
    await writing.say("there are little ones playing", "undo")
    assert writing.table.settings.writing_seconds == 60
    assert writing.state.round.topic in load_pack().topics


async def test_another_topic_and_our_own_restart_the_writing(writing):
    first = writing.state.round.topic
    reply = await writing.say("another topic")
    assert writing.state.round.topic != first and writing.state.round.topic in reply
    assert "their wellies" in await writing.say("our topic is their wellies")
    await writing.say("undo", "undo")
    assert writing.state.round.topic == first


async def test_no_cards_takes_away_those_in_hand_and_deals_no_more(writing):
    for words in ("time left", "no cards"):
        await play_round(writing, *["To myself: I am great"] * 4)
        assert all(writing.state.hands.values())
        await writing.say(words)
    await play_round(writing, *["To myself: I am great"] * 4)
    assert not any(writing.state.hands.values())


async def test_no_singing_leaves_the_other_cards(writing):
    await writing.say("no singing")
    texts = {card.text for card in writing.state.cards.pile}
    assert {card.text for card in load_pack().cards} - texts == {
        "Sing it.",
        "Rap it.",
        "Say it like an opera star.",
        "Chant it like a spell.",
    }


async def test_a_pack_that_is_too_small_says_so(tmp_path):
    (pack := tmp_path / "two.txt").write_text("replace\nTopics:\ntheir socks\ntheir soup\n")
    async with Evening("facade", packs=(str(pack),), flags="off") as table:
        for _ in range(2):
            await start_reading(table)
            await table.say(*NOTHING * 4, SILENCE)
        assert "only 2 topics" in table.reply
