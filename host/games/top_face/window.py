"""The window in which those who cannot see ask about the face, and claim a card."""

from engine.top_face import moves
from engine.top_face.clues import WINDOW_SECONDS
from engine.top_face.state import Claim, State
from host.conversation.line import Line
from host.conversation.timer import WARNING_SECONDS
from host.games.top_face import private, riddles, sand
from host.games.top_face.replies import each_of, move_for
from host.runtime.clock import StillClock
from host.runtime.table import Table
from host.understanding.questions import Act, Question
from prompts.listening import phrases


async def clues(table: Table, state: State) -> moves.Move:
    """Those with no phone have their windows one at a time, and then the host waits for the phones."""
    sand.hold(table, state)
    by_ear = next((player for player in state.still_guessing if not table.has_phone(player)), None)
    guessers = (by_ear,) if by_ear else state.still_guessing
    prompt = await _open_by_ear(table, state, by_ear) if by_ear else _for_phones(state, guessers)
    # While the table waits for a phone, a "no" is only chatter.
    question = Question("guess", state.active, among=guessers, phrases="spoken_window" if by_ear else "window")
    while answer := await _hear(table, question, prompt):
        seat = table.night.seat(answer.seat or answer.by)
        guesser = seat.name if seat else by_ear or (guessers[0] if len(guessers) == 1 else None)
        if answer.meaning == "go_on" and (seat is None or guesser in guessers):
            return moves.CloseWindow(guesser)
        if answer.meaning == "one_more":
            prompt = Line("top_face.clues.window.voice", players=guessers)
        elif answer.meaning == "clues":
            for player in guessers:
                await private.confide(table, player, riddles.all_of(state.riddles[player]))
        elif answer.meaning in (*phrases("shortlist").answers, "go_on"):
            is_theirs = guesser in state.still_guessing and (by_ear or seat or not answer.spoken)
            if guesser and is_theirs and (move := await _about_the_cards(table, state, guesser, answer)):
                return move
        elif not isinstance(move := await move_for(table, state, answer, speaker=by_ear), moves.Point):
            return move
        elif claims := [claim for claim in move.claims if await _could_be_meant(table, state, claim)]:
            return moves.Point(tuple(claims))
    for player in guessers:
        if not table.tell(player, "riddle.closed.yours"):
            await table.say("riddle.closed.aloud", player=player)
    return moves.CloseWindow(by_ear)


async def _open_by_ear(table: Table, state: State, guesser: str) -> Line:
    """Gives the prompt. Everybody hears that, so it is the same whatever a question has brought."""
    riddle, has_claimed = state.riddles[guesser], any(claim.player == guesser for claim in state.sealed)
    is_following = table.onlookers.clues_heard and table.onlookers.listener == guesser
    news = riddles.news_of(riddle, every_number=not table.speech.speaks)
    if not (has_claimed or riddle.replies):
        await private.whisper_to(table, guesser, news)
    elif not is_following:
        await private.whisper_to(table, guesser, riddles.all_of(riddle))
    elif not has_claimed:
        await private.confide(table, guesser, news)
    table.onlookers.clues_heard = True
    if has_claimed:
        return Line("top_face.clues.window.second")
    key = "riddle.go_on" if riddle.replies else "riddle.ask" if riddle.questions else "top_face.clues.window.voice"
    return Line(key, players=(guesser,))


def _for_phones(state: State, guessers: tuple[str, ...]) -> Line | None:
    begun = any(claim.player in guessers for claim in state.sealed) or any(state.riddles[p].replies for p in guessers)
    return None if begun else Line("top_face.clues.window.phone", players=guessers)


async def _hear(table: Table, question: Question, prompt: Line | None) -> Act | None:
    """Where time stands still there is nothing to warn of, and one silence closes the window."""
    if isinstance(table.clock, StillClock):
        return await sand.within(table, question, prompt, WINDOW_SECONDS)
    if answer := await sand.within(table, question, prompt, WINDOW_SECONDS - WARNING_SECONDS):
        return answer
    aloud = tuple(p for p in question.among if not table.tell(p, "riddle.closing.yours", seconds=WARNING_SECONDS))
    warning = Line("riddle.closing.aloud", players=aloud, seconds=WARNING_SECONDS) if aloud else None
    return await table.listen(question, warning, seconds=WARNING_SECONDS)


async def _about_the_cards(table: Table, state: State, guesser: str, answer: Act) -> moves.Move | None:
    riddle = state.riddles[guesser]
    outcome: moves.Ask | moves.Point | Line
    if answer.meaning == "ask":
        outcome = riddles.reply_to(state, guesser, answer.text)
    elif answer.meaning == "describe_cards":
        outcome = riddles.described(state, riddle)
    elif card := riddles.card_at(riddle, answer.meaning):
        table.keep(*each_of(answer)[1:])  # "The first and the last one"
        outcome = moves.Point((Claim(guesser, card, answer.at),))
    else:
        outcome = Line("riddle.no_such_place", count=len(riddle.shortlist))
    if isinstance(outcome, Line):
        await private.confide(table, guesser, outcome)
        return None
    return outcome if isinstance(outcome, moves.Ask) or await _could_be_meant(table, state, outcome.claims[0]) else None


async def _could_be_meant(table: Table, state: State, claim: Claim) -> bool:
    """A card that cannot win was probably misheard, and must not use up the guess."""
    riddle = state.riddles.get(claim.player)
    if riddle and claim.card not in riddle.shortlist:
        fault = "not_listed"
    elif any((held.player, held.card) == (claim.player, claim.card) for held in state.sealed):
        fault = "has_it"
    else:
        return True
    await private.confide(table, claim.player, Line(f"top_face.clues.{fault}", player=claim.player, card=claim.card))
    return False
