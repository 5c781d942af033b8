"""What only one player may learn: their face, their clues and their score."""

from engine.top_face.seats import face_is_to_come
from engine.top_face.state import Phase, State
from host.conversation.line import Line
from host.runtime.table import Table
from host.understanding.questions import Question
from prompts.faces import load_faces

AGREEING_SECONDS = 10
COVERING_SECONDS = 4


def card_line(card: int) -> Line:
    return Line("top_face.your_card", description=load_faces()[card - 1].description)


def score_line(state: State, player: str) -> Line:
    return Line("top_face.score.yours", points=state.scores.get(player, 0))


def must_peek(table: Table, player: str) -> bool:
    return not table.has_phone(player) and player not in table.night.bots


def tell(table: Table, player: str, line: Line) -> bool:
    return table.tell(player, line.key, **line.slots)


async def confide(table: Table, player: str, line: Line) -> None:
    """In a player's window, where the others' ears are covered already."""
    if tell(table, player, line):
        return
    if table.onlookers.listener == player:
        await table.whisper(line.key, **line.slots)
    else:
        await whisper_to(table, player, line)


async def whisper_to(table: Table, player: str, line: Line) -> None:
    """A new listener must say that they are ready. After that, a gap for covering ears is enough."""
    around, question = table.onlookers, Question("ready", player)
    if table.night.is_solo:
        around.listener = player
    elif around.listener == player:
        await table.listen(question, Line("top_face.ears.again", player=player), seconds=COVERING_SECONDS)
    if table.onlookers.listener != player:  # a pause in the gap brings us here too
        await table.ask(question, _ears_line(table, player))
    table.onlookers.listener = player
    await table.whisper(line.key, **line.slots)


async def offer_whisper(table: Table, player: str, line: Line) -> None:
    """Anybody may have asked for it, so silence drops the matter."""
    if await table.listen(Question("ready", player), _ears_line(table, player), seconds=AGREEING_SECONDS):
        table.onlookers.listener = player
        await table.whisper(line.key, **line.slots)
    else:
        await table.say("top_face.ears.dropped")


def _ears_line(table: Table, player: str) -> Line:
    return Line("top_face.ears.next" if table.onlookers.listener else "top_face.ears.first", player=player)


async def remind_of_faces(table: Table, state: State) -> bool:
    """After a break, for those who learnt their face earlier and have no phone to look at. False if none do."""
    around = table.onlookers
    to_be_made = face_is_to_come(state) or state.phase in (Phase.SAND, Phase.GUESS, Phase.LAST_GUESS)
    unsure = state.phoneless.intersection(state.hands).difference(state.to_peek, around.reminded)
    players = [player for player in state.present if player in unsure and to_be_made]
    if players:
        with table.aside():
            for player in players:
                if player in state.by_clues and await table.confirm("top_face.remind.by_ear", player=player):
                    await whisper_to(table, player, card_line(state.hands[player]))
            if sighted := [player for player in players if player not in state.by_clues]:
                await table.say("top_face.remind.by_eye", player=sighted[0])
    table.onlookers.reminded.update(state.setup.players)
    return bool(players)


async def show_to(table: Table, player: str, line: Line) -> None:
    """On the host's own screen, for a moment, while the others look away."""
    question = Question("ready", player)
    if await table.listen(question, Line("top_face.look_away", player=player), seconds=AGREEING_SECONDS):
        secret = table.words(line.key, **line.slots)
        await table.listen(question, Line("top_face.peek.again"), seconds=AGREEING_SECONDS, secret=secret)
        await table.say("top_face.eyes_open")
