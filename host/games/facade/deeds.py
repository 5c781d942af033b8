"""What each player did in a game of Facade, for the group's records. Nothing vetoed counts as a compliment."""

from collections.abc import Iterator

from engine.facade.events import Aimed, CardDrawn, Reason
from engine.facade.state import State
from host.journal.rules import Doing

# What the admirers did, and what befell their target
OUTCOMES = {
    Reason.BLOCKED: ("was_blocked", "blocked"),
    Reason.LONE_ADMIRER: ("stole", "was_robbed"),
    Reason.TWO_ADMIRERS: ("stole", "was_robbed"),
    Reason.CROWD: ("crowded", "was_crowded"),
}


def deeds(state: State) -> Iterator[Doing]:
    for compliment in state.played:
        if compliment.author == compliment.target:
            yield Doing(compliment.author, "defended")
        else:
            yield Doing(compliment.author, "complimented", compliment.target)
            yield Doing(compliment.target, "was_complimented", compliment.author)
    for past in state.history:
        yield from (Doing(author, "was_vetoed") for author, vetoed in past.round.vetoed.items() if vetoed)
        for event in past.scoring:
            match event:
                case CardDrawn(player):
                    yield Doing(player, "drew_card")
                case Aimed(target, admirers, reason):
                    for admirer in admirers:
                        yield Doing(admirer, OUTCOMES[reason][0], target)
                        yield Doing(target, OUTCOMES[reason][1], admirer)
