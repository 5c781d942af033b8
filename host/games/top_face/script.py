"""Top Face!'s cue cards: one for each phase."""

from collections.abc import Callable, Coroutine, Mapping
from typing import Any

from engine.rules import shuffled
from engine.top_face import moves
from engine.top_face.state import Phase, State, Variant
from host.conversation.effects import StartOver
from host.conversation.line import Line
from host.games.callbacks import new_to
from host.games.top_face import private, sand, window
from host.games.top_face.replies import MATCHES, matches_in, move_for
from host.runtime.table import Table
from host.understanding.questions import Act, Question
from prompts.wording import coloured

EYES_SHUT_SECONDS = 2
LOOKING_SECONDS = 25
SHOWING_SECONDS = 3  # a face is worth making even when every guess is already in
LAST_GUESS_SECONDS = 20
HINT_SECONDS = 10
RECOGNISING_SECONDS = 0.8


Script = Callable[[Table, State], Coroutine[Any, Any, moves.Move]]


async def next_move(table: Table, state: State, scripts: Mapping[Phase, Script]) -> moves.Move:
    """The game learns of a changed setting, a need or a lost phone before anything else happens."""
    if table.settings.easy_mode != state.easy:
        return moves.EasyMode(table.settings.easy_mode)
    if table.settings.open_scores != state.open_scores:
        return moves.OpenScores(table.settings.open_scores)
    by_clues = state.by_clues if table.facts.by_clues is None else table.night.seats_of(table.facts.by_clues)
    for player in () if state.boxed else state.present:
        if private.must_peek(table, player) != (player in state.phoneless):
            return moves.UsePhone(player, not private.must_peek(table, player))
        if (player in by_clues) != (player in state.by_clues):
            return moves.GuessByClues(player, player in by_clues)
    if state.phase not in (Phase.EYES_SHUT, Phase.PEEK):
        table.onlookers.eyes_shut = None
    if await private.remind_of_faces(table, state):
        raise StartOver  # a phone may have moved meanwhile
    return await scripts[state.phase](table, state)


async def starter(table: Table, state: State) -> moves.Move:
    answer = await table.ask(Question("starter"), Line("top_face.starter"))
    return moves.Starter(answer.player or shuffled(state.present, f"{state.setup.seed}/starter")[0])


async def eyes_shut(table: Table, state: State) -> moves.Move:
    sand.hold(table, state)
    peeker = state.to_peek[0]
    prompt = Line("top_face.eyes_shut.again" if state.sand_turned else "top_face.eyes_shut.first", player=peeker)
    if not table.night.is_solo:
        await table.listen(Question("ready", peeker), prompt, seconds=EYES_SHUT_SECONDS)
    table.onlookers.eyes_shut = table.conversation.interruptions
    return moves.Ready()


async def peek(table: Table, state: State) -> moves.Move:
    sand.hold(table, state)
    peeker = state.to_peek[0]
    card, question = private.card_line(state.hands[peeker]), Question("ready", peeker, phrases="face_ready")
    around = table.onlookers
    if peeker in state.by_clues:
        if around.eyes_shut is not None:
            around.eyes_shut = None
            await table.say("top_face.eyes_open")
        await private.whisper_to(table, peeker, card)
        return await move_for(table, state, await table.ask(question, Line("top_face.peek.heard", player=peeker)))
    if around.eyes_shut != table.conversation.interruptions:  # after a command, a break or an undo
        await eyes_shut(table, state)
    prompt = Line("top_face.peek.again" if state.sand_turned else "top_face.peek.first")
    secret = table.words("top_face.peek.card", card=state.hands[peeker], **card.slots)
    answer = await table.ask(question, prompt, secret=secret)
    around.eyes_shut = -1  # they may have opened, even if the answer is refused
    return await move_for(table, state, answer)


async def ready(table: Table, state: State) -> moves.Move:
    sand.hold(table, state)
    if state.active:
        prompt = Line(_for_the_turn(table, state), player=state.active)
        answer = await table.ask(Question("ready", state.active, phrases="face_ready"), prompt)
    else:
        answer = await table.ask(
            Question("ready", phrases="all_ready"), Line(f"top_face.all_ready.{_when(table, state)}")
        )
    return await move_for(table, state, answer)


def _when(table: Table, state: State) -> str:
    return "first" if state.round == 1 and new_to(table, state.variant) else "later"


def _for_the_turn(table: Table, state: State) -> str:
    """The first turns spell it out. Later ones, and a second card, need a word or two."""
    if state.sand_turned:
        return "top_face.turn.next_card"
    peeked = state.phoneless.intersection(state.makers)
    source = "box" if state.boxed else "peeked" if peeked else "phone"
    return f"top_face.turn.{state.variant}.{source}.{_when(table, state)}"


async def shout(table: Table, state: State) -> moves.Move:
    if state.variant is Variant.ALL_NUTS:
        return await _shout_after_the_sand(table, state)
    prompt = Line(_for_the_turn(table, state), player=state.active)
    return await move_for(table, state, await table.ask(Question("shout", state.active), prompt))


