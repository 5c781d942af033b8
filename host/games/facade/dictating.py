"""New words for a compliment, said again or typed, and the offer to fill in those that the host could not make out."""

from engine.facade import moves
from host.conversation.line import Line
from host.games.facade import delivering, keepsakes, rehearing
from host.journal.night import Match
from host.keepsake.layout import Paid
from host.runtime.command import command
from host.runtime.table import Table
from host.understanding.questions import Act, Question
from host.understanding.words import plain_words

ANSWER_SECONDS = 20
WORDING = Question("compliment", phrases="wording")


def gaps(match: Match) -> list[Paid]:
    """Those that had words, unlike one of which only the target was given."""
    return [line for line in keepsakes.for_pages(match) if line.recording and not line.text]


async def offer_once(table: Table, match: Match) -> None:
    """It needs no answer."""
    if not table.facts.gaps_offered and (count := len(gaps(match))):
        table.note(gaps_offered=True)
        await table.say("keepsake.gaps.offer_phones" if table.phones else "keepsake.gaps.offer", count=count)


@command("fill_gaps")
async def fill_gaps(table: Table, act: Act) -> None:
    """From a phone, only that player's own. Silence passes one over, and "never mind" ends it."""
    await table.recordings.reheard(rehearing.PATIENCE_SECONDS)
    rehearing.catch_up(table)
    match = keepsakes.latest(table.night)
    if match is None or not (lines := [line for line in gaps(match) if may_change(act, match, line)]):
        await table.say("keepsake.gaps.none")
        return
    for line in lines:
        if line not in gaps(table.night.matches[match.id]):  # mended or dropped meanwhile
            continue
        whom = "self" if line.author == line.target else "other"
        await table.say(f"keepsake.gaps.next.{whom}", author=line.author, target=line.target, topic=line.topic)
        await delivering.play(table, line)
        answer = await table.listen(WORDING, Line("keepsake.gaps.ask"), seconds=ANSWER_SECONDS)
        if answer and not answer.text:
            break
        if answer:
            await reword(table, match, line, answer, by=act)
    await table.say("keepsake.gaps.done")


def may_change(act: Act, match: Match, line: Paid) -> bool:
    """A voice is never a lock."""
    return not act.by or act.spoken or not {line.author, line.target}.isdisjoint(match.pages.get(act.by, ()))


async def reword(table: Table, match: Match, line: Paid, answer: Act, *, by: Act) -> None:
    """The giver's recording stays with it, since it was the words that were wrong."""
    if not may_change(answer, match, line):
        await table.say("keepsake.not_yours", players=tuple(dict.fromkeys((line.author, line.target))))
    elif not (text := await _sure_words(table, line, answer)):
        await table.say("keepsake.unsure")
    else:
        mended = moves.Reword(line.round, line.author, text, answer.doubtful if answer.sure else ())
        if await table.attempt(table.move(mended, match), by=by):
            await table.say("keepsake.mended", text=text)


async def _sure_words(table: Table, line: Paid, answer: Act) -> str:
    """Two sayings that were written down alike are as good as one that is sure."""
    if answer.sure:
        return _without_opening(table, answer.text)
    heard = [answer.text]
    if again := table.recordings.get(rehearing.hold(table, answer, WORDING)):
        await table.recordings.reheard(rehearing.PATIENCE_SECONDS)
        if again.careful and again.careful.sure:
            return _without_opening(table, again.careful.text)
        heard += [again.careful.text] if again.careful else []
    before = table.recordings.get(line.recording)
    known = [plain_words(each.text) for each in (before.first, before.careful) if each] if before else []
    return next((text for each in heard if plain_words(text := _without_opening(table, each)) in known), "")


def _without_opening(table: Table, text: str) -> str:
    aimed = table.understanding.aimed(text, Question("compliment"))
    return aimed.text if aimed else text
