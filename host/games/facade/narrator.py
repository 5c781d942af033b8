"""Turns Facade's events into lines."""

from collections.abc import Iterable, Sequence

from engine.changes import EndedEarly
from engine.facade import events
from engine.facade.cards import CardKind
from engine.facade.state import Compliment, State
from engine.rules import Event
from host.conversation.line import Line
from host.games.callbacks import new_to, past_of
from host.games.facade import delivering, flags, reading_back
from host.games.facade.awards import merits
from host.games.facade.scoring import report_scores, tell_round
from host.games.facade.story import is_busy, stakes
from host.games.finale import Result, celebrate, share_out
from host.runtime.table import Table
from prompts.wording import coloured, mark, shorter

READ_BACKS_TO_A_FLOURISH = 4


async def narrate(table: Table, caused: Sequence[Event], state: State) -> None:
    if any(isinstance(event, events.RoundScored) for event in caused):
        await tell_round(table, caused, state)
        return
    for event in caused:
        table.announcing(event)
        match event:
            case events.RoundDealt():
                await _open_round(table, state)
            case events.PensWentDown():
                await table.say("facade.pens_down")
            case events.BoardsWentUp(after_collecting):
                await _boards_up(table, state, after_collecting)
            case events.Revealed(author, handed_in):
                await _reveal(table, state, author, handed_in)
            case events.Challenged(author, flag):
                await _open_vote(table, state, author, flag)
            case events.VoteClosed(author, vetoed):
                await _close_vote(table, state, author, vetoed)
            case events.CardSwapped(player, card):
                await table.say("facade.new_card", player=player, card=card.text)
            case events.TopicChanged():
                await table.say("facade.new_topic", topic=state.round.topic)
            case EndedEarly():
                report_scores(table, state)
            case events.Left(player):
                await table.say("table.left", player=player)


async def _open_round(table: Table, state: State) -> None:
    round, is_new = state.round, new_to(table, "facade")
    if not table.night.bots:
        _mark_topic_used(table, state)
    if round.is_tiebreak:
        await table.say("facade.tiebreak", players=round.players)
    elif round.number == state.rounds > 1:
        await table.say("facade.last_round" if table.settings.short_talk else stakes(state))
    else:
        await table.say("facade.first_round" if round.number == 1 and is_new else "facade.round", number=round.number)
    await table.say("facade.topic", topic=round.topic)
    await say_cards(table, state, round.players)
    if round.number == 1:
        await (ask_to_write(table) if is_new or not table.settings.writing_seconds else table.say("facade.write_again"))


async def ask_to_write(table: Table) -> None:
    await table.say("facade.write_now" if table.settings.writing_seconds else "facade.write_untimed")


def _mark_topic_used(table: Table, state: State) -> None:
    used, deck = table.group.used_topics, set(state.setup.topics)
    if deck <= set(used):
        used = tuple(topic for topic in used if topic not in deck or topic in state.topics.discards)
    table.household.keep(used_topics=tuple(dict.fromkeys((*used, state.round.topic))))


async def say_cards(table: Table, state: State, players: Iterable[str]) -> None:
    held = ((player, card) for player in players for card in state.hands[player])
    for index, (player, card) in enumerate(held):
        table.household.note_heard(mark(card.text))
        await table.say("facade.next_card" if index else "facade.card", player=player, card=card.text)


def paced(key: str, state: State) -> str:
    return shorter(key) if is_busy(state.hands) else key


async def _boards_up(table: Table, state: State, after_collecting: bool) -> None:
    if all(player in state.round.compliments for player in state.round.players):
        await table.say(coloured("facade.all_in", len(state.history)))
        return
    await table.say("facade.boards_up" if after_collecting else "facade.pens_down_boards_up")
    await table.teach("facade.rule.reading", example=state.round.players[1])


async def _reveal(table: Table, state: State, author: str, handed_in: bool) -> None:
    compliment = state.round.compliments[author]
    if compliment is None:
        before = sum(said is None for said in _said_before(state, author))
        await table.say(coloured("facade.nothing", before), author=author)
        await table.teach("facade.rule.nothing")
        return
    table.report("reveal", author=author, target=compliment.target, text=table.clean(compliment.text))
    flags.begin_judging(table, state, compliment)
    line = delivery(table, state, compliment, handed_in=handed_in)
    if not handed_in:
        await table.cue("got_it")
    await table.say(line)
    if handed_in and not (delivering.is_read_aloud(table, compliment) or is_performed(state, author)):
        await delivering.play(table, compliment)


def delivery(table: Table, state: State, compliment: Compliment, *, handed_in: bool = False) -> Line:
    whom = "self" if compliment.target == compliment.author else "other"
    in_words = delivering.is_read_aloud(table, compliment)
    if is_performed(state, compliment.author):
        # Whoever was asked first is not called again, so the line must name them.
        manner = "handed_in_target" if compliment.author in state.round.ask_first else "performed"
    elif handed_in:
        manner = "handed_in" if in_words else "handed_in_target"
    else:
        manner = "read_back" if in_words and not table.facts.targets_only else "target"
    key = paced(f"facade.deliver.{manner}.{whom}", state)
    before = sum(
        (said.target == said.author) == (whom == "self") for said in _said_before(state, compliment.author) if said
    )
    flourishes, since = divmod(before, 1 if whom == "self" else READ_BACKS_TO_A_FLOURISH)
    key = key if since else coloured(key, flourishes)
    return Line(key, author=compliment.author, target=compliment.target, text=compliment.text)


def _said_before(state: State, author: str) -> list[Compliment | None]:
    rounds = (*(past.round for past in state.history), state.round)
    read_out = ((round, other) for round in rounds for other in round.revealed)
    return [round.compliments[other] for round, other in read_out if round is not state.round or other != author]


def is_performed(state: State, author: str) -> bool:
    return any(card.kind is CardKind.PERFORMANCE for card in state.hands[author])


async def _open_vote(table: Table, state: State, author: str, flag: str | None) -> None:
    if flag:
        table.report("flag", author=author, reason=flag)
    await table.say("facade.flagged" if flag else "facade.challenged", author=author)
    on_phones = [table.has_phone(voter) for voter in state.voters]
    manner = "phones" if all(on_phones) else "mixed" if any(on_phones) else "hands"
    grounds = "simple_grounds" if table.facts.audience == "little_ones" else "grounds"
    await table.say(f"facade.{grounds}.{manner}", needed=state.votes_needed)


async def _close_vote(table: Table, state: State, author: str, vetoed: bool) -> None:
    if was_flagged := state.round.closed_votes[-1].flag:
        flags.note_outcome(table, state, author, vetoed)
    if vetoed:
        await table.say("facade.vetoed")
        await table.teach("facade.rule.veto", author=author)
    else:
        await table.say("facade.kept_flag" if was_flagged else "facade.kept", author=author)


async def conclude(table: Table, state: State) -> None:
    earned = (merit for player in state.seated for merit in merits(state, player))
    petals = {player: state.petals[player] for player in state.seated}
    await table.say("facade.the_end")
    finalists = tuple(player for player in state.round.players if state.round.is_tiebreak and player in petals)
    result = Result(petals, state.winners, "petals", state.setup.seed, finalists)
    await celebrate(table, share_out(table, earned, state.seated), result, past_of(table, "facade"))
    await reading_back.offer(table, state)
