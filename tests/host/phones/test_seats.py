import json

import pytest

from host.games.format_1 import noted
from host.games.top_face.own_screen import open_screen
from host.journal.night import RoomKeys
from host.phones import keys, seating
from tests.support.party import EIGHT, FOUR, OWN_DECK, Party, until
from tests.support.table import latest_save


@pytest.fixture
def short_grace(monkeypatch):
    monkeypatch.setattr(seating, "GONE_AFTER_SECONDS", 0.01)


async def test_phones_join_by_name_and_the_rest_are_named_aloud():
    async with Party("facade", players=()) as party:
        await party.sit("Cy", "  Di\n")
        late = await party.enter()
        assert "Cy is here already" in await late.refused(type="sit", name="Sy")
        assert "up to 40" in await late.refused(type="sit", name="x" * 41)
        assert "can't be a name" in await late.refused(type="sit", name="Host")
        assert "Type a name" in await late.refused(type="sit", name="\x1b ")
        await party.answer("players", "Ana and Ben")
        await party.answer("confirm", "yes")
        await party.until(lambda: party.table.players)
        assert party.table.players == FOUR


async def test_phones_can_be_asked_for_in_mid_game():
    async with Party("facade") as party:
        await party.table.phones.close()
        party.table.phones = None
        await party.begin()
        await party.answer("writing", "Host, use phones")
        await party.until(lambda: party.table.phones)
        party.invitation = party.table.phones.invitation
        ana = (await party.sit("Ana"))["Ana"]
        assert (ana.view["topic"], ana.frame["timer"]["seconds"]) == (party.state.round.topic, 60)
        await party.until(lambda: any(" ".join(party.invitation.code) in line for line in party.lines[-3:]))


async def test_the_laptops_own_screen_stays_off_the_network_until_phones_are_asked_for(monkeypatch):
    looked_for_the_network = []
    monkeypatch.setattr("host.phones.address._interfaces", lambda: looked_for_the_network.append(True) or [])
    monkeypatch.setattr("webbrowser.open", lambda link: True)
    async with Party("facade") as party:
        await party.table.phones.close()
        party.table.note(room=None)
        await open_screen(party.table)
        await party.begin()
    async with Party(resume=True, bind=None) as party:
        screen, own_address = await party.enter(screen=True), party.invitation.address
        assert not looked_for_the_network
        await party.answer("writing", "Host, use phones")
        await party.until(lambda: len(screen.all("welcome")) == 2)
        party.invitation = party.table.phones.invitation
        assert looked_for_the_network
        assert screen.all("welcome")[-1]["address"] == str(party.invitation.address) != str(own_address)
        await party.sit("Ana")
        await until(lambda: screen.frame["seats"][0]["phone"] == "here")


async def test_sixteen_phones_are_offered_pairs_and_a_seventeenth_is_told_that_the_table_is_full():
    async with Party("facade", players=()) as party:
        phones = await party.sit(*EIGHT, "Ivy", "Jack", "Kofi", "Lucy", "Mabel", "Noor", "Oscar", "Priya")
        assert "full" in await (await party.enter()).refused(type="sit", name="Quentin")
        for choice in ("that's everyone", "yes", "no"):
            await phones["Ivy"].tap(choice)
        await until(lambda: party.question and party.question.kind == "pairing")
        await phones["Ivy"].send(type="command", meaning="pair", players=["Ivy", "Ana"])
        await until(lambda: "7" in (phones["Ivy"].frame["question"] or {}).get("text", ""))
        await phones["Ivy"].tap("you choose")
        await party.until(lambda: phones["Ana"].frame["seat"] == phones["Ivy"].frame["seat"] == "Ivy+Ana")
        assert len(party.table.players) == 8


