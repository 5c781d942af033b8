"""The pick of the round: offered once, voted on after the vetoes, and heard again at the end of the night."""

from collections.abc import Sequence

from engine.facade import moves, picking
from engine.facade.events import RoundScored
from engine.facade.state import Compliment, Phase, State
from engine.rules import Event
from host.conversation.line import Line
from host.games.facade import delivering, narrator, script
from host.games.game import Undoing
from host.journal.night import Match
from host.runtime.command import Who, command
from host.runtime.table import Table
from host.understanding.keywords import words_in_common
from host.understanding.questions import Act, Question
from host.understanding.words import plain_words

OFFERED_AFTER_ROUND = 2  # the first has enough that is new
VOICE_SECONDS = 10
PHONE_SECONDS = 20
OBJECTION_SECONDS = 3.5
SILENCES_TO_GIVE_UP = 2
MOST_REPLAYED = 6


@command("favourites_on", "favourites_off", by=Who.PLAYER)
async def switch(table: Table, act: Act) -> None:
    table.note(act, favourites=act.meaning == "favourites_on")
    await table.say(f"favourites.{'on' if table.facts.favourites else 'off'}")


async def next_move(table: Table, state: State) -> moves.Move:
    """The script's, with the picking between its vetoes and its scoring."""
    if picking.is_picking(state):
        return await _ballot(table, state) if picking.yet_to_pick(state) else moves.Resolve()
    move = await script.next_move(table, state)
    is_due = isinstance(move, moves.Resolve) and table.facts.favourites and picking.can_pick(state.round)
    return moves.CallForPicks() if is_due else move


async def narrate(table: Table, caused: Sequence[Event], state: State) -> None:
    is_scored = any(isinstance(event, RoundScored) for event in caused)
    if is_scored and picking.votes(round := state.history[-1].round):
        authors = tuple(each.author for each in picking.favourites(state.history[-1]))
        most = max(picking.votes(round)[author] for author in authors or ("",))
        result = "none" if not authors else "one" if len(authors) == 1 else "shared"
        await table.say(f"favourites.result.{result}", authors=authors, votes=most)
    await narrator.narrate(table, caused, state)
    is_time = state.round.number >= min(OFFERED_AFTER_ROUND, state.rounds - 1) and state.round.number < state.rounds
    is_new = table.facts.favourites is None and not table.night.bots
    if is_scored and is_time and is_new and state.phase is Phase.BETWEEN_ROUNDS:
        table.note(favourites=False)  # it needs no answer, so that nobody has to wait for one
        await table.say("favourites.offer")


async def corrected(table: Table, before: State, move: moves.Move, answer: Act) -> moves.Move | None:
    if isinstance(move, moves.Pick):
        return moves.Pick(move.voters, _author_in(answer, before))
    as_scripted = moves.Resolve() if isinstance(move, moves.CallForPicks) else move
    return await script.corrected(table, before, as_scripted, answer)


def undoing(move: moves.Pick, before: State) -> Undoing:
    """The scoring followed the last pick by itself, and goes back with it."""
    was_last = set(picking.yet_to_pick(before)) <= set(move.voters)
    reopen = Line("facade.undo.reopen", number=before.round.number)
    return Undoing(Line("favourites.undo", players=move.voters), reopen if was_last else None)


async def replay(table: Table, matches: Sequence[Match]) -> None:
    """In their order. Of very many, those with the most votes."""
    rounds = (past for match in matches for past in match.state.history)
    picked = [(each, picking.votes(past.round)[each.author]) for past in rounds for each in picking.favourites(past)]
    best = sorted(range(len(picked)), key=lambda at: -picked[at][1])[:MOST_REPLAYED]
    if best:
        await table.say("favourites.replay.opening", count=len(best))
    for compliment in (picked[at][0] for at in sorted(best)):
        whom = "self" if compliment.author == compliment.target else "other"
        await delivering.deliver(table, f"favourites.replay.{whom}", compliment)


