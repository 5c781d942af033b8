"""Facade's cue cards: one for each phase."""

import random
from dataclasses import replace

from engine.facade import moves
from engine.facade.state import LONGEST_COMPLIMENT, Compliment, Phase, Setup, State
from host.conversation.effects import StartOver
from host.conversation.line import Line
from host.games.facade import decks, dictating, drafts, flags, own_voices, rehearing
from host.games.facade.narrator import delivery, is_performed, paced
from host.games.facade.scoring import defences
from host.games.openings import offer_rules
from host.journal.night import Match
from host.runtime.table import Table
from host.understanding.questions import Act, Question

OBJECTION_SECONDS = 3.5
OFFER_SECONDS = 10
PERFORMANCE_SECONDS = 15
VETO_SECONDS = 5
VOTE_SECONDS = 25


async def set_up(table: Table, chance: random.Random) -> Setup:
    table.prepare(*(Line(f"facade.{key}") for key in ("how_to_play", "everybody_writes", "kindness", "who_speaks")))
    await offer_rules(table, "facade", "facade.how_to_play")
    if table.facts.speaks_first is None and not all(map(table.has_phone, table.players)):
        table.note(speaks_first=table.night.people_at(await _who_speaks(table)))
    by_voice = (player for player in table.players if not table.has_phone(player))
    if speakers := tuple(player for player in by_voice if player in _speakers(table)):
        await table.say("facade.speaks_first", players=speakers)
    await table.teach("facade.rule.undo")
    await table.say("facade.kindness")
    if table.uses_language_model:
        await table.say("facade.llm_notice")

    (topics, cards), settings = decks.shuffled_decks(table, chance), table.settings
    seed, label = chance.getrandbits(32), decks.wanted_label(table)
    return Setup(table.players, topics, cards, seed, settings.veto, settings.reveal, settings.tie, decks=label)


async def next_move(table: Table, state: State) -> moves.Move:
    """The journal learns of changed decks, and of words that were heard again, before anything else happens."""
    if (label := decks.wanted_label(table)) != state.setup.decks:
        return moves.NewDecks(label, *decks.shuffled_decks(table, random.Random(state.setup.seed)))
    return rehearing.news(table, state) or await SCRIPTS[state.phase](table, state)


async def afterwards(table: Table, match: Match) -> None:
    await table.recordings.reheard(rehearing.PATIENCE_SECONDS)
    rehearing.catch_up(table)
    await own_voices.ask_once(table, match)
    await dictating.offer_once(table, table.night.matches[match.id])


async def corrected(table: Table, before: State, move: moves.Move, answer: Act) -> moves.Move | None:
    match move:
        case moves.ReadOut(author) | moves.HandIn(author):
            return type(move)(author, *_compliment_in(table, answer, author))
        case moves.Challenge() | moves.Resolve() if answer.meaning != "veto_whose":
            return moves.Challenge(answer.player) if answer.player else moves.Resolve()
        case moves.Ballots():
            return replace(move, veto=answer.meaning == "veto")
        case moves.Applaud():
            return moves.Applaud(answer.player)
    return None


def _speakers(table: Table) -> tuple[str, ...]:
    return table.night.seats_of(table.facts.speaks_first)


async def _who_speaks(table: Table) -> tuple[str, ...]:
    if await table.confirm("facade.everybody_writes"):
        return ()
    return (await table.ask(Question("players", phrases="some_players"), Line("facade.who_speaks"))).players


async def between_rounds(table: Table, state: State) -> moves.Move:
    read_back = any(c.text and not table.has_phone(c.author) for c in state.round.standing)
    if state.round.number == 1 < state.rounds and read_back and table.facts.targets_only is None:
        table.prepare(Line("facade.round", number=2))
        answer = await table.listen(Question("confirm"), Line("facade.offer_targets"), seconds=OFFER_SECONDS)
        table.note(targets_only=answer is not None and answer.meaning == "no")
    if not (state.topics.pile or state.topics.refills):
        await table.say("facade.few_topics", count=len(state.setup.topics))
    return moves.Deal()


async def writing(table: Table, state: State) -> moves.Move:
    round = state.round
    replies = ("last_call", "pens_down_boards_up", "carry_on", "topic")
    table.prepare(*(Line(f"facade.{key}", topic=round.topic) for key in replies))
    await table.start_timer(table.settings.tiebreak_seconds if round.is_tiebreak else table.settings.writing_seconds)
    while any(player not in round.compliments for player in round.players):
        answer = await table.listen(Question("writing"))
        if answer is None or not await _somebody_objects(table, answer):
            break
        await table.say("facade.carry_on")
    await drafts.hand_in_all(table)
    return moves.PensDown(tuple(player for player in _speakers(table) if not table.has_phone(player)))


async def _somebody_objects(table: Table, done: Act) -> bool:
    """One quick child cannot end the writing for all. Whoever has the keyboard speaks for the table."""
    if not (done.spoken or done.seat):
        return False
    with table.aside():
        question = Question("writing", phrases="objection")
        answer = await table.listen(question, Line("facade.last_call"), seconds=OBJECTION_SECONDS)
        while answer and answer.meaning == "done":  # the others can still object
            answer = await table.listen(question, seconds=OBJECTION_SECONDS)
        return answer is not None


async def collecting(table: Table, state: State) -> moves.Move:
    author = state.awaited[0]
    speaks = author in _speakers(table)
    practised = any(author in past.round.ask_first for past in state.history)
    call = "facade.call" if not speaks else "facade.call_speaker_again" if practised else "facade.call_speaker"
    if (heard := await _hear_compliment(table, state, state.awaited, call)) is None:
        return moves.Defer(author)
    await table.cue("got_it")
    return moves.HandIn(author, *heard)


