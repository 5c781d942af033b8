"""What each player did in a game of Top Face!, for the group's records."""

from collections.abc import Iterator

from engine.top_face.events import FaceFound, FaceMissed
from engine.top_face.state import State
from host.journal.rules import Doing


def deeds(state: State) -> Iterator[Doing]:
    for event in state.history:
        match event:
            case FaceFound(maker, finder):
                yield Doing(finder, "guessed", maker)
                yield Doing(maker, "was_guessed", finder)
            case FaceMissed(maker):
                yield Doing(maker, "was_missed")
