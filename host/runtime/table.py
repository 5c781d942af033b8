"""All that a script talks to: say a line, ask a question, run a timer, make a move."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from audio.sound import Sound
from engine.rules import IllegalMove
from host.conversation import effects, requests
from host.conversation.asides import PATIENCE_SECONDS
from host.conversation.inputs import Input, Notice, Tick
from host.conversation.line import Line
from host.conversation.state import Asking, Patience, Script, Telling
from host.conversation.step import Situation
from host.conversation.timer import Timer
from host.flagging.flagger import Flagger
from host.journal.changes import Change
from host.journal.night import Person
from host.runtime.clock import Clock
from host.runtime.command import Command, Who
from host.runtime.household import Household
from host.runtime.loop import Loop
from host.runtime.outlet import Outlet, Phones
from host.runtime.recorder import Onlookers, Recorder
from host.runtime.recordings import Recording
from host.understanding.names import members
from host.understanding.origin import Origin
from host.understanding.questions import Act, Correction, Question
from prompts.wording import refusal

if TYPE_CHECKING:
    from audio.speaker_id.known_voices import KnownVoices

CORRECTION = "correction"  # the command that serves one
REASSURING_SECONDS = 25
NAMING_SECONDS = 15
T = TypeVar("T")


class Table(Recorder):
    """Make it on the running event loop."""

    def __init__(
        self,
        household: Household,
        clock: Clock,
        outlets: Sequence[Outlet],
        *,
        seed: int | None = None,
        llm: str | None = None,
        open_phones: Callable[["Table"], Awaitable[Phones]] | None = None,
    ) -> None:
        super().__init__(household, clock, outlets, seed, Loop(self._situation, self._carry_out, self._rest))
        self.flagger = Flagger(llm, household.settings.llm_wait)
        self.uses_language_model = llm is not None
        self.longest_pause: float | None = None  # seconds, after which the night is over
        self.commands: Mapping[str, Command] = {}
        self.serving: list[Act] = []  # the commands under way, the latest last
        self._open_phones = open_phones
        self._working: asyncio.Task[Any] | None = None
        self._event_loop = asyncio.get_running_loop()
        household.on_disk_news = self._report_disk

    def post(self, item: Input) -> None:
        """From the room. Safe from any thread."""
        if not self._event_loop.is_closed():
            self._event_loop.call_soon_threadsafe(self._loop.feed_unattended, item)

    # Speaking

    async def say(self, line: str | Line, /, **slots: object) -> None:
        if text := self.words(line, **slots) if isinstance(line, str) else self.words(line.key, **line.slots):
            await self._converse(Telling(effects.Say(text), for_script=True))

    async def teach(self, key: str, /, **slots: object) -> bool:
        """Say a line only if this group has not heard it."""
        if key in self.group.taught:
            return False
        self.household.keep(taught=(*self.group.taught, key))
        await self.say(key, **slots)
        return True

    async def whisper(self, key: str, /, **slots: object) -> None:
        """For the one who has the earphones, or uncovered ears. It has no caption, and "repeat" does not know it."""
        if self.speech.speaks:
            await self._converse(Telling(effects.Whisper(self.words(key, **slots)), for_script=True))
        else:
            self.show(key, **slots)

    async def replay(self, caption: Line, recording: Callable[[], Recording | None]) -> None:
        """A player's own voice. It is asked for each time that it begins, also after an interruption."""

        def recorded() -> tuple[Sound, str] | None:
            return (found.sound, found.first.text) if (found := recording()) else None

        line = effects.Say(self.words(caption.key, **caption.slots), recording=recorded)
        await self._converse(Telling(line, for_script=True))

    async def cue(self, name: str) -> None:
        await self._converse(Telling(effects.Sound(name), for_script=True))

    def new_paragraph(self) -> None:
        """The last question is closed, and "repeat" starts from here."""
        self._loop.feed(requests.NewParagraph())

    # Asking

    async def ask(self, question: Question, prompt: Line | None = None, **details: Any) -> Act:
        """Wait until there is an answer, helping after a miss and pausing after a long silence."""
        answer = await self._converse(Asking(question, prompt, Patience.INSIST, PATIENCE_SECONDS, **details))
        assert answer is not None
        return answer

    async def listen(
        self, question: Question, prompt: Line | None = None, *, seconds: float | None = None, **details: Any
    ) -> Act | None:
        """Silence is an answer, None: after `seconds`, or else when the timer runs out."""
        return await self._converse(Asking(question, prompt, Patience.UNTIL_SILENCE, seconds, **details))

    async def confirm(self, key: str, /, **slots: object) -> bool:
        return (await self.ask(Question("confirm"), Line(key, **slots))).meaning == "yes"

    async def make_sure(self, key: str, /, **slots: object) -> bool:
        """Like `confirm`, before something is stopped or taken back."""
        return (await self.ask(Question("confirm", phrases="make_sure"), Line(key, **slots))).meaning == "yes"

    async def ask_who(self, prompt: Line, wait: str = "players", among: tuple[str, ...] = ()) -> Act:
        """Silence, or "never mind", drops the matter."""
        answer = await self.listen(Question(wait, among=among, phrases="someone"), prompt, seconds=NAMING_SECONDS)
        if answer is None or answer.player is None:
            raise effects.StartOver
        return answer

    async def people_meant(self, act: Act, prompt: str = "table.who_is_meant") -> tuple[Person, ...]:
        """Whom a command is about: those who were named, or else whoever gave it."""
        if not (act.player or act.by):
            act = await self.ask_who(Line(prompt))
        if (seat := self.night.seat(act.player or act.seat)) is None:
            return (self.person(act.player or act.by or ""),)
        named = act.named or (act.by,)
        return tuple(person for person in seat.people if person.name in named) or seat.people

    async def wait_for(self, work: Coroutine[Any, Any, T]) -> T:
        """Something slow, with the host still listening. Raises CalledOff."""
        self._working = working = asyncio.create_task(work)
        working.add_done_callback(lambda _: self.post(Tick()))
        busy = Asking(Question("ready", phrases="busy"), None, Patience.WHILE_BUSY, REASSURING_SECONDS)
        try:
            while not working.done():
                if await self._converse(busy):
                    raise CalledOff
                if not working.done():
                    await self.say("table.still_busy")
            return await working
        finally:
            working.cancel()

    def keep(self, *acts: Act) -> None:
        """One move is made at a time, so what is left of a breath waits for the next question."""
        self._loop.feed(requests.Keep(acts))

    @contextmanager
    def aside(self) -> Iterator[None]:
        """While the host deals with something else, the timer stands still and the script is not started over."""
        self._loop.feed(requests.BeginAside())
        try:
            yield
        finally:
            self._loop.feed(requests.EndAside())

    @contextmanager
    def cue_card(self) -> Iterator[None]:
        """The block acts on the night as it is now, and is left if that changes."""
        self._loop.feed(requests.Follow(Script.CURRENT))
        try:
            with suppress(effects.StartOver):
                yield
        finally:
            self._loop.feed(requests.Follow(Script.UNBOUND))

    # Knowing the voices

    @property
    def voices(self) -> "KnownVoices | None":
        """None where the host does not listen, or only while a key is pressed."""
        return self.speech.voices if self.speech.listens and self.settings.screen_reader != "reader-speaks" else None

    def learn_voice(self, answer: Act, seat: str) -> None:
        """From words that counted as that seat's."""
        if self.voices and answer.sound:
            self.voices.took_turn(members(seat), answer.sound)

    # Acting

    async def attempt(self, *changes: Change, by: Origin | None, **taking_back: Any) -> bool:
        """Record them, or say why not."""
        try:
            self.record(*changes, by=by, **taking_back)
        except IllegalMove as error:
            await self.say(refusal(error.rule))
            return False
        return True

    async def start_timer(self, seconds: float, *, sand: bool = False, secret: bool = False) -> None:
        """A timer that is already there runs on. It is put away when the game's `timed` changes."""
        if self.timer is None:
            if seconds:
                await self.cue("timer_started")
            self.set_timer(Timer(seconds, self.clock.now() + seconds, sand, secret))

    def hold_timer(self, held: bool) -> None:
        self.set_timer(self.timer and replace(self.timer, held=held))

    async def open_phones(self) -> None:
        """Raises UserError if the server cannot start."""
        if self.phones is None and self._open_phones:
            self.phones = await self._open_phones(self)
        if self.phones:
            await self.phones.announce()

    async def close_phones(self) -> None:
        if self.phones:
            await self.phones.close()
        self.phones = None

    async def close(self) -> None:
        self.recordings.forget()
        self._loop.feed(requests.Abandon(0))
        await self.close_phones()
        self.household.save_family()
        await self.household.stored()
        self.household.save.file.release()
        await self.flagger.close()
        await self.speech.close()

    # Between the script and the conversation

    async def _converse(self, frame: Telling | Asking) -> Act | None:
        await self.household.stored()  # nothing is announced that a power cut could undo
        depth, asked_by_a_command = len(self.conversation.stack), self.serving and isinstance(frame, Asking)
        try:
            self._loop.feed(frame)
            while isinstance(handed := await self._loop.to_script.get(), effects.Serve):
                before = self.turning_points
                await self._serve(handed.command)
                if asked_by_a_command and self.turning_points != before and self._is_about_the_game(frame):
                    raise effects.StartOver  # it has been overtaken, and a yes would do something else
                self._loop.feed(requests.EndAside())
            if isinstance(handed, Exception):
                raise handed
            return handed.answer
        except BaseException:  # the frames go, however the script is left
            self._loop.feed(requests.Abandon(depth))
            raise

    @staticmethod
    def _is_about_the_game(frame: Telling | Asking) -> bool:
        return isinstance(frame, Asking) and frame.question.kind not in ("busy", "made_topics", "saving_topics")

    async def _serve(self, found: Act | Correction) -> None:
        act, name = (found.answer, CORRECTION) if isinstance(found, Correction) else (found, found.meaning)
        if self.night.is_solo and not act.by and isinstance(found, Act):  # there is nobody else whom "I" could mean
            act = replace(act, by=self.night.people_at(self.night.seats_of_people)[0].name)
        self.serving.append(act)
        try:
            with suppress(effects.StartOver):
                declared = self.commands.get(name)
                if objection := self._objection(declared, act):
                    await self.say(objection, player=act.player)
                elif declared:
                    await declared.serve(self, act)
        finally:
            self.serving.pop()

    def _objection(self, declared: Command | None, act: Act) -> str | None:
        match = self.night.match
        if declared is None or (declared.during and match is None):
            return "table.no_game.rules" if act.meaning == "rules" else "table.no_game.other"
        if match and not declared.suits(match.game):
            return "table.not_in_this_game"
        if (
            declared.by is Who.ANYONE
            or act.seat is None
            or (declared.by is Who.OWNER and act.player in (None, act.seat))
        ):
            return None
        if self.is_outside_the_game(act.seat):
            return "table.players_only"
        return "table.theirs_to_ask" if declared.by is Who.OWNER and self.has_phone(act.player or "") else None

    def is_outside_the_game(self, seat: str | None) -> bool:
        match = self.night.under_way
        return match is not None and seat not in match.game.seated(match.state)

    def _situation(self) -> Situation:
        match = self.night.match
        return Situation(
            self.clock.now(),
            self.understanding,
            self.group.nicknames,
            self.game.key if self.game else "",
            match.game.calls(match.state) if match else (),
            self._lines_take_time,
            self.speech.listens,
            self.speech.listens_while_speaking,
            self.settings.screen_reader == "reader-speaks",
            self.longest_pause,
            self._working is not None and not self._working.done(),
        )

    def _rest(self) -> None:
        self.clock.rest(self.conversation, self._loop.feed_unattended)

    def _carry_out(self, effect: effects.Effect) -> None:
        match effect:
            case effects.ListenFor():
                self._listen(effect)
            case effects.Learn(nickname, player):
                self.set_nicknames(None, {nickname: player})
            case effects.ShowPause(False) if self.onlookers != Onlookers():
                self.onlookers = Onlookers()
                self.look_again()
        self._present(effect)

    def _report_disk(self, subject: str, error: OSError | None) -> None:
        line = Line(f"disk.{subject}.failed", cause=error.strerror or error) if error else Line(f"disk.{subject}.works")
        if text := self.words(line.key, **line.slots):
            self._loop.feed_unattended(Notice(text))


class CalledOff(Exception):
    """The table would rather not wait."""
