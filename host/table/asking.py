"""One question, from its prompt to its answer: misses, silence, names that need sorting out."""

from dataclasses import replace
from enum import Enum, auto
from typing import TYPE_CHECKING

from host.table import commands
from host.table.floor import stamped
from host.table.inputs import Attempt, Notice, Restored, Said, Source
from host.table.line import Line
from host.table.outlet import Waiting
from host.table.signals import Quit, Reenter
from host.understanding.numbers import number_in
from host.understanding.questions import Answer, Question, Stranger, Unclear, Understood
from host.understanding.words import fold, plain_words
from prompts.listening import phrases
from prompts.wording import all_lines

if TYPE_CHECKING:
    from host.table.table import Table

PATIENCE_SECONDS = 20
ATTEMPT_SECONDS = 6  # a few words this soon after a question were probably meant as its answer
ATTEMPT_WORDS = 4
SECOND_CHANCE_SECONDS = 2.5
TALKING_GRACE_SECONDS = 3
DICTATION_GRACE_SECONDS = 30
MISSES_BEFORE_NUMBERS = 3
UNANSWERED_BEFORE_PAUSE = 5
SILENCES_BEFORE_PAUSE = 3


class Nothing(Enum):
    SILENCE = auto()
    MISS = auto()  # something was said, but it was no answer
    RELEASED = auto()  # this question no longer matters


