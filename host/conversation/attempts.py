"""What somebody said, typed or pressed: whether it counts, and what it means just now."""

from dataclasses import replace
from typing import cast

from host.conversation.effects import ShowHeard
from host.conversation.inputs import Attempt, Said, Shouted
from host.conversation.speakers import by_speaker, is_in_turn
from host.conversation.state import Asking, FollowUp, Script
from host.conversation.step import Step
from host.understanding.interpreting import AFTER_A_GAME
from host.understanding.origin import Source
from host.understanding.people import named_in_pairs
from host.understanding.questions import Act, Answered, Correction, Guess, Question, Understood, Unsupported, Withdrawn
from host.understanding.words import printable, split_words
from prompts.listening import phrases
from prompts.wording import all_lines

ATTENTION_SECONDS = 8  # after the bare wake name, or push-to-talk
LONGEST_INPUT = 2000
FRESH_SECONDS = 90
FRESH_SECONDS_IN_A_RACE = 6  # after that, "no, Lily got it" is about the next card
PERSONAL = ("ready", "face_ready")


def admit(step: Step, item: Attempt) -> Attempt | None:
    """Whoever has the host's attention need not say its name."""
    if isinstance(item, Act):
        return item
    understanding = step.situation.understanding
    attended = item.source is Source.VOICE and item.at < step.state.attention_until
    if item.source is Source.VOICE and step.situation.push_to_talk and not attended:
        return None
    if isinstance(item, Shouted):
        return item
    if attended:
        step.set(attention_until=float("-inf"), attending=False)

    def as_meant(text: str) -> str:
        text = printable(text[:LONGEST_INPUT])
        return f"{understanding.wake_name}, {text}" if attended and not understanding.is_addressed(text) else text

    hypotheses = tuple(replace(each, text=as_meant(each.text)) for each in item.hypotheses)
    return replace(item, text=as_meant(item.text), hypotheses=hypotheses)


def wants_attention(step: Step, item: Attempt) -> bool:
    """The wake name by itself, or the push-to-talk key."""
    understanding = step.situation.understanding
    if isinstance(item, Said):
        alone = len(split_words(item.text)) <= len(understanding.wake_name.split())
        return item.source is Source.VOICE and alone and understanding.is_addressed(item.text)
    return isinstance(item, Shouted) and item.source is Source.KEYBOARD and step.situation.listens


def pay_attention(step: Step) -> None:
    step.set(attention_until=step.now + ATTENTION_SECONDS, attending=True)


def is_for_another(question: Question, seat: str | None) -> bool:
    """A phone cannot dictate for another seat, or say that it is ready for its secret."""
    is_personal = phrases(question.kind).dictation or question.kind in PERSONAL
    return is_personal and seat is not None and question.player not in (None, seat)


def is_out_of_turn(step: Step, item: Attempt) -> bool:
    """Made before the question, unless it was typed ahead, or from the wrong phone."""
    is_early = item.at < step.state.asked_at and not (isinstance(item, Said) and item.source is Source.KEYBOARD)
    return is_early or (not isinstance(item, Shouted) and is_for_another(step.state.question, item.seat))


def is_for_any_time(found: Understood) -> bool:
    if isinstance(found, Guess):
        return is_for_any_time(found.meant)
    return isinstance(found, Correction | Unsupported | Withdrawn) or (isinstance(found, Act) and found.is_command)


def acts_in(step: Step, item: Attempt, question: Question | None = None) -> tuple[Understood, ...]:
    """Commands come first, since an answer ends the question."""
    question = question or step.state.question
    table = phrases(question.kind)
    acts: tuple[Understood, ...]
    match item:
        case Said():
            acts = () if wants_attention(step, item) else _understand(step, item, question)
        case Act(meaning):
            fits = any(meaning in phrases(name).answers for name in (question.kind, *table.also))
            acts = (item,) if fits or item.is_command else ()
        case Shouted():
            acts = (Act(table.shout, plain_form=all_lines()["table.shout"][0]),) if table.shout else ()
    acts = tuple(stamped(step, act, item) for act in acts if is_for_any_time(act) or not is_out_of_turn(step, item))
    return tuple(sorted(acts, key=lambda act: not is_for_any_time(act)))


def _understand(step: Step, said: Said, question: Question) -> tuple[Understood, ...]:
    def if_said_by(speaker: str | None) -> tuple[Understood, ...]:
        return step.situation.understanding.understand(
            said.text,
            replace(
                question, game=step.situation.game, last=_correctable(step), by_its_player=is_in_turn(said, question)
            ),
            typed=said.source is not Source.VOICE,
            hypotheses=said.hypotheses,
            speaker=speaker,
        )

    if (said, question) not in step.understood:
        acts = by_speaker(step, said, question, if_said_by)
        if meaning := phrases(question.kind).any_words:
            acts = tuple(act for act in acts if isinstance(act, Act)) or (Act(meaning, text=said.text),)
        step.understood[said, question] = tuple(_taken_as_read(act, question) for act in acts)
    return step.understood[said, question]


def _taken_as_read(found: Understood, question: Question) -> Understood:
    match found:
        case Guess(Act(meaning, is_command=False) as meant) if meaning in phrases(question.kind).unasked:
            return meant
    return found


def _correctable(step: Step) -> Answered | None:
    """To "For Tom?", the reply "no, for Lily" corrects the guess. Otherwise only a game's moves are corrected."""
    match step.state.top:
        case Asking(about=FollowUp(Guess(Act(is_command=False) as meant)), instead_of=Question() as question):
            return Answered(question, meant)
    if step.state.script is Script.UNBOUND or step.state.in_aside or not (last := step.state.last):
        return None
    if step.state.question.wait == AFTER_A_GAME:  # however long the host has taken over the result
        return last
    racing = last.question == step.state.question and phrases(last.question.kind).standing
    return last if step.now - last.answer.at < (FRESH_SECONDS_IN_A_RACE if racing else FRESH_SECONDS) else None


def stamped(step: Step, act: Understood, item: Attempt) -> Understood:
    """With who, when and from where."""
    if isinstance(act, Correction):
        return Correction(cast(Act, stamped(step, act.answer, item)))
    if not isinstance(act, Act) or isinstance(item, Act):
        return act
    act = replace(act, source=item.source, at=item.at)
    if isinstance(item, Shouted):
        return act
    named = named_in_pairs(item.text, (act.player or "", *act.players), step.situation.nicknames)
    return replace(
        act, by=item.by, seat=item.seat, sound=item.sound, sure=item.sure, doubtful=item.doubtful, named=named
    )


def caption(step: Step, item: Attempt, acts: tuple[Understood, ...]) -> None:
    """Overheard chatter is nobody's business."""
    if isinstance(item, Said):
        text, by = (item.text if acts else "", None) if item.source is Source.VOICE else (item.text, item.by)
    else:
        text, by = next(((act.plain_form, act.by) for act in acts if isinstance(act, Act)), ("", None))
    if text:
        step.emit(ShowHeard(text, isinstance(item, Said) and item.source is Source.KEYBOARD, by))
