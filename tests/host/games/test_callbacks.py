"""A group that comes back: fresh lines, no rules that it knows, and memories that are true."""

import re
from datetime import date, timedelta

import pytest

from benchmarks.repeats import GAMES, repeated, word_for_word
from benchmarks.typed_table import Players
from host.games.callbacks import Past, on_the_win
from host.storage.family import Family, save_family
from host.storage.group import Deed, GameRecord, Group, Part
from prompts.wording import Wording, all_lines
from tests.support.colour import colour_in
from tests.support.table import FOUR, Evening, play_facade, play_round

NOTHING = "I have nothing"
THURSDAY = date(2026, 1, 8)


def game(winner="Ana", *, key="facade", day=None, score=10, seats=FOUR, **deeds):
    parts = (
        Part(name, seat, score if seat == winner else 1, seat == winner, deeds=deeds.get(name, ()))
        for seat in seats
        for name in seat.split("+")
    )
    return GameRecord(f"{winner}-{score}", key, day or date.today() - timedelta(days=1), tuple(parts))


def having_played(*games):
    save_family(Family().with_group(Group("ours", seats=FOUR, records=games)))


def said(table):
    return " ".join(event["text"] for event in table.all("say"))


async def whole_evening(key, seeds):
    players = Players(FOUR, seeds)
    async with Evening(key, seed=seeds[0]) as table:
        while not table.ended:
            for event in table.latest:
                players.hear(event)
            await table.say(players.answer(*table.waiting))
    return table.events


@pytest.mark.parametrize("plan", [[[1, 2, 3]], [[1], [1], [1]]], ids=["one night", "the same moves on three evenings"])
@pytest.mark.parametrize("key", GAMES)
async def test_most_long_lines_of_a_third_game_are_new(key, plan):
    events = [event for seeds in plan for event in await whole_evening(key, seeds)]
    verdicts = repeated(events, word_for_word)
    assert len(verdicts) > 10 and sum(verdicts) < 0.3 * len(verdicts)


@pytest.mark.parametrize("key", GAMES)
async def test_the_rules_are_not_offered_to_those_who_have_all_played_it(key):
    having_played(game(key=key))
    async with Evening(key) as table:
        await table.agree()
        assert "how to play" not in said(table) and "Host, rules" in said(table)
        assert len((await table.say("Host, rules")).split()) > 50


async def test_the_rules_are_offered_for_a_newcomer_by_name_and_the_first_round_is_spelt_out():
    having_played(game())
    async with Evening("facade", (*FOUR, "Eve")) as table:
        assert "Eve hasn't played this one with us" in table.reply
        await table.agree()
        assert "Points are called petals" in said(table) and "Write your compliment" in said(table)


async def test_one_game_does_not_teach_another():
    having_played(game(key="race"))
    async with Evening("facade") as table:
        assert "how to play" in table.reply and not colour_in(table.events, "callback.")


async def test_a_game_opens_with_one_memory_and_the_next_with_another():
    having_played(game("Cy", Ben=(Deed("defended", 4),)))
    openings = []
    for _ in range(2):
        async with Evening("facade") as table:
            [opening] = (event["text"] for event in table.all("say") if colour_in([event], "callback."))
            openings.append(opening)
    assert "Cy" in openings[0] and re.search(r"Ben .*4 .*yesterday", openings[1])


async def test_nothing_is_recalled_of_somebody_who_is_away_or_was_half_of_a_pair():
    seats = ("Ana+Eve", "Ben", "Cy", "Di", "Flo")
    having_played(game("Flo", seats=seats, Ana=(Deed("defended", 5),), Ben=(Deed("complimented", 4, "Flo"),)))
    async with Evening("facade") as table:
        await play_round(table, "myself", NOTHING, NOTHING, NOTHING)
        assert not colour_in(table.events, "callback.")


