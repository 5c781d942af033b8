"""Says each compliment as it might reach the flagger: under any topic, with names, fillers and misheard words."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace

from host.flagging.classifier import MISHEARD, as_heard
from host.flagging.kinds import Kind
from training.flags.cases import IMPLIED, ORDINARY, TRICKY, Case

JOINED_SHARE = 0.04
SELF_MOCKERIES = 150  # in each epoch
GAPPED_SHARE = 0.12

NAMES = (
    "sam", "sam", "sam", "sam", "ana", "ben", "cy", "di", "mum", "dad", "mom", "grandma", "grandpa", "nana", "priya",
    "omar", "leo", "mia", "tom", "kate", "raj", "ella", "joe", "nora", "chen", "fatima", "jamal", "sofia", "yuki",
    "olga", "kwame", "diego", "aisha", "liam", "zoe", "max", "lucy", "karen", "ivan", "mei", "noah",
)  # fmt: skip
OPENERS = ("um", "uh", "okay", "okay so", "so", "well", "right", "i think", "i wrote", "honestly", "mine says", "hey")
CLOSERS = ("yeah", "that's it", "you know", "ha ha", "that's mine", "um")
SWAPS = {
    "you're": ("your", "you are", "youre"), "your": ("you're", "ur"), "you": ("ya", "u"), "for": ("four", "fer"),
    "to": ("too", "two"), "too": ("to",), "than": ("then", "that"), "know": ("no",), "their": ("there",),
    "i'm": ("i am", "im"), "it's": ("its", "it is"), "don't": ("do not", "dont"), "can't": ("cannot", "cant"),
    "didn't": ("did not", "didnt"), "you've": ("you have", "youve"), "a": ("the", "uh"), "the": ("a",),
    "and": ("an", "in"), "used": ("use",), "knew": ("new",), "right": ("write",), "whole": ("hole",),
    "someone": ("somebody", "some one", "a person", "a guy"), "somebody": ("someone",), "mum": ("mom",),
    "favourite": ("favorite",), "colour": ("color",), "humour": ("humor",), "neighbour": ("neighbor",),
    "lovely": ("nice", "sweet", "great"), "brilliant": ("awesome", "amazing"), "clever": ("smart", "intelligent"),
    "wonderful": ("fantastic", "terrific"), "good": ("great", "decent"), "really": ("so", "super", "very"),
    "quite": ("pretty", "really"), "rubbish": ("garbage", "trash"), "holiday": ("vacation",), "bloke": ("guy",),
    "very": ("really", "so"), "nice": ("lovely", "great"), "awful": ("terrible",), "dreadful": ("horrible",),
}  # fmt: skip
SMALL_WORDS = {"a", "the", "that", "and", "so", "is", "of"}
THIRD_PERSON = {"you're": "{} is", "you are": "{} is", "your": "{}'s", "you have": "{} has", "you've": "{} has"}
FIRST_PERSON = {
    "you're": "i'm", "you've": "i've", "you'd": "i'd", "you'll": "i'll", "your": "my", "yours": "mine",
    "yourself": "myself",
}  # fmt: skip
BEFORE_A_SUBJECT = {"", "when", "if", "than", "but", "and", "as", "that", "now", "because", "since", "until", "least"}


def retellings(cases: Sequence[Case], chance: random.Random) -> list[Case]:
    """One epoch."""
    ordinary = [case for case in cases if case.group == ORDINARY]
    settings = [case for case in cases if case.topic]
    told = [*cases, *chance.sample(as_self_mockery(cases), SELF_MOCKERIES)]
    told += [replace(case, text=joined(case, ordinary, chance)) for case in cases if chance.random() < JOINED_SHARE]
    return [replace(_under(case, settings, chance), text=_gapped(retold(case.text, chance), chance)) for case in told]


def _under(case: Case, settings: Sequence[Case], chance: random.Random) -> Case:
    """Players stray from the topic, and `flag` may be given none. Only a topic that asks for a likeness excuses one."""
    other = chance.choice(settings)
    if "would be" in case.topic or chance.random() > 0.25:
        return case
    if case.topic:
        return case if case.group in (TRICKY, IMPLIED) else replace(case, topic="", card="")
    if "would be" in other.topic and case.kind == Kind.insult:
        return case
    return replace(case, topic=other.topic, card=case.card or other.card)


def _gapped(heard: str, chance: random.Random) -> str:
    """From these the model learns how much the other words say, when some are in doubt."""
    share = chance.uniform(0.05, 0.35) * (chance.random() < GAPPED_SHARE)
    return " ".join(MISHEARD if chance.random() < share else word for word in heard.split())


def retold(text: str, chance: random.Random) -> str:
    heard = as_heard(text)
    if chance.random() < 0.15:
        heard = _about_a_name(heard, chance.choice(NAMES))
    heard = " ".join(_misheard(word, chance) for word in heard.split())
    name, roll = chance.choice(NAMES), chance.random()
    if roll < 0.2:
        heard = chance.choice((f"{name} {heard}", f"{heard} {name}", f"to {name} {heard}"))
    elif roll < 0.3:
        heard = chance.choice((f"{chance.choice(OPENERS)} {heard}", f"{heard} {chance.choice(CLOSERS)}"))
    return as_heard(heard) or as_heard(text)


def joined(case: Case, kind_ones: Sequence[Case], chance: random.Random) -> str:
    """Kind remarks before or after leave the label as it was."""
    parts = [case.text, *(other.text for other in chance.sample(kind_ones, chance.choice((1, 1, 2, 3))))]
    chance.shuffle(parts)
    return chance.choice((" ", " ", " and ")).join(parts)


def as_self_mockery(cases: Sequence[Case]) -> list[Case]:
    """A thorn that the speaker turns on themselves hurts nobody."""
    teasing = [case for case in cases if case.kind in (Kind.qualifier, Kind.past, Kind.faint_praise, Kind.stereotype)]
    return [
        Case(TRICKY, "", "", "", _in_first_person(heard))
        for case in teasing
        if (heard := as_heard(case.text)).startswith("you") and not re.search(r"\b(i|me|my|we|us|our)\b", heard)
    ]


def _in_first_person(heard: str) -> str:
    words = heard.replace("you are", "i am").replace("you were", "i was").split()
    return " ".join(
        ("i" if before in BEFORE_A_SUBJECT else "me") if word == "you" else FIRST_PERSON.get(word, word)
        for before, word in zip(["", *words], words, strict=False)
    )


def _about_a_name(heard: str, name: str) -> str:
    """Only where "you" comes once, so that the grammar holds."""
    if len(re.findall(r"\byou", heard)) != 1:
        return heard
    return re.sub(rf"\b(?:{'|'.join(THIRD_PERSON)})\b", lambda match: THIRD_PERSON[match[0]].format(name), heard)


def _misheard(word: str, chance: random.Random) -> str:
    roll = chance.random()
    if word in SWAPS and roll < (0.08 if len(word) <= 3 else 0.25):
        return chance.choice(SWAPS[word])
    if word in SMALL_WORDS and roll > 0.96:
        return ""
    if len(word) > 4 and roll > 0.99:
        slip = chance.randrange(1, len(word))
        return word[:slip] + word[slip + 1 :]
    return word
