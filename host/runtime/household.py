"""The night's journal, the settings and the groups, on disk. A slow or failing disk never stops a game."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from host.journal.changes import Drafted, Moved
from host.journal.journal import Entry, Journal, News
from host.journal.night import Night
from host.runtime.group_memory import GroupMemory, changed
from host.runtime.save import Save
from host.storage.family import Family, save_family
from host.storage.group import PACE, Group, Pace
from host.storage.settings import Settings, remember

TIMERS = ("writing_seconds", "tiebreak_seconds", "sand_seconds")
AUDIENCES: Mapping[str | None, Mapping[str, Any]] = {
    "little_ones": dict(zip(TIMERS, (90, 70, 45), strict=True), speed=0.9, easy_mode=True, family_filter=True),
    "at_work": dict(zip(TIMERS, (45, 35, 30), strict=True), speed=1.1, family_filter=True),
    "gentle_pace": dict(zip(TIMERS, (120, 90, 60), strict=True), speed=0.8, easy_mode=True),
}


class Household:
    def __init__(self, settings: Settings, family: Family) -> None:
        self.settings = self.usual_settings = settings  # with and without the audience's
        self._filed_settings = settings  # without the group's either
        self.memory = GroupMemory(family, _pace_of(settings))
        self.save = Save(Journal({}))
        self.failing: dict[str, OSError] = {}
        self.on_disk_news: Callable[[str, OSError | None], None] = lambda subject, error: None
        self._family_as_saved = family
        self._disk = ThreadPoolExecutor(1, "disk")  # one thread, so writes keep their order
        self._writing: asyncio.Future[OSError | None] | None = None

    @property
    def night(self) -> Night:
        return self.save.journal.night

    @property
    def family(self) -> Family:
        return self.memory.family

    @property
    def group(self) -> Group:
        return self.memory.group

    def keep(self, **changes: Any) -> None:
        """Change what the group keeps outside the journal, and store it."""
        self.memory.keep(replace(self.group, **changes))
        self.save_family()

    def note_heard(self, *wordings: str) -> None:
        """They go to disk with the group's next change, or when the table closes."""
        self.memory.keep(self.group.having_heard(wordings))

    def take_up(self, save: Save) -> None:
        """Its settings are not applied: they were stored as they changed, and may have been edited since."""
        if save is not self.save:
            self.save.file.release()
        self.save = save
        self.memory.take_up(self.night)
        self._follow_settings(self.night)

    def add(self, entry: Entry) -> News:
        """Raises IllegalMove."""
        before, news = self.night, self.save.journal.add(entry)
        if self.night.matches:  # until then there is nothing to resume
            self.store("game", self.save.write)
        if _is_only_play(entry, self.night):  # as most taps are, and the group follows only results
            return news
        family = self.family
        self.memory.follow(before, self.night, is_undo=bool(entry.drops))
        self._follow_settings(before)
        if self.family != family:
            self.save_family()
        return news

    def _follow_settings(self, before: Night) -> None:
        """A group that has a name keeps its pace to itself."""
        night, filed, own = self.night, self._filed_settings, PACE if self.group.name else ()
        said = changed(before.settings, night.settings).items()
        if news := {name: value for name, value in said if value != getattr(filed, name) and name not in own}:
            filed = self._filed_settings = replace(filed, **news)
            self.memory.family = replace(self.family, pace=_pace_of(filed))
            self.store("settings", lambda: remember(**news))
        usual = self.usual_settings = replace(filed, **self.group.pace)  # type: ignore[arg-type]
        tonight = AUDIENCES.get(night.facts.audience, {})
        kept = (*night.facts.own_settings, *(timer for timer in TIMERS if not getattr(usual, timer)))  # off stays off
        self.settings = replace(usual, **{name: value for name, value in tonight.items() if name not in kept})

    def save_family(self) -> None:
        family = self.family

        def write() -> None:
            if family != self._family_as_saved and (family.groups or self._family_as_saved.groups):
                save_family(family, since=self._family_as_saved)
                self._family_as_saved = family

        self.store("family", write)

    def store(self, subject: str, write: Callable[[], object]) -> None:
        """There is news when a subject begins to fail, and when it works again."""

        def attempt() -> OSError | None:
            try:
                write()
            except OSError as error:
                return error
            return None

        self._writing = asyncio.get_running_loop().run_in_executor(self._disk, attempt)
        self._writing.add_done_callback(lambda written: self._take_note(subject, written.result()))

    async def stored(self) -> None:
        """Until all that was asked for so far has been written, or has failed."""
        if writing := self._writing:
            await asyncio.wait([writing])
            self._writing = None if self._writing is writing else self._writing

    def _take_note(self, subject: str, error: OSError | None) -> None:
        was_failing = self.failing.pop(subject, None) is not None
        self.failing |= {subject: error} if error else {}
        if was_failing != bool(error):
            self.on_disk_news(subject, error)


def _is_only_play(entry: Entry, night: Night) -> bool:
    if entry.drops or (match := night.under_way) is None:
        return False
    return all(isinstance(change, Moved | Drafted) and change.match == match.id for change in entry.changes)


def _pace_of(settings: Settings) -> Pace:
    return {name: getattr(settings, name) for name in PACE}
