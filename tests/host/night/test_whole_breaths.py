"""What people say in one breath, through the whole host."""

import pytest

from tests.support.table import FOUR, Evening, play_round, spoken, start_reading, start_writing


async def say_aloud(evening, *lines):
    for line in lines:
        await evening.post(spoken(evening, line))
    return evening.reply


@pytest.mark.parametrize(
    ("reply", "targets_only"),
    [("yes please, Grandma loves hearing them", False), ("all fine", False), ("no I read up on it", True)],
)
async def test_a_yes_or_no_may_come_with_its_reason(reply, targets_only):
    async with Evening("facade") as evening:
        await start_reading(evening)
        await evening.say("To Ben: you make good soup", *["I have nothing"] * 3, "go on")
        await say_aloud(evening, reply)
        assert (evening.waiting_for, evening.table.facts.targets_only) == ("writing", targets_only)


async def test_a_game_and_its_length_are_chosen_together():
    async with Evening() as evening:
        await say_aloud(evening, "the compliments please, two rounds")
        await start_writing(evening)
        assert (evening.last("start")["game"], evening.state.rounds) == ("facade", 2)


async def test_the_players_and_the_time_are_agreed_together():
    async with Evening("facade", players=()) as evening:
        await evening.say("Ana, Ben, Cy and Di")
        await say_aloud(evening, "yep that's everyone, and we've only got ten minutes")
        await start_writing(evening)
        assert evening.table.players == FOUR and evening.state.rounds < 6


async def test_somebody_gives_their_name_and_their_need_together():
    async with Evening("facade", players=()) as evening:
        await say_aloud(evening, "Hi, I'm Walter, I'm totally blind")
        await evening.say("Ana and Ben", "Cy")
        await start_writing(evening)
        assert "Walter" in evening.table.players
        assert [person.name for person in evening.table.facts.blind] == ["Walter"]


@pytest.mark.parametrize("at", ["same players", "the names read back"])
async def test_a_no_with_the_right_names_seats_them(at):
    if at == "same players":
        async with Evening("facade") as evening:
            await start_writing(evening)
            await evening.say("Host, finish the game", "yes")
    async with Evening("facade", players=()) as evening:
        if at != "same players":
            await evening.say("Ana, Ben, Cy and Di")
        assert evening.waiting_for == "confirm" and "Ana" in evening.reply
        await say_aloud(evening, "no, it's Doris, Stan, Edith and Bill today")
        await start_writing(evening)
        assert evening.table.players == ("Doris", "Stan", "Edith", "Bill")


async def test_two_commands_are_both_carried_out():
    async with Evening("facade") as evening:
        await start_writing(evening)
        topic = evening.state.round.topic
        await say_aloud(evening, "Host, timer off and another topic")
        assert evening.table.settings.writing_seconds == 0 and evening.state.round.topic != topic


async def test_the_part_that_cannot_be_done_is_declined_aloud():
    async with Evening("facade") as evening:
        await start_writing(evening)
        await say_aloud(evening, "Host, timer off, and order us a pizza")
        assert evening.table.settings.writing_seconds == 0
        assert len([event for event in evening.latest if event["event"] == "say"]) == 2


async def test_two_pairs_are_made_in_one_breath():
    async with Evening("facade", players=()) as evening:
        await evening.say("Alfie, Ben, Lily, Grandma, Tom and Rose")
        await say_aloud(evening, "Alfie goes with Ben and Lily goes with Grandma")
        await start_writing(evening)
        assert evening.table.players == ("Alfie+Ben", "Lily+Grandma", "Tom", "Rose")


@pytest.mark.parametrize(
    "words",
    [
        "Host, don't turn off the family filter",
        "Host, this is not the last round",
        "Host, another topic, actually never mind",
        "Host, pause in five minutes",
        "Host, Cy has to go after this round",
        "Host, can you do a countdown from ten",
    ],
)
async def test_what_is_not_wanted_now_changes_nothing_and_gets_a_reply(words):
    async with Evening("facade", family_filter=True) as evening:
        await start_writing(evening)
        before = evening.state, evening.table.settings
        assert await say_aloud(evening, words)
        assert (evening.state, evening.table.settings, evening.waiting_for) == (*before, "writing")


@pytest.mark.parametrize(
    ("words", "setting", "value"),
    [
        ("increase the timer by 20 seconds", "writing_seconds", 80),
        ("set the timer to 1,5 minutes", "writing_seconds", 90),
        ("a bit more quiet", "volume", 0.75),
    ],
)
async def test_a_setting_changes_by_as_much_as_was_asked(words, setting, value):
    async with Evening("facade", writing_seconds=60, volume=1.0) as evening:
        await start_writing(evening)
        await say_aloud(evening, f"Host, {words}")
        assert getattr(evening.table.settings, setting) == value


