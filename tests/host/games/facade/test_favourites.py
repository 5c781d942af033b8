"""The pick of the round."""

from host.conversation.inputs import Said
from host.understanding.origin import Source
from tests.support.groups import stored_group
from tests.support.party import Party, until
from tests.support.table import SILENCE, Evening, keepsake, play_round, spoken, start_reading

ROUND = ("To Ben: you make good soup", "To myself: I hum well", "To Ben: you are wise", "To Ana: you are brave")
OFFER = "let's pick favourites"


def facade(**options):
    return Evening("facade", flags="off", **options)


async def picking(table):
    await table.say(OFFER)
    await start_reading(table)
    await table.say(*ROUND, "go on")
    assert table.waiting == ("starter", "Ana")


def said(table):
    return " ".join(event["text"] for event in table.all("say"))


async def test_it_is_offered_once_to_a_group_and_needs_no_answer():
    for offers in (1, 0):
        async with facade() as table:
            for _ in range(3):
                await play_round(table, *ROUND)
            assert said(table).count(OFFER) == offers
            assert "starter" not in {event["for"] for event in table.all("waiting")}


async def test_a_group_that_has_taken_it_up_plays_it_next_time():
    async with facade() as table:
        await table.say(OFFER)
    assert stored_group().favourites
    async with facade() as table:
        await start_reading(table)
        await table.say(*ROUND, "go on")
        assert table.waiting == ("starter", "Ana")
        await table.say("no more favourites")
        assert len(table.all("scores")) == 1
    assert stored_group().favourites is False


async def test_the_pick_moves_no_petals_and_earns_an_award_a_star_and_a_replay():
    async with facade() as table:
        await picking(table)
        await table.say("Cy", "the one about soup", "Ana's", "I liked Ana's best")
        assert table.last("scores")["scores"] == {"Ana": 0, "Ben": 2, "Cy": 1, "Di": 4}
        await table.agree()
        assert "Ana, to Ben: “you make good soup”" in await table.say("what was the pick of the round?")
        await table.say("finish the game", "yes")
        assert table.table.group.records[-1].part_of("Ana").award.startswith("award.favourite")
        farewell = await table.say("no")
        assert "you make good soup" in farewell and "wise" not in farewell
    page = keepsake("Ben")
    assert page.count("pick of the round") == 1 and page.index("pick of the round") < page.index("good soup")


async def test_nobody_picks_their_own_and_one_vote_is_not_enough():
    async with facade() as table:
        await picking(table)
        assert "Ben, Cy or Di" in await table.say("Ana")
        await table.say("Ana", "Cy", "pass", SILENCE)
        await table.agree()
        assert "there was no pick" in await table.say("whose was the pick of the round?")


async def test_a_known_voice_has_one_vote_however_often_it_calls():
    async with facade() as table:
        await picking(table)
        for _ in range(4):
            await table.post(Said("Ben", Source.VOICE, table.table.clock.now(), by="Di"))
        assert (table.state.round.picks, table.waiting) == ({"Di": "Ben"}, ("starter", "Ana"))


async def test_one_voice_speaks_for_all_only_if_nobody_objects():
    async with facade() as table:
        await picking(table)
        await table.post(spoken(table, "we all pick Ben"))
        await table.post(spoken(table, "no, not me"))
        assert (table.state.round.picks, table.waiting) == ({}, ("starter", "Ana"))
        await table.post(spoken(table, "we all pick Cy"))
        assert "3 votes" in await table.say(SILENCE)


async def test_a_silent_table_is_not_asked_seat_by_seat():
    async with facade() as table:
        await picking(table)
        await table.say(SILENCE, SILENCE)
        assert len(table.all("scores")) == 1


async def test_a_vote_can_be_corrected_and_undone_even_after_the_scoring():
    async with facade() as table:
        await picking(table)
        await table.say("Ben", "no wait, I meant Cy", "Cy", "Di", "undo")
        assert (table.state.round.picks, table.waiting) == ({"Ana": "Cy", "Ben": "Cy"}, ("starter", "Cy"))
        await table.say("Ana", "Cy")
        await table.agree()
        await table.say("undo")
        while table.waiting_for != "starter":
            await table.say("yes" if table.waiting_for == "confirm" else "undo")
        assert (table.state.history, table.waiting) == ((), ("starter", "Di"))


async def test_after_a_veto_a_break_and_a_leaver_the_picking_goes_on():
    async with facade(players=("Ana", "Ben", "Cy", "Di", "Eve")) as table:
        await table.say(OFFER)
        await start_reading(table)
        await table.say(*ROUND, "To Di: you glow", "go on", "Cy", "Di", "veto Cy", "veto it")
    async with Evening(resume=True) as table:
        assert table.waiting == ("starter", "Ana")
        await table.say("Eve has to go", "yes", "Di", "Eve", "Eve")
        await table.agree()
        assert "Di and Eve had the pick" in await table.say("who had the pick of the round?")


async def test_a_dropped_favourite_is_not_replayed():
    async with facade() as table:
        await picking(table)
        await table.say("we all pick Cy")
        await table.agree()
        await table.say("what did Cy say", "drop that compliment", "yes", "finish the game", "yes")
        assert "wise" not in await table.say("no")


async def test_phones_pick_at_once_and_in_secret_while_the_others_are_asked():
    async with Party("facade", flags="off", notes={"favourites": True}) as party:
        phones = await party.sit("Ana", "Ben", "Cy")
        await party.begin()
        await party.asked("writing")
        for phone in phones.values():
            await phone.act("hand_in", round=1, target="Di", text="You shine", anyway=True)
        await party.silence("writing")
        await party.asked("compliment")
        party.table.post(Said("I have nothing", Source.KEYBOARD, party.table.clock.now()))
        await party.silence("veto_window")
        assert (await party.asked("starter")).player == "Di"
        assert "somebody else's" in await phones["Ana"].refused(type="pick", round=1, author="Ana")
        await phones["Ana"].act("pick", author="Ben")
        await phones["Cy"].act("pick", author="Ana")
        await phones["Cy"].act("pick", author="Ben")
        await phones["Ben"].catch_up()
        assert phones["Ben"].view["picking"] == {"among": ["Ana", "Cy"], "done": False, "own": None}
        party.table.post(Said("Ben", Source.KEYBOARD, party.table.clock.now()))
        await phones["Ben"].act("pick", author=None)
        await until(lambda: party.all("scores"))
        assert any("Ben" in line and "3 votes" in line for line in party.lines)


async def test_the_hosts_own_players_are_not_asked_to_pick():
    async with Evening("facade", (), flags="off") as table:
        await table.say("I'm on my own", "Ana")
        await table.say(OFFER)
        await play_round(table, "To myself: I hum well")
        assert len(table.all("scores")) == 1
