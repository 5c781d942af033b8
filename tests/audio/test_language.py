import pytest

from audio.language.detection import foreign_language


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Du bist ein wunderbarer Mensch", "de"),
        ("tu es la plus gentille de la famille", "fr"),
        ("ERES MUY DIVERTIDO, BEN", "es"),
        ("Ben, у тебя золотые руки", "ru"),
        ("你是最好的朋友", "zh"),
    ],
)
def test_another_language_is_named(text, language):
    assert foreign_language(text, ["Ben"]) == language


@pytest.mark.parametrize(
    "text",
    [
        "",
        "😍😍",
        "10/10",
        "bravo",
        "ur sooo kool lol",
        "yoo r mi frend",
        "𝓎𝑜𝓊 𝓇𝑜𝒸𝓀",
        "ʏᴏᴜ ᴀʀᴇ ɢʀᴇᴀᴛ",
        "nice one ツ",
        "Agnieszka Wiśniewska rocks",
        "your crème brûlée is divine",
        "Мария is kind",
    ],
)
def test_english_stays_english_however_it_is_written(text):
    assert foreign_language(text, ["Agnieszka Wiśniewska", "Мария"]) is None
