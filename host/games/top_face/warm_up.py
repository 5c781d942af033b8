"""Before the first face everybody shouts once, so that the listener knows how loudly each of them does."""

from host.conversation.line import Line
from host.runtime.table import Table
from host.understanding.names import members
from host.understanding.questions import Question

SHOUT_SECONDS = 5
MOST_SILENCES = 2  # in a row; then nobody wants to


async def warm_up(table: Table) -> None:
    """A table that would not say hello is not asked."""
    known = [seat for seat in table.players if table.voices and any(name in table.voices for name in members(seat))]
    if not (seats := [seat for seat in known if seat not in table.warmed_up and table.speech.listens]):
        return
    table.warmed_up.update(seats)
    await table.say("warm_up.invite")
    silences = 0
    for seat in seats:
        answer = await table.listen(Question("warm_up", seat), Line("warm_up.call", player=seat), seconds=SHOUT_SECONDS)
        silences = 0 if answer else silences + 1
        if silences == MOST_SILENCES or (answer and not (answer.spoken and answer.meaning == "shout")):
            await table.say("hellos.skipped")
            return
    await table.say("warm_up.thanks")
