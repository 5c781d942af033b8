"""The topics and cards that suit this table."""

import random
from collections.abc import Sequence
from zlib import crc32

from engine.facade.cards import Card
from host.packs.pack import load_pack
from host.runtime.table import Table
from host.understanding.words import plain_words
from prompts.listening import word_list


def wanted_label(table: Table) -> str:
    """Empty for the decks of the settings."""
    facts = table.facts
    made = f"made-{crc32('/'.join(facts.made_topics).encode()):08x}" if facts.made_topics else ""
    return " ".join(filter(None, (facts.pack, made, "no-cards" * facts.no_cards, "no-singing" * facts.no_singing)))


def shuffled_decks(table: Table, chance: random.Random) -> tuple[tuple[str, ...], tuple[Card, ...]]:
    """Topics that the group has not had come first, and of those, the ones that were made for it."""
    facts, used = table.facts, set(table.group.used_topics)
    pack = load_pack(_packs(table))
    shuffled = chance.sample(pack.topics, len(pack.topics))
    topics = sorted(dict.fromkeys((*facts.made_topics, *shuffled)), key=lambda topic: topic in used)
    cards = () if facts.no_cards else chance.sample(pack.cards, len(pack.cards))
    return tuple(topics), tuple(card for card in cards if not (facts.no_singing and _is_sung(card)))


def _packs(table: Table) -> Sequence[str]:
    return {None: table.settings.packs, "standard": ()}.get(table.facts.pack, (table.facts.pack or "",))


def _is_sung(card: Card) -> bool:
    return not set(plain_words(card.text)).isdisjoint(word_list("singing"))
