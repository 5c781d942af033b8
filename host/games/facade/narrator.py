"""Turns Facade's events into lines."""

from collections import Counter
from collections.abc import Iterable, Sequence

from engine.facade import events
from engine.facade.cards import CardKind
from engine.facade.resolution import ADMIRER_WINS
from engine.facade.state import Compliment, Phase, State
from engine.rules import Event, leaders
from host.games.facade.habits import habits
from host.games.game import Placed
from host.table.line import Line
from host.table.table import Table
from prompts.wording import shorter

CARDS_IN_A_BUSY_ROUND = 2


async def narrate(table: Table, caused: Sequence[Event], state: State) -> None:
    if any(isinstance(event, events.RoundScored) for event in caused):
        await _score(table, caused, state)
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
                await table.say("facade.vetoed" if vetoed else "facade.kept", author=author)
                if vetoed:
                    await table.teach("facade.rule.veto", author=author)
            case events.CardSwapped(player, card):
                await table.say("facade.new_card", player=player, card=card.text)
            case events.Left(player):
                await table.say("table.left", player=player)


async def _open_round(table: Table, state: State) -> None:
    round = state.round
    _mark_topic_used(table, state)
    if round.is_tiebreak:
        await table.say("facade.tiebreak", players=round.players)
    else:
        key = {1: "facade.first_round", state.rounds: "facade.last_round"}.get(round.number, "facade.round")
        await table.say(key, number=round.number)
    await table.say("facade.topic", topic=round.topic)
    await say_cards(table, state, round.players)
    if round.number == 1:
        await ask_to_write(table)


async def ask_to_write(table: Table) -> None:
    await table.say("facade.write_now" if table.settings.writing_seconds else "facade.write_untimed")


def _mark_topic_used(table: Table, state: State) -> None:
    used, deck = table.household.family.used_topics, set(state.setup.topics)
    if deck <= set(used):
        used[:] = [topic for topic in used if topic not in deck or topic in state.topics.discards]
    if state.round.topic not in used:
        used.append(state.round.topic)
    table.household.save_family()


async def say_cards(table: Table, state: State, players: Iterable[str]) -> None:
    held = ((player, card) for player in players for card in state.hands[player])
    for index, (player, card) in enumerate(held):
        await table.say("facade.next_card" if index else "facade.card", player=player, card=card.text)


def paced(key: str, state: State) -> str:
    """Reading out several cards takes the time that a round has for flourishes."""
    busy = sum(map(len, state.hands.values())) >= CARDS_IN_A_BUSY_ROUND
    return shorter(key) if busy else key


async def _boards_up(table: Table, state: State, after_collecting: bool) -> None:
    if all(player in state.round.compliments for player in state.round.players):
        await table.say("facade.all_in")
        return
    await table.say("facade.boards_up" if after_collecting else "facade.pens_down_boards_up")
    await table.teach("facade.rule.reading", example=state.round.players[1])


async def _reveal(table: Table, state: State, author: str, handed_in: bool) -> None:
    compliment = state.round.compliments[author]
    if compliment is None:
        await table.say("facade.nothing", author=author)
        await table.teach("facade.rule.nothing")
        return
    table.report("reveal", author=author, target=compliment.target, text=table.clean(compliment.text))
    begin_judging(table, state, compliment)
    line = delivery(table, state, compliment, handed_in=handed_in)
    if not handed_in:
        await table.cue("got_it")
    await table.say(line.key, **line.slots)


def delivery(table: Table, state: State, compliment: Compliment, *, handed_in: bool = False) -> Line:
    whom = "self" if compliment.target == compliment.author else "other"
    if is_performed(state, compliment.author):
        # Whoever was asked first is not called again, so the line must name them.
        manner = "handed_in_target" if compliment.author in state.round.ask_first else "performed"
    elif handed_in:
        manner = "handed_in" if compliment.text else "handed_in_target"
    else:
        manner = "read_back" if compliment.text and not habits(table).targets_only else "target"
    key = paced(f"facade.deliver.{manner}.{whom}", state)
    return Line(key, author=compliment.author, target=compliment.target, text=compliment.text)


def is_performed(state: State, author: str) -> bool:
    return any(card.kind is CardKind.PERFORMANCE for card in state.hands[author])


def begin_judging(table: Table, state: State, compliment: Compliment) -> None:
    """The flagger works while the host talks."""
    if compliment.text and table.settings.flags != "off":
        cards = [card.text for card in state.hands[compliment.author]]
        names = [*state.setup.players, *table.household.family.aliases]
        table.flagger.begin(compliment.text, topic=compliment.topic, cards=cards, players=names)