async def guess(table: Table, state: State) -> moves.Move:
    if racing := state.variant is Variant.RACE:
        await sand.run(table, state)
    if not state.still_guessing:
        answer = await table.listen(_guessing(state), seconds=SHOWING_SECONDS)
        if answer is None and not ((timer := sand.timed(table)) and not timer.left(table.clock.now())):
            return moves.Nobody()
    elif racing:
        try:
            answer = await table.listen(_guessing(state)) or await _said_in_time(table, state)
        finally:  # a tap or a goodbye also ends the wait
            sand.remember(table, state)
    else:
        table.prepare(
            *(Line("top_face.found.box", maker=state.active, finder=p) for p in state.guessers if state.boxed)
        )
        answer = await table.listen(_guessing(state), seconds=LOOKING_SECONDS)
        prompt = Line("top_face.anybody.box" if state.boxed else "top_face.anybody.no_box")
        answer = answer or await table.ask(_guessing(state), prompt)
        answer = await _after_a_last_call(table, state, answer)
    return await move_for(table, state, answer) if answer else moves.TimeUp()


async def _after_a_last_call(table: Table, state: State, answer: Act) -> Act:
    """One who asked for clues after the shout has none for this face, and needs longer to go through the cards."""
    choosing = tuple(player for player in state.still_guessing if player in state.by_clues)
    if answer.meaning != "nobody" or answer.seat not in (None, state.active) or state.boxed or not choosing:
        return answer
    prompt = Line("riddle.last_call", players=choosing)
    return await sand.within(table, _guessing(state), prompt, LAST_GUESS_SECONDS) or answer


async def _said_in_time(table: Table, state: State) -> Act | None:
    """A find that was called just before the bell is recognised after it, and must not use up the last card."""
    answer = await table.listen(_guessing(state), seconds=RECOGNISING_SECONDS) if table.speech.listens else None
    if answer and table.timer and answer.at >= table.timer.ends_at:
        table.keep(answer)
        return None
    return answer


async def last_guess(table: Table, state: State) -> moves.Move:
    if not state.still_guessing:
        return moves.Nobody()
    prompt = Line("top_face.last_guess.box" if state.boxed else "top_face.last_guess.no_box")
    if answer := await sand.within(table, _guessing(state), prompt, LAST_GUESS_SECONDS):
        return await move_for(table, state, answer)
    if state.boxed:
        await table.say("top_face.last_guess.silence")
    return moves.Nobody()


def _guessing(state: State) -> Question:
    phrases = "call" if not state.boxed else "finder" if state.variant is Variant.CONTEST else "guess"
    return Question("guess", state.active, among=state.guessers, phrases=phrases)


NUTS_SHOUT = Question("shout", phrases="nuts_shout")


async def sand_running(table: Table, state: State) -> moves.Move:
    await sand.run(table, state)
    answer = await table.listen(NUTS_SHOUT)
    if answer is None:
        if not table.speech.listens_while_speaking:  # such a speaker cannot play the sand
            await table.cue("time_up")
        return moves.TimeUp()
    if answer.meaning == "shout" and (not (timer := sand.timed(table)) or answer.at >= timer.ends_at):
        table.keep(answer)
        return moves.TimeUp()
    return await move_for(table, state, answer)


async def _shout_after_the_sand(table: Table, state: State) -> moves.Move:
    ran_out_at = timer.ends_at if (timer := sand.timed(table)) else float("-inf")
    while True:
        answer = await table.listen(NUTS_SHOUT, seconds=HINT_SECONDS)
        answer = answer or await table.ask(NUTS_SHOUT, Line(coloured("top_face.hint", state.round - 1)))
        if answer.meaning != "shout" or answer.at >= ran_out_at:
            return await move_for(table, state, answer)
        await table.say("top_face.just_too_early")


async def matches(table: Table, state: State) -> moves.Move:
    prompt = Line("top_face.matches.more" if state.matches else f"top_face.matches.{_when(table, state)}")
    while (answer := await table.ask(Question("matches"), prompt)).meaning in MATCHES:
        if found := matches_in(table, answer):
            return moves.Matches(found)
        prompt = Line("top_face.matches.more")
    return await move_for(table, state, answer)


async def dispute(table: Table, state: State) -> moves.Move:
    assert state.dispute
    maker, pickers = state.dispute
    question = Question("matches", among=pickers, phrases="holder")
    answer = await table.ask(question, Line("top_face.dispute.who", maker=maker, pickers=pickers))
    if answer.player and answer.players in ((), (maker,)):
        return moves.Holder(answer.player)
    for picker in pickers[:-1]:
        if await table.confirm("top_face.dispute.is_it", maker=maker, picker=picker):
            return moves.Holder(picker)
    return moves.Holder(pickers[-1])


async def picks(table: Table, state: State) -> moves.Move:
    how = "phone" if all(map(table.has_phone, state.still_guessing)) else "voice"
    question = Question("matches", phrases="picks")
    if state.still_guessing:
        prompt = None if state.claims or state.done else Line(f"top_face.picks.{how}")
        answer = await sand.within(table, question, prompt, LOOKING_SECONDS)
    else:
        answer = await table.listen(question, seconds=SHOWING_SECONDS)
    return await move_for(table, state, answer) if answer else moves.ThatsAll()


SCRIPTS = {
    Phase.STARTER: starter,
    Phase.EYES_SHUT: eyes_shut,
    Phase.PEEK: peek,
    Phase.CLUES: window.clues,
    Phase.READY: ready,
    Phase.SAND: sand_running,
    Phase.SHOUT: shout,
    Phase.GUESS: guess,
    Phase.LAST_GUESS: last_guess,
    Phase.MATCHES: matches,
    Phase.DISPUTE: dispute,
    Phase.PICKS: picks,
}
