"""The players' own voices. They are held in memory for the night, and the journal knows each only by its key."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256

from audio.sound import Sound


@dataclass(frozen=True)
class WrittenDown:
    text: str
    sure: bool
    doubtful: tuple[str, ...] = ()


@dataclass
class Recording:
    sound: Sound
    first: WrittenDown
    by_another: bool = False  # surely not the voice of the player whose turn it was
    careful: WrittenDown | None = None
    rehearing: "asyncio.Task[None] | None" = None


class Recordings(dict[str, Recording]):
    def __init__(self) -> None:
        super().__init__()
        self.encoded: dict[str, bytes | None] = {}  # as on a keepsake; None if it was looked for and is gone

    def add(self, recording: Recording) -> str:
        """Its key. A correction hands in the same sound again, and gets the same key."""
        key = sha256(recording.sound.samples.tobytes()).hexdigest()[:12]
        self.setdefault(key, recording)
        return key

    def playable(self, key: str, clean: Callable[[str], str]) -> Recording | None:
        """The family filter cannot bleep a voice, so it holds back the whole."""
        recording = self.get(key)
        heard = (each.text for each in (recording.first, recording.careful) if each) if recording else ()
        return recording if all(clean(text) == text for text in heard) else None

    async def reheard(self, seconds: float) -> None:
        """Until every second hearing has ended, or for so long."""
        if pending := [each.rehearing for each in self.values() if each.rehearing and not each.rehearing.done()]:
            await asyncio.wait(pending, timeout=seconds)

    def forget(self) -> None:
        for recording in self.values():
            if recording.rehearing:
                recording.rehearing.cancel()
        self.clear()
        self.encoded.clear()
