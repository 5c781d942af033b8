"""Facade, as the loop sees it."""

from collections.abc import Hashable, Mapping
from typing import get_args

from engine.facade import game, moves, picking
from engine.facade.state import PLAYERS, USUAL_ROUNDS, Phase, Setup, State
from host.conversation.line import Line
from host.games.facade import (
    answers,
    dictating,
    favourites,
    flags,
    keepsakes,
    made_topics,
    narrator,
    own_voices,
    practice,
    reading_back,
    script,
    topic_bans,
)
from host.games.facade.chronicle import chronicle
from host.games.facade.controls import FacadeControls
from host.games.facade.deeds import deeds
from host.games.game import Game, Pace, Undoing
from host.runtime.command import declared_in
from host.storage.settings import Settings

# Estimates: see docs/evening.md.
TALK_SECONDS = 30
READING_SECONDS = 12


class Facade(Game[State, moves.Move]):
    key = "facade"
    players = PLAYERS
    setup_type = Setup
    move_types = get_args(moves.Move)
    controls = FacadeControls
    commands = declared_in(topic_bans, answers, dictating, favourites, made_topics, own_voices, reading_back)
    recap = staticmethod(answers.recap)
    answers = answers.SHARED
    start = staticmethod(game.start)
    apply = staticmethod(game.apply)
    set_up = staticmethod(script.set_up)
    next_move = staticmethod(practice.next_move)
    corrected = staticmethod(favourites.corrected)
    narrate = staticmethod(favourites.narrate)
    conclude = staticmethod(narrator.conclude)
    deeds = staticmethod(deeds)
    afterwards = staticmethod(script.afterwards)
    encore = staticmethod(favourites.replay)
    chronicle = staticmethod(chronicle)
    retell = staticmethod(reading_back.retell)
    read_page = staticmethod(reading_back.read_page)
    keepsakes = staticmethod(keepsakes.for_pages)

    def seated(self, state: State) -> tuple[str, ...]:
        return (*state.seated, *state.arriving)

    def winners(self, state: State) -> tuple[str, ...] | None:
        return state.winners if state.phase is Phase.OVER else None

    def scores(self, state: State) -> Mapping[str, int]:
        return state.petals

    def undoing(self, move: moves.Move, before: State) -> Undoing | None:
        match move:
            case moves.ReadOut(author) | moves.HandIn(author) if before.phase is not Phase.WRITING:
                return Undoing(Line("facade.undo.compliment", author=author))
            case moves.PensDown():
                return Undoing(Line("facade.undo.pens_down"))
            case moves.Challenge(author, flag=None):
                return Undoing(Line("facade.undo.challenge", author=author))
            case moves.Ballots() if before.round.vote:
                return Undoing(Line("facade.undo.vote", author=before.round.vote.author))
            case moves.CallForPicks():
                return Undoing(Line("favourites.undo_call"))
            case moves.Pick():
                return favourites.undoing(move, before)
            case moves.Resolve() if not picking.is_picking(before):
                number = before.round.number
                return Undoing(Line("facade.undo.scoring", number=number), Line("facade.undo.reopen", number=number))
            case moves.Applaud():
                return Undoing(Line("facade.undo.applause"))
            case moves.SwapCard(player):
                return Undoing(Line("facade.undo.card", player=player))
            case moves.Reword(author=author):
                return Undoing(Line("facade.undo.rewording", author=author))
            case moves.NewTopic():
                return Undoing(Line("facade.undo.topic"))
        return None

    def pace(self, settings: Settings, players: int) -> Pace:
        writing = settings.writing_seconds or Settings().writing_seconds
        return Pace(writing + TALK_SECONDS + READING_SECONDS * players, USUAL_ROUNDS, fewest=3)

    def length(self, state: State) -> tuple[int, int]:
        return min(state.rounds, state.round.number + (state.phase is Phase.BETWEEN_ROUNDS)), state.rounds

    def outlasts_undo(self, move: moves.Move) -> bool:
        return isinstance(move, moves.HandIn | moves.Reword)

    def timed(self, state: State) -> Hashable:
        return (state.round.number, state.round.topic) if state.phase is Phase.WRITING else None

    def timer_setting(self, state: State) -> str:
        return "tiebreak_seconds" if state.round.is_tiebreak else "writing_seconds"

    def calls(self, state: State) -> tuple[str, ...]:
        if state.phase is Phase.VOTE:
            return ("why", "why_flag")
        if flags.was_just_settled(state):
            return ("veto", "why", "why_flag", "ease_off")
        return ("veto",) if state.phase in (Phase.REVEAL, Phase.VETO_WINDOW) and state.round.revealed else ()

    def standings(self, state: State) -> Mapping[str, str]:
        return {player: f"✿ {state.petals[player]}" + " ▯" * len(state.hands[player]) for player in state.seated}
