"""Two games that differ only in their secrets give the same answers, to all but a secret's owner."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from random import Random

import pytest

from engine.facade import game as facade
from engine.facade import moves
from engine.rules import IllegalMove
from engine.top_face.state import Claim, Phase, Variant
from host.conversation.line import Line
from host.games.catalogue import GAMES
from host.journal.night import Draft, Match, Night, Person, Seat
from host.night.recall.accounts import accounts
from host.night.recall.answers import Answer
from host.night.recall.finding import find
from host.night.recall.times import Calendar
from host.understanding.query import Asks, Query, Span
from prompts import document
from prompts.wording import Wording
from tests.engine.facade.test_whole_games import any_move
from tests.engine.top_face.test_properties import wild_game
from tests.support.facade import new_game
from tests.support.table import Evening, start_reading
from tests.support.top_face import FACES

DEEDS = sorted({tuple(cue["deeds"].split()) for cue in document("queries")["cues"] if cue["deeds"]})
TODAY = date(2030, 1, 1)
QUESTIONS_A_STATE = 40


def night_of(key, state, drafts=()):
    seats = {name: Seat(name, (Person(name, name),)) for name in state.setup.players}
    holders = {seat.people[0]: (name,) for name, seat in seats.items()}
    status = "won" if GAMES[key].winners(state) else "in_play"
    return Night(matches={"game": Match("game", GAMES[key], state, TODAY, seats, holders, status, dict(drafts))})


def any_query(players, random):
    def sometimes(*choices):
        return random.choice(choices) if random.random() < 0.4 else None

    by, to = (tuple(random.sample(players, random.choice([0, 0, 1, 1, 2]))) for _ in range(2))
    deeds = random.choice(DEEDS)
    has_sides = set(deeds) <= set(document("queries")["two_sided"].split())
    return Query(
        random.choice(list(Asks)),
        deeds,
        by,
        to * has_sides,
        of_whom=has_sides and random.random() < 0.3,
        negated=random.random() < 0.2,
        round=sometimes(1, 2, 5, -1, -2, Span.THIS, Span.THIS, Span.JUST_NOW),
        game=sometimes(None, 1, -1, Span.THIS, Span.TONIGHT, Span.EVER),
        so_far=random.random() < 0.3,
        number=sometimes(None, -1, 1, 2, random.randint(1, 36)),
        words=("kind", "secret") * (random.random() < 0.1),
        is_quoting=random.random() < 0.5,
    )


def worded(line):
    slots = {
        name: " ".join(map(worded, value))
        if isinstance(value, list) and value and isinstance(value[0], Line)
        else value
        for name, value in line.slots.items()
    }
    return Wording(0).line(line.key, **slots)


def answers(night, seat, queries):
    known = accounts(night, (), seat)
    return [" ".join(map(worded, Answer(find(query, known), Calendar(known, TODAY)).lines())) for query in queries]


def with_other_compliments(state, random, but):
    """Those that are not read out go elsewhere, and the words of the vetoed and the dropped are others."""

    def changed(round):
        compliments = dict(round.compliments)
        for author, own in compliments.items():
            is_unread = author not in round.revealed and author != but
            if own and (is_unread or round.vetoed.get(author)):
                compliments[author] = replace(own, target=random.choice(round.players), text="secret words")
            elif own and author in round.unkept:
                compliments[author] = replace(own, text="secret words")
        votes = tuple(replace(vote, ballots={}) for vote in round.closed_votes)
        return replace(
            round, compliments=compliments, closed_votes=votes, vote=round.vote and replace(round.vote, ballots={})
        )

    history = tuple(replace(past, round=changed(past.round)) for past in state.history)
    return replace(state, round=changed(state.round), history=history)


def with_other_faces(state, random, but):
    hands = {seat: card if seat == but else random.choice(state.grid) for seat, card in state.hands.items()}
    sealed = (Claim(random.choice(state.present), random.randint(1, 36)),)
    is_open = state.open_scores or state.phase is Phase.OVER
    whites = {seat: count if is_open or seat == but else random.randrange(5) for seat, count in state.whites.items()}
    return replace(state, hands=hands, sealed=sealed, deck=state.deck[::-1], whites=whites, riddles={})


def facade_states(random):
    state = new_game(random.randint(4, 6), reveal=random.choice(["seats", "grouped"]))
    for _ in range(1500):
        drop = moves.Reword(state.round.number, random.choice(state.setup.players), None)
        with suppress(IllegalMove):
            state, _ = facade.apply(state, drop if random.random() < 0.01 else any_move(state, random))
            yield state


@pytest.mark.parametrize("seed", range(6))
def test_no_answer_in_facade_depends_on_a_secret(seed):
    random, secrets = Random(seed), 0
    for state in random.sample([*facade_states(random)], 25):
        players = state.setup.players
        seat, queries = random.choice([None, *players]), [any_query(players, random) for _ in range(QUESTIONS_A_STATE)]
        other = with_other_compliments(state, random, but=seat)
        drafts = {(state.round.number, player): Draft(players[0], "secret words") for player in players}
        assert answers(night_of("facade", other, drafts), seat, queries) == answers(
            night_of("facade", state), seat, queries
        )
        secrets += other != state
    assert secrets >= 5


@pytest.mark.parametrize("faces", [(), FACES], ids=["box", "deck"])
@pytest.mark.parametrize("variant", Variant)
def test_no_answer_in_top_face_depends_on_a_secret(variant, faces):
    random = Random(1)
    states = [state for seed in range(4) for _, state, _ in wild_game(variant, faces, seed)]
    for state in random.sample(states, 20):
        players = state.setup.players
        seat, queries = random.choice([None, *players]), [any_query(players, random) for _ in range(QUESTIONS_A_STATE)]
        other = with_other_faces(state, random, but=seat)
        assert answers(night_of(variant, other), seat, queries) == answers(night_of(variant, state), seat, queries)


async def test_the_table_hears_no_word_that_is_handed_in_vetoed_or_dropped():
    questions = [
        f"{asking} {when}"
        for asking in (
            "what did Di say",
            "what did Ana say",
            "what did Ben say",
            "what did everyone say about Cy",
            "what was said",
        )
        for when in ("", "this round", "in round one", "so far", "tonight")
    ]
    async with Evening("facade", flags="off", notes={"speaks_first": ["Di"]}) as table:
        await start_reading(table)
        await table.say("To Cy: you are a zebra", "To Cy: you are a yak", "veto Ana", "veto it")
        await table.say("To Cy: you are a walrus", "drop that compliment", "yes")
        replies = " ".join([await table.say(question) for question in questions])
        assert not any(word in replies for word in ("zebra", "yak", "walrus"))
        await table.say("I have nothing")
        assert "zebra" in await table.say("what did Di say")
