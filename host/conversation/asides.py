"""What interrupts the game: a command, a pause, or a question about what was meant."""

from dataclasses import replace
from typing import Any

from host.conversation.attempts import stamped
from host.conversation.effects import Learn, Say, ShowNote
from host.conversation.line import Line
from host.conversation.state import Aside, Asking, FollowUp, Patience, Pause, Telling
from host.conversation.step import Step
from host.understanding.origin import Source
from host.understanding.questions import Act, Correction, Guess, Question, Stranger, Unclear, Understood, Unsigned
from prompts.wording import all_lines

PAUSED = Question("ready", phrases="paused")
CHECK = Question("confirm")
RECAP = Act("recap", is_command=True)
PUT_OFF = "put_off"  # the command that keeps another for later
UNTARGETED = "untargeted"
PATIENCE_SECONDS = 20
FOLLOW_UP_SECONDS = 10
OWN_COMMANDS = ("pause", "resume", "repeat", "skip")  # anybody may give them


def begin(step: Step, **details: Any) -> None:
    step.push(Aside(step.state.question, step.state.asked_at, **details))


def command(step: Step, found: Act | Correction) -> None:
    """The conversation's own commands are served here, and the rest by the script's side."""
    state, meaning = step.state, found.meaning if isinstance(found, Act) else ""
    step.set(hushed=meaning == "skip", new_paragraph=True)
    if meaning in ("skip", "repeat") and isinstance(state.top, Telling):
        step.amend(what=None)
    if meaning == "skip":
        begin(step, ask_again=False)
    elif meaning == "repeat":
        begin(step, ask_again=not (isinstance(state.top, Asking) and state.top.prompt_words in state.recent))
        lines: tuple[Line | str, ...] = state.recent or (Line("table.nothing_to_repeat"),)
        step.push(*(Telling(Say(line)) for line in reversed(lines)))
    elif meaning == "pause" and not state.paused:
        pause(step, Line("table.paused"))
    elif meaning in ("pause", "resume"):
        remark(step, Line("table.still_paused" if state.paused else "table.not_paused"))
    else:
        begin(step, to_serve=found)


def remark(step: Step, line: Line) -> None:
    begin(step)
    step.push(Telling(Say(line)))


def pause(step: Step, line: Line, *, instead_of: Question | None = None, until_restored: bool = False) -> None:
    begin(step, to_serve=RECAP if until_restored else None)
    seconds, about = step.situation.longest_pause, Pause(until_restored)
    asking = Asking(PAUSED, line, Patience.ENDLESS, seconds, about, instead_of, to_say=(Say(line),))
    step.push(Telling(Say(Line("table.resumed"))), asking)


def wait_for_microphone(step: Step, reason: str) -> None:
    line = Line("table.lost", reason=reason)
    if step.state.paused:
        step.emit(ShowNote(line))
    else:
        pause(step, line, until_restored=True)


def follow_up(step: Step, about: FollowUp) -> None:
    """Ask, rather than guess."""
    below = step.state.top
    asked = below.question if isinstance(below, Asking) else step.state.question
    patience, seconds = Patience.BRIEF, FOLLOW_UP_SECONDS
    match about.found:
        case Stranger(name):
            question, prompt = replace(asked, phrases="someone"), Line("table.who_is", name=name)
        case Unsigned():
            question, prompt = replace(asked, phrases="someone"), Line("table.who_said_that")
        case Unclear(readings):
            question, prompt = replace(asked, phrases="numbered"), by_numbers("table.which", readings)
        case Guess(meant):
            question, prompt, patience = CHECK, _check(meant), Patience.UNTIL_SILENCE
        case Act():
            question, prompt = replace(asked, phrases="target"), Line("table.who_for")
            patience, seconds = Patience.INSIST, PATIENCE_SECONDS
    begin(step)
    instead_of = asked if isinstance(below, Asking) else None
    step.push(Asking(question, prompt, patience, seconds, about, instead_of, to_say=(Say(prompt),)))


def outcome(step: Step, asking: Asking, about: FollowUp, reply: Act) -> tuple[Understood, ...]:
    """What the first words meant, now that the follow-up has its reply."""
    said = about.said
    meant: tuple[Understood, ...] = ()
    match about.found:
        case Stranger(name) if reply.player and asking.instead_of:
            understanding = step.situation.understanding.knowing(name, reply.player)
            acts = understanding.understand(said.text, asking.instead_of, typed=said.source is not Source.VOICE)
            meant = tuple(act for act in acts if isinstance(act, Act))
            step.emit(Learn(name, reply.named[0] if len(reply.named) == 1 else reply.player))
        case Unsigned() if reply.player and asking.instead_of:
            understand = step.situation.understanding.understand
            acts = understand(said.text, asking.instead_of, hypotheses=said.hypotheses, speaker=reply.player)
            meant = tuple(act for act in acts if isinstance(act, Act))
        case Unclear(readings) if reply.number and reply.number <= len(readings):
            meant = (readings[reply.number - 1],)
        case Unclear(readings) if reply.player:
            meant = tuple(reading for reading in readings if reading.player == reply.player)[:1]
        case Guess(guessed) if reply.meaning not in ("yes", "no"):
            if reply.text and not (isinstance(guessed, Act) and guessed.text == reply.text):
                return (reply,)  # with words of its own, which were heard as surely as the reply was
            meant = (reply,)
        case Guess(guessed) if reply.meaning == "yes":
            meant = (guessed,)
        case Guess():
            step.set(refused=about.found)
        case Act() if reply.meaning != "never_mind":
            meant = (replace(about.found, player=reply.player or asking.question.player),)
    return tuple(stamped(step, act, said) for act in meant)


def lacks_its_target(found: Act) -> bool:
    return found.meaning == UNTARGETED and found.player is None


def is_worth_asking(step: Step, found: Understood) -> bool:
    """A guess at yes or no cannot be put as a yes-or-no question, one guess is not checked with another,
    and one that has just been refused is not put again.
    """
    if not isinstance(found, Guess):
        return True
    below = step.state.top
    checking = isinstance(below, Asking) and isinstance(below.about, FollowUp) and isinstance(below.about.found, Guess)
    return (
        not checking
        and found != step.state.refused
        and not (isinstance(found.meant, Act) and found.meant.plain_form in ("yes", "no"))
    )


def by_numbers(key: str, choices: tuple[Act, ...]) -> Line:
    options = [Line("miss.option", number=n, choice=_short_form(choice)) for n, choice in enumerate(choices, 1)]
    return Line(key, options=options)


def _short_form(answer: Act) -> str:
    return answer.plain_form.split(":")[0]


def _check(meant: Act | Correction) -> Line:
    answer = meant.answer if isinstance(meant, Correction) else meant
    key = f"guess.{'command.' * answer.is_command}{answer.meaning}"
    if isinstance(meant, Correction) or key not in all_lines():
        key = "guess.correction" if isinstance(meant, Correction) else "guess.any"
    return Line(key, form=_short_form(answer), player=answer.player, text=answer.text)
