"""A language model earns its say on hard cases with known answers, and is tried again if it begins to act oddly."""

from collections import Counter
from dataclasses import dataclass
from typing import Protocol

from host.flagging.context import RoundContext
from host.flagging.failures import NoVerdict
from host.flagging.kinds import Thorn, flag_at
from host.flagging.second_opinion import combined, is_sure
from prompts import document

FALSE_FLAGS_FORGIVEN, MISSES_FORGIVEN = 1, 2
# The classifier is sometimes sure and wrong, so a good model contradicts it now and then.
CONTRADICTIONS_FORGIVEN = 2
SHARE_FORGIVEN = 0.25


class Judge(Protocol):
    async def thorn(self, text: str, context: RoundContext) -> Thorn | None: ...


@dataclass(frozen=True)
class Trial:
    text: str
    context: RoundContext
    thorny: bool


def trials() -> list[Trial]:
    """The kind ones come first, so that a model that flags freely is soon out."""
    return [
        Trial(case["text"], RoundContext(case.get("topic", ""), (case["card"],) if "card" in case else ()), thorny)
        for group, thorny in (("kind", False), ("backhanded", True))
        for case in document("flagging/audition")[group]
    ]


class Audition:
    def __init__(self, passed: bool | None = None) -> None:
        self.passed = passed
        """None until the outcome is known, from these trials or from an earlier run."""
        self.untried = trials()
        self.tally: Counter[str] = Counter()
        """The trials so far: passed, false_flags, caught and missed. An unreadable reply is also a mistake."""
        self._sure_verdicts = 0
        self._contradictions = 0
        self._was_reopened = False

    @property
    def lasting_outcome(self) -> bool | None:
        """Unreadable replies may be a passing fault of the server, so a failure with any is not held against it."""
        return None if self.tally["unreadable"] and not self.passed else self.passed

    async def try_next(self, model: Judge) -> None:
        """If the server fails, this raises, and the trial is still to come."""
        trial = self.untried[0]
        try:
            thorn = await model.thorn(trial.text, trial.context)
            flagged = bool(thorn and (thorn.clear or trial.thorny))  # a doubt neither raises a flag nor clears one
        except NoVerdict:
            flagged = not trial.thorny
            self.tally["unreadable"] += 1
        del self.untried[0]
        if trial.thorny:
            self.tally["caught" if flagged else "missed"] += 1
        else:
            self.tally["false_flags" if flagged else "passed"] += 1
        if self.tally["false_flags"] > FALSE_FLAGS_FORGIVEN or self.tally["missed"] > MISSES_FORGIVEN:
            self.passed = False
        elif not self.untried:
            self.passed = True

    def compare(self, offline: Thorn | None, opinion: Thorn | None) -> None:
        """A server may put another model behind the same name, so many contradictions reopen the audition, once."""
        if not self.passed or self._was_reopened or not is_sure(offline):
            return
        self._sure_verdicts += 1
        self._contradictions += opinion is None if offline else flag_at("gentle", opinion) is not None
        if self._contradictions > CONTRADICTIONS_FORGIVEN + SHARE_FORGIVEN * self._sure_verdicts:
            self.passed, self.untried, self.tally, self._was_reopened = None, trials(), Counter(), True

    def verdict(self, offline: Thorn | None, opinion: Thorn | None) -> Thorn | None:
        return combined(offline, opinion) if self.passed else offline
