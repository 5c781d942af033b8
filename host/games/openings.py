"""What every game does before its first move."""

from host.games.callbacks import new_to, past_of
from host.runtime.table import Table


async def offer_rules(table: Table, game: str, how_to_play: str) -> None:
    """Once a night, and again when somebody new sits down, unless everybody has played the game with this group."""
    offered, newcomers = table.facts.rules_offered, new_to(table, game)
    if game in offered:
        return
    if not newcomers:
        await table.teach("callback.rules.known")
    else:
        others_know = past_of(table, game).games and len(newcomers) < len(table.night.people_at(table.players))
        if await table.confirm("callback.rules.newcomers" if others_know else "table.offer_rules", players=newcomers):
            await table.say(how_to_play)
    table.note(rules_offered=(*offered, game))
