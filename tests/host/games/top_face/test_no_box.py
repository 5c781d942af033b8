"""The host's own deck: on a laptop alone, on phones, and for a blind player."""

import pytest

from engine.top_face import moves
from engine.top_face.state import Phase
from tests.support.table import FOUR, SILENCE, Evening
from tests.support.top_face import NO_BOX, Secrets, description, point, wrong_cards


def everything_said(table):
    return " ".join(event["text"] for event in table.all("say"))


async def test_a_blind_player_sets_up_by_voice_although_the_table_has_the_box():
    async with Evening("contest") as table:
        await table.say("yes", "no", "yes", "Di is blind", "no", "no", "ready", "no")
        assert (table.waiting_for, table.state.boxed, table.state.by_clues) == ("starter", False, {"Di"})


async def test_the_host_asks_again_who_can_see_when_somebody_joins():
    async with Evening("contest") as table:
        await table.say("yes", "yes", "no", "Ana", "the deck is empty", "Eve is joining", "yes")
        assert "everybody see" in await table.say("yes")


async def test_with_no_phones_and_no_printer_the_faces_open_on_this_computer_alone(monkeypatch):
    opened = []
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr("webbrowser.open", lambda link: opened.append(link) or True)
    async with Evening("contest") as table:
        assert "browser" in await table.say("no", "yes", "yes", "no", "yes")
        assert opened[0].startswith("http://127.0.0.1:")


async def test_a_whole_contest_on_a_laptop_shows_each_card_only_while_eyes_are_shut():
    evening = Evening("contest", notes=NO_BOX)
    secrets = Secrets(evening)
    async with evening as table:
        await table.say("Ana")
        while table.waiting_for != "again":
            active = table.state.active
            assert (secrets.on_screen, "shut" in table.reply) == (None, True)
            await table.say(SILENCE)
            assert description(table, active) in secrets.on_screen
            assert "Eyes open" in await table.say("ready")
            assert description(table, active) not in everything_said(table)
            await table.say("top face", f"{'Ben' if active == 'Di' else 'Di'}, number {table.state.hands[active]}")
        assert table.last("scores")["scores"] == {"Ana": 2, "Ben": 3, "Cy": 1, "Di": 9}


async def test_spoken_claims_are_checked_and_one_slip_does_not_spoil_the_next_call():
    async with Evening("contest", notes=NO_BOX) as table:
        await table.say("Ana", SILENCE, "ready", "top face")
        wrong, right = wrong_cards(table.state)[0], table.state.hands["Ana"]
        assert "isn't on the table" in await table.say("Ben, ninety nine")
        assert "number" in await table.say("Ben got it")
        await table.say(f"Ben {wrong}")
        assert "Ben already has" in await table.say(f"Cy {wrong}")
        await table.say(f"Ben {right}, Cy {right}")
        assert table.last("scores")["scores"] == {"Ana": 1, "Ben": 0, "Cy": 2, "Di": 0}


async def test_undo_after_a_peek_goes_back_to_the_last_guess_and_shows_no_card():
    evening = Evening("contest", notes=NO_BOX)
    secrets = Secrets(evening)
    async with evening as table:
        await table.say("Ana", SILENCE, "ready", "top face", "nobody", SILENCE, "ready", "undo", "yes")
        assert (table.waiting, secrets.on_screen) == (("guess", "Ana"), None)


async def test_the_sand_stands_still_while_a_racer_peeks():
    async with Evening("race", notes=NO_BOX) as table:
        await table.say("Ana", SILENCE, "ready")
        await table.say(f"Ben {table.state.hands['Ana']}", SILENCE, SILENCE, "ready")
        assert "30 seconds" in await table.say("time left")


async def test_all_nuts_can_be_played_on_a_laptop_by_peeking_in_turn():
    async with Evening("all-nuts", notes=NO_BOX) as table:
        await table.say(*[SILENCE, "ready"] * 4, "ready", SILENCE, "top face")
        cards = table.state.hands
        await table.say(f"Ana {cards['Ben']} and {cards['Cy']}", "that's all")
        assert table.last("scores")["scores"] == {"Ana": 2, "Ben": 2, "Cy": 2, "Di": 0}


@pytest.mark.parametrize("game", ["contest", "race", "all-nuts"])
async def test_a_blind_player_wins_a_whole_game_on_phones(game):
    evening = Evening(game, notes={**NO_BOX, "by_clues": ["Di"]})
    Secrets(evening, phones=FOUR)
    async with evening as table:
        while table.waiting_for != "again":
            state = table.state
            match state.phase:
                case Phase.STARTER:
                    await table.say("Ana")
                case Phase.CLUES if not state.sealed:
                    await table.submit(point("Di", state.hands[state.riddles["Di"].maker]))
                case Phase.READY:
                    await table.submit(moves.Ready())
                case Phase.SHOUT:
                    await table.submit(moves.Shout())
                case Phase.GUESS if game == "contest":
                    await table.say("nobody")
                case Phase.PICKS if not state.claims:
                    await table.submit(point("Ana", state.hands["Di"]))
                case _:
                    await table.say(SILENCE)
        assert table.last("winner")["players"] == ["Di"]


async def test_two_blind_players_with_no_phones_each_get_their_clues_and_their_own_window():
    evening = Evening("contest", notes={**NO_BOX, "by_clues": ["Cy", "Di"]})
    secrets = Secrets(evening)
    async with evening as table:
        await table.say("Ana", SILENCE, "ready", "ready", SILENCE, "ready")
        card = table.state.hands["Ana"]
        assert [str(card) in text for _, text in secrets.private] == [True, True]
        assert "is one of" not in everything_said(table)
        assert "clues" in await table.say(str(card), "top face", "nobody")
        assert table.last("scores")["scores"]["Di"] == 2


async def test_a_score_or_a_card_goes_to_its_owners_phone_alone():
    evening = Evening("contest", notes=NO_BOX)
    secrets = Secrets(evening, phones=FOUR)
    async with evening as table:
        await table.say("Ana", "top face")
        await table.submit(point("Cy", table.state.hands["Ana"]))
        assert "2" not in await table.say("Cy's score")
        await table.say("my card")
        assert secrets.private == [("Cy", "You have 2 points."), ("Ben", f"Your face: {description(table, 'Ben')}")]


async def test_a_player_whose_phone_has_died_peeks_at_the_laptop():
    evening = Evening("contest", notes=NO_BOX)
    secrets = Secrets(evening, phones=FOUR)
    async with evening as table:
        await table.say("Ana", "top face")
        secrets.guests = ("Ana", "Cy", "Di")
        await table.say("nobody")
        assert (table.state.phase, table.waiting) == (Phase.EYES_SHUT, ("ready", "Ben"))


async def test_a_resumed_game_has_the_same_cards():
    async with Evening("contest", notes=NO_BOX) as table:
        await table.say("Ana", SILENCE, "ready", "top face")
        await table.say(f"Ben {wrong_cards(table.state)[0]}")
        before = table.state
    async with Evening(resume=True) as table:
        assert table.state == before


async def test_a_race_that_is_left_in_mid_turn_resumes_with_the_sand_that_it_had():
    async with Evening("race") as table:
        await table.agree()
        await table.say("Ana", "ready")
        table.table.set_timer(table.table.timer.with_left(12, table.table.clock.now()))
    async with Evening(resume=True) as table:
        assert "12 seconds" in await table.say("time left")
