"""The sound on the pages: whose may be stored, and how. It is stored nowhere else."""

import base64
import io
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from audio.sound import Sound
from host.journal.night import Match, Night
from host.keepsake.layout import Paid
from host.runtime.recordings import Recordings
from host.storage.folders import keepsakes_folder

# As layout.py writes it.
_AUDIO = re.compile(rb'<audio [^>]*data-recording="(\w+)" src="data:audio/mpeg;base64,([\w+/=]+)"></audio>')


def consented(night: Night, match: Match, lines: Sequence[Paid]) -> list[Paid]:
    """With only the recordings of those who were there for the yes, and have not refused. Of a pair, that is both."""
    agreed = set(night.facts.voices_kept or ()).difference(night.facts.voices_refused)
    barred = {seat for person in match.holders if person not in agreed for seat in match.pages.get(person.name, ())}
    return [replace(line, recording="") if line.author in barred else line for line in lines]


def with_sound(recordings: Recordings, clean: Callable[[str], str], match: Match, lines: Sequence[Paid]) -> list[Paid]:
    """From memory, or else from the pages that were written before a break."""
    encoded = recordings.encoded
    missing = {line.recording for line in lines if line.recording} - encoded.keys() - recordings.keys()
    if missing:
        stored = _stored_sounds(match)
        encoded.update({key: stored.get(key) for key in missing})

    def sound_of(key: str) -> bytes:
        if key in recordings:
            if not (recording := recordings.playable(key, clean)) or recording.by_another:
                return b""
            encoded[key] = encoded.get(key) or as_mp3(recording.sound)
        return encoded.get(key) or b""

    return [replace(line, sound=sound_of(line.recording)) for line in lines]


def _stored_sounds(match: Match) -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    for path in (keepsakes_folder() / match.folder).glob("*.html") if match.folder else ():
        with suppress(OSError, ValueError):
            found |= {key.decode(): base64.b64decode(data) for key, data in _AUDIO.findall(path.read_bytes())}
    return found


def without_sound(page: Path) -> str | None:
    """None if it has none. Raises OSError."""
    silent, count = _AUDIO.subn(b"", page.read_bytes())
    return silent.decode(errors="replace").replace("\r\n", "\n") if count else None


def as_mp3(sound: Sound) -> bytes:
    """The one compressed format that every browser plays."""
    import soundfile

    file = io.BytesIO()
    soundfile.write(file, sound.levelled().samples, sound.rate, format="MP3")
    return file.getvalue()
