"""The host's own deck by ear and on paper, whatever is being played."""

from engine.top_face.state import Phase, State
from host.conversation.line import Line
from host.games.top_face import private, riddles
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
    guesser = _in_the_window(table, state, act) if state else None
    if state and state.boxed and not table.facts.printed:
        await table.say("top_face.describe.boxed")
    elif state and guesser and number is None:
        await private.confide(table, guesser, riddles.described(state, state.riddles[guesser]))
    elif number is None or not 1 <= number <= len(faces):
        await table.say("top_face.describe.which", count=len(faces))
    else:
        gone = state and not state.boxed and number not in state.grid
        line = Line(f"top_face.describe.{'gone' if gone else 'card'}", card=number, looks=looks(faces[number - 1]))
        await (private.confide(table, guesser, line) if guesser else table.say(line))


def _in_the_window(table: Table, state: State, act: Act) -> str | None:
    """Whoever is choosing from clues, if it may be they who ask: the cards that they ask about are a secret."""
    choosing = state.still_guessing if state.phase is Phase.CLUES else ()
    by_ear = (player for player in choosing if not table.has_phone(player))
    return (act.seat if act.seat in choosing else None) if act.seat else next(by_ear, None)


def _in_play(table: Table) -> State | None:
    return table.state if isinstance(table.state, State) else None


def looks(face: Face) -> str:
    """A feature at rest goes without saying."""
    traits = load_traits()
    shown = (face.clues[feature] for feature, value in face.features.items() if traits[feature][value].make)
    return " ".join((*shown, face.colour_clue))
