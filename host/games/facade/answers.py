"""Facade's answers to the any-time commands, and its recap."""

from engine.facade import events, moves
from engine.facade.state import Phase, State
from host.conversation.line import Line
from host.games.facade import flags
from host.games.facade.narrator import ask_to_write, say_cards
from host.games.facade.scoring import ranking
from host.runtime.command import Who, command
from host.runtime.table import Table
from host.understanding.questions import Act

FACADE = "facade"


@command("topic", during=FACADE)
async def say_topic(table: Table, act: Act) -> None:
    await table.say("facade.topic", topic=table.state.round.topic)


@command("another_topic", "own_topic", by=Who.PLAYER, during=FACADE)
async def change_topic(table: Table, act: Act) -> None:
    topic, is_writing = act.text.strip(' .!"“”') * (act.meaning == "own_topic"), table.state.phase is Phase.WRITING
    if await table.attempt(table.move(moves.NewTopic(topic)), by=act) and not is_writing:
        await table.say("facade.topic_next")


@command("why_flag", during=FACADE)
async def explain_flag(table: Table, act: Act) -> None:
    await flags.explain(table, table.state, act.player)


@command("veto", by=Who.PLAYER, during=FACADE)
async def call_a_veto(table: Table, act: Act) -> None:
    await table.attempt(
        table.move(moves.Challenge(act.player or next(reversed(table.state.round.revealed), ""))), by=act
    )


@command("targets_only", "read_back", by=Who.PLAYER, during=FACADE)
async def change_reading_back(table: Table, act: Act) -> None:
    table.note(act, targets_only=act.meaning == "targets_only")
    await table.say(f"facade.{act.meaning}")


@command("speaks_first", "writes", by=Who.OWNER, during=FACADE)
async def change_who_writes(table: Table, act: Act) -> None:
    people = await table.people_meant(act)
    others = tuple(person for person in table.facts.speaks_first or () if person not in people)
    table.note(act, speaks_first=(*others, *people) if act.meaning == "speaks_first" else others)
    await table.say(f"facade.{act.meaning}", players=tuple(person.name for person in people))


async def _say_score(table: Table, act: Act, state: State) -> None:
    await table.say("facade.score", scores=ranking(table, state))


async def _say_rules(table: Table, act: Act, state: State) -> None:
    await table.say("facade.how_to_play")


async def _go_on_by_ear(table: Table, act: Act, state: State) -> None:
    await table.say("by_ear.on_your_phone" if table.has_phone(act.player or "") else "by_ear.in_your_head")


async def recap(table: Table, state: State) -> None:
    round = state.round
    if table.uses_language_model:
        await table.say("facade.llm_notice")
    if not round.number or state.phase is Phase.OVER:
        return
    await _say_round(table, state)
    await table.say("facade.score", scores=ranking(table, state))
    if state.phase in (Phase.BETWEEN_ROUNDS, Phase.APPLAUSE):
        return
    await table.say("facade.topic", topic=round.topic)
    await say_cards(table, state, state.unrevealed)
    if state.phase is Phase.WRITING:
        await ask_to_write(table)
    for compliment in round.standing:
        whom = "self" if compliment.target == compliment.author else "other"
        await table.say(f"facade.deliver.handed_in_target.{whom}", author=compliment.author, target=compliment.target)
    if round.vote:
        await table.say("facade.turn.vote", player=round.vote.author)


async def _say_round(table: Table, state: State) -> None:
    key = "facade.in_tiebreak" if state.round.is_tiebreak else "facade.in_round"
    await table.say(key, number=state.round.number, rounds=state.rounds)


async def _say_turn(table: Table, act: Act, state: State) -> None:
    await _say_round(table, state)
    vote = state.round.vote
    player = vote.author if vote else next(iter(state.awaited or state.unrevealed), "")
    await table.say(f"facade.turn.{state.phase}", player=player)


async def _say_card(table: Table, act: Act, state: State) -> None:
    """From a voice that the host cannot place, "my card" brings everybody's."""
    player = act.player or act.seat
    holders = [holder for holder in ([player] if player else state.seated) if state.hands.get(holder)]
    if not holders:
        await table.say("facade.no_card" if player else "facade.no_cards", player=player)
    await say_cards(table, state, holders)


async def _another_card(table: Table, act: Act, state: State) -> None:
    player, holders = act.player or act.seat, tuple(holder for holder in state.seated if state.hands[holder])
    if player is None and state.phase is Phase.REVEAL and state.unrevealed[0] in holders:
        player = state.unrevealed[0]
    if player is None and len(holders) > 1:
        player = (await table.ask_who(Line("facade.whose_card"), "starter", holders)).player
    player = player or next(iter(holders), "")
    hand = state.hands.get(player, ())
    is_second = len(hand) > 1 and not await table.confirm("facade.which_card", card=hand[0].text)
    await table.attempt(table.move(moves.SwapCard(player, int(is_second))), by=act)


async def _explain(table: Table, act: Act, state: State) -> None:
    if state.round.vote or flags.was_just_settled(state):
        await flags.explain(table, state)
        return
    aims = [event for event in state.last_scoring if isinstance(event, events.Aimed)]
    if not aims:
        await table.say("facade.why.nothing_played" if state.last_scoring else "facade.why.nothing_yet")
    for aim in aims:
        await table.say(f"facade.why.{aim.reason}", target=aim.target, admirers=aim.admirers)
    short = (
        event.player for event in state.last_scoring if isinstance(event, events.PetalsLost) and event.paid < event.owed
    )
    if players := tuple(dict.fromkeys(short)):
        await table.say("facade.why.floor", players=players)


SHARED = {
    "score": _say_score,
    "turn": _say_turn,
    "rules": _say_rules,
    "why": _explain,
    "card": _say_card,
    "another_card": _another_card,
    "blind": _go_on_by_ear,
}
