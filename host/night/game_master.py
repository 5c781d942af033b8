"""One game after another, until the table has had enough. The night's state says which cue card is next."""

import asyncio
import random
import secrets
from collections.abc import Awaitable
from contextlib import ExitStack, suppress
from datetime import date
from typing import Any

from engine.changes import Arrived
from engine.rules import IllegalMove
from host.commands import audience, basics, flag_level, nicknames, preferences
from host.conversation.effects import Quit
from host.conversation.line import Line
from host.conversation.state import Script
from host.errors import UserError
from host.games.callbacks import look_back
from host.games.catalogue import GAMES, game_of
from host.games.game import Game
from host.journal.changes import Began, Marked, by_id
from host.journal.journal import Entry, Journal
from host.journal.night import Match
from host.night import (
    advice,
    by_ear,
    corrections,
    game_commands,
    groups,
    hellos,
    keeping,
    length,
    paper,
    practice,
    putting_off,
    saves,
    saying_names,
    seat_changes,
    switching,
    timetable,
    undo,
)
from host.night.belonging import recognise_again
from host.night.bots import introduce_bots, make_room
from host.night.choosing import ask_which_game, next_by_the_clock
from host.night.introductions import SEAT_CHANGES, change_seats, gather, gather_to_practise, welcome_guests
from host.night.players import any_game
from host.night.ranking import name_of, played
from host.night.recall import command as recall
from host.runtime.command import Command, declared_in
from host.runtime.save import Save
from host.runtime.table import Table
from host.understanding.questions import Question


def all_commands() -> list[Command]:
    in_any_game = declared_in(audience, basics, flag_level, nicknames, preferences)
    about_the_night = declared_in(by_ear, corrections, game_commands, length, seat_changes, switching, undo)
    about_the_night += declared_in(paper, practice)
    about_the_night += declared_in(advice, groups, hellos, putting_off, recall, saying_names)
    return list(
        dict.fromkeys((*in_any_game, *about_the_night, *(one for game in GAMES.values() for one in game.commands)))
    )


