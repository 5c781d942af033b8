"""Whole games in which one page is double-tapped, reloaded and dropped at random."""

import json
import random
from collections import Counter

import pytest
from playwright.async_api import expect

from tests.support.browser import button, card, double_tap, write
from tests.support.party import FOUR, OWN_DECK, Party

pytestmark = pytest.mark.asyncio(loop_scope="session")


class ClumsyAna:
    """Her phone is a page, which keeps every frame. The others' phones are bare sockets, which drop too."""

    def __init__(self, party, seed):
        self.party, self.chance = party, random.Random(seed)
        self.frames, self._line = [], None

    async def sit(self, pages):
        self.others = await self.party.sit(*self.party.table.players[1:])
        self.page = await pages.open("about:blank")
        await self.page.route_web_socket("**/socket", self._carry)
        await self.page.goto(self.party.invitation.link())
        await double_tap(self.page, button(self.page, "Ana"))
        await expect(self.page.locator("#who b")).to_have_text("Ana")
        await self.party.begin()

    def _carry(self, line):
        def pass_on(message):
            self.frames.append(json.loads(message))
            line.send(message)

        self._line = line, line.connect_to_server()
        self._line[1].on_message(pass_on)

    async def stumble(self):
        match self.chance.choice(["reload", "drop", "another drops", "nothing", "nothing"]):
            case "reload":
                await self.page.reload()
            case "drop":
                welcomes = self._welcomes()
                for end in self._line:
                    await end.close()
                await self.party.until(lambda: self._welcomes() > welcomes)
                await expect(self.page.locator("#status")).to_be_empty()
            case "another drops":
                name = self.chance.choice(list(self.others))
                old = self.others[name]
                await old.close()
                self.others[name] = await self.party.enter(token=old.token)
                self.others[name].messages[:0] = old.messages

    def _welcomes(self):
        return sum(frame["type"] == "welcome" for frame in self.frames)

    async def tap(self, control):
        await self.stumble()
        await expect(control).to_be_enabled()
        state = self.party.state

        async def shown():
            await self.party.until(lambda: self.party.state is not state and self.party.question)

        await double_tap(self.page, control, self.chance.choice([None, shown]))
        await shown()

    def seen_by_each(self):
        return {"Ana": self.frames} | {name: phone.messages for name, phone in self.others.items()}


async def test_facade(pages):
    async with Party("facade", flags="off") as party:
        ana = ClumsyAna(party, "facade")
        await ana.sit(pages)
        for number in range(1, 7):
            await party.until(lambda number=number: party.state.round.number == number and party.question)
            await expect(ana.page.locator("#kicker")).to_contain_text(f"Round {number}")
            await write(ana.page, "Ben", f"Ana's secret {number}")
            await ana.tap(button(ana.page, "Hand it in"))
            for author, target in {"Ben": "Cy", "Cy": "Cy", "Di": "Ana"}.items():
                await ana.others[author].catch_up()
                assert f"Ana's secret {number}" not in str(ana.others[author].messages)
                assert f"Ben's secret {number}" not in str(ana.frames)
                await ana.others[author].act("hand_in", target=target, text=f"{author}'s secret {number}", anyway=True)
            while (await party.asked("ready", "veto_window")).wait == "ready":
                await party.answer("ready", "done")
            await ana.tap(button(ana.page, "Go on"))
        await party.asked("again")
        assert party.all("scores")[-1]["scores"] == {"Ana": 12, "Ben": 0, "Cy": 12, "Di": 24}
        assert [r["text"] for r in party.all("reveal")] == [f"{p}'s secret {n}" for n in range(1, 7) for p in FOUR]


@pytest.mark.parametrize("game", ["contest", "race", "all-nuts"])
async def test_top_face(pages, game):
    async with Party(game, FOUR[:3], notes=OWN_DECK) as party:
        ana, dealt, scores = ClumsyAna(party, game), {}, Counter()
        for_a_find = 1 if game == "race" else 2
        await ana.sit(pages)
        while (question := await party.until(lambda: party.question)).wait != "again":
            state = party.state
            dealt[state.deals] = state.hands
            assert not state.passed
            if state.phase == "starter":
                await ana.tap(button(ana.page, "Ana"))
            elif (
                state.phase in ("ready", "shout")
                and "Ana" in state.makers
                and (state.phase == "shout" or "Ana" not in state.ready)
            ):
                await ana.tap(button(ana.page, "Ready" if state.phase == "ready" else "TOP FACE!"))
            elif state.phase in ("ready", "shout"):
                await party.answer(question.wait, "ready" if state.phase == "ready" else "top face")
            elif state.phase == "sand" or (state.phase == "guess" and game == "race"):
                await party.silence(question.wait)
            elif state.active == "Ana":
                await ana.others["Ben"].act("point", deal=state.deals, card=state.hands["Ana"], off_centre=0)
                await party.until(lambda state=state: party.state is not state)
                scores.update(Ana=1, Ben=for_a_find)
            elif state.active:
                await ana.tap(card(ana.page, state.hands[state.active]))
                scores.update({"Ana": for_a_find, state.active: 1})
            else:
                await ana.tap(card(ana.page, state.hands["Ben"]))
                assert party.state.picks_left("Ana") == 1
                await party.answer("matches", "that's all")
                scores.update(Ana=1, Ben=2)

        assert Counter(party.all("scores")[-1]["scores"]) == scores
        for seat, messages in ana.seen_by_each().items():
            views = [message["view"] for message in messages if message.get("view")]
            assert any(view["card"] for view in views)
            for view in views:
                assert view["card"] in (None, dealt.get(view["deal"], {}).get(seat))
                assert set(view["scores"]) <= {seat}
