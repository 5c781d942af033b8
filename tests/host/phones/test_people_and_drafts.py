"""A phone belongs to a person, and what it writes is in the journal."""

import pytest

from host.storage.folders import saves_folder
from tests.support.party import EIGHT, FOUR, OWN_DECK, Party, until


async def writing(party, *names):
    phones = await party.sit(*names)
    await party.begin()
    await party.asked("writing")
    for phone in phones.values():
        await phone.catch_up()
    return phones


async def test_words_that_were_taken_back_are_not_sent_when_time_is_up():
    async with Party("facade", flags="off") as party:
        ana = (await writing(party, "Ana"))["Ana"]
        await ana.act("hand_in", target="Ben", text="You smell", anyway=True)
        await ana.act("take_back")
        assert ana.view["draft"] == {"target": None, "text": "You smell", "withdrawn": "You smell"}
        await ana.act("draft", target="Ben", text="You smell")  # as a page that was not told would send
        await party.silence("writing")
        assert (await party.asked("compliment")).player == "Ana" and party.all("reveal") == []


async def test_a_draft_goes_in_with_a_target_and_stays_out_once_that_is_unticked():
    async with Party("facade", flags="off") as party:
        ana, ben = (await writing(party, "Ana", "Ben")).values()
        await ana.act("draft", target="Ben", text="You hum well")
        for target in ("Ana", None):
            await ben.act("draft", target=target, text="You smell")
        await party.silence("writing")
        assert (await party.asked("compliment")).player == "Ben"
        assert [reveal["text"] for reveal in party.all("reveal")] == ["You hum well"]


async def test_a_draft_outlives_the_host_and_its_phone():
    async with Party("facade", flags="off") as party:
        ana, ben = (await writing(party, "Ana", "Ben")).values()
        await ana.act("draft", target="Ben", text="You hum")
        await party.table.household.stored()
        (save,) = saves_folder().glob("*.jsonl")
        at_the_kill = save.read_bytes()
    save.write_bytes(at_the_kill)
    async with Party(resume=True, flags="off") as party:
        ben, borrowed = await party.enter(token=ben.token), await party.enter()
        await borrowed.act("sit", name="Ana", moving=True)
        await ben.act("let_in", seat="Ana", allowed=True)
        await until(lambda: borrowed.view)
        assert (borrowed.view["draft"]["target"], borrowed.view["draft"]["text"]) == ("Ben", "You hum")


async def test_a_draft_follows_its_seat_and_its_target_when_a_latecomer_shares_one():
    async with Party("facade", EIGHT, flags="off") as party:
        ana, hana = (await writing(party, "Ana", "Hana")).values()
        await ana.act("draft", target="Hana", text="You hum well")
        await hana.act("draft", target="Ana", text="You bake well")
        await party.answer("writing", "Omar is joining")
        await party.answer("confirm", "yes")
        await party.silence("writing")
        await party.asked("compliment")
        written = {c.author: (c.target, c.text) for c in party.state.round.compliments.values()}
        assert written == {"Ana": ("Hana+Omar", "You hum well"), "Hana+Omar": ("Ana", "You bake well")}


async def test_both_phones_of_a_pair_stay_and_act_for_the_seat():
    async with Party("facade", players=(), flags="off") as party:
        phones = await party.sit(*FOUR, "Eve")
        await party.answer("players", "that's everyone")
        await party.answer("confirm", "Cy and Eve are a pair")
        while not party.table.night.match:
            await party.answer("confirm", "yes")
            await party.until(lambda: party.question)
        await phones["Eve"].catch_up()
        await phones["Eve"].act("hand_in", target="Ana", text="You hum well", anyway=False)
        await phones["Cy"].catch_up()
        assert (phones["Cy"].frame["seat"], phones["Cy"].view["own_compliment"]["text"]) == ("Cy+Eve", "You hum well")


async def test_a_pairs_second_phone_needs_the_first_to_agree_and_takes_no_other_seat():
    async with Party("facade", players=(), flags="off") as party:
        first, ben = (await party.sit("Cy+Eve", "Ben")).values()
        second = await party.enter()
        await party.until(lambda: any("Cy and Eve" in line for line in party.lines))
        assert second.frame["seats"][0] == {
            "name": "Cy+Eve",
            "people": ["Cy", "Eve"],
            "phone": "here",
            "partners": ["Eve"],
        }
        await second.act("sit", name="Eve")
        await ben.catch_up()
        assert (second.frame["seat"], ben.frame["requests"]) == (None, [])
        await first.act("let_in", seat="Eve", allowed=True)
        await until(lambda: second.frame["seat"] == "Cy+Eve")
        assert (first.frame["seat"], len(second.frame["seats"])) == ("Cy+Eve", 2)


async def test_a_newcomer_by_phone_stays_when_another_player_sits_out():
    async with Party("facade", flags="off") as party:
        await party.begin()
        await party.answer("writing", "finish the game")
        await party.answer("confirm", "yes")
        await party.asked("again")
        eve = (await party.sit("Eve"))["Eve"]
        await party.answer("again", "Ben is sitting out")
        await party.answer("confirm", "yes")
        await party.asked("again")
        await eve.catch_up()
        assert (party.table.players, eve.frame["seat"]) == (("Ana", "Cy", "Di", "Eve"), "Eve")


