"""Words as phonemes: from the CMU Pronouncing Dictionary, or guessed from their spelling."""

import gzip
import re
import unicodedata
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path

from audio.number_words import below_a_hundred

_PHONEMES = "- AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW V W Y Z ZH"
PHONEMES = _PHONEMES.split()
BLANK = 0  # "-": no new phoneme begins

Pronunciation = tuple[str, ...]

# Tried in order. A word that the dictionary lacks is mostly a name, so its vowels are read as in most languages.
_RULES = """
    t?ch=CH sch|sh|sz=SH th=TH ph=F ck|kh|c(?![eiy])|q(?!u)=K qu=K+W ng(?![aeiouy])=NG zh=ZH c=S ^x=Z x=K+S d?j=JH
    y(?=[aeiou])=Y h(?![aeiouy])|(?<=[bdgw])h= h=HH eigh|ee|ea|ie|ey$=IY oo|ou=UW ay|ei|ey=EY ai|igh=AY oi|oy=OY
    au|ao=AW oa|ow|o=OW [eiu]r(?![aeiouyr])=ER ah?$=AH a=AA e$=EY e=EH [iy](?=[^aeiouy]{2})=IH [iy]=IY u=UW
"""
_SPELLINGS = [rule.rsplit("=", 1) for rule in _RULES.split()]
_NEXT_SOUND = re.compile("|".join(f"({letters})" for letters, _ in _SPELLINGS) + "|([a-z])")


def words_in(text: str) -> list[str]:
    """In the letters of English, with numbers spelled out. Anything else is left out."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("’", "'")).encode("ascii", "ignore").decode()
    spelled = re.sub("[1-9][0-9]?|0", lambda digits: f" {below_a_hundred()[int(digits[0])]} ", plain)
    return re.findall("[a-z]+(?:'[a-z]+)*", spelled)


@lru_cache(maxsize=4096)
def pronunciations(word: str) -> tuple[Pronunciation, ...]:
    """The ways to say one of `words_in`, the commonest first."""
    lines = _dictionary()
    first, end = (bisect_left(lines, word + mark, key=lambda line: line[: len(word) + 1]) for mark in " !")
    if first < end:
        return tuple(tuple(line.split()[1:]) for line in lines[first:end])
    if word.endswith("'s"):
        return tuple((*phonemes, "Z") for phonemes in pronunciations(word[:-2]))
    return (_guess(word),)


def dictionary_words() -> list[str]:
    return list(dict.fromkeys(line.partition(" ")[0] for line in _dictionary()))


def _guess(word: str) -> Pronunciation:
    phonemes: list[str] = []
    for found in _NEXT_SOUND.finditer(word):
        rule = (found.lastindex or 0) - 1
        sounds = _SPELLINGS[rule][1] if rule < len(_SPELLINGS) else found[0].upper()
        phonemes += [phoneme for phoneme in sounds.split("+") if phoneme and [phoneme] != phonemes[-1:]]
    return tuple(phonemes)


@cache
def _dictionary() -> list[str]:
    """Sorted lines of a word and its phonemes."""
    return gzip.decompress(Path(__file__).with_name("cmudict.txt.gz").read_bytes()).decode().splitlines()
