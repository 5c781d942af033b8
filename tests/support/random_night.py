"""A night at which anything may be said or tapped at any moment. The clock skips ahead, and a seed fixes it all.

The host is the real one, with its phones' room. Its lines take time but make no sound, and the phones' messages go
through queues in place of sockets.
"""

import asyncio
import errno
import json
import os
import random
import re
from concurrent.futures import Executor, Future
from dataclasses import replace
from itertools import count, cycle, islice

from starlette.websockets import WebSocket

from audio.address import Address
from host.conversation.inputs import Closed, Lost, Restored, Said, Shouted, Talking
from host.demo.audio_time import LoopClock
from host.games.catalogue import GAMES
from host.night.game_master import GameMaster
from host.night.saves import open_latest
from host.phones.room import open_room
from host.runtime.household import Household
from host.runtime.speech import Speech
from host.runtime.table import Table
from host.storage.family import load_family
from host.storage.settings import load_settings
from host.terminal.json_events import JsonEvents
from host.understanding.origin import Source
from prompts.listening import phrases, sentences, table_names
from tests.support.promises import Promises
from tests.support.table import saved_night

NAMES = ("Ana", "Ben", "Cy", "Di", "Eve", "Finn", "Gus", "Hana", "Omar")
ODD_NAMES = ("Anna", "Mum", "Zoë", "Mary Jo")
TEXTS = (
    "you make good soup#",
    "you make good soup#",
    "you make good soup#",
    "you are a stupid ugly idiot",
    "Benny",
    "{host} <b>%s</b>",
    "ha " * 150,
)
NOISE = ("mumble", "Host", "Host, mumble", "To Mum: hello", "3", "you make good soup", "no, I meant {player}")
SWITCHES = ("play_facade", "play_contest", "play_race", "play_all_nuts", "back_to_game", "finish")
SEAT_CHANGES = ("join", "leave", "sits_out", "is_back", "pair")
COMMANDS = list(phrases("commands").answers)
LONGEST_SPEECH = 600  # seconds for which the host may go on without waiting for anybody


def keep_off_threads_and_networks(monkeypatch, night):
    class Inline(Executor):
        def __init__(self, *_):
            pass

        def submit(self, work, *arguments):
            (done := Future()).set_result(work(*arguments))
            return done

    class Server:
        def __init__(self, listener, assets, attend):
            night.attend = attend

        async def close(self):
            await night.hang_up()

    monkeypatch.setattr("host.flagging.flagger.ThreadPoolExecutor", Inline)
    monkeypatch.setattr("host.phones.room.WebServer", Server)
    monkeypatch.setattr("host.phones.room.listen", lambda *_: (None, Address("127.0.0.1", 8000)))
    monkeypatch.setattr("host.phones.limits.MESSAGES_AT_ONCE", 10**6)  # counted on the wall's clock
    monkeypatch.setattr("os.fsync", night.sync)
    monkeypatch.setattr("webbrowser.open", lambda *_, **__: False)


class SoundlessSpeech(Speech):
    speaks = True

    async def say(self, text):
        await asyncio.sleep(0.3 * len(text.split()))

    whisper = say

    async def cue(self, name):
        await asyncio.sleep(0.3)


class Phone:
    def __init__(self, attend, code, on_frame):
        self._on_frame = on_frame
        self.frame, self._outbox = {}, asyncio.Queue()
        self._outbox.put_nowait({"type": "websocket.connect"})
        self.connection = asyncio.create_task(attend(WebSocket({"type": "websocket"}, self._outbox.get, self._receive)))
        self.send(type="hello", screen=False, code=code)

    def send(self, **message):
        self._outbox.put_nowait({"type": "websocket.receive", "text": json.dumps(message)})

    async def hang_up(self):
        self._outbox.put_nowait({"type": "websocket.disconnect"})
        await self.connection

    async def _receive(self, packet):
        if (message := json.loads(packet.get("text") or "{}")).get("type") == "frame":
            self.frame = message
            self._on_frame(message)


