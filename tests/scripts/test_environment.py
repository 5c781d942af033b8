import importlib
import os
import platform
import sys
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture
def environment(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts")
    monkeypatch.setenv("PATH", str(tmp_path))
    return importlib.import_module("environment")


def test_a_python_too_new_for_the_speech_packages_gives_way_to_one_that_has_them(environment, tmp_path, monkeypatch):
    (tmp_path / "python3.12").symlink_to(os.path.realpath(sys.executable))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 99, 0))
        chosen = environment._base_python()
    assert chosen == ["python3.12"]


@pytest.mark.parametrize(
    ("system", "build", "minor"),
    [("win32", "win-amd64", 15), ("win32", "win-arm64", 13), ("win32", "win32", 13), ("darwin", "macosx", 14)],
)
def test_a_python_with_no_wheels_is_refused_with_the_one_to_get(environment, monkeypatch, system, build, minor):
    with monkeypatch.context() as patch, pytest.raises(environment.SetupError, match=r"Install Python 3\.13"):
        patch.setattr(sys, "version_info", (3, minor, 0))
        patch.setattr(sys, "platform", system)
        patch.setattr(sysconfig, "get_platform", lambda: build)
        patch.setattr(platform, "machine", lambda: "x86_64")
        environment._base_python()
