"""Words an answer from what was found. Each is a whole sentence, so it also says what the host understood."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from host.conversation.line import Line
from host.night.recall.accounts import name_of
from host.night.recall.finding import Findings, Hit, is_by_its_words
from host.night.recall.times import Calendar, ordinal
from host.understanding.names import members
from host.understanding.query import Asks, Query, Span
from host.understanding.query_reading import deed_list
from prompts.wording import all_lines

MOST_CLAUSES = 8
FEW = 3  # clauses, that are worth adding to a count
SHORTEST_RUN = 3  # of numbers, to be given by its ends

Names = tuple[str, ...]
Sides = tuple[str | None, str | None]  # by whom, and to whom


@dataclass(frozen=True)
class Answer:
    found: Findings
    calendar: Calendar

    @property
    def query(self) -> Query:
        return self.found.query

    def lines(self) -> list[Line]:
        found = self.found
        if not found.accounts or found.turns == []:
            return [self._out_of_reach()]
        if not found.veiled:
            return [*self._what_is_known()]
        has_past = found.turns is None and any(account.turns(ended=True) for account in found.accounts)
        if not found.hits and not (has_past and found.deed != "score"):
            return [Line(self._key("secret"), by=_spoken(found.veiled))]
        return [*self._what_is_known(), *[Line("recall.rest_is_secret")] * (found.turns is not None)]

    def _what_is_known(self) -> Iterator[Line]:
        query, done = self.query, self.found.done
        if query.negated and not (query.to if query.of_whom else query.by):
            yield from self._those_who_did_not()
        elif not done:
            yield from self._nothing()
        elif self.found.deed == "record":
            yield from self._records()
        elif query.asks in (Asks.MOST, Asks.LEAST) and self._has("not_by"):
            yield from self._extreme()
        elif query.asks is Asks.COUNT:
            yield from self._count()
        else:
            yield from [Line("recall.yes")] * self._is_yes_or_no
            is_itemised = self._has("each") or (query.asks is Asks.WHAT and self._has("what")) or bool(query.words)
            yield from self._one_by_one() if is_itemised or query.asks is Asks.WHEN else self._together()

    @property
    def _is_yes_or_no(self) -> bool:
        return self.query.asks is Asks.WHETHER and not self.query.negated

    # The kinds of answer

    def _together(self) -> Iterator[Line]:
        voids = [hit.happening.instead for hit in self.found.hits if hit.happening.instead and self.found.turns]
        yield from self._sentence([*self._clauses(self.found.done), *voids])

    def _one_by_one(self) -> Iterator[Line]:
        times = [(when, [*hits]) for when, hits in groupby(self.found.done, self.calendar.of_hit)]
        form = "each" if self._has("each") else "what" if self._has("what") and self.query.asks is not Asks.WHEN else ""
        if len(times) > MOST_CLAUSES:
            yield Line("recall.only_the_latest", count=MOST_CLAUSES)
        for when, hits in times[-MOST_CLAUSES:]:
            yield from self._sentence(self._items(hits, form) if form else self._clauses(hits), when)

    def _count(self) -> Iterator[Line]:
        query, done = self.query, self.found.done
        if (query.by and query.to) or not (totals := self._totals()):
            yield from self._sentence(self._clauses(done, counted=True))
        else:
            yield from self._sentence(totals)
            if not (query.by or query.to) and sum(map(bool, self._tally().values())) > 1:
                yield Line("recall.in_all", count=self._total(done))
            elif self.found.deed in deed_list("two_sided") and len(clauses := self._clauses(done)) <= FEW:
                yield Line("recall.namely", what=_joined(clauses))

    def _totals(self) -> list[Line]:
        """A clause for each total that somebody has, from the greatest down."""
        tally = sorted(self._tally().items(), key=lambda each: -self._total(each[1]))
        levels = ([*level] for total, level in groupby(tally, lambda each: self._total(each[1])) if total)
        return [self._level(tuple(name for name, _ in level), level[0][1]) for level in levels]

    def _level(self, names: Names, hits: Sequence[Hit]) -> Line:
        by, to = (self.query.by, names) if self._is_of_whom else (names, self.query.to)
        clause = self._clause(_form(by, to), by, to, hits, counted=True)
        return Line("recall.apiece", clause=[clause]) if len(names) > 1 else clause

    @property
    def _is_of_whom(self) -> bool:
        """Which side is tallied. A count is of the side that is named."""
        query = self.query
        return bool(query.to) if query.asks is Asks.COUNT and not query.negated else query.of_whom

    def _extreme(self) -> Iterator[Line]:
        tally = self._tally()
        totals = {name: self._total(hits) for name, hits in tally.items()}
        if not any(totals.values()):
            yield from self._together()
            return
        extreme = (max if self.query.asks is Asks.MOST else min)(totals.values())
        names = tuple(name for name in totals if totals[name] == extreme)
        yield from self._sentence([self._level(names, tally[names[0]]) if extreme else self._denial(names)])
        is_the_only_one = self.query.asks is Asks.MOST and sum(totals.values()) == 1
        if len(tally) > 1 and not is_the_only_one:
            yield Line("recall.level" if len(names) == len(tally) else f"recall.{self.query.asks}")

    def _those_who_did_not(self) -> Iterator[Line]:
        unknown = self.found.veiled if self.found.turns else ()
        if names := tuple(name for name, hits in self._tally().items() if not hits and name not in unknown):
            yield from self._sentence([self._denial(names)])
        elif self.found.done:
            yield Line("recall.nobody")
            yield from self._sentence(self._totals() or self._clauses(self.found.done))

    def _nothing(self) -> Iterator[Line]:
        query, voids = self.query, [hit for hit in self.found.hits if hit.happening.instead]
        if voids and self.found.deed not in deed_list("two_sided"):  # the host was not told
            yield Line("recall.cannot_tell", why=[voids[-1].happening.instead])
            return
        yield from [Line("recall.no")] * self._is_yes_or_no
        if len(voids) == 1 and self.found.turns:
            clause = voids[-1].happening.instead
        elif is_by_its_words(query):
            clause = Line("recall.no_such_words", words=query.words)
        elif query.number and self._has("not_number"):
            place = "last" if query.number < 0 else ordinal(query.number)
            by = _spoken(query.by) or [Line("recall.no_one")]
            clause = Line(self._key("not_number"), by=by, number=query.number, place=place)
        else:
            form = _form(query.by, query.to)
            clause = self._clause(
                f"not_{form}" if self._has(f"not_{form}") and (query.by or query.to) else "none", query.by, query.to
            )
        yield from self._sentence(list(filter(None, [clause])))

    def _records(self) -> Iterator[Line]:
        for game in dict.fromkeys(hit.account.game for hit in self.found.done):
            hits = [hit for hit in self.found.done if hit.account.game == game]
            first = max(hits, key=lambda hit: hit.happening.amount)
            holders = (hit.happening.by or "" for hit in hits if hit.happening.amount == first.happening.amount)
            by, when = _spoken(tuple(dict.fromkeys(holders))), self.calendar.of_evening(first.account)
            key = "recall.record.own" if self.query.by else "recall.record.best"
            yield Line(key, game=name_of(game), by=by, score=[_score(first)], when=[when])

    def _out_of_reach(self) -> Line:
        query = self.query
        if self.found.accounts:
            key = "no_such_round" if isinstance(query.round, int) and query.round > 0 else "no_round_yet"
            return Line(f"recall.{key}", when=[self.calendar.of_game(self.found.accounts[0])], round=query.round)
        is_timed = query.game not in (None, Span.TONIGHT, Span.EVER) or query.game_name
        if self.found.deed in deed_list("of_games"):
            return Line("recall.no_such_game" if is_timed else "recall.no_game_yet")
        return Line("recall.nothing_then" if is_timed else "recall.nothing_yet", subject=[Line(self._key("subject"))])

    # Their parts

    def _sentence(self, clauses: Sequence[Line], when: Line | None = None) -> Iterator[Line]:
        yield Line(
            "recall.sentence", when=[when or self.calendar.of_all(self.found)], what=_joined(clauses[:MOST_CLAUSES])
        )
        if len(clauses) > MOST_CLAUSES:
            yield Line("recall.and_more")

    def _clauses(self, hits: Sequence[Hit], *, counted: bool = False) -> list[Line]:
        """Those who did the same to the same player share a clause, as do those to whom one player did it."""
        pairs: dict[Sides, list[Hit]] = {}
        for hit in hits:
            pairs.setdefault((hit.happening.by, hit.happening.to), []).append(hit)
        clauses = []
        groups = min((self._alike(pairs, side) for side in (1, 0)), key=len)
        for group in sorted(groups, key=lambda group: -self._total(pairs[group[0]])):
            doers, others = (tuple(dict.fromkeys(filter(None, side))) for side in zip(*group, strict=True))
            form = "self" if others and doers == others else "both" if others else "by"
            clause = self._clause(form, doers, others, pairs[group[0]], counted=counted)
            is_counted = counted or self._total(pairs[group[0]]) > 1 or self.found.deed in deed_list("measured")
            clauses.append(Line("recall.apiece", clause=[clause]) if len(group) > 1 and is_counted else clause)
        return clauses

    def _alike(self, pairs: dict[Sides, list[Hit]], side: int) -> list[list[Sides]]:
        """Grouped by one of their sides, and by all else that a clause says."""
        groups: dict[Hashable, list[Sides]] = {}
        for (by, to), hits in pairs.items():
            numbers = self._numbers(hits) if self.found.deed in deed_list("standing") else ()
            shared = None if by == to or to is None else (by, to)[side]
            groups.setdefault((shared, by == to, self._total(hits), numbers), []).append((by, to))
        return [*groups.values()]

    def _items(self, hits: Sequence[Hit], form: str) -> list[Line]:
        items, is_placed = [], self.query.by or self.query.number  # in a whole list, the order says it
        for _, alike in groupby(hits, lambda hit: replace(hit.happening, by=None)):
            first, *others = alike
            happening, by = first.happening, tuple(hit.happening.by or "" for hit in (first, *others))
            key = self._key(form if happening.words or not self._has("wordless") else "wordless")
            place = (
                [Line("recall.place_number", place=ordinal(happening.number))] if is_placed and happening.number else ""
            )
            slots = {"words": happening.words, "number": happening.number, "score": [_score(first)], "place": place}
            items.append(Line(key, by=_spoken(by), to=happening.to, **slots))
        return items

    def _clause(self, form: str, by: Names, to: Names, hits: Sequence[Hit] = (), *, counted: bool = False) -> Line:
        count = self._total(hits)
        often = {1: "once" if counted else "unsaid", 2: "twice"}.get(count, "many")
        return Line(
            self._key(form),
            by=_spoken(by),
            to=_spoken(to),
            count=count,
            times=[Line(f"recall.times.{often}", count=count)],
            numbers=self._numbers(hits),
            words=tuple(dict.fromkeys(hit.happening.words for hit in hits)),
        )

    def _denial(self, names: Names) -> Line:
        by, to = (self.query.by, names) if self._is_of_whom else (names, self.query.to)
        form = f"not_{_form(by, to)}"
        return self._clause(form if self._has(form) else "none", by, to)

    def _tally(self) -> dict[str, list[Hit]]:
        """By seat, or by person where the pairs have changed from one game to the next."""
        query, games = self.query, self.found.accounts
        seats = [hit.happening.to if self._is_of_whom else hit.happening.by for hit in self.found.done]
        names = tuple(dict.fromkeys((*games[-1].players, *filter(None, seats))))
        if max(Counter(one for name in names for one in members(name)).values()) > 1:
            names = tuple(dict.fromkeys(one for name in names for one in members(name)))
        wanted, other = (query.to, query.by) if self._is_of_whom else (query.by, query.to)
        names = tuple(name for name in names if set(members(name)).isdisjoint(m for o in other for m in members(o)))
        return {
            name: [
                hit
                for hit, seat in zip(self.found.done, seats, strict=True)
                if seat in (name, *hit.account.seats_of([name]))
            ]
            for name in wanted or names
        }

    def _total(self, hits: Sequence[Hit]) -> int:
        return len(hits) if self.found.deed in deed_list("scored") else sum(hit.happening.amount for hit in hits)

    def _numbers(self, hits: Sequence[Hit]) -> Names:
        """As "1 to 11", "13" and "14"."""
        numbers, said = sorted(hit.happening.number for hit in hits if hit.happening.number), list[str]()
        for _, numbered in groupby(enumerate(numbers), lambda each: each[1] - each[0]):
            run = [number for _, number in numbered]
            ends = all_lines()["recall.run"][0].format(first=run[0], last=run[-1])
            said += [ends] if len(run) >= SHORTEST_RUN else map(str, run)
        return tuple(said)

    def _key(self, form: str) -> str:
        return f"recall.{self.found.deed}.{form}"

    def _has(self, form: str) -> bool:
        return self._key(form) in all_lines()


def _form(by: Names, to: Names) -> str:
    return "both" if by and to else "to" if to else "by"


def _spoken(seats: Names) -> Names:
    return members(seats[0]) if len(seats) == 1 else seats


def _joined(clauses: Sequence[Line]) -> list[Line]:
    return [*(Line("recall.and_then", clause=[clause]) for clause in clauses[:-1]), *clauses[-1:]]


def _score(hit: Hit) -> Line:
    key = f"recall.unit.{hit.account.game}"
    return Line(key if key in all_lines() else "recall.unit.any", count=hit.happening.amount)