async def reveal(table: Table, state: State) -> moves.Move:
    author = state.unrevealed[0]
    if author not in state.round.compliments:
        heard = await _hear_compliment(table, state, state.unrevealed, "facade.call")
        return moves.ReadOut(author, *heard) if heard else moves.Defer(author)
    if state.round.compliments[author] and is_performed(state, author) and author not in state.round.ask_first:
        cue = Line("facade.call_performer", author=author)
        await table.listen(Question("ready", author, phrases="performed"), cue, seconds=PERFORMANCE_SECONDS)
    return moves.TurnOver(author)


async def _hear_compliment(
    table: Table, state: State, due: tuple[str, ...], call: str
) -> tuple[str | None, str, tuple[str, ...], str] | None:
    """From the first of those who are due. None if they would rather go last."""
    author, players = due[0], state.round.players
    prompt = Line("facade.call_performer" if is_performed(state, author) else paced(call, state), author=author)
    # A read-back opens with a sentence that is the same whatever the compliment says.
    likely = (Compliment(author, target, text, "") for text in ("…", "") for target in players)
    table.prepare(*(delivery(table, state, compliment) for compliment in likely))
    while True:
        answer = await table.ask(Question("compliment", author, among=players), prompt)
        if answer.meaning == "later" and len(due) > 1:
            await table.say("facade.later", author=author)
            return None
        if answer.meaning in ("wait", "later"):
            prompt = Line("facade.take_your_time" if answer.meaning == "wait" else "facade.nobody_else", author=author)
        elif answer.meaning != "nothing" and answer.player not in (None, *players):
            prompt = Line("facade.not_a_target", target=answer.player, players=players)
        elif len(answer.text) > LONGEST_COMPLIMENT and not answer.spoken:
            prompt = Line("facade.too_long", limit=LONGEST_COMPLIMENT)
        else:
            if len(answer.text) > LONGEST_COMPLIMENT:
                await table.say("facade.too_long_to_keep")
            table.learn_voice(answer, author)
            return _compliment_in(table, answer, author)


def _compliment_in(table: Table, answer: Act, author: str) -> tuple[str | None, str, tuple[str, ...], str]:
    """Its target, its words if they are sure, the doubtful ones among them, and its recording."""
    target = {"self": author, "other": answer.player, "untargeted": answer.player}.get(answer.meaning)
    text = rehearing.with_names_mended(table, answer.text, target) if answer.spoken else answer.text
    text = rehearing.with_subject(text, target)
    is_kept = text and answer.sure and len(text) <= LONGEST_COMPLIMENT
    recording = rehearing.hold(table, answer, Question("compliment", author)) if target else ""
    return (target, text, answer.doubtful, recording) if is_kept else (target, "", (), recording)


async def veto_window(table: Table, state: State) -> moves.Move:
    await flags.offer_to_ease_off(table)
    if flagged := await flags.next_flag(table, state):
        return flagged
    prompt = Line("facade.more_vetoes" if state.round.vetoed else paced("facade.any_vetoes", state))
    reading_captions = table.phones is not None or not table.speech.speaks
    seconds = VETO_SECONDS * (2 if reading_captions else 1)
    authors = tuple(compliment.author for compliment in state.round.standing)
    defended = tuple(c.author for c in state.round.standing if c.target == c.author)
    table.prepare(defences(defended), *(Line("facade.challenged", author=author) for author in authors))
    answer = await table.listen(Question("veto_window", among=authors), prompt, seconds=seconds)
    while answer and answer.meaning == "veto_whose":
        whose = Question("veto_window", among=authors, phrases="whose_veto")
        answer = await table.listen(whose, Line("facade.whose_compliment"), seconds=VOTE_SECONDS)
    if answer and state.round.vetoed.get(answer.player or "") is False:
        await table.say("facade.already_kept", author=answer.player)
        raise StartOver
    if answer and answer.player:
        return moves.Challenge(answer.player)
    return await flags.late_flag(table, state) or moves.Resolve()


async def vote(table: Table, state: State) -> moves.Move:
    """Phones vote by themselves. A spoken result stands for the voters who have none."""
    assert state.round.vote
    author = state.round.vote.author
    by_hand = tuple(voter for voter in state.undecided if not table.has_phone(voter))
    kept = "facade.kept_flag" if state.round.vote.flag else "facade.kept"
    table.prepare(Line(kept, author=author), Line("facade.vetoed"))
    prompt = Line("facade.verdict", author=author) if by_hand else None
    answer = await table.listen(Question("vote", author), prompt, seconds=VOTE_SECONDS)
    while answer and not (answer.seat or by_hand):
        answer = await table.listen(Question("vote", author), Line("facade.votes_on_phones"), seconds=VOTE_SECONDS)
    if answer is None:
        return moves.Ballots(state.undecided, veto=False)
    return moves.Ballots((answer.seat,) if answer.seat else by_hand, answer.meaning == "veto")


async def applause(table: Table, state: State) -> moves.Move:
    question = Question("starter", among=state.winners, phrases="applause")
    return moves.Applaud((await table.ask(question, Line("facade.applause", players=state.winners))).player)


SCRIPTS = {
    Phase.BETWEEN_ROUNDS: between_rounds,
    Phase.WRITING: writing,
    Phase.COLLECTING: collecting,
    Phase.REVEAL: reveal,
    Phase.VETO_WINDOW: veto_window,
    Phase.VOTE: vote,
    Phase.APPLAUSE: applause,
}
