"""How every game ends: an award for each player, the scores from the bottom up, and the winner."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from host.conversation.line import Line
from host.games.fresh_lines import FreshLines
from host.games.game import Placed
from host.runtime.table import Table

MOST_FINALISTS = 3
CLOSE = 2


@dataclass(frozen=True)
class Merit:
    """Something that a player did, `count` times. `weight` is how good a story it makes."""

    player: str
    award: str
    weight: float
    count: int = 1
    least: int = 1  # times, to be worth a word
    other: str = ""


def share_out(merits: Iterable[Merit], players: Sequence[str], seed: int) -> list[Line]:
    """One award each, in seat order. An award goes first to whoever earned it most, and no title is given twice."""
    fresh, given = FreshLines(seed), dict[str, Line]()
    earned = [merit for merit in merits if merit.count >= merit.least and merit.player in players]
    earned += [Merit(player, "award.company", weight=0) for player in players]
    most = {merit.award: merit.count for merit in sorted(earned, key=lambda merit: merit.count)}

    def strength(merit: Merit) -> float:
        return merit.weight * (merit.count / most[merit.award]) ** 2 / (1 + 2 * fresh.used(merit.award))

    while open_to := [merit for merit in earned if merit.player not in given and fresh.has(merit.award)]:
        best = max(open_to, key=strength)
        times = [Line("award.twice" if best.count == 2 else "award.times", count=best.count)]
        line = Line(best.award, player=best.player, count=best.count, times=times, other=best.other)
        given[best.player] = fresh.take(line)
    return [given[player] for player in players if player in given]


def levels(scores: Mapping[str, int]) -> list[tuple[tuple[str, ...], int]]:
    """From first to last, with those who are level together."""
    return [(tuple(p for p in scores if scores[p] == level), level) for level in sorted(set(scores.values()))[::-1]]


def _note_awards(table: Table, awards: Sequence[Line]) -> None:
    """For the group's record of this game."""
    if match := table.night.match:
        given = {str(award.slots["player"]): award.key.partition("#")[0] for award in awards}
        table.note(awards={**table.facts.awards, match.id: given})


async def celebrate(
    table: Table, awards: Sequence[Line], scores: Mapping[str, int], winners: tuple[str, ...], unit: str
) -> None:
    """The runners-up are held back with the winner, or naming them would give the result away."""
    behind = levels({player: score for player, score in scores.items() if player not in winners})
    best = scores[winners[0]]

    def amount(count: int) -> str:
        return table.words(f"finale.{unit}", count=count)

    async def place(groups: Iterable[tuple[tuple[str, ...], int]]) -> None:
        for players, score in groups:
            table.announcing(Placed(players))
            await table.say("finale.has" if score else "finale.has_none", players=players, score=score)

    held_back = behind
    if not table.settings.short_talk:
        _note_awards(table, awards)
        await table.say("finale.awards")
        for award in awards:
            await table.say(award)
        held_back = behind[:1] if behind and len(winners) == 1 and len(behind[0][0]) < MOST_FINALISTS else []
        await table.say(f"finale.now_the_{unit}")
        await place(reversed(behind[len(held_back) :]))
        for runners_up, score in held_back:
            finalists = tuple(player for player in scores if player in (*winners, *runners_up))
            key = "finale.close" if 0 < best - score <= CLOSE else "finale.between"
            await table.say(key, players=finalists, margin=amount(best - score))
    await table.cue("fanfare")
    table.announcing(Placed(winners))
    key = "everybody" if not behind else "winner" if len(winners) == 1 else "winners"
    await table.say(f"finale.{key}", players=winners, score=amount(best))
    await place(held_back)