async def test_a_dropped_line_leaves_the_keepsake_on_the_phone():
    async with Party("facade", flags="off") as party:
        phones = await writing(party, "Ana", "Ben", "Cy")
        await phones["Ana"].act("hand_in", target="Ben", text="You hum well", anyway=False)
        await phones["Cy"].act("hand_in", target="Ben", text="You bake well", anyway=False)
        await party.answer("writing", "finish the game")
        await party.answer("confirm", "yes")
        await party.answer("again", "read Ben's compliments")
        await until(lambda: "You hum well" in str(phones["Ben"].frame["keepsakes"]))
        await party.answer("again", "drop number one")
        await party.answer("confirm", "yes")
        await until(lambda: "You hum well" not in str(phones["Ben"].frame["keepsakes"]))
        assert "You bake well" in phones["Ben"].frame["keepsakes"][0]["html"]


async def test_in_the_race_nobody_is_no_pass_and_a_guesser_gives_up_only_for_themselves():
    async with Party("race", notes=OWN_DECK) as party:
        phones = await party.sit(*FOUR)
        await party.begin()
        await party.answer("starter", "Ana")
        await party.answer("ready", "ready")
        await party.asked("guess")
        card = party.state.hands["Ana"]
        await phones["Ana"].act("say", text="nobody")
        await phones["Ben"].act("say", text="Ana passes")
        await phones["Ben"].act("say", text="nobody")
        await party.until(lambda: party.state.still_guessing == ("Cy", "Di"))
        await party.answer("guess", "nobody")
        await phones["Cy"].act("say", text="nobody")
        await party.until(lambda: party.state.still_guessing == ("Di",))
        assert party.state.hands["Ana"] == card
        await phones["Ana"].act("say", text="nobody")  # with one guesser left, a swap is allowed
        await party.until(lambda: party.state.hands["Ana"] != card)


async def test_somebody_who_has_left_changes_nothing_from_their_phone():
    async with Party("facade", flags="off") as party:
        di = (await writing(party, "Di"))["Di"]
        await party.answer("writing", "Di has to go")
        await party.answer("confirm", "yes")
        await party.asked("writing")
        await di.act("command", meaning="undo")
        await party.until(lambda: "That's for those who are in this game." in party.lines)
        assert "wasn't sent" in await di.refused(type="say", text="done")
        await di.act("say", text="Ben has to go")
        await party.until(lambda: party.lines.count("That's for those who are in this game.") == 2)
        assert party.state.seated == ("Ana", "Ben", "Cy") and di.frame["question"]["choices"] == []


async def test_a_phone_cannot_correct_anothers_compliment():
    async with Party("facade", flags="off") as party:
        ben = (await writing(party, "Ben"))["Ben"]
        await party.answer("writing", "done")
        await party.answer("compliment", "To Ben: you hum well")
        await party.asked("compliment")
        await ben.act("say", text="Host, no wait, I meant Cy")
        await party.until(lambda: "That's for Ana to say." in party.lines)
        assert party.state.round.compliments["Ana"].target == "Ben"


async def test_a_draft_for_somebody_whose_seat_was_undone_has_no_target():
    async with Party("facade", flags="off", notes={"targets_only": False}) as party:
        ana = (await writing(party, "Ana"))["Ana"]
        await party.answer("writing", "done")
        for _ in FOUR:
            await party.answer("compliment", "I have nothing")
        await party.answer("veto_window", "Finn is joining")
        await party.answer("veto_window", "go on")
        await party.asked("writing")
        await ana.catch_up()
        await ana.act("draft", target="Finn", text="You hum well")
        for wait, words in [("writing", "undo"), ("confirm", "yes"), ("veto_window", "undo"), ("veto_window", "go on")]:
            await party.answer(wait, words)
        await party.asked("writing")
        await ana.catch_up()
        assert (ana.view["draft"]["target"], ana.view["draft"]["text"]) == (None, "You hum well")


async def test_in_all_nuts_a_phone_that_is_done_ends_only_its_own_picks():
    async with Party("all-nuts", notes=OWN_DECK) as party:
        ana = (await party.sit(*FOUR))["Ana"]
        await party.begin()
        await party.answer("ready", "ready")
        await party.silence("shout")
        await party.answer("shout", "top face")
        for _ in range(2):
            await party.asked("matches")
            party.question = None
            await ana.act("say", text="that's all")
        await party.asked("matches")
        assert (party.state.round, party.state.still_guessing) == (1, ("Ben", "Cy", "Di"))


@pytest.mark.parametrize("words", ["I have to go", "I'm leaving", "gotta go", "I'm off to bed"])
async def test_a_player_who_types_that_they_are_going_leaves_and_the_night_goes_on(words):
    async with Party("facade", flags="off") as party:
        di = (await writing(party, "Di"))["Di"]
        await di.send(type="say", text=words)
        await di.tap("yes")
        await party.until(lambda: party.state.seated == FOUR[:3])
