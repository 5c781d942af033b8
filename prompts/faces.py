"""The host's own deck of faces, with the words for making and for finding each."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from prompts import document


@dataclass(frozen=True)
class Trait:
    """One value of one feature, such as eyes that wink."""

    label: str
    brief: str  # as in "it has raised eyebrows"
    clue: str  # what a guesser would see
    make: str = ""  # what the player does; empty where that is nothing


@dataclass(frozen=True)
class Face:
    number: int
    colour: str
    features: Mapping[str, str]  # {"brows": "raised", "eyes": "wink", ...}
    clues: Mapping[str, str]  # a spoken sentence for each feature
    colour_clue: str
    description: str  # how to make the face, for a player who cannot see the card


def load_traits() -> dict[str, dict[str, Trait]]:
    """Each feature's values, from brows down to hands."""
    return {
        feature: {value: Trait(**words) for value, words in values.items()}
        for feature, values in document("faces")["features"].items()
    }


def load_colours() -> dict[str, Trait]:
    return {colour: Trait(**words) for colour, words in document("faces")["colours"].items()}


@cache
def load_faces() -> tuple[Face, ...]:
    """The whole deck, in the order of the cards' numbers."""
    traits, colours = load_traits(), load_colours()
    faces = []
    for number, card in enumerate(document("faces")["faces"], start=1):
        shown = {feature: values[card[feature]] for feature, values in traits.items()}
        faces.append(
            Face(
                number=number,
                colour=card["colour"],
                features={feature: card[feature] for feature in traits},
                clues={feature: trait.clue for feature, trait in shown.items()},
                colour_clue=colours[card["colour"]].clue,
                description=" ".join(trait.make for trait in shown.values() if trait.make),
            )
        )
    return tuple(faces)
