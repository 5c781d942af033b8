"""How the host's own players play Facade. They are given a seat's view, and never the state."""

import re
from random import Random

from engine.facade.events import Aimed, Reason
from engine.facade.state import LONGEST_COMPLIMENT
from engine.facade.view import View
from host.flagging.kinds import Kind
from prompts import document

WARY, AT_EASE = 0.4, 0.15  # how often one defends: in the lead or just picked, and otherwise
LIKELY_TO_DEFEND = 0.5  # how much less tempting somebody is who defended last time


def target_for(seen: View, seat: str, chance: Random) -> str:
    """The rich are the most tempting, so whoever is rich has most cause to defend."""
    aims = [event for event in seen.last_scoring if isinstance(event, Aimed)]
    others = [player for player in seen.round_players if player != seat]
    leads = all(seen.petals[seat] > seen.petals[other] for other in others)
    was_picked = any(aim.target == seat and aim.admirers for aim in aims)
    if chance.random() < (WARY if leads or was_picked else AT_EASE):
        return seat
    defended = {aim.target for aim in aims if aim.reason in (Reason.NEEDLESS_DEFENCE, Reason.BLOCKED)}
    weights = [(1 + seen.petals[other]) * (LIKELY_TO_DEFEND if other in defended else 1) for other in others]
    return chance.choices(others, weights)[0]


def compliment_for(seen: View, seat: str, target: str, seed: int) -> str:
    """On the topic, where that can be turned to face its target. No two in a game are alike while wordings last."""
    whom = "self" if target == seat else "other"
    words, place = document("bots"), seen.round * len(seen.seated) + seen.seated.index(seat)
    turned, count = re.subn(
        rf"\b({'|'.join(words['turning'][whom])})\b", lambda found: words["turning"][whom][found[0]], seen.topic
    )
    fits = count and not re.search(words["turning"]["unfit"], seen.topic) and len(turned) < LONGEST_COMPLIMENT / 2
    wordings: list[str] = words["compliments"][whom]["on_topic" if fits else "plain"]
    return wordings[(seed + place) % len(wordings)].format(topic=turned)


def vetoes(seen: View) -> bool:
    """They cannot judge a joke, so they keep all but what is plainly rude."""
    return seen.flag in (Kind.crude, Kind.insult, Kind.stereotype)
