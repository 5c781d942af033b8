import asyncio

import pytest

from tests.support.party import FOUR, OWN_DECK, Party, until


async def writing(party, *names):
    phones = await party.sit(*names)
    await party.begin()
    await until(lambda: all(phone.view.get("phase") == "writing" for phone in phones.values()))
    return phones.values()


async def test_at_time_up_a_draft_with_a_target_is_in_and_one_without_is_called_on():
    async with Party("facade") as party:
        ana, ben = await writing(party, "Ana", "Ben")
        await ana.act("hand_in", target="Cy", text="First try", anyway=True)
        await ana.act("take_back")
        await ana.act("draft", target="Di", text="You are so")
        await ben.act("draft", target=None, text="Hmm")
        await party.silence("writing")
        assert (await party.asked("compliment")).player == "Ben"
        assert "Too late" in await ana.refused(type="hand_in", round=1, target="Cy", text="For Ben", anyway=True)
        await ben.act("hand_in", target="Ben", text="I am patient", anyway=False)
        await party.until(lambda: len(party.all("reveal")) == 2)
        assert [(r["target"], r["text"]) for r in party.all("reveal")] == [
            ("Di", "You are so"),
            ("Ben", "I am patient"),
        ]


async def test_a_thorn_is_offered_back_to_its_author_alone():
    async with Party("facade") as party:
        ana, ben = await writing(party, "Ana", "Ben")
        await ana.act("hand_in", target="Ben", text="You're pretty smart, for someone your age.", anyway=False)
        await ben.catch_up()
        assert (len(ana.all("thorn")), ben.all("thorn"), ben.view["handed_in"]) == (1, [], [])
        assert "I wondered about the words" in ana.all("thorn")[0]["text"]
        await ana.act("hand_in", target="Ben", text="You make wonderful soup.", anyway=False)
        assert ana.view["handed_in"] == ["Ana"]


@pytest.mark.parametrize("language_model", [False, True])
async def test_a_resting_draft_is_judged_ahead_but_never_by_a_language_model(language_model, monkeypatch):
    monkeypatch.setattr("host.games.facade.controls.RESTING_SECONDS", 0)
    async with Party("facade") as party:
        (ana,) = await writing(party, "Ana")
        judged = []
        party.table.uses_language_model = language_model
        monkeypatch.setattr(party.table.flagger, "begin", lambda text, **_: judged.append(text))
        await ana.act("draft", target=None, text="You are")
        assert judged == ([] if language_model else ["You are"])


async def test_an_overlong_compliment_and_a_stale_button_are_refused():
    async with Party("facade") as party:
        ana = (await party.sit("Ana"))["Ana"]
        ready = (await until(lambda: ana.frame["question"]))["number"]
        await party.begin()
        assert "Too late" in await ana.refused(type="answer", question=ready, choice="ready")
        assert "300" in await ana.refused(type="hand_in", round=1, target="Ben", text="x" * 301, anyway=True)


async def guessing(party):
    phones = await party.sit(*FOUR)
    await party.begin()
    await party.answer("starter", "Ana")
    await party.answer("shout", "top face")
    await until(lambda: all(phone.view.get("phase") == "guess" for phone in phones.values()))
    return phones.values()


async def test_of_two_taps_at_once_the_nearer_wins_and_the_other_may_point_again(monkeypatch):
    monkeypatch.setattr("host.games.top_face.controls.AT_ONCE", 2)  # both must arrive in time on a slow machine
    async with Party("contest", notes=OWN_DECK) as party:
        ana, ben, cy, _ = await guessing(party)
        card = ana.view["card"] % 36 + 1
        await asyncio.gather(ben.act("point", card=card, off_centre=0.9), cy.act("point", card=card, off_centre=0.1))
        await party.until(lambda: party.state.claims)
        await ben.catch_up()
        assert (ben.view["claims"], ben.view["picks_left"]) == ({str(card): "Cy"}, 1)
        assert f"Cy has card {card}" in str(ben.messages)


async def test_a_guesser_cannot_tap_twice_shout_or_play_while_paused():
    async with Party("contest", notes=OWN_DECK) as party:
        ana, ben, cy, _ = await guessing(party)
        face, deal = ana.view["card"], ana.view["deal"]
        await ben.send(type="point", deal=deal, card=face % 36 + 1, off_centre=0)
        await ben.refused(type="point", deal=deal, card=face, off_centre=0)
        await cy.refused(type="pass", deal=deal)
        assert "face before" in await cy.refused(type="point", deal=deal - 1, card=face, off_centre=0)
        await cy.act("command", meaning="pause")
        await until(lambda: cy.frame["paused"])
        assert "paused" in await cy.refused(type="point", deal=deal, card=face, off_centre=0)
        assert party.all("scores") == []


async def test_with_timers_off_a_phones_shout_ends_the_faces_of_all_nuts():
    async with Party("all-nuts", notes=OWN_DECK, sand_seconds=0) as party:
        ana = (await party.sit(*FOUR))["Ana"]
        await party.begin()
        await party.answer("ready", "ready")
        await party.asked("shout")
        await ana.catch_up()
        await ana.act("shout")
        await party.until(lambda: party.state.phase == "picks")
