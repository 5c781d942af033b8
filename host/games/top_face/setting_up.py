"""What the table has, who can see the cards, and how to play."""

import random

from engine.top_face.clues import fair_questions, fair_shortlist
from engine.top_face.state import Clue, Setup, Variant
from host.conversation.line import Line
from host.errors import UserError
from host.games.openings import offer_rules
from host.games.top_face.own_screen import open_print_page, open_screen
from host.games.top_face.private import must_peek
from host.games.top_face.warm_up import warm_up
from host.runtime.table import Table
from host.understanding.questions import Question
from prompts.faces import load_faces


def own_deck() -> tuple[tuple[Clue, ...], ...]:
    return tuple((("colour", face.colour), *face.features.items()) for face in load_faces())


def how_to_play(variant: Variant, *, boxed: bool) -> str:
    return f"top_face.how_to_play.{variant}.{'box' if boxed else 'no_box'}"


def how_clues_work(table: Table) -> str:
    return "top_face.clues.explained" if table.settings.easy_mode else "riddle.explained.questions"


async def set_up(table: Table, variant: Variant, chance: random.Random) -> Setup:
    boxed = not table.night.bots and await _uses_the_box(table)
    by_clues = () if boxed else await _who_needs_clues(table)
    if not boxed and not (table.night.is_solo and by_clues):
        await _lay_out_the_faces(table)
    await offer_rules(table, variant, how_to_play(variant, boxed=boxed))
    if unbriefed := tuple(player for player in by_clues if player not in table.night.seats_of(table.facts.briefed)):
        table.note(briefed=table.night.people_at(by_clues))
        await table.say(how_clues_work(table), players=unbriefed)
    if table.night.bots and len(by_clues) < len(table.night.seats_of_people):
        await table.teach("practice.how_faces")
    if boxed:
        await table.teach("top_face.lay_out")
    elif table.facts.printed and table.facts.box:  # they said so, and have not been told what to do with them
        await table.teach("top_face.lay_out_purple")
    if len(table.players) == 3 and variant is not Variant.ALL_NUTS:
        await table.teach("top_face.three_players")
    await warm_up(table)
    if table.settings.easy_mode:
        await table.say("top_face.easy.box" if boxed else "top_face.easy.no_box")
    if variant is Variant.ALL_NUTS:
        await table.say("top_face.new_cards.first.box" if boxed else "top_face.new_cards.first.no_box")
    return Setup(
        variant,
        table.players,
        seed=chance.getrandbits(32),
        faces=() if boxed else own_deck(),
        easy=table.settings.easy_mode,
        open_scores=table.settings.open_scores,
        by_clues=by_clues,
        phoneless=() if boxed else tuple(player for player in table.players if must_peek(table, player)),
        shortlist=fair_shortlist(variant, len(table.players)),
        questions=fair_questions(len(table.players)),
    )


async def _uses_the_box(table: Table) -> bool:
    """Asked again when somebody new sits down, since a blind player needs the deck that the host can describe."""
    people = table.night.people_at(table.players)
    if set(table.facts.blind).intersection(table.facts.by_clues or (), people):
        if not table.facts.own_deck:
            await table.say("by_ear.own_deck")
            table.note(own_deck=True, all_see=False, box_players=people)
        return False
    newcomers = set(people).difference(table.facts.box_players or people)
    if table.facts.own_deck is None or (newcomers and not table.facts.own_deck):
        if table.facts.box is None:
            table.note(box=await table.confirm("top_face.have_box"))
        if table.facts.box:
            asked_for_clues = table.night.seats_of(table.facts.by_clues)
            said_so = table.facts.printed and table.facts.by_clues == ()
            table.note(all_see=not asked_for_clues and (said_so or await table.confirm("top_face.all_can_see")))
        if table.facts.box and table.facts.all_see:
            table.note(own_deck=False)
        else:
            offer = "top_face.offer_deck.for_clues" if table.facts.box else "top_face.offer_deck.no_box"
            table.note(own_deck=await table.confirm(offer))
            if not table.facts.own_deck:
                await table.say("top_face.box_after_all")
        table.note(box_players=people)
    return not table.facts.own_deck


async def _who_needs_clues(table: Table) -> tuple[str, ...]:
    if table.facts.by_clues is None and table.night.is_solo:
        can_see = await table.confirm("practice.can_see")
        table.note(by_clues=() if can_see else table.night.people_at(table.night.seats_of_people))
    elif table.facts.by_clues is None:
        needed = (table.facts.box and not table.night.bots) or not await table.confirm("top_face.all_can_see")
        question, prompt = Question("players", phrases="by_clues"), Line("top_face.who_needs_clues")
        players = (await table.ask(question, prompt)).players if needed else ()
        table.note(by_clues=table.night.people_at(players))
    return table.night.seats_of(table.facts.by_clues)


async def _lay_out_the_faces(table: Table) -> None:
    """Every guesser needs the numbered faces: on a phone, on a screen or on paper."""
    if table.phones and 0 < sum(map(table.has_phone, table.players)) < len(table.night.seats_of_people):
        await table.teach("top_face.screen.for_the_rest")
    while not (table.phones or table.facts.printed):
        try:
            if await table.confirm("top_face.offer_phones"):
                await table.open_phones()
                await table.ask(Question("ready"), Line("top_face.join_then_ready"))
            elif await table.confirm("top_face.screen.offer"):
                opened = await open_screen(table)
                await table.ask(
                    Question("ready"), Line("top_face.screen.opened" if opened else "top_face.screen.by_hand")
                )
            else:
                await open_print_page(table)
                await table.ask(Question("ready"), Line("top_face.fetch_the_sheet"))
                table.note(printed=True)
        except UserError as error:
            await table.say("table.no_phones", reason=error)
