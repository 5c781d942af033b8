"""Nothing lost, nothing shown, no wrong score: checked against the rules, and not by asking the host's own code.

Every compliment of a random night carries a number that no other has, by which it is followed.
"""

import json
import re
from collections import Counter, defaultdict

from engine.changes import Arrived, Join, Leave, SitOut
from engine.facade import moves
from engine.facade.state import State as Facade
from engine.top_face.events import FaceFound, Penalised
from host.journal.changes import Drafted, Moved
from host.storage.folders import keepsakes_folder

MARK = re.compile(r"soup\d+")
POINTS = {"contest": (1, 2), "race": (1, 1), "all-nuts": (2, 1)}  # for the maker, and for the finder


def marks(*texts):
    return set(MARK.findall(" ".join(texts)))


def facades(night):
    return [match for match in night.matches.values() if isinstance(match.state, Facade)]


def rounds_of(match):
    return [*(past.round for past in match.state.history), match.state.round]


def given(match):
    """Read out or handed in, and neither vetoed nor dropped."""
    kept = ((r, c) for r in rounds_of(match) for c in r.compliments.values() if c and not r.vetoed.get(c.author))
    return marks(*(compliment.text for round, compliment in kept if compliment.author not in round.unkept))


def read_out(match):
    return given(match) & marks(*(compliment.text for round in rounds_of(match) for compliment in round.standing))


def only_practice(match):
    """Said to or by one of the host's own players, or to oneself at their table."""
    bots = {seat.name for seat in match.seats.values() if any(person.is_bot for person in seat.people)}
    said = (compliment for round in rounds_of(match) for compliment in round.standing)
    return marks(*(c.text for c in said if bots and (c.author == c.target or bots & {c.author, c.target})))


def drafted(match):
    return marks(*(draft.text for draft in match.drafts.values()))


def scores(match):
    """By the seats' identities."""
    by_name = match.state.petals if isinstance(match.state, Facade) else match.state.scores
    return {seat.id: by_name[seat.name] for seat in match.seats.values() if seat.name in by_name}


def petals_after(petals, compliments):
    """The table in the printed rules."""
    defended = {c.author for c in compliments if c.author == c.target}
    admirers = Counter(c.target for c in compliments if c.author != c.target)
    losses, gains = Counter(), Counter()
    for compliment in (c for c in compliments if c.author != c.target):
        if compliment.target in defended:
            losses[compliment.author] += 1
        else:
            gains[compliment.author] += {1: 2, 2: 1}.get(admirers[compliment.target], 0)
    losses.update({target: 2 for target, count in admirers.items() if count < 3 and target not in defended})
    return {player: max(0, count - losses[player]) + gains[player] for player, count in petals.items()}


