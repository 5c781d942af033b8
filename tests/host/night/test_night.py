import pytest

from host.conversation.inputs import Talking
from host.night.saves import open_latest
from host.packs.pack import load_pack
from host.storage.family import Family, save_family
from host.storage.group import Group
from tests.support.table import FOUR, Evening, play_facade, play_round, spoken, start_reading, start_writing


async def test_the_host_asks_who_plays_confirms_and_suggests_a_game():
    async with Evening(players=()) as table:
        assert table.waiting_for == "players"
        assert "Ana, Ben, Cy and Di" in await table.post(spoken(table, "We are Ana, Ben, Cy and Di."))
        await table.agree()
        assert table.waiting_for == "game" and "How about Facade" in table.reply
        await table.say("yes")
        await start_writing(table)
        assert table.last("start") == {"event": "start", "game": "facade", "players": ["Ana", "Ben", "Cy", "Di"]}


async def test_the_family_filter_leaves_names_alone():
    async with Evening("facade", ()) as table:
        assert "Dick, Fanny, Cy and Di" in await table.say("Dick, Fanny, Cy and Di")


async def test_misheard_names_can_be_given_again():
    async with Evening("facade", ()) as table:
        await table.say("Ana, Bin, Cy and Di", "no", "Ana, Ben, Cy and Di")
        await start_writing(table)
        assert table.last("start")["players"] == ["Ana", "Ben", "Cy", "Di"]


@pytest.mark.parametrize(
    ("names", "reply"),
    [(",".join(f"a{number}" for number in range(17)), "17 people"), ("Ana, Ben, ana, Di", "twice")],
)
async def test_a_wrong_list_of_names_is_explained_and_asked_for_again(names, reply):
    async with Evening("facade", ()) as table:
        assert reply in await table.say(names)
        assert table.waiting_for == "players"


@pytest.mark.parametrize("names", ["Ben, Ann, Di and Anne.", "Ben, Ann, Di and Pause."])
async def test_a_spoken_name_that_would_be_confused_gets_a_nickname(names):
    async with Evening("facade", ()) as table:
        assert "What else can I call" in await table.post(spoken(table, names))
        assert "Ben, Ann, Di and Rocket" in await table.post(spoken(table, "Call her Rocket."))


async def test_an_unfinished_game_is_offered_once_and_then_the_same_players():
    async with Evening("facade") as table:
        await start_reading(table)
    async with Evening(players=()) as table:
        await table.say("yes")
        assert table.waiting == ("compliment", "Ana")
    async with Evening(players=()) as table:
        assert "Ana, Ben, Cy and Di again" in await table.say("no")
    async with Evening(players=()) as table:
        assert "to finish" not in table.reply
    async with Evening(resume=True) as table:
        assert table.waiting == ("compliment", "Ana")


async def test_three_players_are_offered_a_game_that_fits():
    async with Evening(players=("Ana", "Ben", "Cy")) as table:
        await table.agree()
        assert "How about the Big Contest" in table.reply
        assert "4 to 8" in await table.say("facade")


async def test_people_join_and_leave_between_games_and_the_tally_runs_on_through_a_resume():
    async with Evening("facade") as table:
        await play_facade(table)
        await table.say("Eve is joining", "yes", "Cy is leaving", "yes", "yes")
        await start_writing(table)
        assert table.last("start")["players"] == ["Ana", "Ben", "Di", "Eve"]
    async with Evening(resume=True) as table:
        await play_facade(table)
        assert "Ana, 2 wins" in table.reply


async def test_no_topic_comes_twice_until_the_deck_is_used_up():
    deck = load_pack([]).topics
    save_family(Family().with_group(Group("ours", seats=FOUR, used_topics=deck[4:])))
    topics = []
    for _ in range(2):
        async with Evening("facade") as table:
            for _ in range(5):
                await play_round(table, "Ben", "Ana", "Ana", "Ana")
            topics += table.state.topics.discards
    assert set(topics[:4]) == set(deck[:4])
    assert len(set(topics)) == 12


async def test_a_declined_game_is_offered_again_once_it_has_been_resumed():
    async with Evening("facade") as table:
        await start_reading(table)
    async with Evening(players=()) as table:
        await table.say("no")
    async with Evening(resume=True) as table:
        await table.say("Ben")
    async with Evening(players=()) as table:
        assert "to finish" in table.reply
        assert open_latest() is None  # no other table can take it while the question is open


async def test_a_phone_that_comes_or_goes_after_the_game_does_not_replay_its_ending():
    async with Evening("facade") as table:
        await play_facade(table)
        await table.say("Eve is joining", "yes")
        table.table.look_again()
        await table.post(Talking(False))
        assert (len(table.all("winner")), table.waiting_for, table.table.players[-1]) == (1, "again", "Eve")


async def test_reopening_a_game_seats_its_own_players_again():
    async with Evening("facade") as table:
        await play_facade(table)
        await table.say("Di is leaving", "yes", "undo", "undo", "yes", "undo", "To Di: I hum well")
        assert table.last("reveal")["target"] == "Di"


@pytest.mark.parametrize("names", ["Tom Lily Gran", "Tom Lily and Gran"])
async def test_names_may_be_typed_without_commas(names):
    async with Evening(players=()) as table:
        assert "I have Tom, Lily and Gran." in await table.say(names)


@pytest.mark.parametrize("words", ["the dog is asleep"])
async def test_a_sentence_in_place_of_names_brings_an_example(words):
    async with Evening(players=()) as table:
        assert "like: Ana, Ben, Cy and Di" in await table.say(words, words)


async def test_a_name_of_two_words_stays_whole():
    async with Evening(players=()) as table:
        assert "I have Mary Jane, Tom and Gran." in await table.say("Mary Jane, Tom, Gran")


async def test_the_box_is_asked_about_only_once_top_face_is_chosen():
    async with Evening() as table:
        assert table.waiting_for == "game"
        assert "Top Face cards" in await table.say("the race")


async def test_the_other_games_on_offer_are_those_that_fit():
    async with Evening(players=("Ana", "Ben", "Cy")) as table:
        assert table.reply.endswith("pick another: the Infernal Race or All Nuts.")
        assert "Which game" in await table.say("no")


async def test_help_before_a_game_offers_only_what_works():
    async with Evening(players=()) as table:
        reply = await table.say("help")
        assert "rules" in reply and "score" not in reply
