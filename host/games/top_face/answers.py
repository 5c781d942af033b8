"""Top Face!'s answers to the any-time commands, and its recap."""

from engine.top_face import events, moves
from engine.top_face.state import Phase, State, Variant
from host.conversation.line import Line
from host.games.top_face import private, riddles
from host.games.top_face.narrator import match_words, ranking
from host.games.top_face.setting_up import how_to_play
from host.journal.changes import Marked, Noted
from host.journal.night import Person
from host.runtime.table import Table
from host.understanding.questions import Act


async def recap(table: Table, state: State) -> None:
    if state.phase in (Phase.STARTER, Phase.OVER):
        await table.say(f"top_face.whose_turn.{state.phase}")
        return
    await table.say(f"top_face.whose_turn.{state.variant}", player=state.active, round=state.round, finds=state.finds)
    if state.matches:
        await table.say("top_face.matches.so_far", matches=match_words(table, state.matches))


async def _say_turn(table: Table, act: Act, state: State) -> None:
    await recap(table, state)


async def _say_rules(table: Table, act: Act, state: State) -> None:
    await table.say(how_to_play(state.variant, boxed=state.boxed))


async def _pass(table: Table, act: Act, state: State) -> None:
    player = act.seat or act.player or state.active or (await table.ask_who(Line("top_face.who_passes"))).player
    await table.attempt(table.move(moves.Pass(player or "")), by=act)


async def _switch_clues(table: Table, act: Act, state: State) -> None:
    """The next cue card does it. With the box, that has to wait for the next game."""
    people, wanted = table.night.people_at([act.player or ""]), act.meaning == "clues_for"
    by_clues = with_clues(table, state, people, wanted=wanted)
    table.note(act, by_clues=by_clues, **{"all_see": False, "own_deck": None} if wanted and state.boxed else {})
    if state.boxed or wanted == (act.player in state.by_clues):
        key = "off" if not wanted else "boxed" if state.boxed else "on"
        await table.say(f"top_face.clues.{key}", player=act.player)


def with_clues(table: Table, state: State, people: tuple[Person, ...], *, wanted: bool) -> tuple[Person, ...]:
    before = table.night.people_at(state.by_clues) if table.facts.by_clues is None else table.facts.by_clues
    return (*(person for person in before if person not in people), *(people if wanted else ()))


async def _go_on_by_ear(table: Table, act: Act, state: State) -> None:
    if not (state.boxed and (match := table.night.match)):
        return
    table.note(all_see=False, own_deck=None)
    if await table.make_sure("by_ear.start_again"):
        table.record(Marked(match.id, "ended"), Noted({"wish": match.game.key}), by=act)
    else:
        await table.say("by_ear.next_game")


async def _say_score(table: Table, act: Act, state: State) -> None:
    player = act.seat or act.player or _only_person(table)
    if state.phase is Phase.OVER or table.settings.open_scores:
        await table.say("top_face.score.open", scores=ranking(table, state))
    elif player:
        await _in_private(table, state, player, private.score_line(state, player))
    else:
        # The host cannot tell who asked, so everybody with a phone gets their own.
        told = [private.tell(table, seat, private.score_line(state, seat)) for seat in state.present]
        await table.say("top_face.score.secret")
        await table.teach("top_face.score.on_phones" if all(told) else "top_face.score.ask_by_name")


async def _say_card(table: Table, act: Act, state: State) -> None:
    player = act.seat or act.player or _only_person(table) or state.active
    if state.boxed:
        await table.say("top_face.card.boxed")
    elif player and player in state.hands:
        await _in_private(table, state, player, private.card_line(state.hands[player]))
    elif player and player in state.riddles:
        await _in_private(table, state, player, riddles.all_of(state.riddles[player]))
    else:
        await table.say("top_face.card.none" if player else "top_face.card.whose", player=player)


def _only_person(table: Table) -> str | None:
    return table.night.seats_of_people[0] if table.night.is_solo else None


async def _in_private(table: Table, state: State, player: str, line: Line) -> None:
    if player in table.night.bots:
        await table.say("practice.their_secret", player=player)
    elif private.tell(table, player, line):
        await table.say("top_face.sent", player=player)
    elif table.night.is_solo:
        await table.say(line)
    elif player in state.by_clues or (state.boxed and not table.facts.all_see):
        # With the box the host was not told who cannot see, and a whisper serves anybody.
        await private.offer_whisper(table, player, line)
    else:
        await private.show_to(table, player, line)


async def _explain(table: Table, act: Act, state: State) -> None:
    if not state.last_scoring:
        await table.say("top_face.why.nothing_yet")
    for event in state.last_scoring:
        match event:
            case events.FaceFound(maker, finder, by_clues=by_clues):
                await table.say(f"top_face.why.{state.variant}", maker=maker, finder=finder)
                if by_clues:
                    await table.say("top_face.why.by_clues", finder=finder)
            case events.FaceMissed(maker):
                await table.say("top_face.why.missed", maker=maker)
            case events.Penalised(player, paid):
                await table.say(f"top_face.penalty.{'paid' if paid else 'unpaid'}", player=player)
    if state.variant is Variant.ALL_NUTS and state.extra_round and state.phase is not Phase.OVER:
        await table.say("top_face.extra_round")


SHARED = {
    "score": _say_score,
    "turn": _say_turn,
    "rules": _say_rules,
    "why": _explain,
    "card": _say_card,
    "another_card": _pass,
    "clues_for": _switch_clues,
    "clues_off": _switch_clues,
    "blind": _go_on_by_ear,
}
