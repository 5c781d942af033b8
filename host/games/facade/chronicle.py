"""What has happened in a game of Facade, and who may know it."""

from collections.abc import Iterator
from functools import partial

from engine.facade.events import Aimed, CardDrawn, PetalsLost, PetalsWon, Reason
from engine.facade.picking import favourites
from engine.facade.resolution import ADMIRER_WINS
from engine.facade.state import Compliment, PastRound, Phase, Round, State
from host.conversation.line import Line
from host.games.chronicle import BEGAN, ENDED, Chronicle, Happening, ranked

CHOICES = ("compliment", "defend", "nothing")  # these are secret until the compliment is read out
DEEDS = (*CHOICES, "rob", "block", "gain", "lose", "draw", "veto", "flag", "topic", "score", "favourite")


def chronicle(state: State) -> Chronicle:
    is_in_play = state.phase not in (Phase.BETWEEN_ROUNDS, Phase.APPLAUSE, Phase.OVER)
    happenings = [each for past in state.history for each in (*_reading(past.round), *_scoring(past))]
    if is_in_play:
        happenings += (*_reading(state.round), *_secrets(state.round), *_ready(state))
    if state.phase is Phase.OVER:
        return Chronicle(DEEDS, tuple(happenings))
    happenings += (Happening("hold", seat, words=card.text) for seat in state.seated for card in state.hands[seat])
    return Chronicle((*DEEDS, "hold", *["ready"] * is_in_play), tuple(happenings))


def _reading(round: Round) -> Iterator[Happening]:
    happened = partial(Happening, round=round.number, turn=round.number)
    yield happened(BEGAN)
    yield happened("topic", words=round.topic)
    for author in round.revealed:
        if round.vetoed.get(author):
            yield happened("veto", author)
            yield happened("compliment", author, instead=Line("recall.compliment.vetoed", by=author))
        else:
            yield from _choice(round, author, round.compliments[author])
    votes = (*round.closed_votes, *filter(None, [round.vote]))
    yield from (happened("flag", vote.author) for vote in votes if vote.flag)


def _choice(
    round: Round, author: str, compliment: Compliment | None, known_to: tuple[str, ...] | None = None
) -> Iterator[Happening]:
    happened = partial(Happening, by=author, round=round.number, turn=round.number, known_to=known_to)
    if compliment is None:
        yield happened("nothing")
        yield happened("compliment", instead=Line("recall.compliment.unwritten", by=author))
        return
    yield happened("compliment", to=compliment.target, words="" if author in round.unkept else compliment.text)
    if compliment.target == author:
        yield happened("defend")


def _secrets(round: Round) -> Iterator[Happening]:
    for author in (player for player in round.players if player not in round.revealed):
        yield from (Happening(deed, author, round=round.number, turn=round.number, known_to=()) for deed in CHOICES)
        if author in round.compliments:
            yield from _choice(round, author, round.compliments[author], known_to=(author,))


def _ready(state: State) -> Iterator[Happening]:
    round = state.round
    done = round.compliments if state.phase in (Phase.WRITING, Phase.COLLECTING) else round.revealed
    return (Happening("ready", seat) for seat in state.seated if seat in done or seat not in round.players)


def _scoring(past: PastRound) -> Iterator[Happening]:
    happened = partial(Happening, round=past.round.number, turn=past.round.number)
    yield happened(ENDED)
    yield from ranked("score", past.petals, round=past.round.number)
    yield from (happened("favourite", each.author, words=each.text) for each in favourites(past))
    for event in past.scoring:
        match event:
            case Aimed(target, admirers, Reason.BLOCKED):
                yield from (happened("block", target, admirer) for admirer in admirers)
            case Aimed(target, admirers, reason) if reason in ADMIRER_WINS:
                yield from (happened("rob", admirer, target, amount=ADMIRER_WINS[reason]) for admirer in admirers)
            case PetalsLost(player, paid=paid) if paid:
                yield happened("lose", player, amount=paid)
            case PetalsWon(player, petals):
                yield happened("gain", player, amount=petals)
            case CardDrawn(player, card):
                yield happened("draw", player, words=card.text)
