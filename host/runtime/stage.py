"""What the table sees and hears of the host: its words, on every outlet and in its voice."""

from collections.abc import Mapping, Sequence

from audio.sound import Sound
from engine.rules import Event
from host.conversation import effects, requests
from host.conversation.line import Line
from host.conversation.state import Conversation
from host.conversation.timer import Timer
from host.flagging.family_filter import masked
from host.journal.night import Facts, Night
from host.runtime.clock import Clock
from host.runtime.household import Household
from host.runtime.loop import Loop
from host.runtime.outlet import Outlet, Phones
from host.runtime.playback import Playback
from host.runtime.recordings import Recordings
from host.runtime.speech import Speech
from host.storage.group import Group
from host.storage.settings import Settings
from host.understanding.names import members
from host.understanding.words import printable
from prompts.wording import Wording, all_lines, listed

READING_SECONDS_A_WORD = 0.3


class Stage:
    def __init__(
        self, household: Household, clock: Clock, outlets: Sequence[Outlet], seed: int | None, loop: Loop
    ) -> None:
        self.household, self.clock, self.outlets = household, clock, list(outlets)
        self.speech, self.recordings = Speech(), Recordings()
        self.phones: Phones | None = None
        self.wording = Wording(seed, self._heard_before, household.note_heard)
        self._loop, self._playback = loop, Playback(loop)

    @property
    def settings(self) -> Settings:
        return self.household.settings

    @property
    def night(self) -> Night:
        return self.household.night

    @property
    def facts(self) -> Facts:
        return self.night.facts

    @property
    def group(self) -> Group:
        return self.household.group

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.night.known_seats)

    @property
    def names(self) -> list[str]:
        """All that anybody here goes by."""
        return [*(person.name for person in self.night.people), *self.group.nicknames]

    @property
    def conversation(self) -> Conversation:
        return self._loop.state

    @property
    def timer(self) -> Timer | None:
        return self.conversation.timer

    def has_phone(self, player: str) -> bool:
        return self.phones is not None and self.phones.has_phone(player)

    def words(self, key: str, /, **slots: object) -> str:
        self.wording.short = self.settings.short_talk
        for name, value in slots.items():
            if isinstance(value, list) and value and isinstance(value[0], Line):
                slots[name] = " ".join(self.words(line.key, **line.slots) for line in value)
        return self._spoken(self.wording.line(key, **self._common_slots, **slots), slots)

    def _heard_before(self) -> Sequence[str]:
        """Until the host knows the table, it is probably the group that played last."""
        return (self.group if self.group.id else next(iter(self.household.family.latest_first), self.group)).heard

    @property
    def _common_slots(self) -> dict[str, str]:
        return {"host": self.settings.host_name, "shout": self.settings.shout or all_lines()["table.shout"][0]}

    def _spoken(self, text: str, slots: Mapping[str, object]) -> str:
        unseated = names if isinstance(names := slots.get("players"), tuple) else ()
        in_games = (seat.name for match in self.night.matches.values() for seat in match.seats.values())
        for seat in (*self.players, *in_games, *(guest.name for guest in self.night.guests), *unseated):
            text = text.replace(seat, listed(members(seat)))
        return self.clean(text, *unseated)

    def clean(self, text: str, *unseated: str) -> str:
        """Players' text as it may be spoken or shown. Nobody's name is an obscenity."""
        names = (*(person.name for person in self.night.people), *(name for seat in unseated for name in members(seat)))
        return masked(text, names) if self.settings.family_filter else text

    def tell(self, player: str, key: str, /, **slots: object) -> bool:
        """Send a line to one player's phone. False if they have none."""
        if not self.has_phone(player):
            return False
        text = self.words(key, **slots)
        for outlet in self.outlets:
            outlet.told(player, text)
        return True

    def prepare(self, *lines: Line) -> None:
        """Let the voice get likely replies ready."""
        if self.speech.speaks:
            lines += (Line("table.paused"), Line("table.resumed"), Line("miss.any"))
            texts = (self.wording.peek(line.key, **self._common_slots, **line.slots) for line in lines)
            self.speech.prepare([self._spoken(text, {}) for text in texts if text])

    def show(self, key: str, /, **slots: object) -> None:
        """Print a line on the terminal without speaking it."""
        for outlet in self.outlets:
            outlet.noted(printable(self.words(key, **slots)))

    def redraw(self) -> None:
        for outlet in self.outlets:
            outlet.redraw()

    def report(self, event: str, /, **fields: object) -> None:
        for outlet in self.outlets:
            outlet.reported(event, fields)

    def announcing(self, *events: Event) -> None:
        for outlet in self.outlets:
            outlet.announcing(events)

    @property
    def _lines_take_time(self) -> bool:
        return self.speech.speaks or self.phones is not None

    def _present(self, effect: effects.Effect) -> None:
        match effect:
            case effects.Say(str(caption), aloud, recording) if recording:
                self._replay(caption, recording() if aloud else None)
            case effects.Say(line, aloud):
                self._speak(line if isinstance(line, str) else self.words(line.key, **line.slots), aloud)
            case effects.Whisper(text):
                self._playback.play(lambda: self.speech.whisper(text))
            case effects.Sound(cue):
                for outlet in self.outlets:
                    outlet.sounded(cue, self.words(f"sounds.{cue}"))
                self._playback.play(lambda: self.speech.cue(cue))
            case effects.CutOff():
                self._playback.cut_off()
            case effects.ShowNote(line):
                self.show(line.key, **line.slots)
            case effects.ShowHeard(text, typed, by):
                for outlet in self.outlets:
                    outlet.heard(self.clean(text), typed, by)
            case effects.ShowWaiting(waiting):
                for outlet in self.outlets:
                    outlet.waiting(waiting)
            case effects.ShowSecret(secret):
                for outlet in self.outlets:
                    outlet.flashed(secret)
            case effects.ShowTimer() | effects.ShowPause():
                self.speech.sand(bool(self.timer and self.timer.sand and self.timer.running))
                self.redraw()

    def _replay(self, caption: str, recorded: tuple[Sound, str] | None) -> None:
        if recorded is None:
            self._loop.feed(requests.VoiceEnded())
            return
        for outlet in self.outlets:
            outlet.said(caption)
        self._playback.play(lambda: self.speech.replay(*recorded), self.outlets)

    def _speak(self, text: str, aloud: bool) -> None:
        if text:
            self._loop.feed(requests.LineBegan(text))
            for outlet in self.outlets:
                outlet.said(text)
        if not (text and aloud and self._lines_take_time):
            self._loop.feed(requests.VoiceEnded())
        elif self.speech.speaks:
            self._playback.play(lambda: self.speech.say(text), self.outlets)
        else:
            self._playback.play(
                lambda: self.clock.sleep(0.4 + READING_SECONDS_A_WORD * len(text.split())), self.outlets
            )
