"""One game after another, until the table has had enough."""

import random
from collections import Counter
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from typing import Any

from host.errors import UserError
from host.games.catalogue import GAMES
from host.games.game import Game
from host.games.match import Match
from host.night.players import ANY_GAME, change_seats, gather, take_seats
from host.storage.saves import Save, claimed, discard, latest_save, new_journal, read_save
from host.table.line import Line
from host.table.signals import Quit, Reenter
from host.table.table import Table
from host.understanding.questions import Question

SEAT_CHANGES = ("join", "leave", "new_players")


class Night:
    def __init__(self, table: Table, seed: int | None = None) -> None:
        self._table = table
        self._chance = random.Random(seed)
        self._one_game = False  # "again" means the same game
        self._farewell = "night.goodbye"

    async def until_quit(self, evening: Awaitable[None]) -> bool:
        """Run `play` or `resume`, and say goodbye however it ends. False if the input has ended too."""
        for_good = False
        try:
            await evening
        except Quit as quit:
            for_good = quit.for_good
        with suppress(Quit):
            await self._table.say(self._farewell)
        return not for_good

    async def play(self, game: str | None = None, *, phones: bool = False) -> None:
        """Ask for whatever is not known yet. Players who were given are already seated."""
        table = self._table
        self._one_game = game is not None
        await table.say("night.welcome")
        if game is None and not table.players and (save := await self._offer_unfinished()):
            await self.resume(save, phones=phones)
            return
        if phones:
            await table.use_phones()
        if not table.players:
            wish = await gather(table, GAMES[game].players if game else ANY_GAME)
            game = wish or game
        elif phones:
            await table.listen(Question("ready"), Line("night.take_seats"))
        await self._go_on(await self._begin(await self._choose(game)), resumed=False)

    async def resume(self, save: Save, *, phones: bool = False) -> None:
        self._table.notes.update(save.notes)
        self._table.seat(save.setup.players)
        if phones or save.notes.get("phones"):
            try:
                await self._table.use_phones()
            except UserError as error:
                await self._table.say("table.no_phones", reason=error)
        await self._go_on(save, resumed=True)

    async def _offer_unfinished(self) -> Save | None:
        table = self._table
        if (path := latest_save()) is None:
            return None
        try:
            with claimed(path):
                save = read_save(path, GAMES)
                if save.notes.get("declined"):
                    return None
                if await table.confirm("night.unfinished", game=self._name(save.game), players=save.setup.players):
                    return save
                table.household.store(lambda: save.journal.add_notes({"declined": True}))
        except UserError as error:
            table.show("night.damaged_save", reason=error)
        return None

    async def _go_on(self, save: Save, *, resumed: bool) -> None:
        while (wish := await self._play_out(save, resumed=resumed)) != "no":
            if wish == "yes":
                wish = save.game.key if self._one_game else ""
            save, resumed = await self._begin(await self._choose(wish)), False

    async def _choose(self, wish: str | None) -> Game[Any, Any]:
        table = self._table
        if len(table.players) not in ANY_GAME:
            await gather(table, ANY_GAME, offer_last=False)
        while True:
            game = GAMES.get(wish or "")
            if game and len(table.players) in game.players:
                return game
            if game:
                await table.say(
                    "night.does_not_fit", game=self._name(game), fewest=game.players[0], most=game.players[-1]
                )
            family = wish if any(other.family == wish for other in GAMES.values()) else None
            fitting = [g for g in GAMES.values() if len(table.players) in g.players and family in (None, g.family)]
            suggestion = self._suggest(fitting)
            others = tuple(self._name(other) for other in fitting if other is not suggestion)
            pitch = table.words(f"games.{suggestion.key}.pitch")
            key = f"night.which_{family}" if family else "night.which_game"
            prompt = Line(key, game=self._name(suggestion), pitch=pitch, others=others)
            answer = await table.ask(Question("game"), prompt)
            if answer.meaning in SEAT_CHANGES:
                await change_seats(table, answer)
            wish = suggestion.key if answer.meaning == "suggested" else answer.meaning

    def _suggest(self, games: Sequence[Game[Any, Any]]) -> Game[Any, Any]:
        """The one that suits the table and has been played least tonight."""
        played = Counter(self._table.notes.get("played", ()))
        return min((game for game in games if game.suits(self._table)), key=lambda game: played[game.key])

    async def _begin(self, game: Game[Any, Any]) -> Save:
        table = self._table
        await table.say("night.starting", game=self._name(game), players=table.players)
        setup = await game.set_up(table, self._chance)
        journal = new_journal(game.key)
        table.household.store(lambda: journal.begin(game.key, setup, table.notes))
        return Save(game, setup, [], table.notes, journal)

    async def _play_out(self, save: Save, *, resumed: bool) -> str:
        """Gives the answer to "again?". Until then the last move can still be undone, so the save is kept."""
        table, game = self._table, save.game
        with claimed(save.journal.path):
            match = table.match = Match(table, game, save.setup, save.moves, save.journal)
            table.report("start", game=game.key, players=list(save.setup.players))
            try:
                if resumed:
                    table.note(declined=False)
                    with suppress(Reenter):
                        await table.say("night.welcome_back", game=self._name(game))
                        await match.recap()
                while True:
                    await match.run()
                    if answer := await self._ask_again(match):
                        return answer
                    table.seat(save.setup.players)
            except Quit:
                if not match.concluded:
                    saved = table.household.store(save.journal.flush)
                    self._farewell = "night.saved" if saved else "night.not_saved"
                raise
            finally:
                table.match = None
                table.floor.stale = False
                table.stop_timer()
                if match.concluded:
                    await self._pack_away(match, save)

    async def _ask_again(self, match: Match) -> str | None:
        """None if an undo has reopened the game."""
        table = self._table
        if match.game.seated(match.state) != table.players:
            take_seats(table, match.game.seated(match.state))
        with suppress(Reenter):
            await self._say_tally(match)
        while match.concluded:
            table.floor.stale = False
            with suppress(Reenter):
                answer = await table.ask(Question("again"), Line("night.again"))
                if answer.meaning not in SEAT_CHANGES:
                    return answer.meaning
                with table.aside():
                    await change_seats(table, answer)
        return None

    async def _say_tally(self, match: Match) -> None:
        table = self._table
        if table.notes.get("played"):
            wins = self._tally(match).most_common()
            tally = " ".join(table.words("night.wins", player=player, wins=count) for player, count in wins)
            await table.say("night.tally", tally=tally)

    async def _pack_away(self, match: Match, save: Save) -> None:
        table = self._table
        table.note(tally=dict(self._tally(match)), played=[*table.notes.get("played", ()), match.game.key])
        line = match.game.pack_away(table, match.state)
        discard(save.journal)
        for outlet in table.outlets:
            outlet.changed(None, None, ())
        if line:
            await table.say(line.key, **line.slots)

    def _tally(self, match: Match) -> Counter[str]:
        return Counter(self._table.notes.get("tally", {})) + Counter(match.winners)

    def _name(self, game: Game[Any, Any]) -> str:
        return self._table.words(f"games.{game.key}.name")
