"""The players' names, found by spelling or by sound."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import permutations

import jellyfish

from host.understanding.words import fold, plain_words, printable
from prompts.listening import word_list

LONGEST_NAME = 40
FEWEST_IN_A_LIST = 3  # fewer bare words may be anything
EXACT, SAME_SOUND, SIMILAR = 0, 1, 3
RESEMBLANCE = 0.78  # Jaro-Winkler: "Benny" and "Bend" resemble Ben, and "Bob" does not
PAIR_SIGN = "+"
_INVISIBLE_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")

_RESPELLINGS = [
    (r"ph", "f"),
    (r"c(?=[eiy])", "s"),
    (r"ck|c(?!h)|q", "k"),
    (r"x", "ks"),
    (r"z", "s"),
    (r"igh|ye$|ie$|y|ee|ea", "i"),
    (r"(?<=[aeiouj])h(?![aeiou])", ""),
    (r"(.)\1+", r"\1"),
    (r"(?<=[aeiou][^aeiou])e$", ""),
]


def members(seat: str) -> tuple[str, ...]:
    """The people in a seat: one, or the two of a pair."""
    names = tuple(name.strip() for name in seat.split(PAIR_SIGN))
    return names if len(names) == 2 and all(names) else (seat,)


def split_names(text: str) -> tuple[str, ...]:
    parts = re.split(r"[,;]|(?<!\S)and(?!\S)", re.sub(r"([,;])", r" \1 ", printable(text)), flags=re.IGNORECASE)
    return tuple(part.strip() for part in parts if part.strip())


def one_name_a_word(text: str) -> list[str]:
    """For a list with no commas. A title goes with the name after it, and an initial with the one before."""
    names: list[str] = []
    for word in text.split():
        is_titled = (
            bool(names) and fold(names[-1]).rstrip(".") in word_list("titles") and fold(word) not in word_list("kin")
        )
        is_initial = bool(names) and len(word.rstrip(".")) == 1 and word.isupper()
        names.append(f"{names.pop()} {word}" if is_titled or is_initial else word)
    return names


@lru_cache(maxsize=4096)
def sound_of(word: str) -> str:
    """A rough spelling by sound. Unlike metaphone it keeps vowels, which are all that tells Cy from Sue."""
    for pattern, replacement in _RESPELLINGS:
        word = re.sub(pattern, replacement, word)
    return word


@lru_cache(maxsize=4096)
def _without_r(word: str) -> str:
    """In many accents Ana and "Arner" are one sound, and so are Maya and "Meyer"."""
    word = re.sub(r"ey(?=[aeiou])", "ay", re.sub(r"(?<=...)[eou]r$", "a", word))
    return sound_of(re.sub(r"(?<=[aeiou])r(?![aeiouy])", "", word))


def sayable(name: str) -> str:
    """A name with no letter or digit goes by what Unicode calls its first sign: a cat's face is "cat face"."""
    return name if plain_words(name) else unicodedata.name(name.strip()[:1] or " ", "").lower()


@lru_cache(maxsize=4096)
def sound_alike(one: str, other: str) -> bool:
    """Said aloud, either would be taken for the other as readily as for itself."""
    ways = (
        (NameBook([name], {}).find(plain_words(sayable(said)), "", typed=False))
        for name, said in permutations((one, other))
    )
    return one == other or any(cost <= SAME_SOUND for found in ways for _, cost in found)


def objection_to_name(name: str, wake_name: str) -> str | None:
    """Why nobody can go by this name: "blank", "host", "sentence" or "myself"."""
    if all(unicodedata.category(sign)[0] in "CMZ" or sign in _INVISIBLE_LETTERS for sign in name):
        return "blank"
    if sound_alike(name, wake_name):
        return "host"
    if sum(word in word_list("common") for word in plain_words(name)) > 1:
        return "sentence"
    return "myself" if "".join(plain_words(name)) in word_list("oneself") else None


