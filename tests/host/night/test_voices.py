"""The voices are synthetic and really told apart. The words are heard perfectly."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from audio.messages import Heard
from host.speech.relay import ListeningRelay
from host.storage.settings import load_settings
from host.understanding.grammar import expecting
from host.understanding.questions import Question
from tests.support.table import FOUR, Evening
from tests.support.voices import hello_of, spoken

REMARK = "Cy, you always look so lovely in that scarf."
ON_THE_WAY = {"confirm": "yes", "writing": "done", "starter": "Ana", "warm_up": "skip", "shout": "top face"}


class Listening(Evening):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self._said = []
        self._relay = ListeningRelay(self._said.append)
        self.table.speech.listens, self.table.speech.voices = True, self._relay.voices

    async def hears(self, person, text):
        now = self.table.clock.now()
        self._relay.report(Heard(text, now, now, sound=spoken(person, text)))
        await self.post(self._said.pop())
        while not self.table.conversation.waiting:
            await asyncio.sleep(0.001)
        return self.reply

    @property
    def asked(self):
        return self.table.conversation.question.wait, self.table.conversation.question.player

    @property
    def reveals(self):
        return [(event["author"], event["target"]) for event in self.events if event["event"] == "reveal"]


@asynccontextmanager
async def after_hellos(game, **options):
    async with Listening(game, **options) as evening:
        for name in FOUR:
            assert evening.asked == ("hello", name)
            await evening.hears(name, hello_of(name))
        yield evening


async def until(evening, wait):
    while evening.waiting_for != wait:
        await evening.say(ON_THE_WAY.get(evening.waiting_for, ""))
    return evening.asked[1]


def other_than(*names):
    return next(name for name in FOUR if name not in names)


async def test_a_compliment_counts_from_its_author_and_anothers_remark_does_not():
    async with after_hellos("facade") as evening:
        author = await until(evening, "compliment")
        assert await evening.hears(other_than(author), REMARK) == "" and not evening.reveals
        await evening.hears(author, REMARK)
        assert evening.reveals == [(author, "Cy")]


async def test_a_garbled_sentence_with_a_name_in_it_is_asked_about_only_in_the_authors_voice():
    garbled = "Such a big part you have Cy."
    async with after_hellos("facade") as evening:
        author = await until(evening, "compliment")
        assert await evening.hears(other_than(author), garbled) == ""
        await evening.hears(author, garbled)
        if evening.waiting_for == "confirm":
            await evening.hears(author, "Yes.")
        assert evening.reveals == [(author, "Cy")]


async def test_the_author_is_told_at_once_of_a_miss():
    async with after_hellos("facade") as evening:
        author = await until(evening, "compliment")
        assert "who is" in await evening.hears(author, "Things are just to be something that we can make old.")


@pytest.mark.parametrize(
    ("heard", "written"),
    [
        ("To Priya, no cook beats Prior.", "no cook beats Priya."),
        ("To Maya, we all love Meyer's jokes.", "we all love Maya's jokes."),
        ("To Priya, you give prior notice. Prior planning too.", "you give prior notice. Prior planning too."),
        ("To Maya, you are as funny as Richard Prior.", "you are as funny as Richard Prior."),
    ],
)
async def test_the_targets_name_is_written_as_they_write_it(heard, written):
    async with Listening("facade", players=("Ana", "Priya", "Maya", "Di")) as evening:
        await evening.hears("Ana", "Skip.")
        await until(evening, "compliment")
        assert f"“{written}”" in await evening.hears("Ana", heard)


async def test_a_parent_who_speaks_for_a_child_is_asked_once():
    async with after_hellos("facade") as evening:
        child = await until(evening, "compliment")
        parent = other_than(child, "Cy")
        await evening.hears(parent, "To Cy, you make the best pancakes.")
        assert evening.waiting_for == "confirm"
        await evening.hears(parent, "Yes.")
        assert evening.reveals == [(child, "Cy")]
        await evening.say("Host, undo")
        await evening.agree()
        await evening.hears(parent, "To Cy, you tell wonderful stories.")
        assert evening.reveals == [(child, "Cy")] * 2


async def test_a_changed_voice_that_says_it_again_is_asked_about():
    async with after_hellos("facade") as evening:
        author = await until(evening, "compliment")
        await evening.hears("a guest", "Cy, you are a wonderful cook.")
        assert not evening.reveals
        await evening.hears("a guest", "Cy, you are a wonderful cook.")
        await evening.hears("a guest", "Yes.")
        assert evening.reveals == [(author, "Cy")]


async def test_after_skipping_any_voice_counts_and_none_is_learnt():
    async with Listening("facade") as evening:
        await evening.hears("Ben", "Skip.")
        author = await until(evening, "compliment")
        await evening.hears(other_than(author), REMARK)
        assert evening.reveals == [(author, "Cy")]
        assert not any(name in evening.table.voices for name in FOUR)


async def test_two_silences_end_the_hellos_and_they_can_be_asked_for_later():
    async with Listening("facade") as evening:
        await evening.say("", "")
        assert evening.waiting_for == "confirm"
        await evening.hears("Ben", "Host, learn our voices.")
        assert evening.asked == ("hello", "Ana")


async def test_a_hello_that_is_short_or_out_of_turn_is_asked_for_again():
    async with Listening("facade") as evening:
        assert "just Ana" in await evening.hears("Cy", hello_of("Cy"))
        await evening.hears("Ana", hello_of("Ana"))
        assert "more words" in await evening.hears("Ben", "I'm Ben.")
        await evening.hears("Ben", "I like walking the dog.")
        assert evening.asked == ("hello", "Di")


async def test_i_have_to_go_is_about_whoever_says_it():
    async with after_hellos("facade") as evening:
        leaver = other_than(await until(evening, "compliment"))
        assert await evening.hears(leaver, "Host, I have to go home.") == f"Go on without {leaver}?"


async def test_a_name_is_listened_for_as_its_owner_says_it():
    async with Listening(players=("Caoimhe", "Ben", "Cy", "Di")) as evening:
        await evening.hears("Ana", hello_of("Keeva"))
        understanding = evening.table.understanding
        assert understanding.understand("Keeva", Question("starter"))[0].player == "Caoimhe"
        assert "Keeva" in dict(expecting(understanding, Question("starter")).slots)["{player}"]
    assert not evening.table.group.nicknames


async def test_the_table_can_spell_out_how_a_name_sounds():
    async with Evening("facade", players=("Nguyễn", "Ben", "Cy", "Di")) as evening:
        assert "mixed up" in await evening.say("Nguyễn is pronounced Ben")
        await evening.say("Nguyễn is pronounced Win")
        assert evening.table.understanding.understand("Win", Question("starter"))[0].player == "Nguyễn"
    assert load_settings().say_as == {"Nguyễn": "Win"}


async def test_i_got_it_scores_for_whoever_says_it():
    async with after_hellos("contest") as evening:
        await until(evening, "guess")
        await evening.hears("Cy", "I got it!")
        await evening.agree()
        assert evening.last("scores")["scores"] == {"Ana": 1, "Ben": 0, "Cy": 2, "Di": 0}


async def test_i_got_it_in_an_unknown_voice_is_asked_about():
    async with Listening("contest") as evening:
        await until(evening, "guess")
        assert await evening.hears("Cy", "I got it!") == "Who was that?"
        await evening.hears("Ana", "Cy.")
        assert evening.last("scores")["scores"]["Cy"] == 2


async def test_each_player_warms_up_once_and_the_listener_is_told_whose_shout_it_is():
    async with after_hellos("contest") as evening:
        told = []
        evening.table.speech.expect = told.append
        await until(evening, "warm_up")
        for name in FOUR:
            assert (told[-1].shout, told[-1].shouter) == ("top face", name)
            await evening.hears(name, "Top face!")
        assert await until(evening, "shout") == told[-1].shouter == "Ana"
        assert [event["player"] for event in evening.all("waiting") if event["for"] == "warm_up"] == list(FOUR)


async def test_a_table_that_skipped_the_hellos_is_not_asked_to_warm_up():
    async with Listening("contest") as evening:
        await evening.hears("Ana", "Skip.")
        await until(evening, "shout")
        assert "warm_up" not in {event["for"] for event in evening.all("waiting")}
