"""Installs the real wyoming-satellite for the tests, apart from the product: it pins an old `wyoming`."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# Pure Python, all three. Its zeroconf is left out, so it cannot announce itself on the network.
PACKAGES = ("wyoming-satellite==1.0.0", "wyoming==1.4.1", "pyring-buffer==1.0.0")
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "partyhost-tests"


def ensure() -> Path:
    """Returns the folder to put on PYTHONPATH for `python -S -m wyoming_satellite`."""
    folder = CACHE / PACKAGES[0].replace("==", "-")
    if not folder.is_dir():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            unfinished = Path(scratch) / "packages"
            subprocess.run([*_installer(), "--quiet", "--no-deps", "--target", str(unfinished), *PACKAGES], check=True)
            try:
                unfinished.rename(folder)
            except OSError:
                if not folder.is_dir():  # or another test process was quicker
                    raise
    return folder


def _installer() -> list[str]:
    has_pip = subprocess.run([sys.executable, "-m", "pip", "--version"], capture_output=True).returncode == 0
    if not has_pip and (uv := shutil.which("uv")):
        return [uv, "pip", "install", "--python", sys.executable]
    return [sys.executable, "-m", "pip", "install", "--disable-pip-version-check"]


if __name__ == "__main__":
    print(ensure())
