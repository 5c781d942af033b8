"""A control for every command, drawn from its declaration and its plain form.

The lines under `pages.commands` give a command its section and its label. With none, it is in the last section, and
is labelled with its plain form.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from host.conversation.asides import OWN_COMMANDS
from host.phones.messages import Message, Refusal
from host.runtime.command import Who
from host.runtime.table import Table
from host.understanding.matching import CHECKED_TEXT
from host.understanding.origin import Origin
from host.understanding.questions import Act
from host.understanding.words import printable
from prompts.listening import phrases
from prompts.wording import all_lines, listed

LARGEST_NUMBER = 999
LONGEST_TEXT = 200
_SLOT = re.compile(r"\{(\w+)\}")
_ABOUT_ME = "_me"  # ends the key of a label for a button that names its own phone's player


@dataclass(frozen=True)
class Field:
    slot: str  # "player", "players", "number" or "text"
    label: str


@dataclass(frozen=True)
class Control:
    meaning: str
    label: str
    fields: tuple[Field, ...] = ()  # with none, it is one tap
    options: tuple["Control", ...] = ()  # a family of commands, such as "about.*", is one list to pick from


@dataclass(frozen=True)
class Section:
    key: str
    title: str  # the one with none is always open
    controls: tuple[Control, ...]


class Menu:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._made: dict[tuple[object, ...], tuple[Section, ...]] = {}

    def sections(self, seat: str) -> tuple[Section, ...]:
        """What that seat can ask for now. It is the same object for as long as it holds the same."""
        table, match = self._table, self._table.night.match
        game, is_outside, paused = (
            match.game if match else None,
            table.is_outside_the_game(seat),
            table.conversation.paused,
        )
        if (key := (game, is_outside, paused)) not in self._made:
            usable = {
                name
                for name, declared in table.commands.items()
                if declared.suits(game) and not (is_outside and declared.by is Who.PLAYER)
            }
            self._made[key] = _arranged(usable.union(OWN_COMMANDS) - {"pause" if paused else "resume"})
        return self._made[key]

    def act(self, by: Origin, message: Message) -> Act:
        """The command that a control stands for, as if it had been typed. Raises Refusal."""
        meaning = message.get("meaning")
        if not (isinstance(meaning, str) and meaning in phrases("commands").answers):
            raise Refusal("not_understood")
        act = Act(meaning, is_command=True, **vars(by))
        for slot in _SLOT.findall(_plain_form(meaning)):
            act = self._filled(act, slot, message.get(slot))
        words = {"player": listed(act.named), "players": listed(act.named), "number": act.number, "text": act.text}
        return replace(act, plain_form=_plain_form(meaning).format(**words))

    def _filled(self, act: Act, slot: str, value: object) -> Act:
        match slot, value:
            case "player", str() | None:
                name = value if isinstance(value, str) else act.by or ""
                return replace(act, player=self._seat_of(name), named=(name,))
            case "players", [str(one), str(other)]:
                return replace(act, players=(self._seat_of(one), self._seat_of(other)), named=(one, other))
            case "number", int(number) if 0 < number <= LARGEST_NUMBER:
                return replace(act, number=int(number))
            case "text", str(text) if words := printable(text[:LONGEST_TEXT]).strip():
                return replace(act, text=words)
        raise Refusal("not_filled_in")

    def _seat_of(self, name: str) -> str:
        night = self._table.night
        if night.person(name) is None:
            raise Refusal("not_filled_in")
        return seat.name if (seat := night.seat(name)) else name


def _plain_form(meaning: str) -> str:
    """A group's name or a time is typed like any other words."""
    return _SLOT.sub(
        lambda slot: "{text}" if slot[1] in CHECKED_TEXT else slot[0], phrases("commands").answers[meaning][0]
    )


def _lines_under(table: str) -> dict[str, str]:
    return {key.removeprefix(table): wordings[0] for key, wordings in all_lines().items() if key.startswith(table)}


def _arranged(usable: set[str]) -> tuple[Section, ...]:
    sections = (
        Section(key, title, tuple(_among(usable, (control for at, control in _all_controls() if at == key))))
        for key, title in _lines_under("pages.sections.").items()
    )
    return tuple(section for section in sections if section.controls)


def _among(usable: set[str], controls: Iterator[Control]) -> Iterator[Control]:
    for control in controls:
        if options := tuple(option for option in control.options if option.meaning in usable):
            yield replace(control, options=options)
        elif control.meaning in usable:
            yield control


@cache
def _all_controls() -> list[tuple[str, Control]]:
    """Each with the key of its section."""
    meanings, controls = phrases("commands").answers, []
    for key, label in _lines_under("pages.commands.").items():
        section, _, name = key.partition(".")
        if name in meanings:
            control = _control(name, label)
        elif name.endswith(_ABOUT_ME):
            control = Control(name.removesuffix(_ABOUT_ME), label)
        else:
            family = (_control(meaning) for meaning in meanings if meaning.startswith(f"{name}."))
            control = Control(name, label, options=tuple(member for member in family if not member.fields))
        controls.append((section, control))
    placed = {each.meaning for _, control in controls for each in (control, *control.options)}
    last = [*_lines_under("pages.sections.")][-1]
    return [*controls, *((last, _control(meaning)) for meaning in meanings if meaning not in placed)]


def _control(meaning: str, label: str = "") -> Control:
    form, labels = _plain_form(meaning), _lines_under("pages.fields.")
    fields = tuple(Field(slot, labels.get(f"{meaning}.{slot}") or labels[slot]) for slot in _SLOT.findall(form))
    return Control(meaning, label or _SLOT.sub("…", form[0].upper() + form[1:]), fields)
