"""All that a table can ask by voice is within a phone's reach."""

import pytest

from host.games.catalogue import GAMES
from host.phones.menu import Menu
from host.phones.messages import Refusal
from host.understanding.origin import Origin
from host.understanding.questions import Question
from prompts.listening import phrases
from prompts.wording import all_lines
from tests.support.party import FOUR, OWN_DECK, Party, until

COMMANDS = phrases("commands").answers
FILLED_IN = {"player": "Ben", "players": ["Ben", "Cy"], "number": 3, "text": "Eve"}
OWN_WORDS = {"until": {"text": "nine"}} | {name: {"text": "the chess club"} for name in ("is_group", "forget_group")}
BY_ANA = Origin(by="Ana", seat="Ana")


def sections(phone):
    return [frame["menu"] for frame in phone.all("frame") if "menu" in frame][-1]


def offered(phone):
    controls = [control for section in sections(phone) for control in section["controls"]]
    return {each["meaning"] for control in controls for each in control["options"] or [control]}


async def test_every_command_has_a_control_in_some_game():
    reached = set()
    for game in GAMES:
        async with Party(game, notes=OWN_DECK) as party:
            ana = (await party.sit(*FOUR))["Ana"]
            await party.begin()
            await ana.catch_up()
            reached |= offered(ana)
            await ana.send(type="command", meaning="pause")
            await until(lambda ana=ana: ana.frame["paused"])
            reached |= offered(ana)
    assert reached == set(COMMANDS)


async def test_a_control_means_what_its_words_would_if_they_were_typed():
    async with Party("facade") as party:
        for meaning in COMMANDS:
            tapped = Menu(party.table).act(BY_ANA, {"meaning": meaning, **FILLED_IN, **OWN_WORDS.get(meaning, {})})
            typed = party.table.understanding.by_template(tapped.plain_form, Question("", phrases="quiet"), typed=True)
            assert tapped == typed, tapped.plain_form


@pytest.mark.parametrize(
    "message",
    [
        {"meaning": "recap"},
        {"meaning": "rounds"},
        {"meaning": "rounds", "number": 0},
        {"meaning": "leave", "player": "Nobody"},
        {"meaning": "pair", "players": ["Ana"]},
        {"meaning": "own_topic", "text": " "},
    ],
)
async def test_a_command_that_is_not_whole_is_refused(message):
    async with Party("facade") as party:
        with pytest.raises(Refusal):
            Menu(party.table).act(BY_ANA, message)


async def test_the_menu_is_short_holds_only_what_can_be_used_and_is_sent_only_when_it_changes():
    async with Party("facade") as party:
        ana = (await party.sit("Ana"))["Ana"]
        assert {"rounds", "quit", "pause"} <= offered(ana)
        assert {"topic", "turn", "resume"}.isdisjoint(offered(ana))
        await party.begin()
        await ana.catch_up()
        assert {"topic", "score"} <= offered(ana)
        first, *others = sections(ana)
        assert len(first["controls"]) + len(others) <= 15
        assert [section["title"] for section in others if len(section["controls"]) > 18] == []
        assert sum("menu" in frame for frame in ana.all("frame")) == 2


def test_every_label_is_for_a_command_in_a_section():
    families = {meaning.partition(".")[0] for meaning in COMMANDS}
    for key in (key.removeprefix("pages.commands.") for key in all_lines() if key.startswith("pages.commands.")):
        section, _, name = key.partition(".")
        assert f"pages.sections.{section}" in all_lines()
        assert name in COMMANDS or name.removesuffix("_me") in families