class Asking:
    def __init__(
        self, table: "Table", question: Question, prompt: Line | None, *, instead_of: Question | None = None
    ) -> None:
        """A whole answer to `instead_of` ends this question with None, and is kept for that one."""
        self._table, self._floor = table, table.floor
        self._question, self._prompt, self._instead_of = question, prompt, instead_of
        self._phrases = phrases(question.table)
        self._numbered: tuple[str, ...] = ()
        self._misses = 0
        self._seconds: float | None = None
        self._until: float | None = None
        self._insists = self._until_restored = False
        self._prompted_at = 0.0
        self._prompt_words = ""

    async def insist(self) -> Answer | None:
        self._seconds, self._insists = PATIENCE_SECONDS, True
        silences = unanswered = 0
        await self._begin()
        while isinstance(result := await self._wait(), Nothing) and result is not Nothing.RELEASED:
            silences = silences + 1 if result is Nothing.SILENCE else 0
            unanswered += self._until is not None and self._table.clock.now() >= self._until
            if silences >= SILENCES_BEFORE_PAUSE or unanswered >= UNANSWERED_BEFORE_PAUSE:
                silences = unanswered = 0
                await commands.pause(self._table, Line("table.paused_by_silence"), instead_of=self._question)
                await self._speak(self._prompt)
            elif result is Nothing.MISS:
                await self._help_after_miss()
            else:
                await self._speak(self._prompt if silences == 1 and self._prompt else self._example("table.nudge"))
        return self._end(result)

    async def allow_silence(self, seconds: float | None) -> Answer | None:
        self._seconds = seconds
        await self._begin()
        while (result := await self._wait()) is Nothing.MISS:
            await self._help_after_miss()
        return self._end(result)

    async def try_for_a_while(self) -> Answer | None:
        """Help with misses, but let silence or more chatter drop the matter."""
        self._seconds, self._insists = PATIENCE_SECONDS / 2, True
        await self._begin()
        while (result := await self._wait()) is Nothing.MISS and self._misses < MISSES_BEFORE_NUMBERS:
            self._misses = max(self._misses, MISSES_BEFORE_NUMBERS - 1)  # the words have failed once already
            await self._help_after_miss()
        return self._end(result)

    async def outlast_silence(self, *, until_restored: bool) -> None:
        """Wait without a word for as long as it takes, or until the table counts as gone home."""
        self._seconds, self._until_restored = self._table.longest_pause, until_restored
        await self._begin()
        while (result := await self._wait()) in (Nothing.MISS, Nothing.SILENCE):
            if result is Nothing.MISS:
                await self._help_after_miss()
            elif self._seconds is not None:
                raise Quit
        self._end(result)

    async def _begin(self) -> None:
        """When a phone's move has made the script start over, the table has already heard the prompt."""
        self._floor.hushed = False
        self._look_again_if_stale()
        asked = (self._question, self._prompt)
        repeated = self._floor.unanswered == asked
        self._floor.unanswered = asked
        await self._speak(None if repeated else self._prompt)

    def _end(self, result: Answer | Nothing) -> Answer | None:
        self._floor.unanswered = None
        self._floor.close()
        self._floor.new_paragraph()
        self._show_waiting(None)
        return result if isinstance(result, Answer) else None

    async def _speak(self, line: Line | None) -> None:
        table = self._table
        self._floor.open(self._question)
        if line and not any(isinstance(item, Attempt) and self._floor.understand(item) for item in self._floor.held):
            words = table.words(line.key, **line.slots)
            self._prompt_words = words if line is self._prompt else self._prompt_words
            await self._floor.speak(words, asking=True)
            chimes = table.speech.listens and table.speech.listens_while_speaking
            if chimes and not self._floor.held and not self._phrases.addressed:
                await table.cue("listening")
        self._prompted_at = table.clock.now()
        self._until = None if self._seconds is None else self._prompted_at + self._seconds

    async def _wait(self) -> Answer | Nothing:
        floor, clock = self._floor, self._table.clock
        outcome, announce = Nothing.SILENCE, True
        while True:
            self._look_again_if_stale()
            timer = self._table.timer if self._seconds is None else None
            timer = timer if timer and timer.frozen_at is None else None
            until = timer.deadline if timer else self._deadline()
            idle = not floor.held and self._table.queue.empty()
            if idle and until is not None and clock.now() >= until:
                return await self._ran_out(outcome)
            if announce and (idle or clock.is_real):
                announce = False
                self._show_waiting(self._waiting())
            item = await floor.next_input(until, timer.warning_at if timer else None)
            if item is None:
                if until is None:
                    return outcome
                if timer and timer.warning_at is not None and clock.now() < until:
                    timer.warned = True
                    if self._table.speech.listens_while_speaking or self._phrases.addressed:
                        await self._table.cue("ten_seconds")
                continue
            if isinstance(item, Restored) and self._until_restored:
                return Nothing.RELEASED
            if self._answers_the_other_question(item):
                floor.held.appendleft(item)
                return Nothing.RELEASED
            found = await floor.serve(self._by_number(item) if isinstance(item, Said) else item)
            announce = announce or isinstance(item, Attempt) or not clock.is_real
            if isinstance(item, Notice):  # such as a phone joining: the table is busy, not gone
                await self._speak(None)
            if isinstance(found, Stranger) and self._instead_of:
                return Nothing.MISS  # the same mishearing again
            if isinstance(item, Said):
                found = await self._sort_out(found, item)
            if isinstance(found, Answer) and not found.is_command:
                return found
            if found or floor.question.table != self._question.table:
                await self._carry_on(found)
            elif isinstance(item, Said) and not floor.is_late(item) and not floor.wants_attention(item):
                if self._was_for_the_host(item):
                    return Nothing.MISS
                if self._insists:
                    outcome = Nothing.MISS
                    self._hurry_if_attempted(item)

    def _deadline(self) -> float | None:
        """Somebody who has begun to answer may finish."""
        if self._until is None or not self._floor.somebody_talks:
            return self._until
        return self._until + (DICTATION_GRACE_SECONDS if self._phrases.dictation else TALKING_GRACE_SECONDS)

    async def _ran_out(self, outcome: Nothing) -> Nothing:
        timer = self._table.timer
        if self._seconds is None and timer and not timer.rang:
            timer.rang = True
            self._table.show_timer()
            if not timer.secret:
                await self._table.cue("time_up")
        return outcome

    async def _carry_on(self, served: Understood) -> None:
        """After a command or a pause the wait starts afresh, and the question is put again if it was lost."""
        self._floor.hushed = False
        self._look_again_if_stale()
        self._floor.unanswered = (self._question, self._prompt)
        just_heard = isinstance(served, Answer) and (
            served.meaning == "skip" or (served.meaning == "repeat" and self._prompt_words in self._floor.recent)
        )
        await self._speak(None if just_heard or self._floor.paused else self._prompt)

    def _was_for_the_host(self, said: Said) -> bool:
        if self._table.understanding.is_addressed(said.text):
            return True
        if said.source is not Source.VOICE and self._phrases.addressed:
            self._table.show("table.typing_hint", example=self._example_words())
            return False
        return said.source is not Source.VOICE

    def _hurry_if_attempted(self, said: Said) -> None:
        brief = self._phrases.dictation or len(said.text.split()) <= ATTEMPT_WORDS
        if brief and said.at < self._prompted_at + ATTEMPT_SECONDS and self._until is not None:
            self._until = min(self._until, self._table.clock.now() + SECOND_CHANCE_SECONDS)

    async def _help_after_miss(self) -> None:
        self._misses += 1
        choices = self._table.understanding.choices(self._question)
        own_line = f"miss.{self._question.table}"
        self._floor.new_paragraph()
        if self._misses == 1 or not self._phrases.example:
            await self._speak(Line(own_line if own_line in all_lines() else "miss.any"))
        elif self._misses < MISSES_BEFORE_NUMBERS or len(choices) < 2:
            await self._speak(self._example("miss.example"))
        else:
            self._numbered = choices
            await self._speak(self._by_numbers("miss.by_numbers", choices))

    def _by_numbers(self, key: str, choices: tuple[str, ...]) -> Line:
        options = (self._table.words("miss.option", number=n, choice=choice) for n, choice in enumerate(choices, 1))
        return Line(key, options=" ".join(options))

    def _by_number(self, said: Said) -> Said:
        number = number_in(tuple(word for word in plain_words(said.text) if word != "number"))
        if number and number <= len(self._numbered):
            return replace(said, text=self._numbered[number - 1], source=Source.KEYBOARD)
        return said

    async def _sort_out(self, found: Understood, said: Said) -> Understood:
        """Ask, rather than guess, when a name is unknown or two readings fit."""
        table, question = self._table, self._question
        if isinstance(found, Stranger):
            answer = await self._ask_aside("someone", Line("table.who_is", name=found.name))
            if answer and answer.player:
                table.household.family.aliases[fold(found.name)] = answer.player
                table.household.save_family()
                table.seat(table.players)
                meant = table.understanding.understand(said.text, question, typed=said.source is not Source.VOICE)
                return stamped(meant, said) if isinstance(meant, Answer) else found
        elif isinstance(found, Unclear):
            forms = tuple(replace(reading, text="").plain_form.split(":")[0] for reading in found.readings)
            answer = await self._ask_aside("numbered", self._by_numbers("table.which", forms))
            if answer and answer.number and answer.number <= len(forms):
                meant = stamped(found.readings[answer.number - 1], said)
                if meant.is_command:
                    await commands.serve(table, meant)
                return meant
        return found

    async def _ask_aside(self, table_of_phrases: str, prompt: Line) -> Answer | None:
        with self._table.aside():
            aside = replace(self._question, phrases=table_of_phrases)
            return await Asking(self._table, aside, prompt, instead_of=self._question).try_for_a_while()

    def _answers_the_other_question(self, item: object) -> bool:
        if self._instead_of is None or not isinstance(item, Said) or self._floor.is_late(item):
            return False
        if self._floor.paused and item.source is Source.VOICE:
            return False
        other = self._floor.understand(item, self._instead_of)
        if not isinstance(other, Answer) or other.is_command:
            return False
        own = self._floor.understand(item)
        return not isinstance(own, Answer) or bool(other.text) or (self._floor.paused and own.meaning != "resume")

    def _look_again_if_stale(self) -> None:
        if self._floor.stale and not self._floor.asides:
            raise Reenter

    def _example_words(self) -> str:
        return self._phrases.example.format(host=self._table.settings.host_name)

    def _example(self, key: str) -> Line:
        return Line(key, example=self._example_words())

    def _waiting(self) -> Waiting:
        choices = self._table.understanding.choices(self._question)
        return Waiting(self._question, self._example_words(), choices, bool(self._phrases.shout))

    def _show_waiting(self, waiting: Waiting | None) -> None:
        for outlet in self._table.outlets:
            outlet.waiting(waiting)
