"""Says which round, game or evening an answer is about, so that a misunderstanding shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from host.conversation.line import Line
from host.games.chronicle import Happening
from host.night.recall.accounts import Account, name_of
from host.night.recall.finding import Findings, Hit
from host.understanding.query_reading import deed_list
from prompts.listening import word_list
from prompts.wording import all_lines

WEEK = 7


@dataclass(frozen=True)
class Calendar:
    accounts: Sequence[Account]
    today: date

    def of_all(self, found: Findings) -> Line:
        games = found.accounts
        if found.deed in deed_list("standing"):
            return Line("recall.when.now")
        if len(games) == 1 and found.deed != "play":
            return self._of_turns(games[0], found.turns or ())
        evenings = self.of_evening(games[0])
        if any(self.of_evening(each) != evenings for each in games):
            evenings = Line("recall.when.ever")
        is_of_one_kind = found.query.game_name == games[0].game
        return Line("recall.when.in_game", when=[evenings], game=name_of(games[0].game)) if is_of_one_kind else evenings

    def of_hit(self, hit: Hit) -> Line:
        if hit.happening.deed in deed_list("standing"):
            return Line("recall.when.now")
        return self._of_turns(hit.account, [turn for turn in hit.account.turns() if turn.turn == hit.happening.turn])

    def of_game(self, account: Account) -> Line:
        return self._of_turns(account, ())

    def of_evening(self, account: Account) -> Line:
        return Line("recall.when.tonight") if account.match else self._of_day(account.day)

    def is_the_latest(self, account: Account) -> bool:
        return account is self.accounts[-1] and account.match is not None

    def _of_turns(self, account: Account, turns: Sequence[Happening]) -> Line:
        if not account.match:
            return Line("recall.when.in_game", when=[self._of_day(account.day)], game=name_of(account.game))
        if not turns:
            is_in_play = self.is_the_latest(account) and not account.is_over
            return Line("recall.when.this_game" if is_in_play else "recall.when.game", game=[self._name(account)])
        is_a_turn = len(turns) == 1 and turns[0].by
        when = Line("recall.when.turn" if is_a_turn else "recall.when.round", round=turns[0].round, by=turns[0].by)
        return (
            when
            if self.is_the_latest(account)
            else Line("recall.when.of_game", when=[when], game=[self._name(account)])
        )

    def _name(self, account: Account) -> Line:
        alike = [each for each in self.accounts if each.match and each.game == account.game]
        place = next(at for at, each in enumerate(alike, 1) if each is account)
        key = "recall.when.one_of_several" if len(alike) > 1 else "recall.when.only_one"
        return Line(key, game=name_of(account.game), place=ordinal(place))

    def _of_day(self, day: date) -> Line:
        ago = (self.today - day).days
        weekday, month = _listed("weekdays")[day.weekday()], _listed("months")[day.month - 1]
        key = {0: "today", 1: "yesterday"}.get(ago) or ("weekday" if 0 < ago < WEEK else "date")
        key = "date_and_year" if key == "date" and day.year != self.today.year else key
        return Line(f"recall.when.{key}", weekday=weekday, day=day.day, month=month, year=day.year)


def ordinal(place: int) -> str:
    words = word_list("ordinals")
    return words[place - 1] if place <= len(words) else f"{place}th"


def _listed(name: str) -> list[str]:
    return all_lines()[f"recall.when.{name}"][0].split()