@pytest.mark.parametrize("seated", [FOUR, EIGHT])
async def test_a_newcomer_between_games_gets_a_seat_or_a_share_of_one(seated):
    async with Party(players=seated) as party:
        await party.answer("ready", "ready")
        await party.asked("game")
        ivy = (await party.sit("Ivy"))["Ivy"]
        if seated is EIGHT:
            await until(lambda: party.question and party.question.wait == "confirm")
            await ivy.tap("yes")
        await until(lambda: party.table.players[-1] == ("Hana+Ivy" if seated is EIGHT else "Ivy"))
        await until(lambda: ivy.frame["watching"] is None)


async def test_a_phone_whose_leaving_is_undone_has_its_seat_back():
    async with Party() as party:
        di = (await party.sit("Di"))["Di"]
        await party.answer("ready", "ready")
        await party.asked("game")
        await di.send(type="command", meaning="leave")
        await until(lambda: party.question and party.question.wait == "confirm")
        await di.tap("yes")
        await until(lambda: di.frame["seat"] is None)
        await party.answer("game", "undo")
        await until(lambda: di.frame["seat"] == "Di")


async def test_code_port_seat_and_compliment_survive_a_resume():
    async with Party("facade", bind="127.0.0.1") as party:
        ana = (await party.sit("Ana"))["Ana"]
        await party.begin()
        await ana.catch_up()
        await ana.act("hand_in", target="Ben", text="You are kind", anyway=True)
    assert ana.token not in latest_save().read_text()
    async with Party(resume=True, bind="127.0.0.1") as resumed:
        assert resumed.invitation == party.invitation
        assert resumed.table.has_phone("Ana"), "she is expected back"
        again = await resumed.enter(token=ana.token)
        assert again.view["own_compliment"]["text"] == "You are kind"


def test_a_room_saved_in_version_1_still_opens():
    digest = "2bb80d537b1da3e38bd30361aa855686bde0eacd7162fef6a25fe97bf527a25b"
    saved = '{"version":1,"code":"04217","bind":"127.0.0.1","port":8000,"screen_only":false,'
    saved += f'"seats":{{"Ana":"{digest}"}},"screens":[]}}'
    room, phone = noted({"room": json.loads(saved)})
    assert room.facts == {"room": RoomKeys("04217", "127.0.0.1", 8000)} and keys.is_code("04 217", "04217")
    assert (phone.person.name, phone.digest) == ("Ana", keys.digest("secret"))


async def test_a_dead_phones_player_goes_on_by_voice_and_can_come_back(short_grace):
    async with Party("contest", notes=OWN_DECK) as party:
        ana = (await party.sit(*FOUR))["Ana"]
        await party.begin()
        await party.answer("starter", "Ana")
        await party.asked("shout")
        await ana.close()
        await party.until(lambda: party.state.phase == "eyes_shut")
        again = await party.enter(token=ana.token)
        await party.until(lambda: party.state.phase == "shout")
        assert again.view["card"] == party.state.hands["Ana"]


async def test_a_new_phone_gets_a_lost_seat_only_when_another_player_agrees(short_grace):
    async with Party("facade") as party:
        ana, ben = (await party.sit("Ana", "Ben")).values()
        await ana.close()
        await until(lambda: not party.table.has_phone("Ana"))
        borrowed = await party.enter()
        for allowed in (False, True):
            await borrowed.act("sit", name="Ana")
            assert borrowed.frame["seat"] is None
            await until(lambda: ben.frame["requests"] == ["Ana"])
            await ben.act("let_in", seat="Ana", allowed=allowed)
        await until(lambda: borrowed.frame["seat"] == "Ana")
        await party.until(lambda: "Ana is on a new phone." in party.lines)
        await (await party.connect()).refused(type="hello", screen=False, token=ana.token)


async def test_a_seat_that_is_given_up_is_free_again():
    async with Party("facade") as party:
        mistaken = (await party.sit("Ana"))["Ana"]
        await mistaken.act("stand")
        assert (mistaken.frame["seat"], mistaken.token, party.table.has_phone("Ana")) == (None, None, False)
        await party.sit("Ana")
