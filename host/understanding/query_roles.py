"""Who did it and to whom, from where the names stand in a question."""

from dataclasses import dataclass

from host.understanding.terms import NO_TERM, PLAYER, STRANGER, Term
from host.understanding.words import fold

PERSON = (PLAYER, STRANGER, "me", "anyone")


@dataclass(frozen=True)
class Roles:
    by: tuple[str, ...] = ()
    to: tuple[str, ...] = ()
    of_whom: bool = False


@dataclass(frozen=True)
class Clause:
    terms: list[Term]
    verb: int  # its place
    receives: bool  # "who got a compliment?"
    takes: bool  # "from Ben" and "Ben's" are then whom it was done to

    def roles(self) -> Roles:
        """A preposition or an 's settles a name's side. The others go by their place, and "who" takes what is left."""
        sides: dict[bool, tuple[str, ...]] = {}  # True is the one to whom it was done
        groups = self._groups()
        marked = {at: side for at in groups if (side := self._marked(at, groups[at][-1])) is not None}
        for at in sorted(groups, key=lambda at: at not in marked):
            side = marked.get(at, (at < self.verb) == self._is_turned_round)
            side = side != (side in sides and at not in marked)
            sides[side] = (*sides.get(side, ()), *(name for each in groups[at] for name in self.terms[each].names))
        if len(sides) == 1:
            of_whom = False in sides
        else:
            of_whom = not sides and (self.takes if any("whose" in t for t in self.terms) else self._is_turned_round)
        return Roles(sides.get(False, ()), sides.get(True, ()), of_whom)

    def _groups(self) -> dict[int, list[int]]:
        """The places of names, with "Ana and Ben" together under the first's."""
        groups: dict[int, list[int]] = {}
        for at in (at for at, term in enumerate(self.terms) if term.any(*PERSON)):
            joined = (first for first, places in groups.items() if places[-1] == at - 2 and "and" in self.terms[at - 1])
            groups.setdefault(next(joined, at), []).append(at)
        return groups

    def _marked(self, first: int, last: int) -> bool | None:
        before, following = self.terms[first - 1] if first else NO_TERM, [*self.terms[last + 1 :], NO_TERM, NO_TERM]
        has_s = fold(following[0].written) == "s"
        owned = following[has_s]
        if "my" in self.terms[last] or (has_s and "past" not in owned):
            return self.takes or "collection" in owned
        if before.any("by", "from", "to"):
            return "to" in before or ("from" in before and self.takes)
        return None

    @property
    def _is_turned_round(self) -> bool:
        """As in "who was robbed?", where the subject is the one to whom it was done."""
        verb = self.terms[self.verb]
        helpers = [term for term in self.terms[: self.verb] if term.any("being", "asking", "who")]
        is_participle = "past" in verb and not verb.written.lower().startswith(("been", "was"))
        return self.receives or (is_participle and bool(helpers) and "being" in helpers[-1])
