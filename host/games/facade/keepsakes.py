"""The compliments of a game that are to be kept."""

from dataclasses import replace

from engine.changes import Finish
from engine.facade.game import apply
from engine.facade.picking import favourites
from engine.facade.state import Phase, State
from host.journal.night import Match, Night
from host.keepsake.layout import Paid


def latest(night: Night) -> Match | None:
    """The last game that has compliments to keep."""
    of_facade = (match for match in reversed([*night.matches.values()]) if isinstance(match.state, State))
    return next(filter(lines, of_facade), None)


def for_pages(match: Match, /, *, scored_only: bool = False) -> list[Paid]:
    """Of a practice game, only what one person said to another."""
    said, theirs = lines(match, scored_only=scored_only), {seat for seats in match.pages.values() for seat in seats}
    return [line for line in said if not match.is_practice or len({line.author, line.target} & theirs) == 2]


def lines(match: Match, /, *, scored_only: bool = False) -> list[Paid]:
    """All that have been read out, and neither vetoed nor dropped."""
    state: State = match.state
    if match.status == "ended" and state.phase is not Phase.OVER:  # it was begun again
        state, _ = apply(state, Finish())
    rounds = {past.round.number: past.round for past in state.history}
    picked = {(past.round.number, each.author) for past in state.history for each in favourites(past)}
    return [
        replace(
            Paid(compliment.author, compliment.target, compliment.topic, compliment.text, number, compliment.recording),
            is_favourite=(number, compliment.author) in picked,
        )
        for number, round in sorted((rounds if scored_only else {state.round.number: state.round} | rounds).items())
        for compliment in round.standing
        if compliment.author not in round.unkept
    ]
