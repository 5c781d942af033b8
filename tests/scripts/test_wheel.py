import os
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from tests.support.program import COMMAND, PLAY

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    return next(folder.iterdir())


def test_the_built_wheel_plays_away_from_the_checkout(wheel, tmp_path):
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    # With -S, no editable install leads back to the checkout.
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), sysconfig.get_path("purelib")])}
    command = [sys.executable, "-S", *COMMAND[1:], *PLAY, "--text", "--pack", "holidays"]
    game = subprocess.run(command, input="no\n", cwd=tmp_path, env=env, capture_output=True, text=True, check=True)
    assert "Ana" in game.stdout


def test_the_wheel_holds_every_file_of_the_four_packages(wheel):
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    files = [path for package in ("audio", "engine", "host", "prompts") for path in (ROOT / package).rglob("*")]
    assert packed == {
        path.relative_to(ROOT).as_posix()
        for path in files
        if path.is_file() and path.parent.name != "__pycache__" and path.name != ".DS_Store"
    }
