"""A pair goes by one name in a list of seats, where "Ana and Ben and Cy" would hide who is with whom."""

from host.conversation.line import Line
from host.runtime.table import Table
from host.understanding.names import members


def in_teams(table: Table, line: Line, seed: int) -> Line:
    """The game's seed picks which of the two lends their name, so both get a turn."""

    def called(value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(called, value))
        if isinstance(value, str) and len(pair := members(value)) > 1:
            return table.words("finale.team", name=pair[seed % len(pair)])
        return value

    return Line(line.key, **{name: called(value) for name, value in line.slots.items()})