async def _open_vote(table: Table, state: State, author: str, flag: str | None) -> None:
    if flag:
        table.report("flag", author=author, reason=flag)
    await table.say("facade.flagged" if flag else "facade.challenged", author=author)
    on_phones = [table.has_phone(voter) for voter in state.voters]
    manner = "phones" if all(on_phones) else "mixed" if any(on_phones) else "hands"
    await table.say(f"facade.grounds.{manner}", needed=state.votes_needed)


async def _score(table: Table, caused: Sequence[Event], state: State) -> None:
    defended = [event for event in caused if isinstance(event, events.Defended)]
    aims = [event for event in caused if isinstance(event, events.Aimed)]
    losses = [event for event in caused if isinstance(event, events.PetalsLost)]
    gains = [event for event in caused if isinstance(event, events.PetalsWon)]
    draws = [event for event in caused if isinstance(event, events.CardDrawn)]
    cards = {player: len(hand) for player, hand in state.hands.items()}
    table.report("scores", round=state.round.number, scores=dict(state.petals), cards=cards)

    table.announcing(*defended)
    # Once the table knows the game, hearing that everybody aimed at somebody is hearing that nobody defended.
    if state.round.number == 1 or sum(len(aim.admirers) for aim in aims) < len(state.round.players):
        opening = defences(defended[0].players)
        await table.say(opening.key, **opening.slots)
    table.announcing(*aims)
    for index, aim in enumerate(aim for aim in aims if aim.admirers):
        await table.say("facade.also_aimed" if index else "facade.aimed", admirers=aim.admirers, target=aim.target)
    for aim in aims:
        if aim.reason not in ADMIRER_WINS:
            await table.teach(f"facade.rule.{aim.reason}")
    if losses:
        await _lose_petals(table, state, losses)
    if gains:
        await _win_petals(table, state, gains)
    if draws and state.phase is Phase.BETWEEN_ROUNDS:
        await _deal_cards(table, state, draws)
    table.announcing(events.RoundScored())
    if state.phase is not Phase.OVER:
        ahead = leaders({player: state.petals[player] for player in state.seated})
        await table.say("facade.standings", scores=ranking(table, state), leaders=ahead)


async def _deal_cards(table: Table, state: State, draws: Sequence[events.CardDrawn]) -> None:
    """After round 1 the next round opens at once, and names each holder as it reads their card."""
    first = state.round.number == 1
    if first:
        table.announcing(*draws)
    await table.cue("card")
    if first:
        drew = {draw.player for draw in draws}
        await table.say("facade.draws", players=tuple(player for player in state.seated if player in drew))


def defences(players: tuple[str, ...]) -> Line:
    return Line("facade.defended" if players else "facade.nobody_defended", players=players)


async def _lose_petals(table: Table, state: State, losses: Sequence[events.PetalsLost]) -> None:
    table.announcing(*losses)
    await table.cue("petals_lost")
    paid = Counter[str]()
    for loss in losses:
        paid[loss.player] += loss.paid
    for petals in sorted(set(paid.values()), reverse=True):
        losers = [player for player in paid if paid[player] == petals]
        await table.say("facade.petals_lost", petals=petals, **_naming(table, state, losers))


async def _win_petals(table: Table, state: State, gains: Sequence[events.PetalsWon]) -> None:
    table.announcing(*gains)
    await table.cue("petals_won")
    for petals, reason in sorted({(gain.petals, gain.reason) for gain in gains}, reverse=True):
        slots = _naming(table, state, [gain.player for gain in gains if gain.reason is reason])
        if not await table.teach(f"facade.rule.{reason}", **slots):
            await table.say("facade.petals_won", petals=petals, **slots)


def _naming(table: Table, state: State, group: Sequence[str]) -> dict[str, object]:
    """Slots for a line about a group. Most of the table is quicker to name by who is left out."""
    players = tuple(player for player in state.setup.players if player in group)
    others = tuple(player for player in state.seated if player not in group)
    how = "named" if len(players) <= 2 or len(others) > 1 else "all_but" if others else "all"
    return {"players": players, "who": table.words(f"facade.who.{how}", players=players, others=others)}


def ranking(table: Table, state: State) -> str:
    """Highest first, and those who are level together."""
    levels = sorted({state.petals[player] for player in state.seated}, reverse=True)
    groups = ((tuple(p for p in state.seated if state.petals[p] == level), level) for level in levels)
    return ", ".join(table.words("facade.level", players=players, petals=level) for players, level in groups)


async def conclude(table: Table, state: State) -> None:
    await table.cue("fanfare")
    table.announcing(Placed(state.seated))
    key = "facade.winner" if len(state.winners) == 1 else "facade.winners"
    await table.say(key, players=state.winners, petals=state.petals[state.winners[0]])
    await table.say("facade.final_scores", scores=ranking(table, state))
