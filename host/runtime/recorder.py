"""The one way to change the night: an entry in its journal. The timer, the listener and the screens then follow."""

import secrets
from collections import deque
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from engine.rules import Event, IllegalMove
from host.conversation import effects, requests
from host.conversation.state import Script
from host.conversation.timer import Timer
from host.journal.changes import Adjusted, Change, Marked, Moved, Nicknamed, Noted, Seated, by_id
from host.journal.journal import Entry, News
from host.journal.night import Match, Night, Person, Seat
from host.journal.rules import Rules
from host.runtime.group_memory import regulars
from host.runtime.save import Save
from host.runtime.stage import Stage
from host.storage.settings import Settings
from host.understanding.grammar import expecting
from host.understanding.names import members
from host.understanding.origin import Origin
from host.understanding.query import Query
from host.understanding.questions import Act, Answered
from host.understanding.understanding import Understanding
from host.understanding.words import fold
from prompts.wording import all_lines

SHORTEST_TIMER = 5


@dataclass
class Onlookers:
    """Who may be watching or listening. It is not saved: after a break, nothing can be taken for granted."""

    eyes_shut: int | None = None  # since so many interruptions
    listener: str | None = None  # who last said that they were ready for a whisper
    reminded: set[str] = field(default_factory=set)  # who is known to have learnt their secret
    clues_heard: bool = False  # in the window that is open


