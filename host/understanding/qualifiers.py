"""Not, never mind, later and by how much: read in one way, whatever the command."""

import re
from dataclasses import replace

from host.understanding.clock_times import clock_time_in
from host.understanding.interpreting import Meant, Odds, likeliest, summed
from host.understanding.matching import slot_sets, with_slots
from host.understanding.numbers import length_of_time, seconds_in
from host.understanding.questions import Act, Later, Unsupported, Withdrawn
from host.understanding.reading import Reader
from host.understanding.templates import COMMANDS
from host.understanding.words import any_of
from prompts.listening import intent_list, phrases, word_list

CLAUSE_END = r"[,;!?…—]|\.(?!\d)|$"
FEWEST_SECONDS = 5  # "a second" and "a few seconds" are no measure
SET = "timer_set"
TOPICS = ("make_topics", "own_topic")


def qualified(reader: Reader, text: str) -> Odds:
    """The odds of one clause."""
    odds = reader.odds(text)
    if (lead_in := re.search(any_of("telling"), text)) and reader.is_addressed(text) and not reader.exact(text):
        odds = reader.odds(text := addressed(reader, text[: lead_in.start()] + text[lead_in.end() :].lstrip(", ")))
    best, _ = likeliest(odds)
    is_plain = isinstance(best, Act) and (
        not is_command(best) or best.queries or (not best.text and reader.exact(text))
    )
    if not is_plain and (reader.typed or reader.is_addressed(text) or is_command(best)):
        odds = _negated(reader, text, best) or _put_off(reader, text, best, odds) or odds
    return summed((p, _by_whom(reader, text, _by_how_much(text, _as_a_plan(text, meant)))) for meant, p in odds.items())


def is_command(meant: Meant) -> bool:
    """Also where it is the answer to the open question, as a veto may be."""
    return isinstance(meant, Act) and (meant.is_command or meant.meaning in intent_list("also_commands"))


def addressed(reader: Reader, text: str) -> str:
    """A part of a sentence that was said to the host, as if it had been said alone."""
    text = text.strip(" ,;.-–—")
    return text if reader.is_addressed(text) else f"{reader.templates.wake.players[0]}, {text}"


def _negated(reader: Reader, text: str, best: Meant) -> Odds | None:
    """The model has learnt negation too. This is for where it overlooks the one word that matters."""
    if isinstance(best, Act) and best.meaning in TOPICS:
        return {Withdrawn(): 1.0} if re.search(any_of("averse"), text.rpartition(best.text)[0] or text) else None
    found = re.search(rf"(?P<forbids>{any_of('forbidding')})|{any_of('not')}|(?i:n['’]t\b)", text)
    if not found or re.search(any_of("no_negation"), text):
        return None
    start = max((mark.end() for mark in re.finditer(CLAUSE_END, text[: found.start()]) if mark[0]), default=0)
    end = _clause_end(text, found.end())
    positive = addressed(reader, ("" if found["forbids"] else text[start : found.start()]) + text[found.end() : end])
    denied = reader.exact(positive)
    is_statement = " " not in found[0] and re.search(rf"{any_of('subjects')} $", text[: found.start()])
    if not denied and found["forbids"] and not is_statement and isinstance(same := reader.sure(positive), Act):
        is_overlooked = not isinstance(best, Act) or best.meaning == same.meaning
        denied = same if is_overlooked and same.meaning not in intent_list("at_once") else None
    if not isinstance(denied, Act) or not is_command(denied) or _only_asks(denied):
        return None
    if isinstance(best, Act) and best.meaning != denied.meaning and best.meaning in intent_list("denials"):
        return None
    instead = reader.sure(addressed(reader, text[:start] + text[end:]))  # "Don't pause, just say it again"
    is_wanted = isinstance(instead, Act) and is_command(instead) and instead == best
    return {instead if is_wanted else Withdrawn(): 1.0}