async def test_two_more_minutes_are_two_minutes():
    async with Evening("facade") as evening:
        await start_writing(evening)
        before = evening.table.conversation.timer.deadline
        await say_aloud(evening, "Host, two more minutes")
        assert evening.table.conversation.timer.deadline == pytest.approx(before + 120)


@pytest.mark.parametrize(
    ("players", "lines", "target", "text"),
    [
        (FOUR, ["Ben, you always hold the door"], "Ben", "you always hold the door"),
        (
            ("Ana", "Sarah", "Cy"),
            ["Oh I did Sarah as well! She always knows what to say"],
            "Sarah",
            "She always knows what to say",
        ),
        (("Ana", "Mary T", "Mary B"), ["To Mary, you make good soup", "Mary T"], "Mary T", "you make good soup"),
        (("Ana", "Søren", "Zoe"), ["To Soren, you make good soup"], "Søren", "you make good soup"),
    ],
)
async def test_a_compliment_reaches_its_target_with_its_own_words(players, lines, target, text):
    async with Evening("facade", (*players[:3], "Di")) as evening:
        await start_reading(evening)
        await say_aloud(evening, *lines)
        assert (evening.last("reveal")["target"], evening.last("reveal")["text"]) == (target, text)


@pytest.mark.parametrize("aloud", [False, True])
@pytest.mark.parametrize(
    ("lines", "players"),
    [
        (["Mary Jane, Uncle Bob", "Grandma Rose", "Tom"], ("Mary Jane", "Uncle Bob", "Grandma Rose", "Tom")),
        (["I'm Janet, I'm only helping", "Ana, Ben, Cy and Di"], FOUR),
        (["Ana, Ben, Cy, Di and Janet", "Janet's only helping"], FOUR),
        (["Grandma, Rose, Ben, Cy and Di", "Grandma Rose is one person"], ("Grandma Rose", "Ben", "Cy", "Di")),
        (["Ana, 美玲, Cy and Di"], ("Ana", "美玲", "Cy", "Di")),
    ],
)
async def test_each_person_who_plays_gets_one_seat(lines, players, aloud):
    async with Evening("facade", players=()) as evening:
        await (say_aloud(evening, *lines) if aloud else evening.say(*lines))
        await start_writing(evening)
        assert evening.table.players == players


@pytest.mark.parametrize(("replies", "players"), [(["yes", "Annie"], (*FOUR, "Annie")), (["no"], FOUR)])
async def test_a_newcomer_whose_name_sounds_like_a_player_s_is_asked_about(replies, players):
    async with Evening("facade") as evening:
        await start_writing(evening)
        assert "somebody new?" in await say_aloud(evening, "Host, Anna is joining")
        await evening.say(*replies)
        assert (evening.table.players, evening.waiting_for) == (players, "writing")


async def test_i_is_the_player_whose_turn_it_is():
    async with Evening("facade") as evening:
        await start_reading(evening)
        await evening.say("I have nothing")
        await say_aloud(evening, "Host, I have to go", "yes")
        assert evening.state.seated == ("Ana", "Cy", "Di")


async def test_the_host_asks_who_i_is_when_it_is_nobody_s_turn():
    async with Evening("facade") as evening:
        await start_writing(evening)
        await say_aloud(evening, "Host, I have to go", "Cy", "yes")
        assert evening.state.seated == ("Ana", "Ben", "Di")


async def test_a_compliment_is_waited_for_or_put_off_or_skipped():
    async with Evening("facade") as evening:
        await start_reading(evening)
        asked = []
        for words in ("give her a moment", "come back to her at the end", "skip him", "Di", "Cy", "come back to her"):
            await say_aloud(evening, words)
            asked.append(evening.waiting[1])
        assert asked == ["Ana", "Ben", "Cy", "Di", "Ana", "Ana"]
        await evening.say("To Ben: you make good soup")
        assert [event["author"] for event in evening.all("reveal")] == ["Cy", "Di", "Ana"]


async def test_going_last_holds_for_one_round():
    async with Evening("facade") as evening:
        await play_round(evening, "come back to me", *["I have nothing"] * 4)
        await start_reading(evening)
        assert evening.waiting == ("compliment", "Ana")


async def test_a_guess_that_was_refused_is_not_put_again():
    async with Evening("facade") as evening:
        await start_reading(evening)
        await say_aloud(evening, "Benji, you make good soup")
        assert evening.waiting_for == "confirm"
        assert await say_aloud(evening, "no", "Benji, you make good soup")
        assert evening.waiting == ("compliment", "Ana")
