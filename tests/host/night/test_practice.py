"""Ana is on her own, and plays against the host's own players."""

import pytest

from host.storage.family import load_family
from host.storage.folders import keepsakes_folder
from tests.support.program import events_in, partyhost
from tests.support.table import FOUR, SILENCE, Evening, keepsake, play_round, spoken
from tests.support.top_face import Secrets

GAMES = ["facade", "contest", "race", "all-nuts"]
BOTS = ("Gizmo", "Pixel", "Widget")
PRINTED = {"printed": True}


def plain_answer(table):
    """As a program would, by the documented waits. It never finds a face."""
    if table.state and table.state.phase == "sand":
        return SILENCE
    answers = {"confirm": "yes", "ready": "ready", "writing": "done", "shout": "top face", "matches": "that's all"}
    return {**answers, "compliment": "To Gizmo: you are good company"}.get(table.waiting_for, SILENCE)


async def play_to_the_end(table, answer=plain_answer):
    for _ in range(400):
        if table.waiting_for == "again":
            return table.last("scores")["scores"]
        assert table.waiting[1] not in BOTS or table.waiting_for in ("guess", "vote")
        await table.say(answer(table))
    raise AssertionError(f"it does not end: {table.reply}")


@pytest.mark.parametrize(
    "words",
    [("I'm on my own", "Ana"), ("Host, can I practise?", "I'm Ana"), ("Ana", "just me"), ("Ana", "that's everyone")],
)
async def test_the_ways_to_ask_by_voice(words):
    async with Evening(players=()) as table:
        for text in words:
            await table.post(spoken(table, text))
        assert (table.table.players, table.waiting_for) == (("Ana", *BOTS), "game")


async def test_it_can_be_asked_for_when_the_last_group_is_offered():
    async with Evening("facade"):
        pass
    async with Evening("race", ()) as table:
        await table.post(spoken(table, "No, I'm on my own tonight"))
        await table.say("Ben")
        assert table.table.players == ("Ben", *BOTS)


@pytest.mark.parametrize("game", GAMES)
async def test_every_game_can_be_played_alone_and_leaves_no_trace(game):
    async with Evening(game, (), notes=PRINTED) as table:
        await table.say("Ana", "just me")
        scores = await play_to_the_end(table)
        assert set(scores) == {"Ana", *BOTS} and any(scores[bot] for bot in BOTS)
        assert not any(words in e["text"] for e in table.all("say") for words in ("Eyes", "shut your eyes"))
        assert not table.table.night.wins
    assert (load_family().groups, list(keepsakes_folder().glob("*"))) == ({}, [])


@pytest.mark.parametrize("game", GAMES[1:])
async def test_one_who_finds_the_faces_beats_them(game):
    def sharp(table):
        state = table.state
        if not (state and "Ana" in state.still_guessing) or (game == "race" and state.finds >= 2):
            return plain_answer(table)
        taken = [claim.card for claim in state.claims]
        return next(f"number {card}" for maker, card in state.hands.items() if maker != "Ana" and card not in taken)

    async with Evening(game, (), notes=PRINTED) as table:
        await table.say("Ana", "just me")
        await play_to_the_end(table, sharp)
        assert table.last("winner")["players"] == ["Ana"]


async def test_she_can_ask_about_them_and_is_never_asked_who_she_is():
    async with Evening("facade", ()) as table:
        await table.say("Ana", "just me")
        await play_round(table, "To Gizmo: you make good soup")
        assert table.all("reveal")[2]["text"] in await table.say("what did Pixel say?")
        assert "Gizmo" in await table.say("who did I go for last round?")


async def test_they_find_the_face_that_she_describes():
    async with Evening("contest", (), notes=PRINTED) as table:
        await table.say("Ana", "just me")
        while table.waiting_for != "guess":
            await table.say(plain_answer(table))
        assert table.state.hands["Ana"] != 14
        said = await table.say("I'm winking, my mouth is wide open with my tongue straight out, and I'm doing glasses")
        assert "tries 14" in said


async def test_a_blind_player_practises_her_questions_with_no_covering_of_ears():
    def by_ear(table):
        if table.state and table.state.phase == "clues":
            asked = len(table.state.riddles["Ana"].replies)
            return ["red or blue?", "red or green?"][asked] if table.state.questions_left("Ana") else "the middle one"
        return plain_answer(table)

    evening = Evening("contest", ())
    Secrets(evening)
    async with evening as table:
        await table.say("Ana", "just me", "no")
        assert (await play_to_the_end(table, by_ear))["Ana"] > 0
        assert not any("ears" in event["text"] for event in table.all("say"))


async def test_a_group_is_left_as_it_was_when_one_of_them_stays_to_practise():
    async with Evening("facade") as table:
        await play_round(table, "To Ben: you make good soup", *["I have nothing"] * 3)
        before = table.table.group
        await table.say("I'm on my own", "yes", "Ana", "facade")
        await play_to_the_end(table)
    (after,) = load_family().groups.values()
    assert (after.seats, after.records, after.used_topics) == (FOUR, (), before.used_topics)
    assert (len(list(keepsakes_folder().glob("*"))), "good soup" in keepsake("Ben")) == (1, True)


async def test_two_keep_only_what_they_said_to_each_other_and_the_bots_make_room_for_more():
    async with Evening("facade", ()) as table:
        await table.say("Ana and Ben", "just us")
        await play_round(table, "To Ben: you make good soup", "To Gizmo: you are shiny")
        await table.say("finish the game")
        await table.agree()
        await table.say("Cy and Di are joining")
        await table.say("yes", "yes")
        await table.agree()
        assert table.last("start")["players"] == list(FOUR)
    assert {path.stem for path in keepsakes_folder().glob("*/*")} == {"Ana", "Ben"}
    assert "good soup" in keepsake("Ben") and "Gizmo" not in keepsake("Ben") + keepsake("Ana")
    (group,) = load_family().groups.values()
    assert (group.seats, group.records, len(group.used_topics)) == (FOUR, (), 1)


def test_from_the_command_line_and_resumed():
    status, output, _ = partyhost(
        "play", "facade", "--practice", "--players", "Pixel", "--text", "--json", typing="no\n"
    )
    seats = next(event["players"] for event in events_in(output) if event["event"] == "start")
    assert (status, seats) == (0, ["Pixel", "Gizmo", "Widget", "Sprocket"])
    _, output, _ = partyhost("resume", "--text", "--json", typing="done\nTo Gizmo: you shine\n")
    assert [event["author"] for event in events_in(output) if event["event"] == "reveal"] == seats
    status, _, errors = partyhost("play", "facade", "--players", "Ana", "--text")
    assert (status, "--practice" in errors) == (2, True)