def _put_off(reader: Reader, text: str, best: Meant, odds: Odds) -> Odds | None:
    timed = re.search(rf"{any_of('after_a_time')}((?: [\w.,:-]+){{1,5}}? ?{any_of('units')}(?: and a half)?)", text)
    seconds = seconds_in(timed[1]) if timed else None
    found = (timed if seconds else None) or re.search(any_of("after_the_round"), text)
    later = Later(seconds) if found else None
    if not (found := found or re.search(rf"(?!{any_of('no_time')}){any_of('some_other_time')}", text)):
        return None
    is_timely = isinstance(best, Act) and (best.meaning in intent_list("timely") or _only_asks(best))
    rest = addressed(reader, text[: found.start()] + text[found.end() if later else _clause_end(text, found.end()) :])
    now = reader.sure(rest)
    if not (isinstance(now, Act) and is_command(now)) or _only_asks(now):
        # Whatever it is, it may not be wanted yet.
        is_order = later and is_command(best) and not is_timely
        return {meant: p / 2 for meant, p in odds.items()} if is_order and not reader.exact(text) else None
    agrees = isinstance(best, Act) and best.meaning == now.meaning
    if is_timely and (agrees or re.search(any_of("ending"), rest) or not reader.exact(rest)):
        return None
    if isinstance(best, Act) and not agrees and not reader.exact(rest):
        return None  # "I'll be back in five minutes"
    if not later:
        return None if now.meaning in intent_list("at_once") else {Unsupported(): 1.0}
    form = word_list("when")[later.seconds is None].format(form=now.plain_form, seconds=seconds)
    return {replace(now, later=later, plain_form=form): 1.0}


def _by_how_much(text: str, meant: Meant) -> Meant:
    """The model takes "longer by", "shorter by" and "set to" for one another, and the words leave no doubt."""
    if not (isinstance(meant, Act) and meant.is_command and meant.meaning in (*intent_list("by_an_amount"), SET)):
        return meant
    measure = text[: found.start()] if meant.later and (found := re.search(any_of("after_a_time"), text)) else text
    is_to = re.search(
        rf"{any_of('setting')} (?:an? |half |about )*(?:\d|{any_of('numbers')}|{any_of('tens')}|minute)", measure
    )
    is_by = re.search(any_of("by"), measure)
    seconds = seconds_in(measure) or (seconds_in(f"{measure.rstrip('.!?')} seconds") if is_by else None)
    if not seconds or (seconds < FEWEST_SECONDS and meant.meaning != SET):
        return meant
    is_step = is_by or re.search(any_of("stepping"), measure)
    if (is_to and not is_by) or (meant.meaning == "more_time" and not is_step and re.search(any_of("timer"), measure)):
        return with_slots(COMMANDS, meant, meaning=SET, number=seconds)
    ways = [meaning for meaning in ("timer_longer", "timer_shorter") if re.search(any_of(meaning), measure)]
    meaning = ways[0] if is_step and len(ways) == 1 else meant.meaning
    if meant.meaning == "more_time" and meaning == "timer_longer" and not re.search(any_of("for_good"), measure):
        meaning = "more_time"
    if meaning == SET or not (is_step or meaning == "more_time"):
        return meant
    form = word_list("so_much")[0].format(form=phrases(COMMANDS).answers[meaning][0], seconds=seconds)
    return replace(meant, meaning=meaning, number=seconds, plain_form=form)


def _as_a_plan(text: str, meant: Meant) -> Meant:
    """The model takes "until nine" and "nine minutes" for one another, and the words leave no doubt."""
    if not (isinstance(meant, Act) and meant.is_command and meant.meaning in intent_list("plans")):
        return meant
    if meant.meaning in ("minutes", "until"):
        if found := clock_time_in(text, expected=meant.meaning == "until"):
            meant = with_slots(COMMANDS, meant, meaning="until", number=None, text=found[1])
        elif minutes := length_of_time("minutes", text):
            meant = with_slots(COMMANDS, meant, meaning="minutes", number=minutes, text="")
    return replace(meant, said=text)


def _by_whom(reader: Reader, text: str, meant: Meant) -> Meant:
    """For the templates that say "I" themselves, such as "I'm blind"."""
    if not (isinstance(meant, Act) and meant.is_command and meant.meaning in intent_list("personal")):
        return meant
    takes_player = "player" in slot_sets(COMMANDS, meant.meaning)[0] and not meant.player
    is_own = takes_player and re.search(rf"{any_of('me')}|{any_of('my')}|{any_of('i_am')}", text)
    return replace(meant, player=reader.speaker) if is_own else meant


def _only_asks(command: Act) -> bool:
    return command.meaning in intent_list("enquiries") or command.meaning.startswith("about.")


def _clause_end(text: str, start: int) -> int:
    return next(re.compile(CLAUSE_END).finditer(text, start)).start()
