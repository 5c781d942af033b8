"""The phones can go on without a player who is not there."""

from tests.support.party import FOUR, OWN_DECK, Party, until


def may_skip(phone):
    return (question := phone.frame["question"]) and question["may_skip"] and question


async def test_a_player_whose_phone_is_on_can_be_skipped_only_after_two_calls():
    async with Party("facade", flags="off") as party:
        ana, ben = (await party.sit("Ana", "Ben")).values()
        await party.begin()
        await party.answer("writing", "done")
        for _ in range(2):
            await party.asked("compliment")
            await ben.catch_up()
            assert "Too late" in await ben.refused(type="skip", question=ben.frame["question"]["number"])
            assert "Ana's turn" in await ben.refused(type="say", text="skip Ana")
            await party.silence("compliment")
        await until(lambda: may_skip(ben))
        assert not may_skip(ana)
        await ben.send(type="say", text="skip Ana")
        await party.until(lambda: party.state.round.compliments == {"Ana": None})
        await party.until(lambda: party.question and party.question.player == "Ben")
        await ana.catch_up()
        assert not may_skip(ana)


async def test_a_face_maker_who_has_put_their_phone_down_for_good_sits_out():
    async with Party("contest", notes=OWN_DECK) as party:
        ana, ben, *_ = (await party.sit(*FOUR)).values()
        await party.begin()
        await ben.tap("Ana")
        await party.asked("shout")
        await ana.act("stand")
        while not may_skip(ben):
            await party.silence((await party.until(lambda: party.question)).wait)
            await party.until(lambda: party.question)
            await ben.catch_up()
        await ben.send(type="skip", question=may_skip(ben)["number"])
        await party.until(lambda: party.state.active == "Ben")
        assert party.state.present == FOUR[1:]


async def test_in_all_nuts_those_who_have_done_their_part_can_go_on_without_the_rest():
    async with Party("all-nuts", notes=OWN_DECK, sand_seconds=0) as party:
        ana, ben, *_ = (await party.sit(*FOUR)).values()
        await party.begin()
        for wait, own_part in (("ready", "ready"), ("matches", "done")):
            await party.asked(wait)
            await ana.catch_up()
            await ana.act(own_part)
            for _ in range(2):
                await party.silence(wait)
            await ana.send(type="skip", question=(await until(lambda: may_skip(ana)))["number"])
            assert not any(frame["question"]["may_skip"] for frame in ben.all("frame") if frame.get("question"))
            if wait == "ready":
                await party.answer("shout", "top face")
        await party.until(lambda: party.state.round == 2)
