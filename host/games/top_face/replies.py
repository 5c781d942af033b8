"""From what was said to the move that it asks for."""

from dataclasses import fields, replace
from itertools import pairwise

from engine.rules import IllegalMove
from engine.top_face import moves
from engine.top_face.claims import check_claim
from engine.top_face.state import Claim, Match, Phase, State, Variant
from host.conversation.effects import StartOver
from host.conversation.line import Line
from host.runtime.table import Table
from host.understanding.origin import Origin
from host.understanding.questions import Act

MATCHES = ("found", "found_by", "each_other", "none")
CLAIMS = ("claim", "no_name")


def each_of(answer: Act) -> list[Act]:
    origin = {field.name: getattr(answer, field.name) for field in fields(Origin)}
    return [replace(answer, more=()), *(replace(each, **origin) for each in answer.more)]


def leading(table: Table, answer: Act, meanings: tuple[str, ...]) -> list[Act]:
    """The answers that make one move together."""
    answers = each_of(answer)
    count = next((index for index, each in enumerate(answers) if each.meaning not in meanings), len(answers))
    table.keep(*answers[count:])
    return answers[:count]


async def move_for(table: Table, state: State, answer: Act, speaker: str | None = None) -> moves.Move:
    if answer.meaning in CLAIMS:
        return await _point(table, state, answer, answer.seat or speaker)
    # "Ben got it! Ben got it!" in one breath is excitement, not two finds.
    table.keep(*(new for old, new in pairwise(each_of(answer)) if new.plain_form != old.plain_form))
    player = answer.player or ""
    if answer.seat and answer.meaning in ("passes", "swap"):
        _check_it_is_theirs(table, answer.seat, player or state.active or "")
    match answer.meaning:
        case "ready":
            return moves.Ready(answer.seat if answer.seat not in state.ready else None)
        case "shout":
            return moves.Shout()
        case "pass" | "passes":
            return moves.Pass(player or await _who_passes(table, state, answer))
        case "found" | "no_number":
            return moves.Found(player)
        case "nobody":
            return await _give_up(table, state, answer)
        case "swap":
            return moves.Swap()
        case "too_many":
            return moves.TooMany(player)
        case "deck_empty":
            return moves.DeckEmpty()
        case "done":
            return moves.CloseWindow(answer.seat) if answer.seat and not state.boxed else moves.ThatsAll()
        case "time_up" if table.timer and not table.timer.seconds:
            return moves.TimeUp()
    raise StartOver


async def corrected(table: Table, before: State, move: moves.Move, answer: Act) -> moves.Move | None:
    if isinstance(move, moves.Starter | moves.Holder):
        return type(move)(answer.player) if answer.player else None
    if isinstance(move, moves.Matches) and answer.meaning in MATCHES:
        return moves.Matches(matches_in(table, answer))
    return await move_for(table, before, answer, move.claims[0].player if isinstance(move, moves.Point) else None)


async def _give_up(table: Table, state: State, answer: Act) -> moves.Move:
    """A guesser gives up for themselves alone. While the race's sand runs, it is for the maker to swap."""
    if answer.seat not in (None, state.active):
        return moves.Nobody((answer.seat or "",))
    if (state.variant, state.phase) != (Variant.RACE, Phase.GUESS) or not state.still_guessing:
        return moves.Nobody()
    by_voice = tuple(player for player in state.still_guessing if state.boxed or not table.has_phone(player))
    if answer.seat or not by_voice:
        return moves.Swap()
    return moves.Nobody(() if by_voice == state.still_guessing else by_voice)


def matches_in(table: Table, answer: Act) -> tuple[Match, ...]:
    matches: list[Match] = []
    for said in leading(table, answer, MATCHES):
        if said.meaning == "each_other":
            matches += [(one, other) for one in said.players for other in said.players if one != other]
        elif said.player:
            matches += [(said.player, p) if said.meaning == "found" else (p, said.player) for p in said.players]
    return tuple(matches)


async def _who_passes(table: Table, state: State, answer: Act) -> str:
    alone = table.night.seats_of_people if table.night.is_solo else ()
    known = answer.seat or state.active or next(iter(state.to_peek or alone), None)
    return known or await _ask_who(table, "ready", Line("top_face.who_passes"))


async def _point(table: Table, state: State, answer: Act, speaker: str | None) -> moves.Point:
    claims: list[Claim] = []
    for said in leading(table, answer, CLAIMS):
        assert said.number is not None
        people = [player for player in state.still_guessing if player not in table.night.bots]
        only_one = people[0] if len(people) == 1 else None
        player = said.player or (claims[-1].player if claims else speaker or only_one)
        player = player or await _ask_who(table, "guess", Line("top_face.who_called", card=said.number))
        if answer.seat:
            _check_it_is_theirs(table, answer.seat, player)
        claims.append(Claim(player, said.number, answer.at))
    # One player's slip must not cost another their claim.
    return moves.Point(tuple(claim for claim in claims if _stands(state, claim)) or tuple(claims))


def _check_it_is_theirs(table: Table, seat: str, player: str) -> None:
    if player != seat and table.has_phone(player):
        table.tell(seat, "phones.has_own_phone", player=player)
        raise StartOver


def _stands(state: State, claim: Claim) -> bool:
    try:
        check_claim(state, claim)
    except IllegalMove:
        return False
    return True


async def _ask_who(table: Table, wait: str, prompt: Line) -> str:
    return (await table.ask_who(prompt, wait)).player or ""
