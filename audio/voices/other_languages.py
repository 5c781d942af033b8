"""Words in another language, which the English voice would mangle. eSpeak is plainer, and knows how they sound."""

from contextlib import suppress

from audio.errors import AudioError
from audio.sound import Sound
from audio.voices.espeak import EspeakVoice
from audio.voices.reader import trimmed
from audio.voices.text import without_markup

UNKNOWN = ("ja", "km", "lo", "th", "tl")  # it has no voice for these, or one that cannot read their script
ESPEAK_NAMES = {"no": "nb", "zh": "cmn"}


def in_own_language(text: str, language: str, speed: float = 1.0) -> Sound | None:
    """None if it cannot be said."""
    if language not in UNKNOWN:
        with suppress(AudioError):  # eSpeak may be missing, or too old for the language
            return trimmed(EspeakVoice(ESPEAK_NAMES.get(language, language), prepare=without_markup).speak(text, speed))
    return None
