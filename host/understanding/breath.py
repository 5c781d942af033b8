"""Divides what is said in one breath into the things that it holds, less those that are taken back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from host.understanding.group_names import group_in
from host.understanding.interpreting import Meant, Odds, effect_of, likeliest
from host.understanding.matching import with_slots
from host.understanding.names import NameBook
from host.understanding.qualifiers import addressed, is_command, qualified
from host.understanding.questions import Act, Correction, Unsupported, Withdrawn
from host.understanding.reading import Reader
from host.understanding.recalling import RECALL
from host.understanding.slots import ONLY_WORTH_ASKING
from host.understanding.words import any_of, plain_words
from prompts.listening import intent_list, phrases, word_list

LIKELY, PLAUSIBLE, POSSIBLE = 0.5, 0.2, 0.04  # that a further thing begins at a word
URGING = ("skip", "resume")  # beside an answer, these only say it again: "nobody knows, skip it"
NAMING_A_GROUP = "naming_a_group"
MOST_PARTS = 4
MOST_TRIES = 2  # each costs two runs of the model


@dataclass(frozen=True)
class Breath:
    reader: Reader
    text: str

    def parts(self) -> list[Odds]:
        whole = qualified(self.reader, self.text)
        best, _ = likeliest(whole)
        exact = self.reader.exact(self.text)
        if exact and not (isinstance(exact, Act) and exact.is_command and exact.text):
            return [whole]
        if not exact and (group := self._group_and_more()):
            return [{group: 1.0}]
        if isinstance(best, Correction) or (isinstance(best, Act) and not best.is_command and self._is_whole(best)):
            return [whole]
        return self._taken_back(whole) or self._exact_parts() or (None if exact else self._divided(whole)) or [whole]

    @cached_property
    def _is_for_the_host(self) -> bool:
        return self.reader.typed or self.reader.is_addressed(self.text)

    def _group_and_more(self) -> Act | None:
        """As in "Hi, it's the Monday group, but Cy is away". The rest can be read only once its people are known."""
        reader = self.reader
        is_asked = NAMING_A_GROUP in phrases(reader.question.kind).also
        if not (found := group_in(self.text, reader.templates.groups) if is_asked else None):
            return None
        before, name, rest = found
        lead_in = re.sub(any_of("before_a_group"), " ", before)
        if self._says_something(lead_in):
            return None
        return with_slots(NAMING_A_GROUP, Act("is_group"), text=name, said=rest.strip(" ,;:.!-–—"))

    def _is_whole(self, answer: Act) -> bool:
        """A compliment may say anything, and a list of finds has been divided already."""
        return bool(answer.more or (answer.text and answer.meaning in ("other", "self", "untargeted", "words")))

    def _taken_back(self, whole: Odds) -> list[Odds] | None:
        """As in "another topic, actually never mind", or "pause, no wait, undo"."""
        amends = rf"(?<!and )(?:{any_of('amending')}|{any_of('noes')}(?=\s*(?:[,.!…]|$)))"
        for found in re.finditer(rf"(?P<drops>{any_of('taking_back')})|{amends}", self.text):
            before, after = self.text[: found.start()], self.text[found.end() :]
            if not self._says_something(before):
                continue
            earlier = map(likeliest, Breath(self.reader, self._as_said(before)).parts())
            said = [meant for meant, probability in earlier if probability > LIKELY]
            orders = [each for each in said if isinstance(each, Act) and is_command(each)]
            if Withdrawn() in said and not self._says_something(after):
                return [{Withdrawn(): 1.0}]
            if not orders or (orders[-1].meaning == "undo" and self.reader.sure(self._as_said(found[0])) == orders[-1]):
                continue
            if not self._says_something(after):
                if found["drops"] or not re.fullmatch(any_of("idle"), found[0]):
                    return [{Withdrawn(): 1.0}]
                continue
            best, _ = likeliest(whole)
            if re.search(any_of("taking_back"), after):
                continue
            if isinstance(best, Act) and best.meaning == orders[-1].meaning and best != orders[-1]:
                return [whole]  # "Ben is leaving, no wait, Cy"
            instead = Breath(self.reader, self._as_said(after)).parts()
            if all(is_command(likeliest(odds)[0]) and self._is_sure(odds) for odds in instead):
                return instead
            if found["drops"] and not after.lstrip()[0].isalpha():  # unlike "forget that nickname"
                return [{Withdrawn(): 1.0}]
            if best == orders[-1] and re.search(any_of("noes"), found[0]):
                return [{best: ONLY_WORTH_ASKING}]
        return None

    def _exact_parts(self) -> list[Odds] | None:
        """As in "louder, slower and no cards"."""
        joints = re.finditer(rf"(?:(?:{any_of('joining')}|[,.;!?])[\s,]+)+(?=\w)", self.text)
        starts = [0]
        for at in [joint.end() for joint in joints][: 2 * MOST_PARTS] if self._is_for_the_host else ():
            part = self.text[starts[-1] : at]
            if self._says_something(part) and self.reader.exact(self._as_said(part)):
                starts.append(at)
        if len(starts) == 1 or not self.reader.exact(self._as_said(self.text[starts[-1] :])):
            return None
        parts = self._read(starts[1:], surely=True)
        acts = [act for act, _ in map(likeliest, parts) if isinstance(act, Act)]
        # "Topics about the race, the score and the rules" asks for neither the score nor the rules.
        is_a_list = any(one.text and other.meaning in intent_list("harmless") for one, other in pairwise(acts))
        # Nor does "what's good for a child and two grand parents" name any players.
        is_a_list |= any(one.meaning == "recommend" and other.meaning == "names" for one, other in pairwise(acts))
        return parts if len(parts) > 1 and not is_a_list else None

    def _divided(self, whole: Odds) -> list[Odds] | None:
        """Where the model says. Elsewhere only if each part is beyond doubt."""
        interpreter = self.reader.interpreter(self.text)
        if interpreter.text != self.text or interpreter.overheard > LIKELY:
            return None
        tags = interpreter.parse.tags
        chances = {tag.token.start: tag.begins for tag in tags[1:] if not tag.token.is_mark}
        likely, plausible = (
            [at for at in chances if chances[at] > bar][: MOST_PARTS - 1] for bar in (LIKELY, PLAUSIBLE)
        )
        if likely and plausible != likely and len(parts := self._read(plausible, surely=True)) > len(plausible):
            return parts
        parts = self._read(likely, surely=False) if likely else []
        if likeliest(whole)[0] == Unsupported() and self._is_sure(whole) and not all(map(self._is_sure, parts)):
            return None
        if len(parts) > 1 or (parts and not self._is_sure(whole)):
            return parts
        if isinstance(best := likeliest(whole)[0], Act) and best.later:
            return None
        is_in_doubt = self._is_for_the_host and not self._is_sure(whole)
        joints = [
            tag.token.start
            for before, tag in pairwise(tags)
            if is_in_doubt and before.token.text in word_list("joining")
        ]
        possible = sorted((at for at in chances if chances[at] > POSSIBLE or at in joints), key=lambda at: -chances[at])
        divisions = (self._read([at], surely=True) for at in possible[:MOST_TRIES] if [at] != likely)
        return next((parts for parts in divisions if len(parts) > 1), None)

    def _read(self, starts: Sequence[int], *, surely: bool) -> list[Odds]:
        """Words beside an answer to the host are for the host too, with or without its name."""
        reader, parts = self.reader, list[Odds]()
        has_answer = False
        for start, end in zip((0, *starts), (*starts, len(self.text)), strict=True):
            text = self._trimmed(self.text[start:end])
            is_hesitation = not self._says_something(text) and not re.search(any_of("joining"), self.text[start:end])
            odds = qualified(reader, self._as_said(text))
            best, _ = likeliest(odds)
            if isinstance(best, Act) and (self._is_whole(best) or (best.meaning == "why" and not reader.exact(text))):
                continue  # "I didn't get that" is why they ask for the rest
            if isinstance(best, Act) and best.meaning == RECALL and not self._is_a_fresh_start(start):
                continue  # the tail of another question, such as "have we got?"
            if isinstance(best, Act) and not best.is_command and self._is_sure(odds):
                has_answer = True
                reader = _having_met(reader, best, text)
            elif is_hesitation:
                continue
            elif not self._is_for_the_host:
                odds = qualified(reader, addressed(reader, text))
                best, _ = likeliest(odds)
                best = best if isinstance(best, Act) and best.is_command and best.meaning not in URGING else None
            if surely and not (isinstance(best, Act) and self._is_sure(odds)):
                return []
            is_lost = best is None and self._is_for_the_host and self._is_request(text)
            if (best or is_lost) and all(effect_of(best) != effect_of(likeliest(each)[0]) for each in parts):
                parts.append(odds if best else {Unsupported(): 1.0})
        return _with_one_answer(parts) if has_answer or self._is_for_the_host else []

    def _is_a_fresh_start(self, at: int) -> bool:
        either_side = " ".join((*self.text[:at].split()[-1:], *self.text[at:].split()[:1]))
        return not at or bool(re.search(rf"[,.;!?] |{any_of('joining')}", either_side))

    def _is_request(self, text: str) -> bool:
        return self.reader.interpreter(addressed(self.reader, text)).is_request

    def _is_sure(self, odds: Odds) -> bool:
        best, probability = likeliest(odds)
        bars, is_harmless = (
            self.reader.model().calibration,
            isinstance(best, Act) and best.meaning in intent_list("harmless"),
        )
        return best is not None and probability >= (bars.act_if_harmless if is_harmless else bars.act)

    def _as_said(self, part: str) -> str:
        part = self._trimmed(part)
        return addressed(self.reader, part) if self.reader.is_addressed(self.text) else part

    def _trimmed(self, part: str) -> str:
        return re.sub(rf"(?:[\s,;.…—–-]|{any_of('joining')})+$", "", part).lstrip(" ,;.…—–-")

    def _says_something(self, part: str) -> bool:
        """More than the host's name, and what people say while they think."""
        idle = {*word_list("fillers"), *plain_words(self.reader.templates.wake.players[0])}
        return not idle.issuperset(plain_words(re.sub(any_of("idle"), " ", part)))


def _having_met(reader: Reader, answer: Act, text: str) -> Reader:
    """The rest of the breath may be about people who have only just been named, or by one of them."""
    known = reader.templates.names.players
    if answer.meaning not in ("names", "add"):
        return reader
    names = NameBook(tuple(dict.fromkeys((*known, *answer.players))), reader.templates.aliases)
    own = (name for name in answer.players if re.search(rf"{any_of('i_am')} (?i:{re.escape(name)})", text))
    speaker = next(own, answer.players[0] if len(answer.players) == 1 else reader.speaker)
    return replace(reader, templates=replace(reader.templates, names=names), speaker=speaker)


def _with_one_answer(parts: list[Odds]) -> list[Odds]:
    """A question has one answer, or the second would be taken for the next question's. Seating may take several."""
    answers = [odds for odds in parts if _closes(likeliest(odds)[0])]
    return parts if len(answers) < 2 else []


def _closes(meant: Meant) -> bool:
    seating = ("pair", "helper", "add", "drop", "join", "leave", "rename", "one_person")
    return isinstance(meant, Act) and not meant.is_command and meant.meaning not in seating
