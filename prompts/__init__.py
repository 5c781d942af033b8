"""Every word that the host says, listens for or asks a model."""

from collections.abc import Iterator
from pathlib import Path
from tomllib import loads
from typing import Any

FOLDERS = [Path(__file__).parent]


def documents(subfolder: str) -> Iterator[dict[str, Any]]:
    return (loads(path.read_text("utf-8")) for folder in FOLDERS for path in sorted(folder.glob(f"{subfolder}/*.toml")))
