"""What people type for the eye, as words that an English voice can say."""

import re
import unicodedata
from itertools import groupby

from anyascii import anyascii

from audio.voices.numerals import with_numerals_in_words

MOST_EMOJI_IN_A_ROW = 3

_EMOJI = "[\u2600-\u2712\u2714-\u2767\u2b50\U0001f300-\U0001faff]"
# A joined emoji, such as a family, goes by its first part.
_EMOJI_RUN = re.compile(rf"(?:{_EMOJI}[\ufe0f ]*(?:\u200d.\ufe0f?)*)+")
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")
# Where Unicode's own name is not what anybody calls it.
_CALLED = {
    "heart": "❤♥♡💕💖💗💓💞💘💝",
    "smiley face": "☺🙂😊😀😃😄😁",
    "laughing face": "😂🤣😆",
    "heart eyes": "😍🥰",
    "kiss": "😘💋",
    "thumbs up": "👍",
    "thumbs down": "👎",
    "applause": "👏🙌",
    "thank you": "🙏",
    "star": "⭐★☆🌟",
    "sunshine": "☀🌞",
    "one hundred": "💯",
    "strong arm": "💪",
    "cool face": "😎",
    "hug": "🤗",
    "party face": "🥳",
    "tick": "✅✔",
}
_NAMES = {emoji: name for name, emojis in _CALLED.items() for emoji in emojis}
_TYPED = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"(?<!\d)</3+(?!\d)", " broken heart "),
        (r"(?<!\d)(?<!\d )(?:<3+)+(?![.,]?\d)", " heart "),
        (r"(?<!\S):-?[)D]+(?!\w)|(?<=[a-z!]):-?\)", " smiley face "),
        (r"(?<!\S);-?\)", " wink "),
        (r"(?<!\S):-?\((?!\w)", " sad face "),
        (r"(?<!\w)_+(?!\w)|_{3,}", " blank "),
        (r"(?<![\w*])A\*\*(?![\w*])", "A double star"),
        (r"(?<![\w*])A\*(?![\w*])", "A star"),
        (r"(?<=\d)°", " degrees "),
    )
]


def as_meant(text: str) -> str:
    for pattern, words in _TYPED:
        text = pattern.sub(words, text)
    text = _EMOJI_RUN.sub(_named, _FLAG.sub(" flag ", text))
    text = "".join(map(_in_plain_letters, unicodedata.normalize("NFC", text)))
    if any(map(str.isdigit, text)):
        from audio.voices.figures import with_figures_in_words  # slow to import, and the greeting has no figures

        text = with_figures_in_words(text)
    return with_numerals_in_words(text)


def needs_guessing(name: str) -> bool:
    """It has no Latin letter or digit, even in a fancy font."""
    return not any(sign.isalnum() and sign < "\u0250" for sign in unicodedata.normalize("NFKC", name))


def _named(run: re.Match[str]) -> str:
    emojis = (sign for sign in re.sub("\u200d.", "", run[0]) if unicodedata.category(sign) == "So")
    names = [name for name, _ in groupby(_NAMES.get(sign) or unicodedata.name(sign).lower() for sign in emojis)]
    return f" {', '.join(names[:MOST_EMOJI_IN_A_ROW])} "


def _in_plain_letters(sign: str) -> str:
    """Accented letters stay, since the voice knows them. Fancy fonts and other scripts it would spell out."""
    if sign < "\u0250" and sign != "\u00ad":
        return sign
    category = unicodedata.category(sign)
    if category in ("Cf", "Mn", "Me"):
        return ""
    is_letter = category[0] == "L" or category in ("Mc", "Nd") or " LATIN " in unicodedata.name(sign, "")
    return anyascii(sign) if is_letter else sign
