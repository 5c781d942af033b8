"""Judges compliments in the background while the host talks."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from audio.cool_down import CoolDown
from host.flagging.audition import Audition
from host.flagging.context import RoundContext
from host.flagging.endpoint import Endpoint, endpoint_for
from host.flagging.failures import cause_of
from host.flagging.family_filter import is_obscene
from host.flagging.kinds import Kind, Level, Thorn, flag_at
from host.flagging.past_auditions import recall, remember
from host.flagging.second_opinion import combined

if TYPE_CHECKING:
    from host.flagging.classifier import Classifier
    from host.flagging.language_model import LanguageModel

REMEMBERED = 256
HEAD_START_SECONDS = 60  # the most of the host's talk that a request may use, before `llm_wait`
LOADING_SECONDS = 300  # as long as Ollama gives a model to load
FAILURES_BEFORE_REST, REST_SECONDS = 3, 180
T = TypeVar("T")


@dataclass
class _Judgement:
    offline: Future[Thorn | None]
    asking: asyncio.Task[None] | None = None
    deadline: asyncio.Timeout | None = None
    answer: tuple[Thorn | None] | None = None
    """What the language model said, if it did so in time."""
    verdict: tuple[Thorn | None] | None = None
    """Once given, it stands."""


class Flagger:
    """The offline classifier's verdict, or that of a language model that has passed the audition."""

    def __init__(self, llm: str | None = None, llm_wait: float = 1.5, *, patient: bool = False) -> None:
        """With an `llm_wait` of 0, only the verdicts that came while the host was talking count.

        A game's audition runs in the background. A `patient` flagger holds it when a verdict first depends on it,
        and waits, so that no verdict depends on timing. It raises a fault of the classifier, where a game goes on.
        """
        self._endpoint = None if llm is None else endpoint_for(llm)
        self._wait = llm_wait
        self._patient = patient
        self._audition = Audition(recall(self._endpoint) if self._endpoint else None)
        self._auditioning: asyncio.Task[None] | None = None
        self._worker = ThreadPoolExecutor(1, "flagger")
        self._model: Future[LanguageModel] | None = None
        self._left_running: asyncio.Task[None] | None = None
        self._cool_down = CoolDown(REST_SECONDS, after=FAILURES_BEFORE_REST)
        self._judgements: dict[tuple[str, RoundContext], _Judgement] = {}
        self._context = RoundContext()
        self._switched_off = self._fault_taken = self._trouble_taken = self._closed = False
        self.trouble: str | None = None
        """Why the language model first failed."""
        if self._audition.passed is False:
            self.trouble = "it failed its audition on an earlier run (`partyhost doctor --llm MODEL` tries it again)"

    def begin(
        self, text: str, *, topic: str, cards: Sequence[str], players: Sequence[str], doubtful: Sequence[str] = ()
    ) -> None:
        """Start judging. With a language model this sends the compliment, so leave it out when flags are off."""
        if self._closed:  # a draft may come to rest just after the night has ended
            return
        self._context = RoundContext(topic, (), tuple(players))
        self._judgement(text, RoundContext(topic, tuple(cards), tuple(players), tuple(doubtful)))

    async def verdicts(self, texts: Sequence[str], level: Level) -> list[Kind | None]:
        """Each text is judged in the context in which it was last begun."""
        if level == "off":
            return [None] * len(texts)
        judgements = [self._judgement(text, self._context_of(text)) for text in texts]
        await self._wait_for_opinions(judgements)
        return [flag_at(level, await self._verdict(judgement)) for judgement in judgements]

    async def finds_nothing(self, text: str, context: RoundContext) -> bool:
        """Whether not even the strict level would ask about it. Sends nothing. False if the classifier has failed."""
        judging = self._offline(lambda: self._classifier.thorn(text, context) is None)
        return bool(await asyncio.to_thread(judging.result))

    async def telling_words(self, text: str) -> str:
        """The few words that raised the suspicion, unfiltered. Empty if the classifier has failed."""
        context = self._context_of(text)
        return await _shielded(self._offline(lambda: self._classifier.telling_words(text, context))) or ""

    async def language_model(self) -> "LanguageModel | None":
        """None without --llm. The flagger closes it."""
        return await _shielded(self._loading(self._endpoint)) if self._endpoint else None

    async def warm_up(self) -> None:
        """Load now what the first verdict would otherwise wait for. Sends nothing."""
        if self._endpoint:
            await asyncio.wait([_shielded(self._loading(self._endpoint))])
        await _shielded(self._offline(lambda: self._classifier))

    def take_fault(self) -> bool:
        """True once, after a fault has switched the offline classifier off."""
        is_news = self._switched_off and not self._fault_taken
        self._fault_taken |= is_news
        return is_news

    def take_trouble(self) -> bool:
        """True once, after the language model first failed."""
        is_news = self.trouble is not None and not self._trouble_taken
        self._trouble_taken |= is_news
        return is_news

    async def close(self) -> None:
        self._closed = True
        opinions = (judgement.asking for judgement in self._judgements.values())
        asking = list(filter(None, (self._left_running, self._auditioning, *opinions)))
        for task in asking:
            task.cancel()
        await asyncio.gather(*asking, return_exceptions=True)
        await asyncio.to_thread(self._worker.shutdown, cancel_futures=True)
        model, self._model = self._model, None
        if model and not model.cancelled() and not model.exception():
            await model.result().close()

    async def _wait_for_opinions(self, judgements: Sequence[_Judgement]) -> None:
        """Wait for those that could count, and drop the rest. Until a server has answered, all show if it works."""
        could_count = self._audition.passed or self._patient or not self._auditioning
        awaited = {judgement.asking for judgement in judgements if judgement.asking and could_count}
        late = (await asyncio.wait(awaited, timeout=self._wait))[1] if awaited else None
        for judgement in judgements:
            if judgement.asking and not judgement.asking.done() and not self._let_run_on(judgement):
                judgement.asking.cancel()
            judgement.asking = None
        if late and self._wait:
            self._failed(f"it took longer than {self._wait:g} s")

    async def _verdict(self, judgement: _Judgement) -> Thorn | None:
        offline = await _shielded(judgement.offline)
        if not judgement.answer:
            return offline
        if not judgement.verdict:
            [opinion] = judgement.answer
            self._audition.compare(offline, opinion)
            if self._patient and self._audition.passed is None and combined(offline, opinion) != offline:
                await asyncio.shield(self._hold_audition())
            judgement.verdict = (self._audition.verdict(offline, opinion),)
        return judgement.verdict[0]

    def _hold_audition(self) -> asyncio.Task[None]:
        """Starts it, or takes it up where a failure of the server left it."""
        if not self._auditioning or self._auditioning.done():
            self._auditioning = asyncio.create_task(self._try_the_model())
        return self._auditioning

    async def _try_the_model(self) -> None:
        try:
            model = await self.language_model()
            while model and self._audition.passed is None:
                async with asyncio.timeout(self._wait + (0 if self._patient else HEAD_START_SECONDS)):
                    await self._audition.try_next(model)
        except Exception as error:  # as for a compliment
            self._failed(cause_of(error))
        if self._audition.passed is False:
            self.trouble = self.trouble or "it misjudged too many compliments"
        if self._endpoint and self._audition.passed is not None:
            await _shielded(self._worker.submit(remember, self._endpoint, self._audition.lasting_outcome))

    def _let_run_on(self, judgement: _Judgement) -> bool:
        """Ollama gives up loading a model when nobody waits for it, so one late request stays open, unheeded."""
        if not (self._endpoint and self._endpoint.is_local) or (self._left_running and not self._left_running.done()):
            return False
        self._left_running = judgement.asking
        if judgement.deadline and not judgement.deadline.expired():
            judgement.deadline.reschedule(asyncio.get_running_loop().time() + LOADING_SECONDS)
        return True

    @cached_property
    def _classifier(self) -> "Classifier":
        """Used only on the worker thread."""
        from host.flagging.classifier import Classifier

        return Classifier()

    def _offline(self, work: Callable[[], T]) -> Future[T | None]:
        def attempt() -> T | None:
            try:
                return None if self._switched_off else work()
            except Exception:  # this costs the flags, not the game
                if self._patient:
                    raise
                logging.getLogger(__name__).exception("The offline flagger failed")
                self._switched_off = True
                return None

        return self._worker.submit(attempt)

    def _context_of(self, text: str) -> RoundContext:
        return next((context for begun, context in reversed(self._judgements) if begun == text), self._context)

    def _judgement(self, text: str, context: RoundContext) -> _Judgement:
        judgement = self._judgements.pop((text, context), None) or self._open(text, context)
        self._judgements[text, context] = judgement
        if len(self._judgements) > REMEMBERED:
            oldest = self._judgements.pop(next(iter(self._judgements)))
            if oldest.asking:
                oldest.asking.cancel()
        return judgement

    def _open(self, text: str, context: RoundContext) -> _Judgement:
        model = None
        consulted = not (self._cool_down.resting or self._audition.passed is False)
        if self._endpoint and consulted and text.strip() and not is_obscene(text, context.players):
            model = self._loading(self._endpoint)  # ahead of the classifier, so that the two then work side by side
        judgement = _Judgement(self._offline(lambda: self._classifier.thorn(text, context)))
        if model:
            judgement.asking = asyncio.create_task(self._ask(model, judgement, text, context))
        return judgement

    def _loading(self, endpoint: Endpoint) -> "Future[LanguageModel]":
        self._model = self._model or self._worker.submit(_load_language_model, endpoint)
        return self._model

    async def _ask(
        self, loading: "Future[LanguageModel]", judgement: _Judgement, text: str, context: RoundContext
    ) -> None:
        try:
            model = await _shielded(loading)
            # Nobody may be waiting, as in a pause.
            async with asyncio.timeout(HEAD_START_SECONDS + self._wait) as judgement.deadline:
                thorn = await model.thorn(text, context)
        except Exception as error:  # nobody awaits this task, so a fault would pass unseen
            cause = cause_of(error)
            if judgement.asking:
                self._failed(cause)
        else:
            if judgement.asking and not judgement.asking.cancelling():
                judgement.answer = (thorn,)
                self._cool_down.succeeded()
                if self._audition.passed is None and not self._patient:
                    self._hold_audition()

    def _failed(self, cause: str) -> None:
        self._cool_down.failed()
        self.trouble = self.trouble or cause


def _shielded(work: Future[T]) -> asyncio.Future[T]:
    """Pause and undo cancel whoever is waiting, and the work must outlive that."""
    return asyncio.shield(asyncio.wrap_future(work))


def _load_language_model(endpoint: Endpoint) -> "LanguageModel":
    from host.flagging.language_model import LanguageModel

    return LanguageModel(endpoint)
