"""Putting the standard decks and any other packs together."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import prompts
from engine.facade.cards import Card, CardKind
from host.errors import UserError
from host.packs.labels import TOPIC
from host.packs.reading import Note, PackFile, read_pack_file
from host.storage.folders import packs_folder, settings_path
from host.storage.suggestions import did_you_mean

SHIPPED = Path(prompts.__file__).with_name("packs")
STANDARD = "standard"
FEWEST_CARDS = 8  # one for each player at a full table


@dataclass(frozen=True)
class Pack:
    topics: tuple[str, ...]
    cards: tuple[Card, ...]
    notes: tuple[Note, ...] = ()


def shipped_packs() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.txt"))


def load_pack(extra: Sequence[str] = ()) -> Pack:
    """The standard decks with each of `extra`, a file or the name of a shipped pack. Raises UserError."""
    standard = _decks([read_pack_file(SHIPPED / f"{STANDARD}.txt")])
    files = [read_pack_file(_find(name)) for name in extra]
    added, replacing = _decks(files), _decks([file for file in files if file.replaces])
    topics = added.topics if replacing.topics else standard.topics + added.topics
    cards = added.cards if replacing.cards else standard.cards + added.cards
    pack = Pack(
        tuple({sameness(topic): topic for topic in topics}.values()),
        tuple({sameness(card.text): card for card in cards}.values()),
        tuple(note for file in files for note in file.notes),
    )
    if len(pack.cards) < FEWEST_CARDS:
        raise UserError(
            f"{', '.join(extra)}: replacing the reflection cards takes at least {FEWEST_CARDS} different ones, and "
            f'there are {len(pack.cards)}. Write more, or take out the line "replace" to add them to the standard ones.'
        )
    return pack


def packs_for(chosen: str | None, usual: Sequence[str]) -> Sequence[str]:
    """A pack that the table has chosen takes the place of those in the settings."""
    return usual if chosen is None else () if chosen == STANDARD else (chosen,)


def _decks(files: Sequence[PackFile]) -> Pack:
    entries = [entry for file in files for entry in file.entries]
    return Pack(
        tuple(entry.text for entry in entries if entry.kind == TOPIC),
        tuple(Card(CardKind(entry.kind), entry.text) for entry in entries if entry.kind != TOPIC),
    )


def sameness(text: str) -> str:
    return text.casefold().rstrip(".!?")


def _find(name: str) -> Path:
    path = Path(os.path.expanduser(name))
    if name.casefold() in shipped_packs() and not os.path.isfile(path):
        return SHIPPED / f"{name.casefold()}.txt"
    for place in (path, settings_path().parent / path, packs_folder() / path, packs_folder() / f"{name}.txt"):
        if name and os.path.exists(place):
            return place
    saved = sorted(path.stem for path in packs_folder().glob("*.txt"))
    raise UserError(
        f'There is no pack or file called "{name}".{did_you_mean(name, [*shipped_packs(), *saved])} '
        f"The packs that come with partyhost are {', '.join(shipped_packs())}."
    )
