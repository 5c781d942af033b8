"""One question, from its prompt to its answer, through misses and silence."""

from dataclasses import replace

from host.conversation import asides
from host.conversation.attempts import (
    acts_in,
    caption,
    is_for_any_time,
    is_out_of_turn,
    pay_attention,
    wants_attention,
)
from host.conversation.choices import choices
from host.conversation.effects import Finished, Quit, Say, ShowNote, ShowWaiting, Sound, Waiting
from host.conversation.inputs import Attempt, Said
from host.conversation.line import Line
from host.conversation.speakers import is_in_turn, seems_anothers
from host.conversation.state import Aside, Asking, FollowUp, Patience, Telling
from host.conversation.step import Step
from host.understanding.numbers import number_in
from host.understanding.origin import Source
from host.understanding.questions import Act, Answered, Correction, Stranger, Understood, Unsupported, Withdrawn
from host.understanding.words import plain_words
from prompts.listening import phrases
from prompts.wording import all_lines

ATTEMPT_SECONDS = 6  # a few words this soon after a question were probably meant as its answer
ATTEMPT_WORDS = 4
MOST_REMARKS = 4
SECOND_CHANCE_SECONDS = 2.5
MOST_STRETCH = 2  # of a wait that silence ends
MISSES_BEFORE_HUSH = 2
MISSES_BEFORE_NUMBERS = 3
UNANSWERED_BEFORE_PAUSE = 5
SILENCES_BEFORE_PAUSE = 3


def put(step: Step, line: Line | None) -> None:
    """Say this, and then begin the wait afresh."""
    step.amend(to_say=(Say(line),) if line else (), overheard=False)


def go_on_putting(step: Step) -> None:
    asking, situation = step.asking, step.situation
    step.open(asking.question)
    held = step.state.held
    if asking.to_say and not any(isinstance(item, Attempt) and acts_in(step, item) for item in held):
        chimes = situation.listens and situation.listens_while_speaking and not phrases(asking.question.kind).addressed
        voice = asking.to_say[0]
        step.amend(to_say=(Sound("listening"),) if chimes and isinstance(voice, Say) else ())
        step.set(voice=voice)
        step.emit(voice)
    else:
        until = None if asking.seconds is None else step.now + asking.seconds
        step.amend(to_say=None, began=step.now, until=until, shown=False)


def go_on_waiting(step: Step) -> bool:
    """False if there is nothing to do but wait."""
    state, asking = step.state, step.asking
    timer, table = state.timed_by, phrases(asking.question.kind)
    if (busy := asking.patience is Patience.WHILE_BUSY) and not step.situation.busy:
        finish(step, None)
    elif state.deadline is not None and step.now >= state.deadline:
        run_out(step)
    elif timer and timer.warning_at is not None and step.now >= timer.warning_at:
        step.set(timer=replace(timer, warned=True))
        if step.situation.listens_while_speaking or table.addressed:
            step.push(Telling(Sound("ten_seconds")))
    elif not asking.shown:
        step.amend(shown=True)
        step.emit(ShowWaiting(Waiting(asking.question, _example_words(step), _choices(step), bool(table.shout), busy)))
    else:
        return False
    return True


def run_out(step: Step) -> None:
    asking, timer = step.asking, step.state.timed_by
    if timer and not timer.rang:
        step.set(timer=replace(timer, rang=True, warned=True))
        if not timer.secret:
            step.push(Telling(Sound("time_up")))
            return
    step.amend(shown=False, unanswered=asking.unanswered + 1)
    _no_answer(step, missed=asking.overheard)


def hear(step: Step, item: Attempt) -> None:
    step.amend(shown=False)
    if _answers_the_other_question(step, item):
        step.set(held=(item, *step.state.held))
        finish(step, None)
        return
    item = _by_number(step, item)
    acts = acts_in(step, item)
    caption(step, item, acts)
    if acts:
        act_on(step, acts, item)
    elif wants_attention(step, item):
        pay_attention(step)
        step.push(Telling(Sound("listening")))
    elif isinstance(item, Said) and not is_out_of_turn(step, item):
        _not_understood(step, item)