class RandomNight:
    """Prints all that happens, for when a test fails."""

    def __init__(self, seed, commands_a_night):
        self.events, self.attend, self._faults = [], None, []
        self.table = self._hosting = None
        self._chance = random.Random(seed)
        self._writes_on_phones = seed % 2 == 0  # or drafts and hand-ins would be rare
        self._phones, self._marks, self._disk_is_full = [], count(), False
        self.promises = Promises()
        self._news = asyncio.Event()
        self._commands = islice(cycle(COMMANDS), seed * commands_a_night % len(COMMANDS), None)

    def all(self, kind):
        return [event for event in self.events if event["event"] == kind]

    # The host

    def watch(self, loop):
        """A fault counts wherever it is raised, even in a task that nobody awaits."""

        def ended(task):
            if not task.cancelled() and task.exception():
                self._faults.append(task.exception())

        def watched_task(loop, work, **options):
            (task := asyncio.Task(work, loop=loop, **options)).add_done_callback(ended)
            return task

        loop.set_task_factory(watched_task)
        loop.set_exception_handler(lambda _, fault: self._faults.append(fault.get("exception") or RuntimeError(fault)))

    async def until_it_waits(self):
        """Starts the host again whenever it has ended. Raises what it crashed with."""
        await asyncio.sleep(0.01)
        async with asyncio.timeout(LONGEST_SPEECH):
            while not self._is_running() or not self.table.conversation.waiting:
                if not self._is_running():
                    self._hosting = asyncio.create_task(self._host())
                self._news.clear()
                await self._news.wait()
                await asyncio.sleep(0.01)  # lets a fault be noted
        self.promises.at_a_wait(self.table.night)

    def assert_that_the_journal_replays(self):
        household = self.table.household
        if self._is_running() and self.table.night.matches and not household.failing:
            assert saved_night(household.save.file.path) == self.table.night

    def sync(self, descriptor):
        if self._disk_is_full:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def _on_frame(self, frame):
        self.promises.sent(self.table.night, frame)

    def _follow(self, household):
        add = household.add

        def added(entry):
            before, news = household.night, add(entry)
            self.promises.entry_added(before, entry, news, household.night)
            return news

        household.add = added

    async def close(self):
        if self._is_running():
            self._log("(the end of input)")
            self.table.post(Closed())
            await asyncio.wait_for(self._hosting, LONGEST_SPEECH)

    async def hang_up(self):
        while self._phones:
            await self._phones.pop().hang_up()

    def _is_running(self):
        if self._faults:
            raise self._faults[0]
        return self._hosting is not None and not self._hosting.done()

    async def _host(self):
        chance, seed = self._chance, self._chance.getrandbits(16)
        household = Household(load_settings(), load_family())
        outlets = [JsonEvents(self._notice)]
        table = self.table = Table(household, LoopClock(), outlets, seed=seed, open_phones=lambda t: open_room(t, None))
        table.speech = SoundlessSpeech()
        table.speech.listens = chance.random() < 0.25  # the voice's words come anyway, and a grammar is slow to make
        table.speech.listens_while_speaking = chance.random() < 0.8
        night, phones = GameMaster(table, seed), self._writes_on_phones or chance.random() < 0.5
        self._follow(household)
        try:
            if chance.random() < 0.7 and (save := open_latest()):
                self._log(f"(resume, phones={phones})")
                await night.until_quit(night.resume(save, phones=phones))
            else:
                game = "facade" if self._writes_on_phones else chance.choice([None, *GAMES])
                self._log(f"(play {game}, seed={seed}, phones={phones})")
                await night.until_quit(night.play(game, phones=phones))
        finally:
            await table.close()
            if "game" in household.failing:
                self.promises.could_not_be_saved(table.night)
            self._news.set()

    def _notice(self, event):
        self.events.append(event)
        if event["event"] in ("say", "reveal"):
            self.promises.said(event["text"])
        if event["event"] == "waiting":
            self._news.set()
        if event["event"] != "heard":
            self._log("    ", *event.values())

    def _log(self, *words):
        print(f"{asyncio.get_running_loop().time():7.1f}", *words)

    # The players

    async def behave(self):
        """Answer what was asked, or let the time run out."""
        self._disk_is_full = False
        await self.until_it_waits()
        conversation = self.table.conversation
        if conversation.deadline is not None and self._chance.random() < 0.1:
            await self._keep_silent()
        else:
            self._say(self._an_answer(conversation.question.kind), Source.KEYBOARD)

    async def misbehave(self):
        chance = self._chance
        await asyncio.sleep(chance.choice([0, 0.01, chance.expovariate(1)]))
        if not self._is_running() or chance.random() < 0.7:  # or else the host is interrupted
            await self.until_it_waits()
        weights = {
            self._answer: 50,
            self._write: 150 if self.table.phones and self.table.conversation.question.wait == "writing" else 0,
            self._tap: 15 * len(self._phones),
            self._next_command: 10,
            self._common_command: 8,
            self._change_seats: 5,
            self._switch: 2,
            self._correct: 4,
            self._fill_or_free_the_disk: 4 if self._disk_is_full else 0.5,
            self._kill: 0.7,
            self._say_something_else: 5,
            self._keep_silent: 5,
            self._come_or_go_by_phone: 0 if not self.table.phones else 20 if len(self._phones) < 4 else 2,
            self._disturb: 3,
            self.close: 0.3,
        }
        await chance.choices(list(weights), weights.values())[0]()

    async def _answer(self):
        self._say(self._an_answer(self.table.conversation.question.kind))

    async def _next_command(self):
        self._command(next(self._commands))

    async def _common_command(self):
        others = [meaning for meaning in COMMANDS if not meaning.startswith("about.")]
        self._command(self._chance.choice(self._chance.choice([["undo", "undo", "pause", "repeat", "skip"], others])))

    async def _change_seats(self):
        self._command(self._chance.choice(SEAT_CHANGES))

    async def _switch(self):
        is_away = self._writes_on_phones and getattr(self.table.game, "key", None) != "facade"
        self._command("play_facade" if is_away else self._chance.choice(SWITCHES))

    async def _correct(self):
        self._say(f"Host, no wait, I meant {self._a_player()}")

    async def _fill_or_free_the_disk(self):
        self._disk_is_full = not self._disk_is_full
        self._log(f"(the disk is full: {self._disk_is_full})")

    async def _kill(self):
        if self._is_running():
            self._log("(killed)")
            self._hosting.cancel()
            await asyncio.wait([self._hosting])

    async def _say_something_else(self):
        other_answer = self._an_answer(self._chance.choice(sorted(table_names())))
        self._say(self._chance.choice([other_answer, self._filled(self._chance.choice(NOISE))]))

    async def _keep_silent(self):
        deadline = self.table.conversation.deadline
        await asyncio.sleep(60 if deadline is None else deadline - self.table.clock.now())

    async def _disturb(self):
        now = self.table.clock.now()
        shouts = [[Shouted(source, now)] for source in (Source.VOICE, Source.KEYBOARD)]
        for item in self._chance.choice([*shouts, [Lost("Gone."), Restored()], [Talking(True), Talking(False)]]):
            self._log(item)
            self.table.post(item)
            await asyncio.sleep(self._chance.expovariate(1 / 3))

    async def _come_or_go_by_phone(self):
        if self._phones and self._chance.random() < 0.2:
            phone = self._phones.pop(self._chance.randrange(len(self._phones)))
            self._log(f"({phone.frame.get('seat')}'s phone goes)")
            await phone.hang_up()
        elif len(self._phones) < len(NAMES):
            self._phones.append(phone := Phone(self.attend, self.table.phones.invitation.code, self._on_frame))
            self._log(f"(a phone for {(name := self._a_player())})")
            phone.send(type="sit", name=name, moving=True)

    async def _write(self):
        chance, seated = self._chance, [phone for phone in self._phones if phone.frame.get("view")]
        if len(seated) < 2:
            await self._come_or_go_by_phone()
            return
        phone, written = chance.choice(seated), {"target": self._a_player(), "text": self._marked(TEXTS[0])}
        handing_in = {"type": "hand_in", "anyway": True}
        for message in chance.choice([[{"type": "draft"}], [handing_in], [handing_in, {"type": "take_back"}]]):
            self._log(f"{phone.frame['seat']} taps", message, written)
            phone.send(**message, **written, round=phone.frame["view"].get("round"))

    async def _tap(self):
        if not self._phones:
            return
        chance, phone = self._chance, self._chance.choice(self._phones)
        view, question = phone.frame.get("view") or {}, phone.frame.get("question") or {}
        written = {"target": self._a_player(), "text": self._marked(chance.choice(TEXTS))}
        own_moves = {
            "facade": [
                {"type": "draft", **written},
                {"type": "hand_in", **written, "anyway": chance.random() < 0.5},
                {"type": "take_back"},
                {"type": "swap_card", "index": chance.randrange(2)},
                {"type": "challenge", "author": self._a_player()},
                {"type": "vote", "author": view.get("challenged"), "veto": chance.random() < 0.5},
            ]
        }.get(phone.frame.get("game")) or [
            *({"type": kind} for kind in ("done", "shout", *view.get("may", ()))),
            *({"type": "point", "card": self._a_number(), "off_centre": chance.random()} for _ in range(3)),
            {"type": "clues", "on": chance.random() < 0.5},
        ]
        choice = chance.choice(question.get("choices") or [""])
        two = [self._a_player(), self._a_player()]
        slots = {"player": chance.choice([None, two[0]]), "players": two, "number": self._a_number(), "text": two[1]}
        any_games = [
            *[{"type": "answer", "question": question.get("number"), "choice": choice}] * 4,
            *({"type": "let_in", "seat": seat, "allowed": True} for seat in phone.frame.get("requests", ())),
            {"type": "command", "meaning": chance.choice(["undo", "pause", "resume", "repeat"])},
            *[{"type": "command", "meaning": chance.choice(sorted(COMMANDS)), **slots}] * 2,
            {"type": "command", "meaning": chance.choice(SEAT_CHANGES), **slots},
            *[{"type": "skip", "question": question.get("number")}] * 2 * bool(question.get("may_skip")),
            {"type": "say", "text": self._an_answer(self.table.conversation.question.kind)},
            {"type": chance.choice(["stand", "sit"]), "name": self._a_player()},
        ]
        message = chance.choice(chance.choice([own_moves, own_moves, any_games]))
        self._log(f"{phone.frame.get('seat')} taps", message)
        phone.send(**message, round=view.get("round"), deal=view.get("deal"))

    # Their words, which are drawn from prompts/phrases

    def _command(self, meaning):
        self._say(f"Host, {self._from_templates(phrases('commands').answers[meaning])}")

    def _say(self, text, source=None):
        source = source or self._chance.choice([Source.VOICE, Source.KEYBOARD])
        self._log(f"{source.name.lower()}: {text}")
        self.table.post(replace(Said(text, source, self.table.clock.now()), sure=self._chance.random() < 0.9))

    def _an_answer(self, table):
        chance, own, also = self._chance, phrases(table).answers, phrases(table).also
        answers = (
            own if own and not (also and chance.random() < 0.3) else phrases(chance.choice(also or [table])).answers
        )
        if not answers:
            return "mumble"
        meanings = list(answers)
        return self._from_templates(answers[meanings[0] if chance.random() < 0.3 else chance.choice(meanings)])

    def _from_templates(self, templates):
        template = self._chance.choice([templates[0], self._chance.choice(templates)])
        return self._filled(self._chance.choice(sentences(template)))

    def _filled(self, sentence):
        chance = self._chance
        fillers = {
            "player": self._a_player,
            "players": lambda: " and ".join(dict.fromkeys(self._a_player() for _ in range(chance.randint(1, 3)))),
            "names": lambda: ", ".join(chance.sample(NAMES + ODD_NAMES, chance.choice([1, 1, 3, 4, 4, 5, 8]))),
            "number": lambda: str(self._a_number()),
            "time": lambda: f"{self._a_number()} {chance.choice(['seconds', 'minutes'])}",
            "group": lambda: chance.choice(["the Monday group", "the chess club"]),
            "clock": lambda: chance.choice(["nine", "half past two", "23:59"]),
            "text": lambda: chance.choice(NAMES if "join" in sentence or chance.random() < 0.2 else TEXTS),
        }
        return self._marked(re.sub(r"\{(\w+)\}", lambda slot: fillers.get(slot[1], self._a_player)(), sentence))

    def _marked(self, text):
        return text.replace("#", str(next(self._marks)))

    def _a_player(self):
        seated = self.table.players if self._chance.random() < 0.95 else ()
        return self._chance.choice(self._chance.choice(seated or NAMES).split("+"))

    def _a_number(self):
        """Often the card of a face that is being made, or nobody would ever score."""
        faces = list(getattr(self.table.state, "hands", {}).values())
        right = [face for face in faces if isinstance(face, int)]
        return self._chance.choice(right if right and self._chance.random() < 0.6 else [0, 1, 2, 3, 5, 12, 30, 999])
