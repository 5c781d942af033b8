"""Top Face! with the host's own players at the table. They pull their faces in words."""

from collections.abc import Sequence
from random import Random

from engine.changes import Finish
from engine.top_face import moves
from engine.top_face.state import Claim, Clue, Phase, State, Variant
from engine.top_face.view import view
from host.conversation.line import Line
from host.faces.traits import all_traits, name_for, traits_described
from host.games.top_face import bots, sand, script
from host.games.top_face.replies import move_for
from host.runtime.table import Table
from host.understanding.questions import Question

POSING_SECONDS = 5
NOTICING_SECONDS = 6
PICKING_SECONDS = 12
FINDS_WITH_NO_SAND = 3  # end a bot's race


async def next_move(table: Table, state: State) -> moves.Move:
    if not table.night.bots:
        return await script.next_move(table, state, script.SCRIPTS)
    if not _people(table, (*state.present, *state.arriving)):
        return Finish()
    return await script.next_move(table, state, script.SCRIPTS | SCRIPTS)


def _people(table: Table, players: Sequence[str]) -> tuple[str, ...]:
    return tuple(player for player in players if player not in table.night.bots)


def _bots(table: Table, players: Sequence[str]) -> tuple[str, ...]:
    return tuple(player for player in players if player in table.night.bots)


def _chance(state: State, bot: str, about: str) -> Random:
    """The same again after a break."""
    return Random(f"{state.setup.seed}/{state.deals}/{bot}/{about}")


async def starter(table: Table, state: State) -> moves.Move:
    return moves.Starter((*_people(table, state.present), *state.present)[0])


async def ready(table: Table, state: State) -> moves.Move:
    if not (waited_for := [bot for bot in _bots(table, state.makers) if bot not in state.ready]):
        has_said_so = table.night.is_solo and not state.active and state.phoneless  # after the peek
        return moves.Ready() if has_said_so else await script.ready(table, state)
    if state.active and not state.sand_turned and not state.riddles:
        await table.say("practice.turn", player=state.active)
    return moves.Ready(waited_for[0])


async def shout(table: Table, state: State) -> moves.Move:
    if not (makers := _bots(table, state.makers)):
        return await script.shout(table, state)
    if not state.active and (answer := await table.listen(script.NUTS_SHOUT, seconds=NOTICING_SECONDS)):
        return await move_for(table, state, answer)
    await table.say("practice.shouts" if state.active else "practice.noticed", player=makers[state.round % len(makers)])
    return moves.Shout()


async def _pull_faces(table: Table, state: State, makers: Sequence[str]) -> None:
    """Only what a face would show, and only if somebody is going to look for it."""
    if set(_people(table, state.guessers)).difference(state.riddles):
        for maker in _bots(table, makers):
            face = state.setup.faces[state.hands[maker] - 1]
            shown = tuple(name_for([trait]) for trait in face if all_traits()[trait[0]][trait[1]].make)
            await table.say("practice.face", player=maker, traits=shown)


async def sand_running(table: Table, state: State) -> moves.Move:
    if table.timer is None:
        await _pull_faces(table, state, state.makers)
    return await script.sand_running(table, state)


async def guess(table: Table, state: State) -> moves.Move:
    assert state.active
    is_racing, is_new = (state.variant, state.phase) == (Variant.RACE, Phase.GUESS), not (state.claims or state.done)
    if is_racing:
        await sand.run(table, state)
    if is_racing and state.active in table.night.bots and not sand.timed(table) and state.finds >= FINDS_WITH_NO_SAND:
        return moves.TimeUp()
    if is_new and state.phase is Phase.GUESS:
        with table.aside():
            await _pull_faces(table, state, state.makers)
    if not _bots(table, state.still_guessing) and (state.variant is Variant.RACE or not state.still_guessing):
        return await script.SCRIPTS[state.phase](table, state)
    if people := _people(table, state.still_guessing):
        return await _race_the_bots(table, state, people)
    described: tuple[Clue, ...] = ()
    if is_new and state.phase is Phase.GUESS and state.active not in table.night.bots:
        with table.aside():  # the sand is charged with the bots' search instead
            await table.teach("practice.describe_it")
            question = Question("guess", state.active, phrases="posing")
            answer = await table.listen(question, Line("practice.hold_it"), seconds=POSING_SECONDS)
        if answer and answer.meaning not in ("ask", "go_on"):
            return await move_for(table, state, answer)
        described = traits_described(answer.text) if answer else ()
    claims = _guesses(table, state, described)
    if is_racing and (timer := sand.timed(table)):  # nobody need sit through their search
        left = timer.left(table.clock.now()) - claims[-1].at / 2
        table.set_timer(timer.with_left(max(0, left), table.clock.now()))
        sand.remember(table, state)
        if left <= 0 and not described:
            await table.cue("time_up")
            return moves.TimeUp()
    for claim in claims if state.variant is Variant.CONTEST and not state.riddles else ():
        if claim.card != state.hands[state.active]:
            await table.say("practice.tries", player=claim.player, card=claim.card)
    return moves.Point(claims)


