"""Questions about the evening, at a table."""

from datetime import date, timedelta

import pytest

from host.conversation.inputs import Said
from host.storage.family import Family, save_family
from host.storage.group import Deed, GameRecord, Group, Part
from host.understanding.origin import Source
from tests.support.party import Party
from tests.support.table import FOUR, Evening, play_round, spoken, start_reading
from tests.support.top_face import NO_BOX

NOTHING = "I have nothing"


def facade(**options):
    return Evening("facade", flags="off", **options)


async def three_rounds(table):
    await play_round(
        table, "To Ben: you make good soup", "To myself: I hum", "To Ben: you are wise", "To Ana: so brave"
    )
    await start_reading(table)
    await table.say("To Di: you dance", "To myself: I sing", NOTHING, "To Cy: how tall", "veto Di", "veto it", "go on")
    await play_round(table, "To myself: I am neat", "To Cy: you are kind", "To Di: you glow", "To Ben: you are quick")


async def wrong_answers(table, expected):
    replies = {question: await table.say(question) for question in expected}
    return {question: reply for question, reply in replies.items() if expected[question] not in reply}


async def test_in_mid_game_an_answer_says_who_did_what_and_when():
    expected = {
        "who went for Ben last round?": "In round 3, Di went for Ben.",
        "who went for Ben in round one?": "In round 1, Ana and Cy went for Ben.",
        "and what about Ana?": "In round 1, Di went for Ana.",
        "and in round two?": "In round 2, nobody went for Ana.",
        "I was in the kitchen, who defended?": "In round 3, Ana defended.",
        "who did Ben go for?": "In round 3, Ben went for Cy.",
        "who's been defending the most?": "In this game, Ben defended twice. That's the most.",
        "who has never defended?": "In this game, Cy and Di didn't defend.",
        "did Cy defend in round two?": "No. In round 2, Cy didn't defend.",
        "when did Ben defend?": "In round 1, Ben defended. In round 2, Ben defended.",
        "how many compliments has Ben had?": "In this game, Ben had 3 compliments.",
        "who got blocked?": "In round 1, Ben blocked Ana and Cy.",
        "who took petals from Di in round 2?": "In round 2, Ana won 2 petals from Di.",
        "how many petals did Ana lose in the first round?": "In round 1, Ana lost 2 petals.",
        "whose was vetoed?": "In round 2, Di had a compliment vetoed.",
        "who did Di pick in round two?": "In round 2, Di's was vetoed",
        "who wrote nothing?": "Cy had nothing to read.",
        "who was leading after round one?": "In round 1, Di had 4 petals, in first place.",
        "what did Cy say about Ben?": "In round 1, Cy, to Ben: “you are wise”",
        "who said the one about soup?": "In round 1, Ana said to Ben: “you make good soup”",
        "who said the one about penguins?": "I have no compliment with penguins in it",
        "what did everyone say about Di?": "1, from Ana: “you dance” 2, from Cy: “you glow”",
        "who defended in round nine?": "there hasn't been a round 9",
        "who won?": "This game has no winner yet.",
        "who found my face last round?": "I have nothing about faces",
        "who went for me in round one?": "Who's asking?",
        "Ana": "In round 1, Di went for Ana.",
        "has Ana had the most compliments?": "In this game, Ben had 3 compliments. That's the most.",
        "it's Cy, who went for me?": "In round 3, Ben went for Cy.",
    }
    async with facade() as table:
        await three_rounds(table)
        state = table.state
        assert await wrong_answers(table, expected) == {}
        assert (table.state, table.waiting_for) == (state, "writing")


async def test_it_answers_after_the_winner_between_games_and_in_the_next_game():
    async with facade() as table:
        await play_round(table, "To Ben: you make good soup", NOTHING, NOTHING, NOTHING)
        await table.say("finish the game", "yes")
        assert "In Facade, Ana won, with 6 petals." in await table.say("who won?")
        assert "Ben finished with 2 petals, in fourth place" in await table.say("who came second, and who came last?")
        award = next(
            e["text"]
            for e in table.all("say")
            if e["text"] in table.table.facts.award_words[table.table.night.match.id].values()
        )
        assert "Ana" in award and award.rstrip(".") in await table.say("what award did Ana get?")
        assert table.waiting_for == "again"
        await table.say("a different game")
        assert "Ana finished with 6 petals" in await table.say("what's the score?")
        await table.say("the big contest")
        await table.agree()
        await table.say("Ana", "top face", "Cy got it", "top face", "nobody")
        expected = {
            "who won?": "This game has no winner yet. In Facade, Ana won",
            "who went for Ben last round?": "In round 1 of Facade, Ana went for Ben.",
            "what did Ana say about Ben?": "In Facade: In round 1, Ana, to Ben: “you make good soup”",
            "who got Ana's face last time?": "On Ana's turn in round 1, Cy found Ana's face.",
            "who got that one?": "nobody found Ben's face",
            "what cards are left?": "I can't see the boxed cards",
            "what have we played tonight?": "Facade and the Big Contest",
        }
        assert await wrong_answers(table, expected) == {}
        await table.say("finish the game", "yes")
        assert "Tonight, Ana and Cy won 1 game each." in await table.say("who's won the most tonight?")
        assert "In the Big Contest, Cy won" in await table.say("who won the last game?")
        assert "In Facade, Ana won" in await table.say("who won the first game?")