class GameMaster:
    def __init__(self, table: Table, seed: int | None = None, *, rounds: int | None = None) -> None:
        self._table, self._chance, self._usual_rounds = table, random.Random(seed), rounds
        self._one_game = False  # "again" means the same game
        self._opened: str | None = None  # the match whose start has been reported
        self._said: object = None  # what was announced before the open question, and is not said again
        table.commands = {name: declared for declared in all_commands() for name in declared.names}
        self._day = date.today()  # on which the night began
        table.recordings.forget()
        table.take_up(Save(Journal(GAMES)))

    async def until_quit(self, evening: Awaitable[None]) -> bool:
        """Run `play` or `resume`, and say goodbye however it ends. False if the input has ended too."""
        for_good = False
        try:
            await evening
        except Quit as quit:
            for_good = quit.for_good
        with suppress(Quit):
            await self._say_goodbye()
        return not for_good

    async def play(self, game: str | None = None, *, phones: bool = False, practising: bool = False) -> None:
        """Ask for whatever is not known yet. Players who were given are already seated."""
        table = self._table
        self._one_game, self._day = game is not None, date.today()
        await table.say("night.welcome")
        await keeping.pay_what_is_owed(table)
        if game is None and not (table.players or practising) and (save := await self._offer_unfinished()):
            await self._take_up(save, phones)
            return
        table.note(wish=game or table.facts.wish)
        if phones:
            await table.open_phones()
        with table.cue_card(), table.aside():
            if practising:
                await (introduce_bots if table.players else gather_to_practise)(table)
            if not table.players:
                await gather(table, GAMES[game].players if game else any_game())
            elif phones:
                await table.listen(Question("ready"), Line("night.take_seats"))
        await self.host()

    async def resume(self, save: Save, *, phones: bool = False) -> None:
        table = self._table
        table.take_up(save)
        await keeping.pay_what_is_owed(table)
        await self._take_up(save, phones)

    async def host(self) -> None:
        """Raises Quit, in the end."""
        table = self._table
        while True:
            if not table.news:
                await keeping.keep_up(table)
            await table.household.stored()
            with table.cue_card():
                if not table.news:
                    await putting_off.do_what_is_due(table)
                await groups.keep_up(table)
                await self._follow_cue_card(table.night.match)

    async def _follow_cue_card(self, match: Match | None) -> None:
        table = self._table
        if match is None:
            self._opened = None
            await self._prepare()
        elif match.id != self._opened:
            self._report_start(match)
            await table.say("night.welcome_back", game=name_of(table, match.game))
            await game_of(match).recap(table, match.state)
        elif table.news:
            await self._narrate(game_of(match))
        elif (winners := match.winners) is None:
            if not await timetable.keep_to_time(table, match):
                await self._follow_script(match)
        elif match.status == "in_play":
            await game_of(match).conclude(table, match.state)
            table.report("winner", players=list(winners))
            await table.attempt(Marked(match.id, "won"), by=None)
        elif table.facts.wish is None:
            await game_of(match).afterwards(table, match)
            await keeping.keep_up(table)
            await self._ask_again(match)
        else:
            await keeping.mention(table, match)
            table.record(Marked(match.id, "ended"))

    # Before a game

    async def _take_up(self, save: Save, phones: bool) -> None:
        table = self._table
        table.take_up(save)
        if table.night.match is None:
            switching.go_back_to(table, table.night.unfinished[-1])
        recognise_again(table)
        timetable.drop_a_time_that_has_gone(table)
        if phones or table.facts.room:
            try:
                await table.open_phones()
            except UserError as error:
                await table.say("table.no_phones", reason=error)
        await self.host()

    async def _offer_unfinished(self) -> Save | None:
        table = self._table
        try:
            save = await asyncio.to_thread(saves.open_latest)
        except UserError as error:
            table.show("night.damaged_save", reason=error)
            return None
        if save is None:
            return None
        with ExitStack() as declining:
            declining.callback(save.file.release)
            waiting = [match for match in save.journal.night.unfinished if match.status != "shelved"]
            if not waiting:
                return None
            players = tuple(seat.name for seat in waiting[-1].seated)
            if await table.confirm("night.unfinished", game=name_of(table, waiting[-1].game), players=players):
                declining.pop_all()
                return save
            save.journal.add(Entry(tuple(Marked(match.id, "shelved") for match in waiting)))
            with suppress(OSError):  # then it is offered again
                await asyncio.to_thread(save.write)
        return None

    async def _prepare(self) -> None:
        table, wish = self._table, self._table.facts.wish
        if put_aside := [match for match in switching.waiting(table.night) if match.game.key == wish]:
            switching.go_back_to(table, put_aside[-1])
            return
        await welcome_guests(table)
        await make_room(table)
        if len(table.players) not in any_game():
            with table.aside():
                await gather(table, any_game(), offer_last=False)
        elif newcomers := hellos.newcomers(table):
            await hellos.greet(table, newcomers)
        elif wish in GAMES and len(table.players) in GAMES[wish].players:
            await self._set_up(GAMES[wish])
        else:
            await ask_which_game(table)

    async def _set_up(self, game: Game[Any, Any]) -> None:
        table, seats = self._table, self._table.night.seats
        if self._is_news(game.key, seats):
            await table.say("night.starting", game=name_of(table, game), players=table.players)
            await look_back(table, game.key)
        await by_ear.remember_the_blind(table)
        setup = await game.set_up(table, self._chance)
        setup, slots = await length.at_planned_length(table, game, setup, self._usual_rounds)
        if (table.facts.wish, table.night.seats) == (game.key, seats):
            began = Began(f"game-{secrets.token_hex(4)}", game.key, by_id(table.night, setup), seats, self._day)
            table.record(timetable.beginning(table, began.match, slots), began)
            await table.household.stored()
            if match := table.night.match:
                self._report_start(match)

    def _report_start(self, match: Match) -> None:
        self._opened, self._said = match.id, None
        self._table.report("start", game=match.game.key, players=list(match.state.setup.players))

    def _is_news(self, *subject: object) -> bool:
        said, self._said = self._said, subject
        return said != subject

    # During one

    async def _narrate(self, game: Game[Any, Any]) -> None:
        table = self._table
        events, state = table.news.popleft()
        table.new_paragraph()
        await game.narrate(table, [event for event in events if not isinstance(event, Arrived)], state)
        for event in events:
            if isinstance(event, Arrived):
                await table.say("seat_changes.arrived", player=event.player)

    async def _follow_script(self, match: Match) -> None:
        table, heard = self._table, self._table.conversation.last
        move = await game_of(match).next_move(table, match.state)
        if table.conversation.script is Script.UNDONE:
            return
        last = table.conversation.last
        moved, by = table.move(move, match), last.answer if last and last is not heard else None
        if table.state is match.state:
            await table.attempt(moved, by=by)
        else:
            with suppress(IllegalMove):  # a phone was quicker
                table.record(moved, by=by)

    # After one

    async def _ask_again(self, match: Match) -> None:
        """Until the table moves on, the last move can still be undone."""
        table, night = self._table, self._table.night
        if len(played(night)) > 1 and not match.is_practice and self._is_news(match.id, match.winners):
            tally = [Line("night.wins", player=player, wins=wins) for player, wins in night.wins.most_common()]
            await table.say("night.tally", tally=tally)
        aside = [other.game for other in switching.waiting(night) if other.status == "aside"]
        prompt, planned = next_by_the_clock(table) or (Line("night.again"), None)
        prompt = Line("switch.again", game=name_of(table, aside[-1])) if aside else prompt
        answer = await table.ask(Question("again"), prompt)
        if answer.meaning == "no":
            raise Quit
        if answer.meaning in SEAT_CHANGES:
            with table.aside():
                await change_seats(table, answer)
        else:
            again = aside[-1].key if aside else planned or (match.game.key if self._one_game else "other")
            overtime = {"ends_at": None, "lineup": ()} if timetable.time_is_up(table) else {}
            table.note(wish=again if answer.meaning == "yes" else answer.meaning, **overtime)

    async def _say_goodbye(self) -> None:
        table, household = self._table, self._table.household
        if won := next((match for match in table.night.matches.values() if match.status == "won"), None):
            table.record(Marked(won.id, "ended"))
        if await keeping.keep_up(table, for_good=True):
            household.store("game", household.save.put_away)
        elif table.night.matches:
            household.store("game", household.save.write)
        await household.stored()
        household.save.file.release()
        for game in GAMES.values() if table.night.under_way is None else ():
            await game.encore(table, [match for match in table.night.matches.values() if match.game.key == game.key])
        if won:
            await keeping.mention(table, won)
        if table.night.unfinished:
            await table.say("night.not_saved" if "game" in household.failing else "night.saved")
        else:
            await table.say("night.goodbye")
