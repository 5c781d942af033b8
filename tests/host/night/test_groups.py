"""The host remembers each group that comes to its table."""

from dataclasses import replace

import pytest

from host.storage.family import FIRST_GROUP, Family, load_family, save_family
from host.storage.folders import family_path, settings_path
from host.storage.group import Group
from host.storage.settings import load_settings
from tests.support.groups import stored_group
from tests.support.table import FOUR, Evening, play_round, spoken, start_writing

OTHERS = ("Ana", "Omar", "Pia", "Raj")  # with another Ana
MONDAY = "the Monday group"


def named(name=MONDAY):
    return load_family().by_name[name]


async def ana_wins(evening):
    await evening.say("one round")
    await play_round(evening, "To Ben: you make good soup", *["I have nothing"] * (len(evening.table.players) - 1))
    assert evening.waiting_for == "again"


async def an_evening(*lines, players=FOUR):
    """Gives all that the host said."""
    async with Evening(players=players) as evening:
        await evening.say(*lines)
        return " ".join(event["text"] for event in evening.all("say"))


@pytest.fixture
async def monday():
    await an_evening(f"remember us as {MONDAY}", "Mum is a nickname for Ana", "Di is blind", "keep it gentle and slow")
    await an_evening("remember us as the Smiths", players=OTHERS)


@pytest.mark.parametrize("words", ["it's the Monday group", "Host, we're the MONDAY GROUP.", "The Monday group"])
@pytest.mark.parametrize("refusals", [0, 1], ids=["in place of the last players", "in place of names"])
async def test_a_group_is_seated_by_its_name_with_all_that_it_had(monday, words, refusals):
    async with Evening(players=()) as evening:
        await evening.say(*["no"] * refusals)
        assert "Ana, Ben, Cy and Di" in await evening.post(spoken(evening, words))
        assert "Di plays by ear" in await evening.say("yes")
        table = evening.table
        assert (table.players, table.understanding.aliases) == (FOUR, {"mum": "Ana"})
        assert (table.night.seats_of(table.facts.blind), table.settings.writing_seconds) == (("Di",), 120)


async def test_another_table_with_the_same_first_name_gets_none_of_it(monday):
    async with Evening(players=("Ana", "Di", "Omar", "Zed", "Yan")) as evening:
        table = evening.table
        assert (table.group.name, table.understanding.aliases) == ("", {})
        assert (table.facts.blind, table.facts.audience) == ((), None)


@pytest.mark.parametrize(
    "players", [FOUR[::-1], FOUR[1:], (*FOUR, "Eve"), ("Ana", "Ben", "Eve", "Di"), ("ana", "BEN", "Cy+Di")]
)
async def test_a_table_that_names_no_group_is_known_by_its_people(monday, players):
    async with Evening(players=players) as evening:
        assert MONDAY in evening.reply and evening.table.facts.audience == "gentle_pace"
    assert [name.casefold() for name in named().seats] == ["ana", "ben", "cy", "di"]
    assert len(load_family().groups) == 2


async def test_a_name_in_other_letters_keeps_its_nickname_and_its_wins():
    async with Evening("facade", flags="off") as evening:
        await evening.say("Mum is a nickname for Ana")
        await ana_wins(evening)
    async with Evening(players=("ANA", *FOUR[1:])) as evening:
        assert evening.table.understanding.aliases == {"mum": "ANA"}
        assert evening.table.group.records[0].winners == ("ANA",)


async def test_names_that_are_heard_are_spelt_as_the_group_spells_them(monday):
    async with Evening(players=()) as evening:
        await evening.say("no")
        assert "Ana, Ben, Cy and Di" in await evening.post(spoken(evening, "We are Anna, Benn, Cy and Di."))


@pytest.mark.parametrize(
    ("lines", "players"),
    [
        (["it's the Monday group", "Cy isn't here", "yes"], ("Ana", "Ben", "Di")),
        (["it's the Monday group", "yes, and Eve is here too", "yes"], (*FOUR, "Eve")),
        (["Hi, it's the Monday group again, but Cy isn't here", "yes"], ("Ana", "Ben", "Di")),
        (["the Monday group, plus Eve", "yes"], (*FOUR, "Eve")),
        (["we're the Monday group: Di, Eve, Ana and Ben", "yes"], ("Di", "Eve", "Ana", "Ben")),
        (["it's the Monday group", "no, Cy's not here tonight", "yes"], ("Ana", "Ben", "Di")),
        (["it's the Monday group", "no", "Ana, Eve, Fay and Gus", "yes"], ("Ana", "Eve", "Fay", "Gus")),
        (["no", "Ben, Eve, Fay and Gus", "it's the Monday group", "yes", "yes"], ("Ben", "Eve", "Fay", "Gus")),
    ],
)
async def test_somebody_missing_or_a_guest_changes_only_that_night(monday, lines, players):
    async with Evening(players=()) as evening:
        await evening.say(*lines)
        assert (evening.table.players, evening.table.group.name) == (players, MONDAY)
    assert (named().seats, named().blind) == (FOUR, ("Di",))


