"""Turns Top Face!'s events into lines and sounds. While the race's sand runs there are only sounds."""

from collections.abc import Sequence
from itertools import groupby

from engine.changes import EndedEarly
from engine.rules import Event, leaders
from engine.top_face import events
from engine.top_face.state import Ending, Phase, State, Variant
from engine.top_face.view import view
from host.games.callbacks import new_to, past_of
from host.games.finale import Result, celebrate, levels, share_out
from host.games.top_face import sand, story
from host.games.top_face.awards import merits
from host.games.top_face.setting_up import how_clues_work
from host.runtime.table import Table


async def narrate(table: Table, happened: Sequence[Event], state: State) -> None:
    # Private lines and the scores go out first, since an undo or a goodbye may cut the speech short.
    for event in happened:
        _send(table, event, state)
    ended = any(isinstance(event, events.RoundEnded) for event in happened)
    for kind, run in groupby(happened, type):
        alike = list(run)
        if kind is events.MatchNoted:
            await table.say("top_face.matches.noted", matches=_matches(table, alike))
        else:
            for event in alike:
                if event.audience is None:
                    table.announcing(event)
                await _announce(table, event, state, happened, racing=state.variant is Variant.RACE and not ended)


def _send(table: Table, event: Event, state: State) -> None:
    match event:
        case events.RoundEnded(number) if number or state.ending is Ending.EARLY:
            table.report("scores", round=number, scores=state.scores)


async def _announce(table: Table, event: Event, state: State, happened: Sequence[Event], *, racing: bool) -> None:
    match event:
        case events.RoundBegan():
            await _begin_round(table, state)
        case events.Passed(player):
            if racing and state.sand_turned:
                await table.cue("card")
            else:
                await table.say("top_face.passed" if state.boxed else "top_face.passed_no_box", player=player)
                await table.teach("top_face.one_pass")
        case events.Swapped():
            await table.cue("card")
        case events.FacesUp(sand_turned):
            await _faces_up(table, state, first=sand_turned)
        case events.Shouted():
            await table.cue("shout")
            if any(map(table.has_phone, state.makers)):  # the shout may have been a silent tap
                await table.say("top_face.shout")
        case events.EyesOpen() if not table.night.is_solo:
            await table.say("top_face.eyes_open")
        case events.Claimed(player, card) if not table.has_phone(player):
            if not any(isinstance(other, events.FaceFound | events.FaceMissed) for other in happened):
                await _acknowledge(table, event, state, racing=racing)
        case events.Beaten(player, card, holder) if not table.has_phone(player):
            is_settled = any(isinstance(other, events.FaceFound | events.FaceMissed) for other in happened)
            key = "riddle.just_beaten_aloud" if is_settled or not state.picks_left(player) else "top_face.beaten.said"
            await table.say(key, player=player, card=card, holder=holder)
        case events.Beaten(player, card, holder, by_distance=True) if not racing:
            await table.teach("top_face.beaten.centre", player=player, holder=holder)
        case events.FaceFound() | events.FaceMissed() if state.variant is Variant.RACE:
            await table.cue("find" if isinstance(event, events.FaceFound) else "card")
            await _call_the_race(table, event, state)
        case events.FaceFound():
            await _found(table, event, state)
        case events.FaceMissed(maker, card) if state.variant is Variant.CONTEST:
            await table.say("top_face.missed.box" if state.boxed else "top_face.missed.no_box", maker=maker, card=card)
        case events.FaceMissed(maker, int(card)) if _played_by_ear(state):
            await table.say("top_face.missed.pick", maker=maker, card=card)
        case events.Penalised(player, paid):
            brief = "_racing" if racing else ""
            await table.say(f"top_face.penalty.{'paid' if paid else 'unpaid'}{brief}", player=player)
        case events.MatchRefused(picker, maker, rule):
            await table.say(f"top_face.matches.{rule}", picker=picker, maker=maker)
        case events.RoundEnded(active=active, finds=finds):
            await _end_round(table, state, happened, active, finds)
        case events.Left(player):
            await table.say("table.left", player=player)
            if len(state.present) == 3 and state.variant is not Variant.ALL_NUTS:
                await table.teach("top_face.three_players")
        case events.Switched("clues", on, str(player)):
            await table.say("top_face.clues.on" if on else "top_face.clues.off", player=player)
            if on and not table.has_phone(player):
                table.onlookers.reminded.discard(player)  # their face may have gone to a screen that they cannot see
                if player not in table.night.seats_of(table.facts.briefed):
                    table.note(briefed=(*table.facts.briefed, *table.night.people_at([player])))
                    await table.say(how_clues_work(table), players=(player,))


def _played_by_ear(state: State) -> bool:
    return not state.by_clues.isdisjoint(state.present)


async def _call_the_race(table: Table, result: events.FaceFound | events.FaceMissed, state: State) -> None:
    """A player who cannot see has only the host's word for it. The sand stops for their clues or their face anyway."""
    if isinstance(result, events.FaceFound) and (result.by_clues or _played_by_ear(state)):
        sand.hold(table, state)
        key = "top_face.found.by_clues_racing" if result.by_clues else "top_face.found.racing"
        await table.say(key, finder=result.finder, card=result.card)
    elif _played_by_ear(state):
        sand.hold(table, state)
        await table.say("top_face.missed.racing", card=result.card)


