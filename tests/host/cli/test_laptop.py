"""What the command does to the computer around it."""

import os
import subprocess
import sys

import pytest
import wakepy

from host.cli.main import main
from host.cli.staying_awake import staying_awake
from tests.support.speaker_log import wait_until


def test_the_laptop_is_kept_awake_until_the_table_closes(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")  # a test machine has no desktop
    with staying_awake(after=0):
        wait_until(lambda: [mode.name for mode in wakepy.global_modes() if mode.active] == ["keep.presenting"])
    wait_until(lambda: not wakepy.global_modes())


def test_doctor_names_a_package_that_does_not_load(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert main(["doctor"]) == 1
    assert "FIX: Packages. onnxruntime does not load" in capsys.readouterr().out


@pytest.mark.parametrize("package", ["audio", "host"])
def test_telemetry_is_off_before_any_model_runtime_loads(package):
    names = ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY")
    check = f"import {package}, os; assert [os.environ[name] for name in {names}] == ['1', '1']"
    subprocess.run([sys.executable, "-c", check], env=os.environ | dict.fromkeys(names, "0"), check=True)
