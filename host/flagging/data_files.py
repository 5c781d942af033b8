"""Loads the data files in prompts/flagging/."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def wording(name: str) -> dict[str, Any]:
    return tomllib.loads((files("prompts") / "flagging" / f"{name}.toml").read_text(encoding="utf-8"))