def are_only_names(names: Sequence[str], *, typed: bool = False) -> bool:
    """As in "Ana, Ben, Cy and Di", with nothing round them. Whoever types a capital in mid-list means a name."""
    words = [word for name in names for word in name.split() if word not in word_list("particles")]
    small = sum(word[0].islower() for word in words)
    typed_in_haste = len(words) == len(names) >= FEWEST_IN_A_LIST and small in (int(typed), len(words))
    doubtful = [word for at, word in enumerate(words) if not (typed and at and word.istitle() and word != "I")]
    ordinary = {*word_list("not_names"), *word_list("common"), *word_list("fillers")}
    is_clean = ordinary.isdisjoint(plain_words(" ".join(doubtful))) and not re.search(
        r"[?&()]|(?<!Mr|Ms|Dr|rs|\.\w)[.!] ", " ".join(names)
    )
    return bool(words) and (not small or typed_in_haste) and is_clean


class NameBook:
    def __init__(self, players: Sequence[str], aliases: Mapping[str, str]) -> None:
        self.players = tuple(players)
        self._spellings = [(plain_words(sayable(player)), player, EXACT) for player in players]
        for player in players:
            if len(words := plain_words(player)) > 1:
                self._spellings += [((word,), player, SAME_SOUND) for word in words if len(word) > 1]
            if len(pair := [plain_words(member) for member in player.split(PAIR_SIGN)]) == 2 and all(pair):
                self._spellings += [(member, player, EXACT) for member in pair]
                self._spellings += [((*one, "and", *other), player, EXACT) for one, other in permutations(pair)]
        self._spellings += [
            (plain_words(alias), player, EXACT) for alias, player in aliases.items() if player in players
        ]
        self.most_words = max((len(words) for words, _, _ in self._spellings), default=1)
        self._spelt = {words for words, _, _ in self._spellings}
        self._sounds = {key("".join(words)) for words in self._spelt for key in (sound_of, _without_r)}

    def seat_of(self, person: str | None) -> str | None:
        return next((seat for seat in self.players if person in (seat, *members(seat))), None)

    def spells(self, words: tuple[str, ...]) -> bool:
        return words in self._spelt

    def sounds_like(self, word: str) -> bool:
        return word not in word_list("common") and not self._sounds.isdisjoint((sound_of(word), _without_r(word)))

    def resembled(self, heard: str) -> str | None:
        """The player whose name a misheard or mistyped word is most like, if it is much like any."""
        likeness = [
            (jellyfish.jaro_winkler_similarity(key(heard), key("".join(words))), player)
            for words, player, _ in self._spellings
            for key in (str, sound_of)
        ]
        best, player = max(likeness, default=(0.0, None))
        return player if best >= RESEMBLANCE else None

    def find(self, words: tuple[str, ...], written: str, *, typed: bool) -> Iterable[tuple[str, int]]:
        """Each player whom the words could mean, with a cost that grows with the doubt."""
        costs: dict[str, int] = {}
        for spelling, player, cost in self._spellings:
            distance = self._distance(words, spelling, typed=typed)
            if distance is not None:
                # Typed accents and marks tell Zoë from Zoe.
                as_written = typed and written.casefold() == player.casefold()
                cost += distance + (0 if as_written or not typed else 1)
                costs[player] = min(cost, costs.get(player, cost))
        return costs.items()

    def _distance(self, words: tuple[str, ...], spelling: tuple[str, ...], *, typed: bool) -> int | None:
        if words == spelling:
            return EXACT if typed else SAME_SOUND  # a recogniser's spelling says nothing more than the sound
        heard, name = "".join(words), "".join(spelling)
        if heard == name and len(words) > 1:
            return SAME_SOUND  # "Mary Anne" for Maryanne, "A.J." for AJ
        if not spelling or any(word in word_list("common") for word in words):
            return None
        if len(words) > len(spelling):
            return SIMILAR if min(map(len, words)) > 1 and sound_of(heard) == sound_of(name) else None
        if sound_of(heard) == sound_of(name):
            return SAME_SOUND
        if not typed and _without_r(heard) == _without_r(name):
            return SIMILAR
        same_consonants = jellyfish.metaphone(heard) == jellyfish.metaphone(name)
        if not typed and same_consonants and jellyfish.levenshtein_distance(sound_of(heard), sound_of(name)) == 1:
            return SIMILAR
        return None


def repeated_name(names: Sequence[str]) -> str | None:
    folded = [name.casefold() for name in names]
    return next((name for index, name in enumerate(names) if folded[index] in folded[:index]), None)
