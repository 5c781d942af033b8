"""How every game ends: an award for each player, the scores from the bottom up, and the winner."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from host.conversation.line import Line
from host.games.callbacks import Past, on_the_win
from host.games.game import Placed
from host.games.teams import in_teams
from host.runtime.table import Table
from prompts.wording import COLOUR, all_lines

MOST_FINALISTS = 3
CLOSE = 2
GAMES_AN_AWARD_LASTS = 3


@dataclass(frozen=True)
class Merit:
    """Something that a player did, `count` times. `weight` is how good a story it makes."""

    player: str
    award: str
    weight: float
    count: int = 1
    least: int = 1  # times, to be worth a word
    other: str = ""


@dataclass(frozen=True)
class Result:
    scores: Mapping[str, int]
    winners: tuple[str, ...]
    unit: str
    seed: int
    finalists: tuple[str, ...] = ()  # who played a tie-break


def share_out(table: Table, merits: Iterable[Merit], players: Sequence[str]) -> list[Line]:
    """One award each, in seat order. It goes first to whoever earned it most, unless they have had it lately."""
    given, holders = dict[str, Line](), Counter[str]()
    lately = Counter(
        (part.seat, part.award) for game in table.group.records[-GAMES_AN_AWARD_LASTS:] for part in game.parts
    )
    earned = [merit for merit in merits if merit.count >= merit.least and merit.player in players]
    earned += [Merit(player, "award.company", weight=0) for player in players]
    most = {merit.award: merit.count for merit in sorted(earned, key=lambda merit: merit.count)}

    def strength(merit: Merit) -> float:
        staleness = holders[merit.award] + lately[merit.player, merit.award]
        return merit.weight * (merit.count / most[merit.award]) ** 2 / (1 + 2 * staleness)

    def is_open(merit: Merit) -> bool:
        """No title is given twice in a game."""
        return merit.player not in given and holders[merit.award] < len(all_lines()[merit.award + COLOUR])

    while best := max(filter(is_open, earned), key=strength, default=None):
        times = [Line("award.twice" if best.count == 2 else "award.times", count=best.count)]
        line = Line(best.award + COLOUR, player=best.player, count=best.count, times=times, other=best.other)
        given[best.player] = line
        holders[best.award] += 1
    return [given[player] for player in players if player in given]


def levels(scores: Mapping[str, int]) -> list[tuple[tuple[str, ...], int]]:
    """From first to last, with those who are level together."""
    return [(tuple(p for p in scores if scores[p] == level), level) for level in sorted(set(scores.values()))[::-1]]


def _note_awards(table: Table, awards: Sequence[Line]) -> list[str]:
    """For the group's record of this game, and for "what award did I get?". Gives their words."""
    words = {str(award.slots["player"]): table.words(award.key, **award.slots) for award in awards}
    if match := table.night.match:
        given, facts = {str(award.slots["player"]): award.key.removesuffix(COLOUR) for award in awards}, table.facts
        table.note(awards={**facts.awards, match.id: given}, award_words={**facts.award_words, match.id: words})
    return [*words.values()]


def _held_back(result: Result) -> tuple[str, ...]:
    """Who is named with the winner, since naming them sooner would give the result away."""
    beaten = {player: score for player, score in result.scores.items() if player not in result.winners}
    if result.finalists:
        return tuple(player for player in result.finalists if player in beaten)
    runners_up = levels(beaten)[0][0] if beaten else ()
    return runners_up if len(result.winners) == 1 and len(runners_up) < MOST_FINALISTS else ()


async def celebrate(table: Table, awards: Sequence[Line], result: Result, past: Past) -> None:
    scores, winners, best = result.scores, result.winners, result.scores[result.winners[0]]
    beaten = [player for player in scores if player not in winners]

    def amount(count: int) -> str:
        return table.words(f"finale.{result.unit}", count=count)

    async def tell(key: str, players: tuple[str, ...], **slots: object) -> None:
        line = Line(key, players=players, **slots)
        await table.say(in_teams(table, line, result.seed) if len(players) > 1 else line)

    async def place(players: Iterable[str], *, upwards: bool) -> None:
        for level, score in levels({player: scores[player] for player in players})[:: -1 if upwards else 1]:
            table.announcing(Placed(level))
            await tell("finale.has" if score else "finale.has_none", level, score=score)

    held_back = beaten if table.settings.short_talk else _held_back(result)
    if not table.settings.short_talk:
        worded = _note_awards(table, awards)
        await table.say("finale.awards")
        for words in worded:
            await table.say("recall.award.as_worded", words=words)
        await table.say(f"finale.now_the_{result.unit}")
        await place((player for player in beaten if player not in held_back), upwards=True)
        if held_back:
            margin = best - max(scores[player] for player in held_back)
            kind = "tiebreak" if result.finalists else "close" if 0 < margin <= CLOSE else "between"
            left = tuple(player for player in scores if player in (*winners, *held_back))
            await tell(f"finale.{kind}", left, margin=amount(margin))
    await table.cue("fanfare")
    table.announcing(Placed(winners))
    by_applause = any(scores[player] == best for player in result.finalists if player in beaten)
    key = "everybody" if not beaten else "winners" if len(winners) > 1 else "applauded" if by_applause else "winner"
    await table.say(f"finale.{key}", players=winners, score=amount(best))
    await place(held_back, upwards=False)
    if not table.settings.short_talk and (memory := on_the_win(past, scores, winners)):
        await table.say(memory)