class Recorder(Stage):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.news: deque[tuple[Sequence[Event], Any]] = deque()  # moves that have not been announced yet
        self.onlookers = Onlookers()
        self.understanding = Understanding(
            (), wake_name=self.settings.host_name, groups=list(self.household.family.by_name)
        )
        self.turning_points = 0  # entries so far that changed a game or the seats
        self.last_answered: tuple[Answered, int] | None = None  # with the entry that it made
        self.last_query: tuple[Query, float] | None = None  # about the evening, and when it was answered
        # Like the voices, these are learnt by ear and last for the night.
        self.greeted: set[str] = set()
        self.warmed_up: set[str] = set()
        self.name_sounds: dict[str, str] = {}
        self._met: dict[str, Person] = {}

    @property
    def game(self) -> Rules[Any, Any] | None:
        """On the table, or being set up."""
        match = self.night.match
        return match.game if match else self.household.save.journal.games.get(self.facts.wish or "")

    @property
    def state(self) -> Any:
        """Of the game on the table."""
        return self.night.match and self.night.match.state

    @property
    def acquaintances(self) -> list[str]:
        """Everybody who has been here tonight, or has played with this group."""
        return sorted({*(person.name for person in self.night.people), *regulars(self.group)})

    def person(self, name: str) -> Person:
        return self.night.person(name) or self._met.setdefault(name, Person(f"person-{secrets.token_hex(4)}", name))

    def new_seat(self, name: str) -> Seat:
        return Seat(f"seat-{secrets.token_hex(4)}", tuple(map(self.person, members(name))))

    def take_up(self, save: Save) -> None:
        before, settings = self.night, self.settings
        self.household.take_up(save)
        self._follow(before, settings, [])

    def record(self, *changes: Change, by: Origin | None = None, **taking_back: Any) -> None:
        """Raises IllegalMove. What is done `by` somebody can be undone, and what the host does itself cannot."""
        before, settings = self.night, self.settings
        person = self.person(by.by).id if by and by.by else None
        when = datetime.now().astimezone().isoformat(timespec="seconds")
        command = by.plain_form if isinstance(by, Act) and by.is_command else None
        news = self.household.add(Entry(changes, when, person, by.source if by else None, command, **taking_back))
        if (last := self.conversation.last) and by is last.answer:
            self.last_answered = last, self.household.save.journal.length - 1
        turns = bool(taking_back) or any(isinstance(change, Moved | Seated | Marked) for change in changes)
        self.turning_points += turns
        self._follow(before, settings, news, is_undo=bool(taking_back))
        if turns or (by and self._asks_otherwise(before)):
            self.look_again()

    def note(self, by: Origin | None = None, /, **facts: object) -> None:
        self.record(Noted(facts), by=by)

    def move(self, move: object, match: Match | None = None) -> Moved:
        """In the game on the table, unless another is named."""
        if (match := match or self.night.match) is None:
            raise IllegalMove("game_over")
        return Moved(match.id, by_id(self.night, move, match))

    def adjust(self, by: Origin | None, /, *others: Change, **settings: object) -> None:
        """The values before go into the journal first, for an undo to come back to."""
        self.record(Adjusted({name: getattr(self.household.usual_settings, name) for name in settings}))
        own = tuple(dict.fromkeys((*self.facts.own_settings, *settings)))
        self.record(Adjusted(settings), Noted({"own_settings": own}), *others, by=by)

    def set_nicknames(self, by: Origin | None, names: dict[str, str | None]) -> None:
        """None forgets one."""
        self.record(Nicknamed({fold(name): self.group.nicknames.get(fold(name)) for name in names}))
        self.record(Nicknamed({fold(nickname): name for nickname, name in names.items()}), by=by)

    def stand_corrected(self, last: Answered, entry: int) -> None:
        self.last_answered = last, entry
        self._loop.feed(requests.Follow(Script.UNDONE, last))

    def look_again(self) -> None:
        """Make the cue card start over at its next question."""
        self._loop.feed(requests.Follow(Script.BEHIND))

    def set_timer(self, timer: Timer | None) -> None:
        self._loop.feed(requests.SetTimer(timer))

    def listen_for_names(self, seats: Sequence[str]) -> None:
        paired = (name for seat in seats if len(members(seat)) > 1 for name in members(seat))
        teams = {fold(all_lines()["finale.team"][0].format(name=name)): name for name in paired}
        nicknames = {**teams, **self.name_sounds, **self.group.nicknames}.items()
        aliases = {
            alias: seat for alias, name in nicknames for seat in seats if set(members(name)) & set(members(seat))
        }
        self.understanding = Understanding(
            seats,
            aliases,
            self.settings.host_name,
            absent=self.acquaintances,
            groups=list(self.household.family.by_name),
        )
        self._listen(effects.ListenFor(self.conversation.question, self.conversation.attending))

    def _listen(self, wanted: effects.ListenFor) -> None:
        if self.speech.listens:
            self.speech.expect(expecting(self.understanding, wanted.question, wanted.attending))

    def _asks_otherwise(self, before: Night) -> bool:
        return replace(before.facts, own_settings=()) != replace(self.facts, own_settings=())

    def _follow(self, before: Night, settings: Settings, news: News, *, is_undo: bool = False) -> None:
        night, match = self.night, self.night.match
        if before.known_seats != night.known_seats:
            self.listen_for_names(self.players)
            self.onlookers.listener = None
        elif (before.nicknames, before.facts.group) != (night.nicknames, night.facts.group):
            self.listen_for_names(self.understanding.players)
        if settings != self.settings:
            self.speech.adjust(self.settings)
        self._follow_with_timer(before, settings)
        other_game = (match and match.id) != (before.match and before.match.id)
        moved = other_game or self.state is not (before.match and before.match.state)
        if other_game:
            self.onlookers = Onlookers()
        if other_game or (is_undo and moved):
            self.news.clear()
        self.news += news
        if (is_undo and (moved or before.seats != night.seats)) or (other_game and before.match):
            self._loop.feed(requests.Follow(Script.UNDONE))
        for outlet in self.outlets if moved else ():
            outlet.moved([event for events, _ in news for event in events])
        self.redraw()

    def _follow_with_timer(self, before: Night, settings: Settings) -> None:
        if not ((timer := self.timer) and (match := self.night.match) and _stretch(before) == _stretch(self.night)):
            self.set_timer(None)
            return
        name, now = match.game.timer_setting(match.state), self.clock.now()
        seconds, earlier = getattr(self.settings, name), getattr(settings, name)
        more = seconds - earlier + self.facts.extra_seconds - before.facts.extra_seconds
        if more and not timer.rang:
            left = max(SHORTEST_TIMER, timer.left(now) + more) if earlier else seconds
            self.set_timer(timer.with_left(left, now) if seconds else replace(timer, seconds=0))


def _stretch(night: Night) -> Hashable:
    return night.match and (night.match.id, night.match.game.timed(night.match.state))