def act_on(step: Step, acts: tuple[Understood, ...], item: Attempt | None) -> None:
    """The first now. The rest wait under whatever that interrupts the game with."""
    found, rest, depth = acts[0], acts[1:], len(step.state.stack)
    asking = step.state.top if isinstance(step.state.top, Asking) else None
    following_up = asking is not None and isinstance(asking.about, FollowUp)
    is_taken = asking is not None and isinstance(found, Act) and found.meaning in asking.takes
    if isinstance(found, Act) and found.later and found.is_command:
        asides.command(step, Act(asides.PUT_OFF, is_command=True, more=(found,)))
    elif isinstance(found, Act) and found.later:
        asides.remark(step, Line("table.not_later"))
    elif isinstance(found, Correction) and following_up:
        finish(step, found.answer)
    elif isinstance(found, Act | Correction) and is_for_any_time(found) and not is_taken:
        asides.command(step, found)
    elif isinstance(found, Unsupported) and asking and isinstance(item, Said) and not item.sure:
        _no_answer(step, missed=True)  # garbled words may well have been something that the host can do
    elif isinstance(found, Unsupported):
        _cannot_help(step)
    elif isinstance(found, Withdrawn):
        asides.remark(step, Line("table.left_alone"))
    elif isinstance(found, Act) and not asides.lacks_its_target(found):
        finish(step, replace(found, more=(*found.more, *(act for act in rest if isinstance(act, Act)))))
    elif (isinstance(found, Stranger) and following_up) or not asides.is_worth_asking(step, found):
        if asking:  # the same mishearing again
            _no_answer(step, missed=True)
    elif not isinstance(found, Correction) and isinstance(item, Said):
        asides.follow_up(step, FollowUp(found, item))
    if rest and len(step.state.stack) > depth and isinstance(step.state.stack[depth], Aside):
        step.amend(depth, then=rest, said=item)


def finish(step: Step, answer: Act | None) -> None:
    asking = step.asking
    step.pop()
    step.set(unanswered=None, refused=None)
    step.end_paragraph()
    step.emit(ShowWaiting(None))
    if isinstance(asking.about, FollowUp) and answer and isinstance(aside := step.state.top, Aside):
        step.amend(then=(*asides.outcome(step, asking, asking.about, answer), *aside.then), said=asking.about.said)
    elif asking.about is None:
        if answer and not step.state.in_aside:
            step.set(last=Answered(asking.question, answer))
        step.emit(Finished(answer))


def _cannot_help(step: Step) -> None:
    """Twice running, it is more likely an answer that was misheard."""
    asking = step.state.waiting
    if asking and not phrases(asking.question.kind).addressed:
        if asking.misses:
            _no_answer(step, missed=True)
            return
        step.amend(misses=asking.misses + 1)
    asides.remark(step, Line("table.cannot"))


def _not_understood(step: Step, said: Said) -> None:
    asking, table, spoken = step.asking, phrases(step.asking.question.kind), said.source is Source.VOICE
    is_prompt = said.at < asking.began + ATTEMPT_SECONDS
    step.amend(noisy=said.noisy)
    is_for_the_host = step.situation.understanding.is_addressed(said.text) or not (spoken or table.addressed)
    if is_for_the_host or (is_prompt and is_in_turn(said, asking.question)):
        _no_answer(step, missed=True)
    elif seems_anothers(said, asking.question):
        step.amend(overheard=True, remarks=(*asking.remarks, said.text)[-MOST_REMARKS:])
    elif not spoken:
        step.emit(ShowNote(Line("table.typing_hint", example=_example_words(step))))
    elif asking.patience in (Patience.INSIST, Patience.BRIEF) and asking.until is not None:
        attempted = is_prompt and (table.dictation or len(said.text.split()) <= ATTEMPT_WORDS)
        step.amend(
            overheard=True, until=min(asking.until, step.now + SECOND_CHANCE_SECONDS) if attempted else asking.until
        )
    elif asking.patience is Patience.UNTIL_SILENCE and asking.until is not None and asking.seconds:
        # Whoever has waited for a remark to end gets their word in, though a table may never fall silent.
        latest = asking.began + MOST_STRETCH * asking.seconds
        step.amend(until=max(asking.until, min(step.now + SECOND_CHANCE_SECONDS, latest)))


