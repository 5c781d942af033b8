"""One player's page, as HTML that needs no other file."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from html import escape
from pathlib import Path
from string import Template

from audio.language.detection import foreign_language
from host.storage.folders import KEEPSAKE_SIGNATURE
from host.understanding.names import members
from prompts.wording import all_lines, listed

_COLOURS = 8  # in page.html
_PETAL = '<path d="M0 0C-21-17-15-40 0-48C15-40 21-17 0 0" transform="rotate({})"/>'


@dataclass(frozen=True)
class Paid:
    """A compliment that stood. Its text is empty unless the host is sure of its words."""

    author: str
    target: str
    topic: str
    text: str
    round: int = 0
    recording: str = field(default="", repr=False)  # the key of its sound. The digest of a save holds this repr.
    sound: bytes = field(default=b"", repr=False)  # as MP3
    is_favourite: bool = field(default=False, repr=False)  # the pick of its round


def on_the_page(seat: str, compliments: Sequence[Paid]) -> list[Paid]:
    """Those that they were paid, or else those that they gave: nobody should take home an empty page."""
    return [paid for paid in compliments if paid.target == seat] or [
        paid for paid in compliments if paid.author == seat
    ]


def page_for(player: str, seat: str, players: Sequence[str], compliments: Sequence[Paid], day: date) -> str:
    month = _words("months").split()[day.month - 1]
    return Template(Path(__file__).with_name("page.html").read_text("utf-8")).substitute(
        signature=KEEPSAKE_SIGNATURE,
        colour=players.index(player) % _COLOURS,
        petals="".join(map(_PETAL.format, range(0, 360, 45))),
        title=escape(_words("title", name=player)),
        above_name=escape(_words("above_name")),
        name=escape(player),
        occasion=escape(_words("occasion", date=_words("date", day=day.day, month=month, year=day.year))),
        compliments=_compliments(seat, on_the_page(seat, compliments)),
        table=escape(_words("table", players=listed(players))),
    )


def _compliments(seat: str, theirs: Sequence[Paid]) -> str:
    if theirs and theirs[0].target == seat:
        return f"<ul>\n{''.join(map(_received, theirs))}</ul>"
    note = f'<p class="note">{escape(_words("none_received"))}</p>'
    given = [_card(paid, _words("given_to", target=listed(members(paid.target))), "given_unheard") for paid in theirs]
    return f"{note}\n<h2>{escape(_words('given'))}</h2>\n<ul>\n{''.join(given)}</ul>" if given else note


def _received(paid: Paid) -> str:
    who = _words("from_self" if paid.author == paid.target else "from_other", author=listed(members(paid.author)))
    return _card(paid, who, "unheard")


def _card(paid: Paid, who: str, if_unheard: str) -> str:
    if paid.text.strip():
        language = foreign_language(paid.text, (*members(paid.author), *members(paid.target))) or "en"
        words = f'<blockquote dir="auto" lang="{language}">{escape(paid.text)}</blockquote>'
    else:
        words = f'<p class="unheard">{escape(_words(if_unheard))}</p>'
    topic = paid.topic[:1].upper() + paid.topic[1:]
    star = f'<p class="favourite"><span aria-hidden="true">★</span> {escape(_words("favourite"))}</p>'
    heading = f'<p class="topic">{escape(topic)}</p>{star * paid.is_favourite}'
    return f'<li>{heading}{words}{_player(paid)}<p class="who">{escape(who)}</p></li>\n'


def _player(paid: Paid) -> str:
    if not paid.sound:
        return ""
    label = escape(_words("listen", author=listed(members(paid.author)), topic=paid.topic))
    source = f"data:audio/mpeg;base64,{b64encode(paid.sound).decode()}"
    return f'<audio controls aria-label="{label}" data-recording="{escape(paid.recording)}" src="{source}"></audio>'


def _words(key: str, **values: object) -> str:
    return all_lines()[f"keepsake.page.{key}"][0].format(**values)
