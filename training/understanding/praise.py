"""Compliments in every person, made from the flagger's, which are all said to "you"."""

import random
import re
from functools import cache

from training.flags.cases import read_compliments

KIND_SHARE = 0.8  # a backhanded compliment must be taken as one too, or it would escape the flagger
_IRREGULAR = {"are": "is", "were": "was", "have": "has", "do": "does", "go": "goes", "don't": "doesn't"}
_PLAIN_VERBS = [
    "make",
    "give",
    "bring",
    "look",
    "know",
    "tell",
    "keep",
    "take",
    "turn",
    "put",
    "get",
    "sing",
    "dance",
    "cook",
    "bake",
    "play",
    "run",
    "work",
    "help",
    "listen",
    "light",
    "deserve",
    "remember",
    "find",
    "say",
    "see",
    "treat",
    "handle",
    "notice",
    "drive",
    "smell",
    "laugh",
    "wear",
    "think",
    "read",
    "write",
    "let",
    "throw",
    "show",
    "pick",
    "leave",
    "care",
]
_UNCHANGED = re.compile(r"can|could|would|should|will|made|gave|taught|took|kept|did|got|brought|\w\w+[^e]ed")


def praise(form: str, chance: random.Random) -> str:
    kind, thorny = _compliments(form)
    text = chance.choice(kind if chance.random() < KIND_SHARE else thorny)
    return text.replace("{their}", chance.choice(("his", "her"))).replace("{they}", chance.choice(("he", "she")))


@cache
def _compliments(form: str) -> tuple[list[str], list[str]]:
    retell = {"praise": _as_it_is, "praise_around": _around_a_name, "praise_of": _third_person, "boast": _first_person}[
        form
    ]
    cases = [case for case in read_compliments() if re.search(r"\byour?\b", case.text, re.IGNORECASE)]
    told = [(case.thorny, retell(re.sub(r'[<>(){}|"]', "", case.text).rstrip(".!"))) for case in cases]
    return [text for thorny, text in told if text and not thorny], [text for thorny, text in told if text and thorny]


def _as_it_is(text: str) -> str:
    return text


def _around_a_name(text: str) -> str:
    named, count = re.subn(r",? (?=(?:and|because|but|when|even|so) )|, ", ", {player}, ", text, count=1)
    return named if count else ""


def _third_person(text: str) -> str:
    subject = re.search(r"\b[Yy]ou('re|'ve|'d| (?:(always|never|really|still) )?([\w']+))", text)
    if text.startswith("Your "):
        text = "{player}'s" + text[4:]
    elif subject and (verb := _verb_for_one(subject[1] if subject[3] is None else subject[3])):
        text = f"{text[: subject.start()]}{{player}} {subject[2] or ''} {verb}{text[subject.end() :]}"
    else:
        text = re.sub(r"\b(like|than|as|to|with|for|without) you\b", r"\1 {player}", text, count=1)
    text = re.sub(r"\byour\b", "{their}" if "{player}" in text else "{player}'s", text, count=1)
    text = re.sub(r"\byour\b", "{their}", text).replace("you're", "{they}'s")
    return text if "{player}" in text and not re.search(r"\byou", text, re.IGNORECASE) else ""


def _verb_for_one(verb: str) -> str | None:
    if verb in _PLAIN_VERBS:
        return verb + "s"
    return verb if _UNCHANGED.fullmatch(verb) else (_IRREGULAR | {"'re": "is", "'ve": "has", "'d": "would"}).get(verb)


def _first_person(text: str) -> str:
    if not text.startswith("You") or re.search(r"\b(I|me|my|we|us|our)\b", text):
        return ""
    for old, new in (("you're", "I'm"), ("you are", "I am"), ("you were", "I was"), ("your", "my"), ("^you", "I")):
        text = re.sub(rf"\b{old}\b", new, text, flags=re.IGNORECASE)
    return "" if "you" in text else text
