"""Word lists that are kept in TOML files."""

import tomllib
from pathlib import Path


def word_lists(file: Path) -> dict[str, list[str]]:
    return {name: words.split() for name, words in tomllib.loads(file.read_text(encoding="utf-8")).items()}