async def test_an_answer_follows_an_undo_and_outlasts_a_break():
    async with facade() as table:
        await start_reading(table)
        await table.say("To Ben: you make good soup", "undo", "To Cy: you make good soup")
    async with Evening(resume=True) as table:
        assert "still a secret" in await table.say("who went for Ben?")
        assert "Ana went for Cy. The rest are still secret." in await table.say("who went for Cy?")


async def test_the_cards_that_are_left_can_be_heard():
    async with Evening("contest", notes=NO_BOX) as table:
        await table.agree()
        await table.say("Ana")
        while table.waiting_for != "guess":
            await table.say("top face" if table.waiting_for == "shout" else "ready")
        card = table.state.hands["Ana"]
        assert "still a secret" in await table.say("what was Ana's face?")
        await table.say(f"Ben says {card}")
        assert "35 cards are left" in await table.say("what cards are left?")
        assert f"1 card has gone: number {card}." in await table.say("which cards have gone?")
        assert "No." in await table.say(f"is number {card} still there?")
        assert f"Ana's face was number {card}." in await table.say("what was Ana's face?")


async def test_records_and_earlier_evenings_come_from_the_group():
    def record(days_ago, winner, score):
        parts = (
            Part(n, n, score if n == winner else 1, n == winner, deeds=(Deed("defended", len(n)),))
            for n in (*FOUR, "Evie")
        )
        return GameRecord(f"game-{days_ago}", "facade", date.today() - timedelta(days_ago), tuple(parts))

    records = record(9, "Evie", 17), record(8, "Ben", 12), record(1, "Ben", 9)
    save_family(Family().with_group(Group("ours", seats=FOUR, records=records)))
    expected = {
        "what's our record?": "Evie set the record for Facade: 17 petals. In all your games, Ben won 2 games.",
        "who won last week?": "Yesterday, in Facade, Ben won, with 9 petals.",
        "how many games has Evie ever won?": "Evie won 1 game.",
        "who defended the most last time we played?": "Yesterday, in Facade, Evie defended 4 times.",
        "what's Ben's personal best?": "Ben had a personal best in Facade: 12 petals.",
        "who's won the most tonight?": "No game has been finished",
        "what did Ben say last week?": "I have nothing about compliments for that game or evening.",
    }
    async with facade() as table:
        await table.agree()
        assert await wrong_answers(table, expected) == {}


async def test_a_pair_and_a_leaver_can_be_asked_about():
    async with facade(players=("Ana", "Ben", "Cy+Eve", "Di", "Flo")) as table:
        await play_round(table, "To Eve: you dance", NOTHING, "To Ben: you sing", NOTHING, "To Di: you glow")
        await table.say("Flo has to go", "yes", "finish the game", "yes")
        expected = {
            "who went for Eve?": "Ana went for Cy and Eve.",
            "who did Flo go for?": "Flo went for Di.",
            "who left?": "Flo left.",
            "did Bob go for Ana?": "I don't know anybody called Bob",
        }
        assert await wrong_answers(table, expected) == {}


async def test_one_of_a_pair_who_goes_alone_has_left():
    async with facade(players=("Ana", "Ben", "Cy+Eve", "Di")) as table:
        await play_round(table, "To Eve: you dance", NOTHING, "To Ben: you sing", NOTHING)
        await table.say("Eve has to go", "yes")
        expected = {"who left?": "Eve left.", "did Eve leave?": "Yes.", "did Cy leave?": "No."}
        assert await wrong_answers(table, expected) == {}


async def test_a_choice_that_is_being_made_is_a_secret():
    async with facade() as table:
        await play_round(table, "To Ben: you dance", "To Ana: you sing", NOTHING, NOTHING)
        asked = ("who is Ana writing for?", "who's Ben going for?", "what is Di writing?", "who's picking Ben?")
        expected = dict.fromkeys(asked, "still a secret") | {"who was Ana writing for?": "Ana went for Ben"}
        assert await wrong_answers(table, expected) == {}


async def test_aloud_it_needs_the_hosts_name_and_me_is_the_speaker():
    async with facade() as table:
        await play_round(table, "To Ben: you make good soup", NOTHING, NOTHING, NOTHING)
        assert await table.post(spoken(table, "who went for Ben last round?")) == ""
        asked = Said("who went for me last round, Host?", Source.VOICE, table.table.clock.now(), by="Ben")
        assert "Ana went for Ben" in await table.post(asked)


@pytest.mark.parametrize("question", ["what did I write?", "who did I go for this round?"])
async def test_a_phone_alone_is_told_its_own_secret(question):
    async with Party("facade", flags="off") as party:
        ana, ben = (await party.sit("Ana", "Ben")).values()
        await party.begin()
        await party.asked("writing")
        await ana.act("hand_in", round=1, target="Di", text="You are a marvel", anyway=True)
        await ana.act("say", text=question)
        await party.until(lambda: "on your phone" in party.lines[-1])
        await ben.act("say", text="who did Ana go for this round?")
        await party.until(lambda: "still a secret" in party.lines[-1])
        await ana.catch_up()
        told = [
            [line["text"] for frame in p.all("frame") for line in frame.get("lines", ()) if line["kind"] == "told"]
            for p in (ana, ben)
        ]
        assert len(told[0]) == 1 and " Di" in told[0][0] and told[1] == []
        assert not any("marvel" in line or "for Di" in line for line in party.lines)


async def test_a_phones_button_asks_what_its_label_says():
    async with Party("facade") as party:
        (ana,) = (await party.sit("Ana")).values()
        await party.begin()
        await party.asked("writing")
        await ana.act("command", meaning="recall")
        await party.until(lambda: "no winner yet" in party.lines[-1])
