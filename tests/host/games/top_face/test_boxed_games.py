"""The three games with the box, through the public events."""

import pytest

from host.conversation.inputs import Said, Shouted
from host.understanding.origin import Source
from tests.support.table import SILENCE, Evening

LISTED_WAITS = {"confirm", "starter", "ready", "shout", "guess", "matches", "again"}


async def begin(table):
    await table.agree()
    if table.waiting_for == "starter":
        await table.say("Ana")


def scores(table):
    return table.last("scores")["scores"]


def kinds(table):
    return [event["event"] for event in table.latest if event["event"] not in ("say", "heard")]


async def picking(table):
    await table.say("ready", SILENCE, "top face")


async def test_a_whole_contest_ends_with_a_reveal_from_last_place_to_first():
    async with Evening("contest") as table:
        await begin(table)
        for active, result in [
            ("Ana", "Di got it"),
            ("Ben", "that was Di"),
            ("Cy", "Di"),
            ("Di", "Ben found it"),
            ("Ana", "no one"),
        ]:
            assert table.waiting == ("shout", active)
            await table.say("top face")
            assert table.waiting == ("guess", active)
            await table.say(result)
            assert kinds(table) == ["scores", "waiting"]
        reveal = await table.say("TOP FACE!", "Di got it")
        assert kinds(table) == ["scores", "winner", "waiting"]
        assert scores(table) == {"Ana": 1, "Ben": 4, "Cy": 1, "Di": 9}
        assert [event["round"] for event in table.all("scores")] == [1, 2, 3, 4, 5, 6]
        assert reveal.index("Ana and Cy have 1") < reveal.index("down to Ben and Di") < reveal.index("9 points")
        assert (table.last("winner")["players"], table.waiting_for) == (["Di"], "again")
        assert {event["for"] for event in table.all("waiting")} <= LISTED_WAITS


@pytest.mark.parametrize("game", ["contest", "race", "all-nuts"])
async def test_a_table_that_says_no_to_everything_also_plays_with_the_box(game):
    async with Evening(game) as table:
        while table.waiting_for == "confirm":
            await table.say("no")
        assert table.state.boxed


async def test_the_score_is_a_secret_until_the_table_opens_it():
    async with Evening("contest") as table:
        await begin(table)
        assert not any(character.isdigit() for character in await table.say("top face", "Cy got it", "score"))
        assert "Cy, 2. Ana, 1." in await table.say("open scores", "score")
        assert "Cy, 4." in await table.say("top face", "Cy got it")


async def test_one_pass_and_a_penalty_that_leaves_the_guess_open():
    async with Evening("contest") as table:
        await begin(table)
        await table.say("top face", "Ben got it", "pass")
        assert "one pass" in await table.say("top face", "pass")
        await table.say("Ana pointed at too many")
        assert table.waiting == ("guess", "Ben")
        await table.say("nobody")
        assert scores(table) == {"Ana": 0, "Ben": 2, "Cy": 0, "Di": 0}


async def test_undo_asks_before_it_reopens_a_turn_and_why_explains_the_new_result():
    async with Evening("contest") as table:
        await begin(table)
        await table.say("top face", "Ben got it", "undo")
        assert "Ben's find" in await table.say("yes")
        assert "Cy found Ana's face" in await table.say("Cy got it", "why")
        assert scores(table) == {"Ana": 1, "Ben": 0, "Cy": 2, "Di": 0}


async def test_silence_never_scores_a_contest_turn():
    async with Evening("contest") as table:
        await begin(table)
        await table.say("top face", *[SILENCE] * 5)
        assert (table.all("scores"), table.table.conversation.paused) == ([], True)


async def test_a_whole_race_in_which_the_host_keeps_quiet_while_the_sand_runs():
    async with Evening("race") as table:
        await begin(table)
        for active in ["Ana", "Ben", "Cy", "Di"] * 2:
            finder = "Ben" if active == "Cy" else "Cy"
            assert table.waiting == ("ready", active)
            await table.say("ready")
            for call in (f"{finder} got it", f"{finder}!", "nobody", "swap"):
                assert await table.say(call) == ""
            await table.say(SILENCE)
            assert (table.waiting, kinds(table)) == (("guess", active), ["waiting"])
            await table.say("Ana got it" if active == "Di" else "nobody")
        assert scores(table) == {"Ana": 4, "Ben": 4, "Cy": 8, "Di": 4}
        assert (len(table.all("scores")), table.last("winner")["players"]) == (8, ["Cy"])


