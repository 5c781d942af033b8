"""The topics and cards that suit this table."""

import random
from zlib import crc32

from engine.facade.cards import Card
from host.packs.bans import allowed
from host.packs.pack import load_pack, packs_for
from host.runtime.table import Table
from host.understanding.words import plain_words
from prompts.listening import word_list
from prompts.wording import mark


def wanted_label(table: Table) -> str:
    """Empty for the decks of the settings."""
    facts = table.facts
    made = f"made-{crc32('/'.join(facts.made_topics).encode()):08x}" if facts.made_topics else ""
    bans = (*table.group.banned, *table.group.banned_subjects)
    banned = f"bans-{crc32('/'.join(bans).encode()):08x}" if bans else ""
    switches = ("no-cards" * facts.no_cards, "no-singing" * facts.no_singing)
    return " ".join(filter(None, (facts.pack, made, banned, *switches)))


def all_topics(table: Table) -> tuple[str, ...]:
    """With the banned ones."""
    return (*table.facts.made_topics, *load_pack(packs_for(table.facts.pack, table.settings.packs)).topics)


def shuffled_decks(table: Table, chance: random.Random) -> tuple[tuple[str, ...], tuple[Card, ...]]:
    """Topics that the group has not had come first: those that were made for it, and then those that it has heard."""
    facts, used = table.facts, set(table.group.used_topics)
    pack = load_pack(packs_for(table.facts.pack, table.settings.packs))
    shuffled = chance.sample(pack.topics, len(pack.topics))
    previewed = (topic for topic in facts.previewed if topic in pack.topics)
    wanted = list(dict.fromkeys((*facts.made_topics, *previewed, *shuffled)))
    left = allowed(wanted, table.group) or allowed(load_pack().topics, table.group) or wanted
    topics = sorted(left, key=lambda topic: topic in used)
    cards = [] if facts.no_cards else chance.sample(pack.cards, len(pack.cards))
    lately = {heard: place for place, heard in enumerate(table.group.heard)}
    cards.sort(key=lambda card: lately.get(mark(card.text), -1))
    return tuple(topics), tuple(card for card in cards if not (facts.no_singing and _is_sung(card)))


def _is_sung(card: Card) -> bool:
    return not set(plain_words(card.text)).isdisjoint(word_list("singing"))
