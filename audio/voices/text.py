"""Text as a synthesiser should get it: free of markup, and cut where a speaker would breathe."""

import re
import unicodedata

from audio.voices.as_meant import as_meant

LONG_SENTENCE = 70  # characters

# Brackets open phonemes or commands in espeak and on macOS; angle brackets open XML on Windows.
_MARKUP = re.compile(r"[\[\]<>{}\\|*_`^~]")
_NOT_AFTER_A_TITLE = r"(?<!\bMr\.)(?<!\bMrs\.)(?<!\bMs\.)(?<!\bDr\.)(?<!\bSt\.)"
_SENTENCE_END = re.compile(rf"(?:(?<=[.!?:])|(?<=[.!?][\"'”’)])){_NOT_AFTER_A_TITLE}\s+")
_CLAUSE = re.compile(rf"(.+?)(?:([,;:.!?])[,;:.!?\"'”’)]*{_NOT_AFTER_A_TITLE}(?:\s+|$)|$)")


def plain(text: str) -> str:
    return without_markup(as_meant(text))


def without_markup(text: str) -> str:
    printable = "".join(" " if unicodedata.category(letter) in {"Cc", "Cs", "So"} else letter for letter in text)
    dashes_as_pauses = re.sub(r"\s*—\s*|\s+[–-]\s+", ", ", printable.replace("…", "..."))
    return re.sub(r" (?=[,.!?](?: |$)|['’]s\b)", "", " ".join(_MARKUP.sub(" ", dashes_as_pauses).split()))


def sentences(text: str) -> list[str]:
    """The sentences that have something to pronounce. A colon ends one too, so that a long line starts sooner."""
    pieces = (piece for sentence in _SENTENCE_END.split(plain(text)) for piece in _in_breaths(sentence))
    return [piece for piece in pieces if any(map(str.isalnum, piece))]


def _in_breaths(sentence: str) -> list[str]:
    """A neural voice's delay and memory grow with a sentence, so a long one is halved: at a comma, if there is one."""
    if len(sentence) <= LONG_SENTENCE:
        return [sentence]
    gaps = [gap.end() for gap in re.finditer(r"[,;] " if len(sentence) <= 2 * LONG_SENTENCE else r"[,;] | ", sentence)]
    if not gaps:
        return [sentence]
    cut = min(gaps, key=lambda gap: abs(gap - len(sentence) / 2) + LONG_SENTENCE * (sentence[gap - 2] not in ",;"))
    return [*_in_breaths(sentence[: cut - 1]), *_in_breaths(sentence[cut:])]


def clauses(text: str) -> list[tuple[str, str]]:
    """Each clause's words, with the mark that ends it, if any."""
    return _CLAUSE.findall(plain(text))
