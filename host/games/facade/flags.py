"""The host's own doubts about a compliment: raising one, saying why, and offering to raise fewer."""

from collections.abc import Sequence

from engine.facade import moves
from engine.facade.state import Compliment, Phase, Round, State, Vote
from host.commands.flag_level import ease_off, flag_level
from host.conversation.line import Line
from host.flagging.kinds import Kind
from host.games.facade.rehearing import PATIENCE_SECONDS, as_best_heard
from host.runtime.table import Table
from host.understanding.questions import Question

STINGS_OTHERS = (Kind.crude, Kind.insult, Kind.stereotype)  # any other thorn in a self-compliment is one's own affair
OFFER_SECONDS = 10
KEPT_BEFORE_OFFER = 2


def begin_judging(table: Table, state: State, compliment: Compliment) -> None:
    """The flagger works while the host talks."""
    if compliment.text and flag_level(table) != "off":
        cards = [card.text for card in state.hands[compliment.author]]
        table.flagger.begin(
            compliment.text, topic=compliment.topic, cards=cards, players=table.names, doubtful=compliment.doubtful
        )


async def thorns(table: Table, state: State, compliments: Sequence[Compliment]) -> list[Kind | None]:
    for compliment in compliments:
        begin_judging(table, state, compliment)
    kinds = await table.flagger.verdicts([compliment.text for compliment in compliments], flag_level(table))
    return [
        kind if compliment.target != compliment.author or kind in STINGS_OTHERS else None
        for compliment, kind in zip(compliments, kinds, strict=True)
    ]


async def next_flag(table: Table, state: State) -> moves.Challenge | None:
    heard = (as_best_heard(table, compliment) for compliment in state.round.standing)
    unjudged = [c for c in heard if c.text and c.author not in (*state.round.vetoed, *table.night.bots)]
    kinds = await thorns(table, state, unjudged)
    if table.flagger.take_fault():
        await table.say("speech.no_flagger")
    if table.flagger.take_trouble():
        await table.say("facade.llm_trouble")
    flagged = ((compliment.author, kind.value) for compliment, kind in zip(unjudged, kinds, strict=True) if kind)
    return next((moves.Challenge(*each) for each in flagged), None)


async def late_flag(table: Table, state: State) -> moves.Challenge | None:
    """Before the round is scored: the last compliments may have been heard again only while vetoes were asked for."""
    if flag_level(table) == "off" or not any(each.recording in table.recordings for each in state.round.standing):
        return None
    await table.recordings.reheard(PATIENCE_SECONDS)
    return await next_flag(table, state)


async def reason(table: Table, text: str, kind: str) -> list[Line]:
    """Nothing is quoted of what the family filter bleeps: a few words cut out of it could slip past."""
    words = await table.flagger.telling_words(text) if text and table.clean(text) == text else ""
    question = "simple" if table.facts.audience == "little_ones" else kind
    return [*([Line("facade.telling_words", words=words)] if words else []), Line(f"facade.thorn.{question}")]


async def explain(table: Table, state: State, author: str | None = None) -> None:
    """The open vote, or else the latest flag, of all or for this author. What was vetoed is never said again."""
    if (vote := state.round.vote) and not vote.flag and author in (None, vote.author):
        await table.say("facade.why.challenged")
        return
    rounds = (*(past.round for past in state.history), state.round)
    votes = [(round, vote) for round in rounds for vote in _votes(round) if vote.flag and author in (None, vote.author)]
    if not votes:
        await table.say("facade.why.no_flag")
        return
    round, vote = votes[-1]
    compliment = round.compliments[vote.author]
    is_gone = round.vetoed.get(vote.author) or vote.author in round.unkept
    if compliment and vote is state.round.vote:  # after a resume, the flagger has not met it
        begin_judging(table, state, compliment)
    lines = await reason(table, compliment.text if compliment and not is_gone else "", str(vote.flag))
    await table.say("facade.why.flag" if vote is state.round.vote else "facade.why.past_flag", reason=lines)


def was_just_settled(state: State) -> bool:
    """Whether the last thing that the table did was to vote on a flag."""
    return state.phase is Phase.VETO_WINDOW and any(vote.flag for vote in state.round.closed_votes[-1:])


def _votes(round: Round) -> tuple[Vote, ...]:
    return (*round.closed_votes, round.vote) if round.vote else round.closed_votes


def note_outcome(table: Table, state: State, author: str, vetoed: bool) -> None:
    """A vote that is undone and taken again counts once."""
    kept = {*table.facts.flags_kept, f"{state.setup.seed}/{state.round.number}/{author}"}
    table.note(flags_kept=() if vetoed else tuple(sorted(kept)[-KEPT_BEFORE_OFFER:]))


async def offer_to_ease_off(table: Table) -> None:
    level = flag_level(table)
    if level == "off" or len(table.facts.flags_kept) < KEPT_BEFORE_OFFER or table.facts.easing_declined:
        return
    offer = Line(f"facade.ease_off.{'stop' if level == 'plain' else 'less'}")
    answer = await table.listen(Question("confirm", phrases="easing"), offer, seconds=OFFER_SECONDS)
    if answer and answer.meaning == "yes":
        await ease_off.serve(table, answer)
    else:
        table.note(easing_declined=True)
