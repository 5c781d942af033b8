"""Passing a compliment on: in its words where they are sure, and otherwise in the giver's own voice."""

from audio.language.detection import foreign_language
from engine.facade.state import Compliment, State
from host.conversation.line import Line
from host.games.facade import keepsakes
from host.keepsake.layout import Paid
from host.runtime.recordings import Recording
from host.runtime.table import Table


async def deliver(table: Table, key: str, compliment: Compliment | Paid, /, **slots: object) -> None:
    """Say a line that ends in `{words}`, and may hold `{author}` and `{target}`."""
    by_voice = not is_read_aloud(table, compliment) and _recording(table, compliment)
    words = [Line("keepsake.own_voice")] if by_voice else words_of(compliment)
    await table.say(key, author=compliment.author, target=compliment.target, words=words, **slots)
    if by_voice:
        await play(table, compliment)


def words_of(compliment: Compliment | Paid) -> list[Line]:
    key = "keepsake.words" if compliment.text else "keepsake.no_words"
    return [Line(key, text=compliment.text, topic=compliment.topic)]


def is_read_aloud(table: Table, compliment: Compliment | Paid) -> bool:
    """Another language sounds better from whoever spoke it."""
    return bool(compliment.text) and not (
        compliment.recording in table.recordings and foreign_language(compliment.text, table.names)
    )


async def play(table: Table, compliment: Compliment | Paid) -> None:
    """Does nothing if the host has no sound of it that may be played."""
    if _recording(table, compliment):
        caption = Line("keepsake.playing.words" if compliment.text else "keepsake.playing.sound", **vars(compliment))
        await table.replay(caption, lambda: _recording(table, compliment))


def _recording(table: Table, compliment: Compliment | Paid) -> Recording | None:
    """Never of one that is still secret, or was vetoed or dropped."""
    of_facade = (match for match in table.night.matches.values() if isinstance(match.state, State))
    stands = any(line.recording == compliment.recording for match in of_facade for line in keepsakes.lines(match))
    return table.recordings.playable(compliment.recording, table.clean) if stands else None