@pytest.mark.parametrize(
    ("deeds", "aim", "callback"),
    [
        ({"Ana": (Deed("defended", 2),)}, "myself", "defends"),
        ({"Ana": (Deed("complimented", 2, "Ben"),)}, "Ben", "same_aim"),
        ({"Ben": (Deed("stole", 2, "Ana"),)}, "Ben", "payback"),
    ],
)
async def test_a_round_calls_back_only_to_what_was_done(deeds, aim, callback):
    having_played(game(**deeds))
    async with Evening("facade", notes={"targets_only": False}) as table:
        await play_round(table, "Cy", NOTHING, NOTHING, "myself")
        assert not colour_in(table.latest, "callback.")
        await play_round(table, aim, NOTHING, NOTHING, NOTHING)
        assert colour_in(table.latest, f"callback.{callback}")


async def test_of_several_defenders_only_the_one_with_the_habit_is_recalled():
    having_played(game(Cy=(Deed("defended", 3),)))
    async with Evening("facade", notes={"targets_only": False}) as table:
        for _ in range(2):
            await play_round(table, "myself", "Ana", "myself", NOTHING)
        [line] = (event["text"] for event in table.latest if colour_in([event], "callback."))
        assert re.fullmatch(r"Ana and Cy defended\. (?!.*Ana).*Cy.*yesterday.*", line)


async def test_a_find_calls_back_to_the_last_game():
    having_played(game(key="contest", Di=(Deed("guessed", 2, "Ben"),)))
    async with Evening("contest") as table:
        await table.agree()
        await table.say("Ana", "top face", "Di got it")
        assert not colour_in(table.latest, "callback.")
        assert "yesterday" in await table.say("top face", "Di got it")


async def test_a_second_win_is_counted_and_brings_other_awards():
    endings = []
    for _ in range(2):
        async with Evening("facade", flags="off") as table:
            await play_facade(table)
            endings.append(table.latest)
    assert [colour_in(ending, "callback.win.again").total() for ending in endings] == [0, 1]
    assert not colour_in(endings[0], "award.") & colour_in(endings[1], "award.")
    first, second = (record.part_of("Ana").award for record in table.table.group.records)
    assert first != second


@pytest.mark.parametrize(
    ("earlier", "kind"),
    [
        ([], None),
        ([game("Ben")], "again"),
        ([game("Ana")], "crown"),
        ([game("Ana"), game("Cy")], "first"),
        ([game("Ben"), game("Cy")], "crown"),
        ([game("Ben", score=8), game("Cy", score=9)], "best"),
        ([game("Eve", seats=(*FOUR, "Eve"))], None),
    ],
)
def test_what_a_win_means(earlier, kind):
    line = on_the_win(Past(tuple(earlier)), {"Ana": 1, "Ben": 10, "Cy": 1, "Di": 1}, ["Ben"])
    assert (line and line.key) == (kind and f"callback.win.{kind}_colour")


@pytest.mark.parametrize(
    ("days", "words"),
    [(-1, "last time"), (0, "last time"), (1, "yesterday"), (3, "on Monday"), (7, "last week"), (11, "last time")],
)
def test_when_it_was(days, words):
    [when] = Past((game(day=THURSDAY - timedelta(days=days)),), THURSDAY).when
    assert Wording().line(when.key) == words


async def test_a_card_does_not_come_back_while_there_are_new_ones():
    dealt = []
    for _ in range(2):
        async with Evening("facade", notes={"targets_only": False}) as table:
            await play_round(table, *["myself"] * 4)
            dealt += [card for hand in table.state.hands.values() for card in hand]
    assert len(set(dealt)) == 8


def test_no_line_guesses_a_gender():
    gendered = re.compile(r"\b(he|she|him|her|his|hers|himself|herself|sir|madam|lady|gentleman)\b", re.I)
    told = ("story.", "award.", "finale.", "callback.", "quip.", "facade.", "top_face.")
    assert [w for key, each in all_lines().items() if key.startswith(told) for w in each if gendered.search(w)] == []
