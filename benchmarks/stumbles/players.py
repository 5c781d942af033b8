"""Players who say what they mean until the host has it, and count their stumbles.

A person can tell from the host's reply what it did. These read that from the conversation's effects, by their names,
so that they can play with another checkout's host.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from benchmarks.stumbles.intentions import MEANINGS, Intention, Intentions

REACTION, PATIENCE, AFTER_REMARK = 0.6, 4.0, 1.5  # seconds
MOST_TRIES = 4  # and then somebody types it
WARM_UPS = {"hello": "Hi, I'm {player}, and I like pancakes with jam.", "warm_up": "Top face!"}
WAYS_OUT = {"confirm": "no", "ready": "resume", "players": "nobody"}


class Players:
    def __init__(
        self,
        intentions: Intentions,
        speak: Callable[[str, str, float], Awaitable[None]],
        type_in: Callable[[str], None],
        most_turns: int,
        hellos: bool,
        log: Callable[[str], None],
    ) -> None:
        self._intentions, self._speak, self._type_in = intentions, speak, type_in
        self._most_turns, self._hellos, self._log = most_turns, hellos, log
        self.counts = Counter[str]()
        self._news = asyncio.Event()
        self._question: Any = None  # while the host waits for its answer
        self._follow_up: Any = None
        self._last_follow_up: Any = None
        self._meant: Intention | None = None
        self._was_asking = self._in_aside = self._excused = self._over = False
        self._closed = 0  # questions
        self._last_line = ""

    def notice(self, event: Mapping[str, Any]) -> None:
        if event["event"] == "say":
            self._last_line = event["text"]
        self._over |= event["event"] == "winner"
        self._news.set()

    def watch(self, event: Any, state: Any, effects: Iterable[Any]) -> None:
        if type(event).__name__ == "Said" and event.hypotheses:
            heard = " | ".join(f"{each.probability:.2f} {each.text}" for each in event.hypotheses)
            self._log(f"       (the listener: {heard}; not by {', '.join(_ruled_out(event)) or '?'})")
        for effect in effects:
            match type(effect).__name__:
                case "Say":
                    self._question = None
                case "ShowWaiting":
                    self._question = effect.waiting and effect.waiting.question
                case "Serve":
                    self._judge(effect.command)
                case "Finished" if effect.answer or self._was_asking:
                    self._judge(effect.answer)
                    self._closed += 1
        about = getattr(state.top, "about", None)
        self._was_asking, self._in_aside = hasattr(state.top, "question"), state.in_aside
        self._follow_up = about if hasattr(about, "found") else None
        if self._follow_up and about is not self._last_follow_up:
            self._last_follow_up = about
            self._stumble("questions", getattr(about.found, "meant", about.found))
        self._news.set()

    async def perform(self) -> None:
        while self.counts["turns"] < self._most_turns:
            await self._until(lambda: self._question or self._over)
            if self._over:
                return
            question = self._question
            if question.wait == "hello" and not self._hellos:
                await self._type("skip")
            elif question.wait in WARM_UPS:
                self._excused = True
                await self._say(question.player, WARM_UPS[question.wait].format(player=question.player), PATIENCE)
                self._excused = False
            elif self._in_aside or question.wait not in MEANINGS:
                await self._get_out(question)
            else:
                await self._take_turn(self._intentions.at(question, self._last_line))

    async def _take_turn(self, meant: Intention) -> None:
        closed = self._closed
        for speaker, remark in meant.remarks:
            self.counts["remarks"] += 1
            stumbles = self.counts.total()
            await self._say(speaker, remark, PATIENCE if meant.wait == "compliment" else AFTER_REMARK)
            if not self._question and self._closed == closed and self.counts.total() == stumbles:
                self._stumble("questions", "a reply to talk")
            await self._until(lambda: self._question or self._over)
            while self._in_aside and not self._over:
                await self._get_out(self._question)
            if self._closed != closed:
                return
        self.counts["turns"] += 1
        self._meant, words, answered = meant, meant.own_words, None
        for tries in range(1, MOST_TRIES + 1):
            await self._say(meant.speaker, words, PATIENCE)
            await self._until(lambda: self._question or self._over or self._closed != closed or not self._meant)
            if self._closed != closed or not self._meant or self._over or (self._in_aside and not self._follow_up):
                break
            words = self._reply(meant)
            if self._follow_up is None or self._follow_up is answered:
                self._stumble("repeats", words)
            answered = self._follow_up
            if tries == MOST_TRIES:
                await self._type(meant.plain_words)
        self._meant = None

    def _reply(self, meant: Intention) -> str:
        if guessed := getattr(getattr(self._follow_up, "found", None), "meant", None):
            return "Yes." if meant.is_met_by(guessed) else "No."
        return meant.plain_words

    async def _get_out(self, question: Any) -> None:
        """Of a question that a stumble has led to, which was counted then."""
        is_open = self._follow_up and question.wait != "confirm"
        await self._type("never mind" if is_open else WAYS_OUT.get(question.wait, "never mind"))

    async def _type(self, words: str) -> None:
        self._excused = True
        await asyncio.sleep(REACTION)
        self._type_in(words)
        await asyncio.sleep(REACTION)
        self._excused = False
        await self._until(lambda: self._question or self._over)

    async def _say(self, speaker: str, words: str, patience: float) -> None:
        await asyncio.sleep(REACTION)
        closed = self._closed
        await self._speak(speaker, words, 1.0)
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await self._until(lambda: not self._question or self._closed != closed)

    def _judge(self, act: Any) -> None:
        if self._excused:
            return
        if act is None:
            if self._meant and not self._meant.is_met_by_silence:
                self._stumble("wrong acts", "the host went on without the answer")
        elif self._meant and self._meant.is_met_by(act):
            self._meant = None
        else:
            self._stumble("wrong acts", act)

    def _stumble(self, kind: str, detail: object) -> None:
        self.counts[kind] += 1
        self._log(f"       ({kind}: {getattr(detail, 'plain_form', detail)})")

    async def _until(self, is_so: Callable[[], object]) -> None:
        while not is_so():
            self._news.clear()
            await self._news.wait()


def _ruled_out(said: Any) -> list[str]:
    return sorted(getattr(getattr(said, "speaker", None), "ruled_out", ()))
