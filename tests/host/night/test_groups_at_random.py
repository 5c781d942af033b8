"""Whatever tables come and whatever they say about groups and time, no group that has a name is lost unasked."""

import random

import pytest

from host.storage.family import load_family
from host.storage.folders import data_folder
from tests.support.table import FOUR, Evening

TABLES = [(), (), FOUR, ("ana", "Ben", "Cy", "Eve"), ("Ana", "Omar", "Pia+Raj", "Zed")]
ASIDES = [
    *(f"{words} the {name} club" for words in ("remember us as", "it's") for name in ("chess", "book", "golf")),
    *("we're a new group", "undo", "undo", "Ana is blind", "Eve is joining", "new players", "list the groups"),
    *("what do you remember about us", "slower", "we're at work", "no topics about food", "ban this topic"),
    *("lift the ban", "read more topics", "we have forty minutes", "until nine", "what do you recommend"),
    *("finish the game", "let's play the big contest instead", "forget the golf club"),
]
ANSWERS = {
    "confirm": ["yes", "yes", "no"],
    "players": [", ".join(players) for players in TABLES if players],
    "game": ["yes"],
    "again": ["yes"],
    "writing": ["done"],
    "compliment": ["To myself: I hum well"],
    "veto_window": ["go on"],
    "starter": ["Ana"],
    "shout": ["top face"],
    "guess": ["nobody"],
}


@pytest.mark.parametrize("seed", range(3))
async def test_random_evenings_keep_every_named_group(seed):
    chance = random.Random(seed)
    for _ in range(4):
        before = {group.id: group for group in load_family().by_name.values() if "golf" not in group.name}
        async with Evening(players=chance.choice(TABLES), flags="off", notes={"box": True}) as evening:
            for _ in range(30):
                fitting = ANSWERS.get(evening.waiting_for, ["ready"])
                await evening.say(chance.choice(ASIDES if chance.random() < 0.5 else fitting))
        family = load_family()
        assert family.groups == evening.table.household.family.groups
        assert len(family.by_name) == sum(bool(group.name) for group in family.groups.values())
        for key, group in before.items():
            assert family.groups[key].name == group.name
            assert set(group.used_topics) <= set(family.groups[key].used_topics)
    assert not list(data_folder().glob("*.unreadable-*"))