async def _race_the_bots(table: Table, state: State, people: tuple[str, ...]) -> moves.Move:
    claims, earlier = _guesses(table, state)[:1], [c.at for c in state.claims if c.player in table.night.bots]
    seconds = max(1, claims[0].at - max(earlier, default=0)) if claims else script.LOOKING_SECONDS
    if state.phase is Phase.GUESS and (timer := sand.timed(table)) and timer.left(table.clock.now()) <= seconds:
        return await script.guess(table, state)
    answer = await table.listen(Question("guess", state.active, among=people, phrases="call"), seconds=seconds)
    if answer is None:
        return moves.Point(claims) if claims else moves.Nobody()
    if answer.meaning in ("nobody", "pass") and not answer.seat and state.active in table.night.bots:
        return moves.Nobody(people)
    return await move_for(table, state, answer)


def _guesses(table: Table, state: State, described: tuple[Clue, ...] = ()) -> tuple[Claim, ...]:
    """The bots' fingers in the order in which they land, until the host would call the face found."""
    assert state.active
    times = {
        bot: bots.search_seconds(view(state, bot), _chance(state, bot, "search"))
        for bot in _bots(table, state.still_guessing)
    }
    claims: list[Claim] = []
    gone = state.last_drawn[:-1] if state.variant is Variant.RACE else ()  # a finger on it would not count
    for bot in sorted(times, key=times.__getitem__):
        seen, chance = view(state, bot), _chance(state, bot, "look")
        glimpsed = bots.glimpse(state, state.active, chance)
        traits = (*described, *(trait for trait in glimpsed if trait[0] not in dict(described)))
        told = tuple(("colour", colour) for colour in seen.colours.values())
        taken = {*seen.claims, *(claim.card for claim in claims), *gone}
        cards = bots.likeliest_cards(seen, state.setup.faces, (*traits, *told), chance)
        claims.append(Claim(bot, next((card for card in cards if card not in taken), cards[0]), times[bot]))
        if claims[-1].card == state.hands[state.active]:
            break
    return tuple(claims)


async def picks(table: Table, state: State) -> moves.Move:
    if not (pickers := _bots(table, state.still_guessing)):
        return await script.picks(table, state)
    people, have_begun = _people(table, state.still_guessing), _bots(table, [claim.player for claim in state.claims])
    if people and not have_begun:
        how = "phone" if all(map(table.has_phone, people)) else "voice"
        prompt = None if state.claims else Line(f"top_face.picks.{how}")
        if answer := await table.listen(Question("matches", phrases="picks"), prompt, seconds=PICKING_SECONDS):
            is_done = answer.meaning == "done" and not answer.seat
            return moves.CloseWindow(people[0]) if is_done else await move_for(table, state, answer)
    bot = min(pickers, key=lambda each: (have_begun.count(each), _chance(state, each, "search").random()))
    seen, others = view(state, bot), [player for player in state.hands if player != bot]
    for maker in _chance(state, bot, "watch").sample(others, min(len(others), state.picks_each)):
        chance = _chance(state, bot, maker)
        card = bots.likeliest_cards(seen, state.setup.faces, bots.glimpse(state, maker, chance), chance)[0]
        if card not in seen.claims:
            return moves.Point((Claim(bot, card),))
    return moves.CloseWindow(bot)


SCRIPTS = {
    Phase.STARTER: starter,
    Phase.READY: ready,
    Phase.SHOUT: shout,
    Phase.SAND: sand_running,
    Phase.GUESS: guess,
    Phase.LAST_GUESS: guess,
    Phase.PICKS: picks,
}
