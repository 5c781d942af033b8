"""The host's mouth and ears, as the table sees them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from audio.messages import Expecting
    from audio.recognition.verbatim import RatedWords
    from audio.sound import Sound
    from audio.speaker_id.known_voices import KnownVoices
    from host.storage.settings import Settings


class Speech:
    """This one is deaf and mute, for play by keyboard. What is heard goes to `Table.post`."""

    speaks = False
    listens = False
    listens_while_speaking = True  # if not, a sound at the wrong moment makes the host miss an answer
    voices: "KnownVoices | None" = None

    async def say(self, text: str) -> None:
        """Return once the words have been heard. Cancelling cuts them off."""

    async def whisper(self, text: str) -> None:
        """Like `say`, for earphones: it is not passed on to any screen."""

    async def replay(self, sound: "Sound", words: str) -> None:
        """Like `say`, for a player's own voice. The words are what it was heard as."""

    async def hear_again(self, sound: "Sound", expecting: "Expecting") -> "RatedWords | None":
        """Carefully, which takes seconds. None if the recogniser can do no better than it did."""
        return None

    async def cue(self, name: str) -> None:
        """Play one of the short sounds."""

    def sand(self, running: bool) -> None:
        """Start or stop the sound of the sand timer."""

    def prepare(self, texts: Sequence[str]) -> None:
        """These are likely to be said next, the likeliest first."""

    def expect(self, expecting: "Expecting") -> None:
        """What is worth hearing from now on."""

    def adjust(self, settings: "Settings") -> None:
        """The speed or the volume may have changed."""

    async def close(self) -> None:
        """Let go of the devices."""