async def _ballot(table: Table, state: State) -> moves.Pick:
    """Those with no phone are asked in turn, so that the quickest has one vote like the rest."""
    waiting = picking.yet_to_pick(state)
    if not table.facts.favourites:
        return moves.Pick(waiting, None)
    by_voice = tuple(voter for voter in waiting if not table.has_phone(voter))
    called = by_voice[0] if by_voice else None
    question, seconds = Question("starter", called, phrases="favourite"), VOICE_SECONDS if called else PHONE_SECONDS
    prompt, may_retry = _prompt(table, state, called), True
    while answer := await table.listen(question, prompt, seconds=seconds):
        voters = _voters(table, answer, waiting, by_voice)
        author = voters[0] if voters and answer.meaning == "own" else _author_in(answer, state)
        if not voters:
            prompt = Line("favourites.their_turn", voter=called) if called else Line("favourites.on_phones")
        elif len(voters) > 1 and await _somebody_objects(table, answer, author):
            prompt = Line("favourites.one_by_one", voter=called)
        elif answer.meaning in ("none", "nobody_picks") or (author and voters != (author,)) or not may_retry:
            return moves.Pick(voters, None if voters == (author,) else author)
        else:
            others = tuple(each for each in picking.candidates(state.round) if each not in voters)
            prompt, may_retry = Line("favourites.own" if author else "favourites.among", authors=others), False
    # A table that says nothing is not asked seat by seat.
    picks = [*(state.round.picks or {}).values()]
    is_silent = len(picks) >= SILENCES_TO_GIVE_UP - 1 and not any(picks)
    return moves.Pick((by_voice if is_silent else by_voice[:1]) or waiting, None)


def _prompt(table: Table, state: State, called: str | None) -> Line:
    spoken = [author for voter, author in (state.round.picks or {}).items() if not table.has_phone(voter)]
    if called is None:
        return Line("favourites.last_phones" if spoken else "favourites.phones")
    if not spoken:
        has_phones = any(map(table.has_phone, state.round.players))
        return Line("favourites.first_mixed" if has_phones else "favourites.first", voter=called)
    key = "next_own" if spoken[-1] == called else "next" if spoken[-1] else "next_after_none"
    return Line(f"favourites.{key}", author=spoken[-1], voter=called)


def _voters(table: Table, answer: Act, waiting: tuple[str, ...], by_voice: tuple[str, ...]) -> tuple[str, ...]:
    """A phone, or a voice that the host knows, votes only for its own seat."""
    if answer.meaning in ("together", "nobody_picks") and not answer.seat:
        return by_voice
    if own := table.night.seat(answer.seat or answer.by):
        return (own.name,) if own.name in waiting or answer.seat in table.state.round.players else ()
    return by_voice[:1]


def _author_in(answer: Act, state: State) -> str | None:
    """By their name, by whom it was for, or by a word or two of it. None unless that is exactly one."""
    open_to = [each for each in state.round.standing if each.author in picking.candidates(state.round)]

    def fit(compliment: Compliment) -> int:
        if answer.meaning == "worded":
            return words_in_common(plain_words(answer.text), compliment.text)
        return answer.player == (compliment.target if answer.meaning == "for_player" else compliment.author)

    best = max(map(fit, open_to), default=0)
    fitting = [each.author for each in open_to if best and fit(each) == best]
    return fitting[0] if len(fitting) == 1 else None


async def _somebody_objects(table: Table, answer: Act, author: str | None) -> bool:
    """To a choice that one player has made for all. Whoever has the keyboard speaks for the table."""
    if not answer.spoken:
        return False
    with table.aside():
        question = Question("confirm", phrases="dissent")
        prompt = Line("favourites.all_agreed" if author else "favourites.none_agreed", author=author)
        reply = await table.listen(question, prompt, seconds=OBJECTION_SECONDS)
        while reply and reply.meaning == "yes":  # the others can still object
            reply = await table.listen(question, seconds=OBJECTION_SECONDS)
        return reply is not None