async def test_the_last_table_can_come_back_with_one_missing(monday):
    async with Evening(players=()) as evening:
        assert "the Smiths" in evening.reply
        await evening.say("yes but Pia isn't here", "yes")
        assert (evening.table.players, evening.table.group.name) == (("Ana", "Omar", "Raj"), "the Smiths")


@pytest.mark.parametrize(("words", "players"), [("Yes, and Eve.", (*OTHERS, "Eve")), ("Yes, and Facade.", OTHERS)])
async def test_a_guest_is_told_from_a_game(monday, words, players):
    async with Evening(players=()) as evening:
        await evening.post(spoken(evening, words))
        await evening.agree()
        assert evening.table.players == players


async def test_a_latecomer_who_cannot_see_need_not_say_so_again(monday):
    async with Evening("facade", ("Ana", "Ben", "Cy", "Eve")) as evening:
        await start_writing(evening)
        await evening.say("Di is joining")
        assert evening.table.night.seats_of(evening.table.facts.speaks_first) == ("Di",)


@pytest.mark.parametrize("heard", ["the Munday group", "the Monty group"])
async def test_a_misheard_name_is_asked_about(monday, heard):
    async with Evening(players=()) as evening:
        assert f"Do you mean {MONDAY}?" in await evening.post(spoken(evening, f"Host, it's {heard}"))
        await evening.say("yes", "yes")
        assert evening.table.players == FOUR


async def test_an_unknown_group_is_told_which_there_are(monday):
    async with Evening(players=()) as evening:
        assert f"the Smiths and {MONDAY}" in await evening.say("it's the chess club")
        assert evening.waiting_for == "players"


@pytest.mark.parametrize("at", range(5))
async def test_a_group_can_be_named_before_during_or_after_the_introductions(at):
    lines = ["Ana, Ben, Cy and Di", "yes", "no", "yes"]
    async with Evening("facade", ()) as evening:
        await evening.say(*lines[:at], f"Host, remember us as {MONDAY}, please", *lines[at:])
        assert evening.waiting_for == "writing"
    assert (named().seats, len(named().used_topics), len(load_family().groups)) == (FOUR, 1, 1)


async def test_a_name_can_be_taken_back_or_put_right():
    await an_evening("remember us as the Monty group", "undo")
    assert not load_family().by_name
    await an_evening("remember us as the Monty group", "remember us as the money group", f"no, I said {MONDAY}")
    assert list(load_family().by_name) == [MONDAY]
    await an_evening("rename us to the Owls", players=FOUR[1:])
    assert [(group.name, group.seats) for group in load_family().groups.values()] == [("the Owls", FOUR)]


@pytest.mark.parametrize("name", ["the", "x" * 41, "All Nuts"])
async def test_a_name_that_will_not_do_is_refused(name):
    assert "I'll remember you" not in await an_evening(f"remember us as {name}")
    assert not load_family().by_name


async def test_a_table_that_was_taken_for_another_group_leaves_it_as_it_was(monday):
    before = named()
    async with Evening("facade", ("Ana", "Ben", "Cy", "Eve"), flags="off") as evening:
        await evening.say("Sprout is a nickname for Eve", "we're at work")
        await ana_wins(evening)
        await evening.say("remember us as the Friday club")
    friday = named("the Friday club")
    assert named() == before
    assert (friday.audience, friday.nicknames["sprout"], len(friday.records)) == ("at_work", "Eve", 1)


async def test_a_table_can_say_that_it_is_a_new_group(monday):
    async with Evening(players=("Ana", "Ben", "Cy", "Eve")) as evening:
        assert "we're a new group" in evening.reply
        await evening.say("we're a new group")
        assert (evening.table.facts.audience, evening.table.understanding.aliases) == (None, {})
        await evening.say("undo")
        assert evening.table.group.name == MONDAY
    assert len(load_family().groups) == 2


