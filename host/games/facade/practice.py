"""Facade with the host's own players at the table: their moves come before the usual cue card.

There is no pick of the round, since most of the compliments are the host's.
"""

from random import Random

from engine.changes import Finish
from engine.facade import moves
from engine.facade.state import Phase, State
from engine.facade.view import view
from host.games.facade import bots, favourites, script
from host.games.facade.narrator import is_performed
from host.runtime.table import Table


async def next_move(table: Table, state: State) -> moves.Move:
    if not (own := table.night.bots):
        return await favourites.next_move(table, state)
    if set(own).issuperset((*state.seated, *state.arriving, *state.resting)):
        return Finish()
    writers = (player for player in state.round.players if player in own and player not in state.round.compliments)
    if state.phase is Phase.WRITING and (bot := next(writers, None)):
        seen, seed = view(state, bot), state.setup.seed
        target = bots.target_for(seen, bot, Random(f"{seed}/{seen.round}/{bot}/{seen.topic}"))
        return moves.HandIn(bot, target, bots.compliment_for(seen, bot, target, seed))
    if state.phase is Phase.REVEAL and (author := state.unrevealed[0]) in own:
        if (compliment := state.round.compliments.get(author)) and is_performed(state, author):
            await table.say("practice.performs", author=author, text=compliment.text)
        return moves.TurnOver(author)
    if state.phase is Phase.VOTE and set(own).issuperset(state.undecided):
        return moves.Ballots(state.undecided, bots.vetoes(view(state, state.undecided[0])))
    return await script.next_move(table, state)
