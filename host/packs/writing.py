"""Saving topics as a pack."""

import os
import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from host.packs.labels import bare
from host.storage.atomic import write_atomically
from host.storage.folders import PACK_SIGNATURE, packs_folder

LONGEST_NAME = 40


def save_topics(subject: str, topics: Sequence[str]) -> Path:
    """Raises OSError. With "our" in front, no name is a shipped pack's, a device's or a command-line flag."""
    words = re.sub(r"^(our|the|my) ", "", bare(re.sub("['’]", "", subject)))[:LONGEST_NAME].split() or ["topics"]
    name = "-".join(("our", *words))
    paths = (packs_folder() / (f"{name}-{number}.txt" if number > 1 else f"{name}.txt") for number in count(1))
    path = next(path for path in paths if not os.path.lexists(path))
    write_atomically(path, "\n".join((PACK_SIGNATURE, "replace", "", "Topics:", *topics, "")))
    return path