def _no_answer(step: Step, *, missed: bool) -> None:
    asking = step.asking
    silences = 0 if missed else asking.silences + 1
    step.amend(silences=silences)
    gone_quiet = silences >= SILENCES_BEFORE_PAUSE or asking.unanswered >= UNANSWERED_BEFORE_PAUSE
    match asking.patience:
        case Patience.INSIST if gone_quiet:
            step.amend(silences=0, unanswered=0)
            asides.pause(step, Line("table.paused_by_silence"), instead_of=asking.question)
        case Patience.BRIEF if missed and asking.misses < MISSES_BEFORE_NUMBERS:
            _help(step, MISSES_BEFORE_NUMBERS)  # the words have failed once already
        case Patience.BRIEF:
            finish(step, None)
        case _ if missed:
            _help(step, asking.misses + 1)
        case Patience.INSIST:
            nudge = Line("table.nudge", example=_example_words(step))
            put(step, asking.prompt if silences == 1 and asking.prompt else nudge)
        case Patience.UNTIL_SILENCE | Patience.WHILE_BUSY:
            finish(step, None)
        case Patience.ENDLESS if asking.seconds is not None:  # everybody has gone home
            stop(step, Quit())


def stop(step: Step, reason: Quit) -> None:
    asides.begin(step, with_script=True)
    step.emit(reason)


def _help(step: Step, misses: int) -> None:
    asking = step.asking
    offered, own_line = _choices(step), f"miss.{asking.question.kind}"
    step.amend(misses=misses)
    step.set(new_paragraph=True)
    if misses == MISSES_BEFORE_HUSH and asking.noisy:
        put(step, Line("miss.too_loud"))
    elif misses == 1 or not _example_words(step):
        put(step, Line(own_line if own_line in all_lines() else "miss.any", player=asking.question.player))
    elif misses < MISSES_BEFORE_NUMBERS or len(offered) < 2:
        put(step, Line("miss.example", example=_example_words(step)))
    else:
        step.amend(numbered=offered)
        put(step, asides.by_numbers("miss.by_numbers", offered))


def _by_number(step: Step, item: Attempt) -> Attempt:
    numbered = step.asking.numbered
    if numbered and isinstance(item, Said):
        number = number_in(tuple(word for word in plain_words(item.text) if word != "number"))
        if number and number <= len(numbered):
            return replace(numbered[number - 1], source=item.source, at=item.at, by=item.by, seat=item.seat)
    return item


def _answers_the_other_question(step: Step, item: Attempt) -> bool:
    other_question, paused = step.asking.instead_of, step.state.paused
    if other_question is None or not isinstance(item, Said) or is_out_of_turn(step, item):
        return False
    if paused and item.source is Source.VOICE:
        return False
    other = next(reversed(acts_in(step, item, other_question)), None)
    if not isinstance(other, Act) or other.is_command:
        return False
    own = next(iter(acts_in(step, item)), None)
    if isinstance(own, Correction):
        return False
    return not isinstance(own, Act) or bool(other.text and other.player) or (paused and own.meaning != "resume")


def _choices(step: Step) -> tuple[Act, ...]:
    return choices(step.asking.question, step.situation.understanding.players)


def _example_words(step: Step) -> str:
    return phrases(step.asking.question.kind).example.format(host=step.situation.understanding.wake_name)
