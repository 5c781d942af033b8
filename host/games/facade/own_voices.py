"""Whether the keepsakes may hold the players' voices. Nothing is stored without a yes, and a refusal is for good."""

from host.conversation.line import Line
from host.games.facade import keepsakes
from host.journal.night import Match
from host.runtime.command import Who, command
from host.runtime.table import Table
from host.understanding.questions import Act, Question

ANSWER_SECONDS = 10
OBJECTION_SECONDS = 4


async def ask_once(table: Table, match: Match) -> None:
    """Silence is a no. A game that was typed has no sound to ask about."""
    if table.facts.voices_kept is not None or not any(
        line.recording in table.recordings for line in keepsakes.for_pages(match)
    ):
        return
    answer = await table.listen(Question("confirm"), Line("keepsake.voices.ask"), seconds=ANSWER_SECONDS)
    if answer and answer.meaning == "yes":
        await keep.serve(table, answer)
    else:
        table.note(voices_kept=())
        if answer:
            await table.say("keepsake.voices.none")


@command("keep_voices", by=Who.PLAYER)
async def keep(table: Table, act: Act) -> None:
    """One quick yes does not decide for all: the others have their say before anything is written."""
    if not (table.speech.listens or table.recordings):
        await table.say("keepsake.voices.no_ears")
        return
    with table.aside():
        if act.is_command and not await table.make_sure("keepsake.voices.make_sure"):
            await table.say("table.left_alone")
            return
        question, prompt = Question("confirm", phrases="voice_refusal"), Line("keepsake.voices.objections")
        answer = await table.listen(question, prompt, seconds=OBJECTION_SECONDS)
        while answer and answer.meaning == "not_mine" and await _leave_out(table, answer):
            answer = await table.listen(question, seconds=OBJECTION_SECONDS)
        if answer and answer.meaning == "no":
            await keep_none.serve(table, answer)
        elif answer is None or answer.meaning == "yes":
            here = (person for seat in table.night.seats for person in seat.people)
            table.note(act, voices_kept=tuple(dict.fromkeys((*(table.facts.voices_kept or ()), *here))))
            await table.say("keepsake.voices.kept")


@command("keep_no_voices")
async def keep_none(table: Table, act: Act) -> None:
    """It is the host's own entry, so that nobody's undo brings the sound back."""
    table.note(voices_kept=())
    table.look_again()
    await table.say("keepsake.voices.none")


@command("not_my_voice", by=Who.OWNER)
async def refuse(table: Table, act: Act) -> None:
    await _leave_out(table, act)


async def _leave_out(table: Table, act: Act) -> bool:
    """False if the host could not learn who refused, and so keeps no voice at all."""
    if not (act.player or act.seat):  # a voice may be taken for another's, and here that would store the wrong one
        question = Question("players", phrases="someone")
        named = await table.listen(question, Line("keepsake.voices.whose"), seconds=ANSWER_SECONDS)
        if named is None or named.player is None:
            await keep_none.serve(table, act)
            return False
        act = named
    people = await table.people_meant(act)
    table.note(voices_refused=tuple(dict.fromkeys((*table.facts.voices_refused, *people))))
    table.look_again()
    await table.say("keepsake.voices.left_out", players=tuple(person.name for person in people))
    return True
