import asyncio
import json

import httpx
import psutil
import pytest
from websockets.exceptions import InvalidStatus

from host.phones import limits
from tests.support.party import FOUR, Party, until
from tests.support.table import Evening


def listening_sockets():
    return [link.laddr for link in psutil.Process().net_connections() if link.status == psutil.CONN_LISTEN]


async def test_nothing_listens_without_phones_or_after_them():
    before = listening_sockets()
    async with Evening("facade") as evening:
        await evening.agree()
        assert listening_sockets() == before
    async with Party("facade") as party:
        assert set(listening_sockets()) - set(before) == {("127.0.0.1", party.invitation.address.port)}
    assert listening_sockets() == before


async def test_five_wrong_codes_lock_an_address_out_but_not_a_seated_phone():
    async with Party("facade") as party:
        ana = (await party.sit("Ana"))["Ana"]
        for attempt in range(5):
            guesser = await party.connect(additional_headers={"X-Forwarded-For": f"127.0.0.{attempt + 2}"})
            assert "isn't the room code" in await guesser.refused(type="hello", screen=False, code="wrong")
        assert "Too many" in await guesser.refused(type="hello", screen=False, code=party.invitation.code)
        assert guesser.frame is None
        assert (await party.enter(token=ana.token)).frame["seat"] == "Ana"


def test_the_lockout_passes_and_many_addresses_share_one_limit():
    now = [0.0]
    codes = limits.WrongCodes(lambda: now[0])
    for guesser in range(limits.WRONG_CODES_IN_ALL):
        assert not codes.locked_out(str(guesser))
        codes.count(str(guesser))
    assert codes.locked_out("a newcomer")
    now[0] += 60
    assert not codes.locked_out("0")


async def test_the_code_alone_does_not_open_a_taken_seat_and_a_screen_has_no_seat():
    async with Party("facade") as party:
        await party.sit("Ana")
        rival, screen = await party.enter(), await party.enter(screen=True)
        assert "Ana is here already" in await rival.refused(type="sit", name="ana")
        await screen.refused(type="sit", name="Ben")
        await screen.refused(type="command", meaning="pause")
        stranger = await party.connect()
        await stranger.refused(type="hello", screen=False, token=screen.token)
        assert (rival.frame["seat"], screen.frame["seat"], stranger.frame) == (None, None, None)
        await party.until(lambda: "A room screen is on." in party.lines)


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null", None])
async def test_another_site_cannot_open_the_socket(origin):
    async with Party("facade") as party:
        with pytest.raises(InvalidStatus, match="403"):
            await party.connect(origin=origin)


async def test_pages_have_a_security_policy_and_answer_only_to_our_own_name():
    async with Party("facade") as party:
        port = party.invitation.address.port
        async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", trust_env=False) as browser:
            page = await browser.get("/")
            assert "default-src 'none'; script-src 'self'" in page.headers["content-security-policy"]
            assert party.invitation.code not in page.text
            assert (await browser.get("/", headers={"If-None-Match": page.headers["etag"]})).status_code == 304
            assert (await browser.get("/", headers={"Host": f"localhost:{port}"})).status_code == 200
            for host in ("rebound.example", f"rebound.example:{port}", "127.0.0.1.example", "x@127.0.0.1", "[", "a:b"):
                assert (await browser.get("/", headers={"Host": host})).status_code == 403
            for path in ("/%2e%2e/room.py", "/room.py", "/static/phone.js", "/%00"):
                assert (await browser.get(path)).status_code == 404


@pytest.mark.parametrize(
    "data",
    [json.dumps({"type": "say", "text": "x" * 5000}), "not JSON", "[" * 4000, "[]", b"\0"],
    ids=lambda data: repr(data[:9]),
)
async def test_a_message_that_no_page_sends_closes_that_socket_alone(data):
    async with Party("facade") as party:
        ana, ben = (await party.sit("Ana", "Ben")).values()
        await ana.socket.send(data)
        await ana.reading
        assert ana.socket.close_code in (1008, 1009)
        await ben.catch_up()


async def test_a_flood_is_cut_off():
    async with Party("facade") as party:
        ana = await party.enter()
        await asyncio.gather(*(ana.send(type="ping") for _ in range(1000)), return_exceptions=True)
        await ana.reading
        assert len(ana.all("pong")) < 500


async def test_silent_sockets_are_closed_and_their_number_is_limited(monkeypatch):
    async with Party("facade") as party:
        monkeypatch.setattr(limits, "SECONDS_TO_SAY_HELLO", 0.01)
        await (await party.connect()).reading
        monkeypatch.setattr(limits, "SECONDS_TO_SAY_HELLO", 600)
        with pytest.raises(InvalidStatus, match="403"):
            for _ in range(limits.MOST_CONNECTIONS_AN_ADDRESS + 1):
                await party.connect()


ODD_VALUES = (None, True, -1, 10**30, float("nan"), "", "Ana", "\ud800", [], {}, ["Ana"])
FIELDS = {
    "facade": {
        "hand_in": {"target": "Ben", "text": "Lovely", "anyway": True},
        "draft": {"target": "Ben", "text": "Lovely"},
        "swap_card": {"index": 0},
        "challenge": {"author": "Ben"},
        "vote": {"author": "Ben", "veto": True},
        "answer": {"question": 0, "choice": "done"},
        "command": {"meaning": "pronounce", "player": "Ben", "text": "Benn"},
        "let_in": {"seat": "Ben", "allowed": True},
    },
    "all-nuts": {
        "point": {"card": 3, "off_centre": 0.5},
        "clues": {"on": False},
        "ready": {"type": "ready", "deal": 1},
    },
}


@pytest.mark.parametrize("game", FIELDS)
async def test_no_odd_value_in_any_field_harms_the_game(game, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_AT_ONCE", 10_000)
    async with Party(game, notes={"box": False, "own_deck": True, "by_clues": []}) as party:
        ana = (await party.sit(*FOUR))["Ana"]
        await party.begin()
        await ana.catch_up()
        for kind, fields in FIELDS[game].items():
            for field in fields:
                for value in ODD_VALUES:
                    await ana.send(**{"type": kind, "round": 1, "deal": ana.view.get("deal"), **fields, field: value})
        await ana.catch_up()
        assert ana.all("refused")
        assert party.state.phase in ("writing", "ready", "clues")


async def test_a_phone_that_stops_reading_holds_nobody_up_and_catches_up_later(monkeypatch):
    monkeypatch.setattr("host.phones.server.PING_SECONDS", 600)
    async with Party("facade") as party:
        slow, quick = (await party.sit("Ana", "Ben")).values()
        slow.socket.transport.pause_reading()
        for number in range(300):  # 30 MB, which is more than the buffers on the way hold
            party.table.phones.said(f"{number} {'.' * 100_000}")
            await until(
                lambda number=number: any(line["text"].startswith(f"{number} ") for line in quick.frame["lines"])
            )
        party.table.phones.said("the last word")
        await until(lambda: quick.frame["lines"][-1]["text"] == "the last word")
        slow.socket.transport.resume_reading()
        await until(lambda: "the last word" in [line["text"] for line in slow.frame["lines"]])
        assert len(slow.all("frame")) < 250, "frames that it missed were dropped, not piled up"