@pytest.mark.parametrize(
    ("heard", "finds"), [("Ben got it. Cy got it. Ben got it.", 3), ("Ben got it, Ben got it!", 1), ("Ben!", 0)]
)
async def test_finds_that_run_together_each_count_but_an_echo_or_a_cheer_does_not(heard, finds):
    async with Evening("race") as table:
        await begin(table)
        await table.say("ready")
        await table.post(Said(heard, Source.VOICE, table.table.clock.now()))
        assert table.state.finds == finds


@pytest.mark.parametrize(("made_at", "waiting"), [(29.5, ("guess", "Ana")), (30.2, ("ready", "Ben"))])
async def test_a_find_called_before_the_bell_does_not_use_up_the_last_card(made_at, waiting):
    async with Evening("race") as table:
        await begin(table)
        table.table.speech.listens = True
        await table.say("ready", SILENCE)
        await table.post(Said("Ben got it", Source.VOICE, made_at))
        assert (table.state.scores["Ben"], table.waiting) == (1, waiting)


async def test_a_resumed_race_keeps_its_finds_and_does_not_refill_the_sand():
    async with Evening("race") as table:
        await begin(table)
        await table.say("ready")
        table.table.set_timer(table.table.timer.with_left(12, table.table.clock.now()))
        await table.say("Ben got it")
    async with Evening(resume=True) as table:
        assert "1 found so far" in table.reply
        assert "12 seconds" in await table.say("time left")


async def test_with_timers_off_the_table_says_when_a_race_turn_is_over():
    async with Evening("race", sand_seconds=0) as table:
        await begin(table)
        await table.say("ready", "Ben got it", "time's up", "nobody")
        assert table.waiting == ("ready", "Ben")


@pytest.mark.parametrize("game", ["contest", "race"])
async def test_an_empty_deck_ends_the_game(game):
    async with Evening(game) as table:
        await begin(table)
        await table.say("top face" if game == "contest" else "ready", "the deck is empty")
        assert kinds(table) == ["scores", "winner", "waiting"]


async def test_a_whole_game_of_all_nuts_with_an_extra_round():
    async with Evening("all-nuts") as table:
        await begin(table)
        await table.say("Ben passes")
        for _ in range(3):
            assert table.waiting == ("ready", None)
            await picking(table)
            assert table.waiting == ("matches", None)
            reply = await table.say("Ana and Ben found each other", "that's all")
        assert "level at the top" in reply
        await picking(table)
        await table.say("Cy found Ben and Di, Ana was guessed by Di", "Ben found Cy. That's all")
        assert scores(table) == {"Ana": 11, "Ben": 12, "Cy": 4, "Di": 3}
        assert table.last("winner")["players"] == ["Ben"]


async def test_in_all_nuts_noticing_the_end_is_the_players_job():
    async with Evening("all-nuts") as table:
        await begin(table)
        assert "not yet" in (await table.say("ready", "top face")).lower()
        assert "30" not in await table.say("time left")
        assert (await table.say(SILENCE), table.waiting) == ("", ("shout", None))
        assert "sand" in await table.say(SILENCE)


async def test_a_shout_is_judged_by_when_it_was_made_and_not_by_when_it_was_recognised():
    async with Evening("all-nuts") as table:
        await begin(table)
        await table.say("ready", SILENCE)
        assert "too early" in await table.post(Shouted(Source.VOICE, at=29.8))
        await table.post(Shouted(Source.VOICE, at=30.1))
        assert table.waiting_for == "matches"


@pytest.mark.parametrize("answers", [["Cy"], ["Cy found Ben"], ["that's all", "no"]])
async def test_the_host_asks_who_holds_a_card_that_two_claim(answers):
    async with Evening("all-nuts") as table:
        await begin(table)
        await picking(table)
        assert "Ana or Cy" in await table.say("Ana found Ben", "Cy found Ben")
        await table.say(*answers, "that's all")
        assert scores(table) == {"Ana": 0, "Ben": 2, "Cy": 1, "Di": 0}


async def test_the_game_goes_on_when_the_active_player_has_to_go():
    async with Evening("contest") as table:
        await begin(table)
        assert "two cards" in await table.say("Ana has to go", "yes")
        assert table.waiting == ("shout", "Ben")


async def test_a_child_who_does_not_know_what_to_do_or_say_is_told():
    async with Evening("contest") as table:
        await begin(table)
        assert "point at the purple card" in await table.say("top face", "help")
        assert "Give me the name" in await table.say("me")


async def test_a_pair_is_spoken_of_as_two():
    async with Evening("contest", players=("Ana", "Ben", "Cy+Eve")) as table:
        await begin(table)
        assert "Cy and Eve take the purple card" in await table.say("top face", "Cy got it")
