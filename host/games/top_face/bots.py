"""How the host's own players find a face: from a seat's view, and a glimpse of the face that is being made."""

from collections.abc import Collection, Sequence
from math import log
from random import Random

from engine.top_face.seats import face_is_to_come
from engine.top_face.state import Clue, State
from engine.top_face.view import View
from host.faces.traits import all_traits

NOTICED, MISREAD = 0.65, 0.08  # of a face's features. That finds about seven faces in ten.
SEARCH_SECONDS = 14  # the median, which leaves a person who has only words to go by a fair chance


def glimpse(state: State, maker: str, chance: Random) -> tuple[Clue, ...]:
    """All that a bot learns of a secret card. A face shows no colour and no number, and nothing before it is made."""
    if face_is_to_come(state):
        return ()
    seen = []
    for feature, value in state.setup.faces[state.hands[maker] - 1]:
        if feature != "colour" and (luck := chance.random()) < NOTICED + MISREAD:
            seen.append((feature, value if luck < NOTICED else chance.choice([*all_traits()[feature]])))
    return tuple(seen)


def likeliest_cards(
    seen: View, faces: Sequence[Collection[Clue]], traits: Collection[Clue], chance: Random
) -> list[int]:
    """Those on the table, the best fit first."""
    cards = [card for card in seen.grid if card != seen.card]
    chance.shuffle(cards)
    return sorted(cards, key=lambda card: -sum(trait in faces[card - 1] for trait in traits))


def search_seconds(seen: View, chance: Random) -> float:
    return chance.lognormvariate(log(SEARCH_SECONDS * (1.5 if seen.easy else 1)), 0.35)
