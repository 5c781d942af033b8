"""The host's own deck by ear and on paper, whatever is being played."""

from engine.top_face.state import State
from host.games.top_face.own_screen import open_print_page
from host.runtime.command import command
from host.runtime.table import Table
from host.understanding.questions import Act
from prompts.faces import Face, load_faces, load_traits


@command("open_print")
async def print_cards(table: Table, act: Act) -> None:
    await open_print_page(table)


@command("have_printed")
async def use_printed_cards(table: Table, act: Act) -> None:
    for_clues, state = table.facts.own_deck and not table.facts.all_see, _in_play(table)
    table.note(act, printed=True, box=True, own_deck=for_clues or None)
    await table.say("top_face.print.next_game" if state and not state.boxed else "top_face.print.have")


@command("describe")
async def describe(table: Table, act: Act) -> None:
    faces, state, number = load_faces(), _in_play(table), act.number
    if state and state.boxed and not table.facts.printed:
        await table.say("top_face.describe.boxed")
    elif number is None or not 1 <= number <= len(faces):
        await table.say("top_face.describe.which", count=len(faces))
    else:
        gone = state and not state.boxed and number not in state.grid
        await table.say(f"top_face.describe.{'gone' if gone else 'card'}", card=number, looks=looks(faces[number - 1]))


def _in_play(table: Table) -> State | None:
    return table.state if isinstance(table.state, State) else None


def looks(face: Face) -> str:
    """A feature at rest goes without saying."""
    traits = load_traits()
    shown = (face.clues[feature] for feature, value in face.features.items() if traits[feature][value].make)
    return " ".join((*shown, face.colour_clue))