class Promises:
    def __init__(self):
        self.checked = Counter()
        self._owed = {}  # by match: what must end on a keepsake
        self._writers = {}  # who typed each compliment
        self._public, self._withdrawn = set(), set()
        self._seen = defaultdict(lambda: defaultdict(set))  # by match and card: the seats that held it
        self._sat_out = set()

    def entry_added(self, before, entry, news, after):
        move = next((change.move for change in entry.changes if isinstance(change, Moved)), None)
        self._nothing_lost(before, entry, move, after)
        if not (entry.drops or entry.replaces is not None):
            self._no_wrong_score(before, move, [event for events, _ in news for event in events], after)
        for change in entry.changes:
            if isinstance(change, Drafted):
                self._writers.update(dict.fromkeys(marks(change.draft.text), (change.match, change.seat)))
                self._withdrawn |= marks(change.draft.withdrawn or "")
        for match in facades(after):
            self._owed[match.id] = read_out(match) - only_practice(match)
            is_shown = match.status == "ended"
            self._public |= given(match) if is_shown else read_out(match)
        if after.match and not isinstance(after.match.state, Facade):
            for seat in after.match.seats.values():
                self._seen[after.match.id][after.match.state.hands.get(seat.name)].add(seat.id)

    def _nothing_lost(self, before, entry, move, after):
        lost = set().union(*map(given, facades(before))).difference(*map(given, facades(after)))
        lost = lost.difference(*map(drafted, facades(after)))
        if entry.drops or entry.replaces is not None:
            assert len(lost) <= 1, f"one act was taken back, and {lost} went with it"
            self.checked["taken back"] += 1
        else:
            assert not lost or isinstance(move, moves.Reword | moves.Ballots | moves.HandIn | Leave), (lost, entry)
        if entry.replaces is not None:
            assert before.seats == after.seats, "a correction changes one answer and nothing else"

    def _no_wrong_score(self, before, move, events, after):
        if isinstance(move, SitOut):
            self._sat_out.add(move.player)
        elif isinstance(move, Leave):
            self._sat_out.discard(move.player)
        for match in (match for match in after.matches.values() if match.id in before.matches):
            earlier = before.matches[match.id]
            ids, expected = {seat.name: seat.id for seat in match.seats.values()}, scores(earlier)
            if match.state is not earlier.state and isinstance(move, moves.Resolve):
                petals = petals_after(earlier.state.petals, earlier.state.round.standing)
                expected = {ids[player]: count for player, count in petals.items()}
                self.checked["rounds"] += 1
            for event in events if match is after.match else ():
                if isinstance(event, FaceFound):
                    for player, points in zip((event.maker, event.finder), POINTS[match.game.key], strict=True):
                        expected[ids[player]] += points
                    self.checked["finds"] += 1
                elif isinstance(event, Penalised):
                    expected[ids[event.player]] -= event.paid
                elif isinstance(event, Arrived) and ids[event.player] not in self._sat_out:
                    lowest = min(expected[seat.id] for seat in match.seated if self._stayed(earlier, seat))
                    expected[ids[event.player]] = max(lowest, expected.get(ids[event.player], 0))
            if match is after.match and isinstance(move, moves.Deal) and not match.state.round.is_tiebreak:
                expected |= {ids[player]: expected[ids[player]] + 2 for player in match.state.seated}
            assert scores(match) == expected, (move, events)
            assert isinstance(move, Join) or {s.id for s in match.seated} <= {s.id for s in earlier.seated}

    @staticmethod
    def _stayed(earlier, seat):
        return seat.name in (earlier.state.seated if isinstance(earlier.state, Facade) else earlier.state.present)

    def sent(self, night, frame):
        """To a phone."""
        assert not frame.get("flash")
        for mark in marks(json.dumps([frame.get("view"), frame.get("keepsakes")])) - self._public:
            match, seat = self._writers.get(mark, (None, None))
            if match in night.matches and not any(mark in marks(c.text) for c in self._revealed(night.matches[match])):
                assert night.matches[match].seats[seat].name == frame["seat"], f"{mark} is still secret"
                self.checked["secrets"] += 1
        if night.match and (card := (frame.get("view") or {}).get("card")):
            assert night.match.state.hands[frame["seat"]] == card

    @staticmethod
    def _revealed(match):
        return [r.compliments[author] for r in rounds_of(match) for author in r.revealed if r.compliments[author]]

    def said(self, text):
        assert not marks(text) & self._withdrawn, "withdrawn words were read out"

    def at_a_wait(self, night):
        if night.under_way and not isinstance(state := night.under_way.state, Facade):
            seen = self._seen[night.under_way.id]
            for seat in night.under_way.seats.values():
                if seat.name in state.hands and seen[state.hands[seat.name]] - {seat.id}:
                    assert all(seen[card] for card in state.deck), "a card that was seen was dealt before a fresh one"

    def could_not_be_saved(self, night):
        """The host was stopped while its disk was full, and had said so."""
        for match in night.matches:
            self._owed.pop(match, None)
            self._seen.pop(match, None)
        self._withdrawn.clear()

    def at_the_end(self):
        on_pages = marks(*(page.read_text() for page in keepsakes_folder().glob("*/*.html")))
        owed = set().union(*self._owed.values())
        assert owed <= on_pages, f"{owed - on_pages} reached no keepsake"
        assert not on_pages & self._withdrawn
        self.checked["kept"] += len(owed)
