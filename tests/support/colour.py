"""Finds the lines of colour in what the host said."""

import re
from collections import Counter
from string import Formatter

from prompts.wording import all_lines


def pattern(wording):
    """Any value for a slot, and either word of a choice."""
    return "".join(
        re.escape(text) + ("" if slot is None else f"({form.replace('/', '|')})" if "/" in form else ".+")
        for text, slot, form, _ in Formatter().parse(wording)
    )


def colour_in(events, prefix=""):
    """Each wording of colour that was heard, and how often."""
    said = [event["text"] for event in events if event["event"] == "say"]
    colours = ((key, w) for key, each in all_lines().items() if key.endswith("_colour") for w in each)
    heard = (
        (w, sum(bool(re.fullmatch(pattern(w), text)) for text in said)) for k, w in colours if k.startswith(prefix)
    )
    return +Counter(dict(heard))
