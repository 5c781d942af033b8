"""People come and go, in mid-game too."""

from dataclasses import replace

from engine.changes import Join, Leave, SitOut
from host.conversation.line import Line
from host.games.catalogue import game_of
from host.journal.changes import Marked, Moved, Noted, Seated
from host.journal.night import Match, Person, Seat
from host.night.introductions import acceptable, change_seats, names_in, tell_apart
from host.night.pairs import paired
from host.night.players import any_game, objection_to, objection_to_names, reseating
from host.runtime.command import Who, command
from host.runtime.table import Table
from host.understanding.names import members, sound_alike
from host.understanding.questions import Act, Question

AGREEING_SECONDS = 30


@command("who_plays")
async def say_who_plays(table: Table, act: Act) -> None:
    players = tuple(seat.name for seat in table.night.seats)
    await table.say("seat_changes.playing" if players else "seat_changes.nobody_yet", players=players)


@command("join", "is_back")
async def join(table: Table, act: Act) -> None:
    if table.players and not table.night.under_way and (guest := _asking_guest(table, act)):
        await _seat_between_games(table, act, guest)
    elif await _game_under_way(table, act):
        names = act.named or [name for seat in names_in(act) or [act.by or ""] for name in members(seat)]
        for name in await acceptable(table, names):
            if objection := objection_to_names([name]):
                await table.say(objection)
            elif match := table.night.under_way:
                await _seat(table, act, match, await _who_joins(table, match, name))


@command("leave", "sits_out", by=Who.OWNER)
async def leave(table: Table, act: Act) -> None:
    if not (match := await _game_under_way(table, act)):
        return
    people = await table.people_meant(act)
    names, seat = (
        tuple(person.name for person in people),
        next((s for s in table.night.seats if people[0] in s.people), None),
    )
    if seat is None:
        await table.say("illegal.not_playing")
        return
    staying = replace(seat, people=tuple(person for person in seat.people if person not in people))
    if act.meaning == "sits_out":
        if staying.people:
            await table.say("seat_changes.partner_plays", player=names, partner=staying.name)
        elif await table.attempt(Moved(match.id, SitOut(seat.id)), by=act):
            await table.say("seat_changes.sits_out", player=seat.name)
    elif await table.confirm("table.leave", player=names):
        if not staying.people and seat in match.seated:
            await table.attempt(Moved(match.id, Leave(seat.id)), Seated(staying), by=act)
        elif await table.attempt(Seated(staying), by=act):
            await table.say(
                "seat_changes.left_the_pair" if staying.people else "table.left", player=names, partner=staying.name
            )


@command("pair", by=Who.PLAYER)
async def pair(table: Table, act: Act) -> None:
    """Two scores cannot fairly become one, so the game begins again."""
    if not (match := await _game_under_way(table, act)):
        return
    if (seats := paired([seat.name for seat in table.night.seats], act.players)) is None:
        await table.say("pairs.two_singles")
    elif objection := objection_to(seats, game_of(match).players):
        await table.say(objection)
    elif await table.make_sure("seat_changes.start_again", players=act.players):
        table.record(Marked(match.id, "ended"), *reseating(table, seats), Noted({"wish": match.game.key}), by=act)


def _asking_guest(table: Table, act: Act) -> Seat | None:
    """One who has asked to join on their own phone, so that there is no name to check."""
    return next((guest for guest in table.night.guests if act.seat == guest.name == (act.player or act.text)), None)


async def _seat_between_games(table: Table, act: Act, guest: Seat) -> None:
    if len(table.night.seats) >= any_game()[-1]:
        await _offer_to_share(table, act, guest.people[0])
    elif await table.attempt(Seated(table.new_seat(guest.name)), by=act):
        await table.say("seat_changes.guests", players=(guest.name,))


async def _who_joins(table: Table, match: Match, name: str) -> Person:
    """A name that sounds like that of somebody who is playing may be a second person's."""
    alike = (person for person in (*match.holders, *table.night.people) if sound_alike(name, person.name))
    if (known := table.night.person(name) or next(alike, None)) is None:
        return table.person(name)
    is_playing = any(known in seat.people for seat in table.night.seats if seat in match.seated)
    if known.name == name or not is_playing or not await table.confirm("seat_changes.somebody_new", player=known.name):
        return known
    return table.person((await tell_apart(table, [known.name, name]))[-1])


async def _game_under_way(table: Table, act: Act) -> Match | None:
    """If there is none, the change is dealt with here."""
    if match := table.night.under_way:
        return match
    await (change_seats(table, act) if table.players else table.say("table.no_game.other"))
    return None


async def _seat(table: Table, act: Act, match: Match, person: Person) -> None:
    game, seats = game_of(match), {seat.id: seat for seat in table.night.seats}
    here, earlier = next((seat for seat in seats.values() if person in seat.people), None), match.seat_of(person)
    if not here and earlier and earlier.id in seats and len(seats[earlier.id].people) == 1:
        await _share(table, act, seats[earlier.id], person)
        return
    if not here and len(seats) + 1 not in game.players:
        await _offer_to_share(table, act, person)
        return
    vacant = earlier if earlier and earlier.id not in seats else table.new_seat(person.name)
    seat, (now_in, rounds) = here or replace(vacant, people=(person,)), game.length(match.state)
    is_too_late = Join not in game.move_types or (rounds is not None and now_in >= rounds)
    if is_too_late and seat not in match.seated:
        if await table.attempt(Seated(seat), by=act):
            await table.say("seat_changes.next_game", player=person.name)
    elif await table.attempt(Seated(seat), Moved(match.id, Join(seat.id)), by=act):
        await table.say("seat_changes.back" if earlier else "seat_changes.joins", player=person.name)
        if not earlier:
            await table.say(f"games.{game.key}.in_brief", player=person.name)


async def _offer_to_share(table: Table, act: Act, person: Person) -> None:
    alone = {seat.name: seat for seat in table.night.seats if len(seat.people) == 1}
    if not alone:
        await table.say("illegal.table_full")
        return
    partner: str | None = list(alone)[-1]
    if not await table.confirm("seat_changes.share", player=person.name, partner=partner):
        whom = Question("starter", among=tuple(alone), phrases="someone")
        partner = (await table.ask(whom, Line("seat_changes.share_with", player=person.name))).player
    if partner not in alone:
        return
    if not await _may_share(table, act, alone[partner], person):
        await table.say("phones.not_shared", player=person.name)
    elif await _share(table, act, alone[partner], person) and (match := table.night.under_way):
        await table.say(f"games.{match.game.key}.in_brief", player=person.name)


async def _may_share(table: Table, act: Act, seat: Seat, person: Person) -> bool:
    """A phone that shares a seat sees its secrets, so it cannot let itself in."""
    if act.seat is None or not table.is_outside_the_game(act.seat):
        return True
    prompt = Line("phones.share_with_you", player=person.name, partner=seat.name)
    answer = await table.listen(Question("confirm", seat.name), prompt, seconds=AGREEING_SECONDS)
    return answer is not None and answer.meaning == "yes"


async def _share(table: Table, act: Act, seat: Seat, person: Person) -> bool:
    shared = replace(seat, people=(*seat.people, person))
    if is_seated := await table.attempt(Seated(shared), by=act):
        await table.say("seat_changes.shares", player=person.name, seat=shared.name)
    return is_seated
