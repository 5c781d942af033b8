from host.storage.settings import load_settings
from tests.support.table import Evening


async def introduce(evening, *, aloud):
    evening.table.speech.speaks = evening.table.speech.listens = aloud
    return await evening.say("Ana, 李明, 🦊, Di", "yes")


async def test_by_voice_the_host_asks_once_how_to_say_a_name():
    async with Evening("facade", players=()) as evening:
        assert "player 2's name as LiMing" in await introduce(evening, aloud=True)
        assert "player 3's name as fox face" in await evening.say("yes")
        assert "mixed up" in await evening.say("no", "Ana")
        await evening.say("Foxy")
        assert evening.table.group.nicknames["foxy"] == "🦊"
    assert load_settings().say_as == {"李明": "LiMing", "🦊": "Foxy"}
    async with Evening("contest", players=()) as evening:
        while "Ana" in evening.reply:  # the unfinished game, and the same players
            await evening.say("no")
        assert "name as" not in await introduce(evening, aloud=True)
        assert evening.table.players == ("Ana", "李明", "🦊", "Di")


async def test_by_keyboard_it_does_not_ask():
    async with Evening("facade", players=()) as evening:
        assert "name as" not in await introduce(evening, aloud=False)
        assert evening.table.players == ("Ana", "李明", "🦊", "Di")