async def test_strangers_take_over_a_name_only_after_a_yes(monday):
    strangers = ("Kim", "Lee", "Max")
    assert "a name of your own" in await an_evening("remember us as Monday", "no", players=strangers)
    assert named().seats == FOUR
    await an_evening("remember us as Monday", "yes", players=strangers)
    assert named().seats == strangers


async def test_one_group_follows_another_in_one_night(monday):
    async with Evening("facade", OTHERS, flags="off") as evening:
        await evening.say("one round")
        await play_round(evening, "To Omar: you make good soup", *["I have nothing"] * 3)
        await evening.say("it's the Monday group", "yes")
        assert (evening.table.players, evening.table.facts.audience) == (FOUR, "gentle_pace")
        await evening.say("new players", "Kim, Lee, Max and Di", "yes")
        assert (evening.table.facts.audience, evening.table.facts.blind) == (None, ())
    assert (len(named("the Smiths").records), named().records, named().blind) == (1, (), ("Di",))


async def test_each_group_keeps_its_pace_until_the_settings_are_edited(monday):
    async def seconds(players):
        async with Evening(players=players) as evening:
            return evening.table.settings.writing_seconds

    nameless = ("Kim", "Lee", "Max")
    await an_evening("set the timer to 100 seconds")
    assert load_settings().writing_seconds == 60
    await an_evening("set the timer to 30 seconds", players=nameless)
    assert [await seconds(players) for players in (FOUR, OTHERS, nameless)] == [100, 60, 30]
    settings_path().write_text("writing_seconds = 75")
    assert [await seconds(players) for players in (FOUR, OTHERS, nameless)] == [75, 75, 75]


async def test_a_finished_game_is_recorded_and_an_undone_one_is_not():
    async with Evening("facade", ("Ana+Eve", *FOUR[1:]), flags="off") as evening:
        await ana_wins(evening)
        (record,) = stored_group().records
        eve, ben = record.part_of("Eve"), record.part_of("Ben")
        assert (record.game, record.winners, eve.score, ben.score) == ("facade", ("Ana", "Eve"), 4, 0)
        assert (eve.times("stole", "Ben"), ben.times("was_robbed"), ben.times("stole")) == (1, 1, 0)
        assert all(part.award.startswith("award.") for part in record.parts)
        await evening.say("undo", "yes")
        assert stored_group().records == ()
    async with Evening(resume=True) as evening:
        await evening.say("go on")
        await evening.agree()
        await evening.kill()
    async with Evening(resume=True):
        assert [each.id for each in stored_group().records] == [record.id]


async def test_an_old_save_does_not_bring_back_what_the_group_has_changed_since():
    async with Evening("facade") as evening:
        await evening.say("remember us as the Owls", "no topics about food")
        await start_writing(evening)
    await an_evening("rename us to the Larks", "unban food", "no topics about work")
    async with Evening(resume=True) as evening:
        await evening.say("no topics about money")
    assert named("the Larks").banned_subjects == ("work", "money")


async def test_groups_are_listed_and_forgotten_by_voice(monday):
    said = await an_evening("which groups do you know?", "what do you remember about us?")
    assert all(words in said for words in ("the Smiths: Ana, Omar, Pia and Raj", "Di plays by ear", "nickname Mum"))
    await an_evening("forget the Smiths", "no")
    assert len(load_family().groups) == 2
    await an_evening("forget the smiths", "yes")
    assert "Omar" not in family_path().read_text() and named().nicknames


async def test_a_table_that_is_forgotten_plays_on_and_is_not_stored_again(monday):
    async with Evening("facade", OTHERS, flags="off") as evening:
        await evening.say("forget us", "yes", "one round")
        await play_round(evening, "To Omar: you make good soup", *["I have nothing"] * 3)
        assert evening.last("winner")["players"] == ["Ana"]
    assert list(load_family().groups.values()) == [named()]


async def test_the_first_group_gives_up_the_nicknames_of_people_who_were_never_in_it():
    first = Group(FIRST_GROUP, seats=FOUR, nicknames={"mum": "Ana", "boss": "Pia"})
    save_family(Family().with_group(replace(first, last_met="")))
    async with Evening(players=OTHERS) as evening:
        assert evening.table.understanding.aliases == {"boss": "Pia"}
