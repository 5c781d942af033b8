"""What a player means to say at each question. The same seed gives every host the same intentions."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

# For each wait: the meanings, how often each is meant, and the manual's wording, which a player falls back on.
MEANINGS = {
    "confirm": (("yes", 1, "Yes."), ("no", 0, "No.")),
    "ready": (("ready", 1, "Ready."),),
    "writing": (("done", 1, "Host, done."),),
    "compliment": (("other", 20, "To {player}."), ("self", 3, "To myself."), ("nothing", 1, "I have nothing.")),
    "veto_window": (("no", 2, "No."), ("go_on", 1, "Go on."), ("veto", 2, "Veto {player}.")),
    "vote": (("keep", 1, "Keep it."), ("veto", 1, "Veto it.")),
    "starter": (("player", 1, "{player}."),),
    "shout": (("shout", 1, "Top face!"),),
    "guess": (("found", 6, "{player} got it."), ("nobody", 1, "Nobody.")),
}
OFFERS = ("explain", "rules")  # which this table turns down
SAME = {("veto_window", "no"): "go_on", ("veto_window", "player"): "veto"}
TALKATIVE = 0.4  # the share of questions at which somebody says something else first


class Intention(NamedTuple):
    wait: str
    speaker: str
    meaning: str
    player: str | None
    own_words: str
    plain_words: str
    remarks: tuple[tuple[str, str], ...]  # who says what before it

    @property
    def is_met_by_silence(self) -> bool:
        return self.meaning in ("done", "go_on", "keep") or (self.wait, self.meaning) == ("veto_window", "no")

    def is_met_by(self, act: Any) -> bool:
        def effect(meaning: str, player: str | None) -> tuple[str, str | None]:
            if meaning == "untargeted" and player:  # after "Who is it for?"
                return "other", player
            return ("other", self.speaker) if meaning == "self" else (SAME.get((self.wait, meaning), meaning), player)

        meaning, player = effect(getattr(act, "meaning", ""), getattr(act, "player", None))
        meant, named = effect(self.meaning, self.player)
        return meaning == meant and (named is None or player == named)


class Intentions:
    def __init__(self, names: Sequence[str], own_words: Mapping[str, list[str]], talk: list[str], seed: int) -> None:
        self._names, self._own_words, self._talk, self._seed = names, own_words, talk, seed
        self._asked = Counter[str]()

    def at(self, question: Any, prompt: str) -> Intention:
        wait = question.wait
        self._asked[wait] += 1
        draw = random.Random(f"{self._seed} {wait} {self._asked[wait]}")
        [(meaning, _, plain)] = draw.choices(MEANINGS[wait], [often for _, often, _ in MEANINGS[wait]])
        if wait == "confirm" and any(word in prompt for word in OFFERS):
            meaning, _, plain = MEANINGS[wait][1]
        has_the_turn = question.player and wait != "vote"  # nobody announces the vote on their own compliment
        speaker = question.player if has_the_turn else draw.choice([n for n in self._names if n != question.player])
        others = [name for name in self._names if name != speaker]
        player = draw.choice([name for name in others if name in (question.among or others)] or question.among)
        # In turn, so that a game has no sentence twice.
        wordings = [plain] if wait == "shout" else self._own_words.get(f"{wait} {meaning}", [plain])
        wordings = random.Random(self._seed).sample(wordings, len(wordings))
        own = wordings[self._asked[wait] % len(wordings)]
        count = 2 if wait == "writing" else draw.random() < TALKATIVE
        remarks = tuple((draw.choice(others), draw.choice(self._talk)) for _ in range(count))
        own, plain, named = own.format(player=player), plain.format(player=player), "{player}" in plain
        return Intention(wait, speaker, meaning, player if named else None, own, plain, remarks)