async def _begin_round(table: Table, state: State) -> None:
    if state.history and (line := story.build_up(state)):
        await table.say(line)
    if state.variant is Variant.ALL_NUTS and state.extra_round:
        await table.say("top_face.extra_round")
    if state.variant is Variant.ALL_NUTS:
        await table.say(f"top_face.new_cards.later.{'box' if state.boxed else 'no_box'}")
    elif state.lap == story.laps(state) and state.active in state.turns[:1]:
        await table.say("top_face.second_lap")
    if state.phase is Phase.CLUES and state.active:
        await table.say("top_face.up_next", player=state.active)


async def _faces_up(table: Table, state: State, *, first: bool) -> None:
    async def instruct(key: str) -> None:
        """Those who know the game may still be new to this way of playing it."""
        if not await table.teach(key) and new_to(table, state.variant):
            await table.say(key)

    if state.variant is Variant.CONTEST:
        if (state.round == 1 or (not state.boxed and state.round == 2)) and not table.night.is_solo:
            await instruct(f"top_face.look.{_how(table, state)}")
    elif first:
        if state.variant is Variant.RACE and state.round == 1 and not table.night.is_solo:
            await instruct(f"top_face.go.how.{_how(table, state)}")
        if not table.settings.sand_seconds:
            await table.teach(f"top_face.no_sand.{state.variant}")
        elif state.variant is Variant.ALL_NUTS and not table.speech.listens_while_speaking:
            await table.teach("top_face.bell")
        await table.say(f"top_face.go.{state.variant}")
    if state.active and (colour := view(state, None).colours.get(state.active)):
        await table.say(f"top_face.colour.{colour}")


def _how(table: Table, state: State) -> str:
    return "box" if state.boxed else "phone" if all(map(table.has_phone, state.guessers)) else "voice"


async def _acknowledge(table: Table, claim: events.Claimed, state: State, *, racing: bool) -> None:
    if claim.audience:  # read back, in case it was misheard
        await table.whisper("top_face.clues.sealed", card=claim.card)
    elif racing or state.variant is Variant.ALL_NUTS:
        await table.cue("got_it")
    else:
        await table.say("top_face.wrong", player=claim.player, card=claim.card)


async def _found(table: Table, found: events.FaceFound, state: State) -> None:
    if state.variant is Variant.ALL_NUTS:
        if not state.boxed:
            await table.say("top_face.found.pick", maker=found.maker, finder=found.finder)
        return
    await table.cue("find")
    key = "by_clues" if found.by_clues else "box" if state.boxed else "no_box"
    await table.say(f"top_face.found.{key}", maker=found.maker, finder=found.finder, card=found.card)
    await table.teach(
        f"top_face.points.contest.{'box' if state.boxed else 'no_box'}", maker=found.maker, finder=found.finder
    )


async def _end_round(table: Table, state: State, happened: Sequence[Event], active: str | None, finds: int) -> None:
    sat_out = active in state.arriving
    cut_short = (
        sat_out or isinstance(happened[0], events.Left | EndedEarly) or (state.boxed and state.ending is Ending.DECK)
    )
    if state.variant is not Variant.CONTEST and not cut_short:
        await table.say(f"top_face.summary.{state.variant}.{'some' if finds else 'none'}", player=active, finds=finds)
        if finds:
            await table.teach(f"top_face.points.{state.variant}.{'box' if state.boxed else 'no_box'}")
    if not (cut_short or table.settings.short_talk) and (
        remark := story.latest_remark(state, past_of(table, state.variant))
    ):
        await table.say(remark)
    if state.open_scores and state.phase is not Phase.OVER and finds:
        await table.say("top_face.score.open", scores=ranking(table, state))


def _matches(table: Table, noted: Sequence[Event]) -> str:
    pairs = dict.fromkeys((event.picker, event.maker) for event in noted if isinstance(event, events.MatchNoted))
    return match_words(table, tuple(pairs))


def match_words(table: Table, matches: Sequence[tuple[str, str]]) -> str:
    found = {picker: tuple(maker for other, maker in matches if other == picker) for picker, _ in matches}
    return " ".join(table.words("top_face.matches.one", picker=picker, makers=found[picker]) for picker in found)


def ranking(table: Table, state: State) -> str:
    places = levels(state.scores)
    return " ".join(table.words("top_face.score.level", players=who, points=points) for who, points in places)


async def conclude(table: Table, state: State) -> None:
    here = tuple(player for player in state.setup.players if player in (*state.present, *state.arriving))
    earned = (merit for player in here for merit in merits(state, player))
    await table.say(f"top_face.ending.{state.ending}")
    result = Result(state.scores, leaders(state.scores), "points", state.setup.seed)
    await celebrate(table, share_out(table, earned, here), result, past_of(table, state.variant))
