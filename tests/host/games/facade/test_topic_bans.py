"""Topics can be heard beforehand, and a group can ban one or a subject."""

import re

import pytest

from host.packs.bans import is_about
from tests.support.groups import stored_group
from tests.support.table import Evening, start_writing

OWN = ("their cooking", "their taste in snacks", "their dog", *(f"their trick number {n}" for n in range(1, 15)))


@pytest.fixture
def packs(tmp_path):
    (path := tmp_path / "own.txt").write_text("replace\nTopics:\n" + "\n".join(OWN))
    return (str(path),)


def read_out(evening):
    return [found[1] for event in evening.latest if (found := re.fullmatch(r"\d+: (.*)\.", event.get("text", "")))]


@pytest.mark.parametrize(
    ("subject", "topic", "expected"),
    [
        ("food", "the dessert that they would be", True),
        ("Pets", "why cats would respect them", True),
        ("dancing", "the way they dance", True),
        ("bake", "their baking", True),
        ("work or school", "what they could teach", True),
        ("anything about pirates", "the pirate that they would be", True),
        ("cats", "their catchphrase", False),
        ("cats", "their way with dogs", False),
        ("cars", "how they care", False),
        ("their voice", "their laugh", False),
    ],
)
def test_a_subject_covers_the_words_that_belong_to_it(subject, topic, expected):
    assert is_about(topic, subject) is expected


async def test_the_topics_that_are_read_out_are_dealt_less_those_that_are_banned():
    async with Evening() as evening:
        await evening.say("read us the topics")
        heard = read_out(evening)
        await evening.say("read more topics")
        heard += read_out(evening)
        await evening.say("ban number one", "ban the third one", "facade")
        await start_writing(evening)
        assert len(set(heard)) == 12 and stored_group().banned == (heard[0], heard[2])
        assert list(evening.state.setup.topics[:10]) == [heard[1], *heard[3:]]
        await evening.say("what topics are coming up?")
        assert read_out(evening) == heard[3:9]


async def test_the_topic_in_play_is_changed_and_stays_away_on_other_nights(packs):
    async with Evening("facade", packs=packs) as evening:
        await start_writing(evening)
        topic = evening.state.round.topic
        await evening.say("Host, never use this topic again")
        assert evening.state.round.topic != topic and evening.waiting_for == "writing"
    async with Evening("facade", packs=packs) as evening:
        await start_writing(evening)
        assert set(evening.state.setup.topics) == set(OWN) - {topic}
    async with Evening("facade", ("Kim", "Lee", "Max", "Ned"), packs=packs) as evening:
        await start_writing(evening)
        assert topic in evening.state.setup.topics


async def test_a_subject_that_is_not_wanted_is_never_taken_for_one_that_is():
    async with Evening("facade") as evening:
        await start_writing(evening)
        await evening.say("Host, not topics about dead relatives")
        assert stored_group().banned_subjects == ("dead relatives",) and "dead" not in evening.state.round.topic


@pytest.mark.parametrize("lifting", ["unban eating", "lift the ban", "unban everything", "undo"])
async def test_a_subject_is_banned_and_allowed_again(packs, lifting):
    async with Evening("facade", packs=packs) as evening:
        await start_writing(evening)
        assert "taken out 2" in await evening.say("we don't want topics about food")
        assert set(evening.state.setup.topics) == set(OWN[2:])
        assert "about food" in await evening.say("what's banned?")
        await evening.say(lifting)
        assert (set(evening.state.setup.topics), stored_group().banned_subjects) == (set(OWN), ())


@pytest.mark.parametrize(
    ("words", "reply"), [("ban tricks", "too few"), ("ban Ben", "only ban topics"), ("ban number two", "Which one")]
)
async def test_a_ban_that_cannot_be_is_explained(packs, words, reply):
    async with Evening(packs=packs) as evening:
        assert reply in await evening.say(words)
    assert (stored_group().banned, stored_group().banned_subjects) == ((), ())
