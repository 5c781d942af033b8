"""Who spoke, as evidence: it says whom "I" means, and tells the answer of one player from the remark of another."""

from collections.abc import Callable
from difflib import SequenceMatcher

from host.conversation.inputs import Said
from host.conversation.state import Asking
from host.conversation.step import Step
from host.understanding.names import members, sayable
from host.understanding.questions import Act, Guess, Question, Stranger, Unclear, Understood, Unsigned
from host.understanding.words import plain_words
from prompts.listening import phrases, word_list

TURNS = ("compliment", "shout", "ready")  # waits at which "I" is the player who was asked
SAME_WORDS = 0.7

Acts = tuple[Understood, ...]


def by_speaker(step: Step, said: Said, question: Question, understand: Callable[[str | None], Acts]) -> Acts:
    """`understand` gives the acts if "I" is that player."""
    asked = question.player if question.wait in TURNS else None
    if said.speaker is None:
        return understand(said.by or asked)
    if asked is None:
        return _by_anybody(step, said, question, understand)
    acts = understand(asked)
    if any(_is_command(act) for act in acts):
        speaker = said.by or (None if _is_ruled_out(said, asked) else asked)
        return acts if speaker == asked else understand(speaker)
    if is_in_turn(said, question):
        return acts or _for_whoever_is_named(step, said, question)
    if not is_anothers_remark(said, question):
        return acts
    # A parent may speak for a child, and a cold disguises a voice, so what is clearly meant is asked about.
    insists = step.situation.understanding.aimed(said.text, question) or _was_said_before(step, said)
    kept = (act for act in acts if insists or not _is_answer(act))
    return tuple(Guess(act) if isinstance(act, Act) else act for act in kept)


def is_anothers_remark(said: Said, question: Question) -> bool:
    return phrases(question.kind).dictation and question.player is not None and _is_ruled_out(said, question.player)


def is_in_turn(said: Said, question: Question) -> bool:
    """Dictated, as far as the voice tells, by the player who was asked."""
    return _likeliest(said, question) in members(question.player or "")


def seems_anothers(said: Said, question: Question) -> bool:
    """Too little to hold against an answer, but enough not to hurry the player who was asked."""
    return is_anothers_remark(said, question) or bool(_likeliest(said, question) and not is_in_turn(said, question))


def _likeliest(said: Said, question: Question) -> str | None:
    return said.speaker.likeliest if said.speaker and question.player and phrases(question.kind).dictation else None


def _for_whoever_is_named(step: Step, said: Said, question: Question) -> Acts:
    """From the player whose turn it is, even a garbled sentence with one name in it may be their compliment."""
    understanding = step.situation.understanding
    named = set(understanding.named_in(said.text)) - {question.player}
    if len(named) != 1 or understanding.is_addressed(said.text):
        return ()
    meant = understanding.aimed(f"{word_list('aiming')[0]} {sayable(*named)}: {said.text}", question)
    return (Guess(meant),) if meant else ()


def _by_anybody(step: Step, said: Said, question: Question, understand: Callable[[str | None], Acts]) -> Acts:
    seats = question.among or step.situation.understanding.players
    likeliest = next((seat for seat in seats if said.speaker and said.speaker.likeliest in members(seat)), None)
    certain = likeliest if said.speaker and said.speaker.certain else None
    acts = understand(certain and said.by)
    if acts or certain or not seats:
        return acts
    supposed = likeliest or seats[0]
    match understand(supposed):
        case (Act() as own, *_) if supposed in (own.player, *own.players):
            return (Guess(own) if likeliest else Unsigned(),)
    return ()


def _is_ruled_out(said: Said, seat: str) -> bool:
    return said.speaker is not None and said.speaker.ruled_out.issuperset(members(seat))


def _is_command(act: Understood) -> bool:
    meant = act.meant if isinstance(act, Guess) else act
    return isinstance(meant, Act) and meant.is_command


def _is_answer(act: Understood) -> bool:
    """A correction is about the last player's turn, and anybody may make it."""
    meant = act.meant if isinstance(act, Guess) else act
    return isinstance(meant, Act | Stranger | Unclear)


def _was_said_before(step: Step, said: Said) -> bool:
    earlier = (text for frame in step.state.stack if isinstance(frame, Asking) for text in frame.remarks)
    return any(
        SequenceMatcher(None, plain_words(text), plain_words(said.text)).ratio() > SAME_WORDS for text in earlier
    )
