import pytest

from tests.support.own_voices import NOTHING, Aloud
from tests.support.table import Evening, keepsake, start_reading


@pytest.mark.parametrize(
    ("typed", "target", "words"),
    [
        ("To Ben: du hast ein großes Herz", "Ben", "du hast ein großes Herz"),
        ("Für Ben: mit dir ist es immer schön", "Ben", "mit dir ist es immer schön"),
        ("pour cy, tu es la plus gentille de la famille", "Cy", "tu es la plus gentille de la famille"),
        ("Para mí: soy la mejor cocinera del mundo", "Ana", "soy la mejor cocinera del mundo"),
        ("Ben ist der beste Koch der Welt", "Ben", "Ben ist der beste Koch der Welt"),
        ("Hai un cuore pieno di gioia, Cy", "Cy", "Hai un cuore pieno di gioia, Cy"),
        ("Ben你做的菜最好吃", "Ben", "Ben你做的菜最好吃"),
    ],
)
async def test_the_target_is_found_and_the_words_are_kept_whole(typed, target, words):
    async with Evening("facade", flags="off") as table:
        await start_reading(table)
        await table.say(typed)
        assert (table.last("reveal")["target"], table.last("reveal")["text"]) == (target, words)


async def test_a_missing_target_is_asked_for_and_the_flagger_keeps_out():
    compliments = ["sei la persona più gentile di tutte", "Du bist die beste Oma, gar nicht dumm", "ты очень добрый"]
    async with Evening("facade", flags="strict") as table:
        await start_reading(table)
        for words in compliments:
            await table.say(words, "Di")
        await table.say(NOTHING, "go on")
        assert [(each["target"], each["text"]) for each in table.all("reveal")] == [("Di", c) for c in compliments]
        assert table.all("flag") == []
        assert 'lang="ru">ты очень добрый<' in keepsake("Di")


async def test_one_that_was_spoken_is_checked_and_then_retold_in_its_own_voice():
    words = "Du hast ein großes Herz."
    async with Aloud("facade", flags="off") as table:
        await start_reading(table)
        await table.hears(words, sure=False, then=words)
        await table.say("yes", "Ben", NOTHING, "what did Ana say")
        assert (table.state.round.standing[0].text, table.speech.played) == (words, [words])
