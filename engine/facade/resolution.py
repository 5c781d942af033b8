"""The resolution table: what a round's standing compliments do to petals and cards."""

from collections.abc import Iterator
from dataclasses import replace

from engine.facade.events import Aimed, CardDrawn, Defended, PetalsLost, PetalsWon, Reason
from engine.facade.state import PastRound, Round, State
from engine.rules import Event

TARGET_LOSES = {Reason.LONE_ADMIRER: 2, Reason.TWO_ADMIRERS: 2}
ADMIRER_LOSES = {Reason.BLOCKED: 1}
ADMIRER_WINS = {Reason.LONE_ADMIRER: 2, Reason.TWO_ADMIRERS: 1}
ADMIRER_DRAWS = {Reason.BLOCKED, Reason.CROWD}


def resolve(state: State) -> State:
    standing = state.round.standing
    defended = tuple(compliment.author for compliment in standing if compliment.target == compliment.author)
    aims = tuple(_aims(state.round, defended))
    events: list[Event] = [Defended(defended), *aims]
    petals, hands, deck = dict(state.petals), dict(state.hands), state.cards

    for player, owed, reason in _debts(aims):
        paid = min(owed, petals[player])
        petals[player] -= paid
        events.append(PetalsLost(player, owed, paid, reason))
    for aim in aims:
        for admirer in aim.admirers if aim.reason in ADMIRER_WINS else ():
            petals[admirer] += ADMIRER_WINS[aim.reason]
            events.append(PetalsWon(admirer, ADMIRER_WINS[aim.reason], aim.reason))

    for compliment in standing:
        deck = deck.discard(*hands[compliment.author])
        hands[compliment.author] = ()
    for player, reason in _draws(aims):
        if player in state.seated:
            deck, card = deck.draw()
            if card:
                hands[player] += (card,)
                events.append(CardDrawn(player, card, reason))

    standings = {player: petals[player] for player in state.seated}
    history = (*state.history, PastRound(state.round, state.hands, tuple(events), standings))
    return replace(state, petals=petals, hands=hands, cards=deck, history=history)


def _aims(round: Round, defended: tuple[str, ...]) -> Iterator[Aimed]:
    for target in round.players:
        admirers = tuple(c.author for c in round.standing if c.target == target and c.author != target)
        if target in defended:
            yield Aimed(target, admirers, Reason.BLOCKED if admirers else Reason.NEEDLESS_DEFENCE)
        elif admirers:
            reason = {1: Reason.LONE_ADMIRER, 2: Reason.TWO_ADMIRERS}.get(len(admirers), Reason.CROWD)
            yield Aimed(target, admirers, reason)


def _debts(aims: tuple[Aimed, ...]) -> Iterator[tuple[str, int, Reason]]:
    for aim in aims:
        if aim.reason in ADMIRER_LOSES:
            yield from ((admirer, ADMIRER_LOSES[aim.reason], aim.reason) for admirer in aim.admirers)
        if aim.reason in TARGET_LOSES:
            yield aim.target, TARGET_LOSES[aim.reason], aim.reason


def _draws(aims: tuple[Aimed, ...]) -> Iterator[tuple[str, Reason]]:
    for aim in aims:
        if aim.reason is Reason.NEEDLESS_DEFENCE:
            yield aim.target, aim.reason
        if aim.reason in ADMIRER_DRAWS:
            yield from ((admirer, aim.reason) for admirer in aim.admirers)
