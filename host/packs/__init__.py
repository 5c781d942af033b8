"""Facade's topics and reflection cards: the shipped packs, and a family's own."""

from host.packs.decks import Pack as Pack
from host.packs.decks import load_pack as load_pack
from host.packs.writing import save_topics as save_topics
