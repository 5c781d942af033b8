"""The Python environment in .venv: made once, and again when it is stale, moved, broken or half made."""

import hashlib
import os
import platform
import shutil
import sys
import sysconfig
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import system_parts
from progress import SetupError, run_step, tell
from python_version import VERSIONS

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PROGRAMS = FOLDER / ("Scripts" if sys.platform == "win32" else "bin")

_LOCK = FOLDER / "setup.lock"
_MADE_FOR = FOLDER / "setup.checkout"  # an environment holds absolute paths, so it cannot be moved
_UNFINISHED = FOLDER / "setup.unfinished"


def program(name: str) -> Path:
    return PROGRAMS / (f"{name}.exe" if sys.platform == "win32" else name)


def prepare(*, for_tests: bool) -> None:
    """Raises SetupError."""
    if _is_ready(for_tests):
        return
    try:
        with _one_at_a_time():
            if not _is_ready(for_tests):
                _install(for_tests)
    except OSError as error:
        raise SetupError(f"Cannot set up {FOLDER}: {error.strerror or error}.") from error


def _is_ready(for_tests: bool) -> bool:
    return _is_sound() and program("partyhost").exists() and _read(_stamp(for_tests)) == _fingerprint()


def _is_sound() -> bool:
    return program("python").exists() and _read(_MADE_FOR) == os.fsencode(ROOT) and not _UNFINISHED.exists()


def _stamp(for_tests: bool) -> Path:
    return FOLDER / ("setup.tests" if for_tests else "setup.play")


def _fingerprint() -> bytes:
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest().encode()


def _read(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


def _install(for_tests: bool) -> None:
    tell(f"Setting up partyhost in {FOLDER}. The first time takes a few minutes, and needs the internet.")
    if not _is_sound() or run_step([str(program("python")), "-m", "pip", "--version"], quiet=True) != 0:
        _create()
    pip = [str(program("python")), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-input"]
    # pip takes a package that was cut off halfway for a whole one, so an interruption means starting again.
    _UNFINISHED.touch()
    # A release with no wheel for this machine would need a compiler, so an older one with a wheel is better.
    wanted = ["--prefer-binary", "--editable", f"{ROOT}[test]" if for_tests else str(ROOT)]
    status = run_step([*pip, *wanted], env={**os.environ, "PIP_USER": "0"})
    if status == 0 or (status > 0 and _stamp(False).exists()):
        _UNFINISHED.unlink()
    if status == 0:
        _spell_path_in_ascii()
        for stamp in {_stamp(False), _stamp(for_tests)}:
            stamp.write_bytes(_fingerprint())
        tell("Set-up is done.")
    elif not for_tests and _is_sound() and _stamp(False).exists() and program("partyhost").exists():
        tell("The update failed, so this goes on with the packages from last time.")
    else:
        raise SetupError(
            "The Python packages could not be installed: pip's reason is above. Check the internet connection and the "
            f"free disk space. If pip finds no matching version, install Python {VERSIONS[0]}. Then run this again."
        )


def _spell_path_in_ascii() -> None:
    """The link to this folder is written in UTF-8, which an older Python on Windows misreads if it has an accent."""
    for link in FOLDER.glob("Lib/site-packages/*partyhost*.pth"):
        link.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n", encoding="ascii")


def _create() -> None:
    _UNFINISHED.touch()
    for entry in set(FOLDER.iterdir()) - {_LOCK, _UNFINISHED}:
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        else:
            entry.unlink()
    if find_spec("ensurepip") is None:
        system_parts.provide([system_parts.VENV])
    if run_step([*_base_python(), "-m", "venv", str(FOLDER.resolve())]) != 0:
        raise SetupError(f"Python could not make an environment in {FOLDER}: its reason is above.")
    _MADE_FOR.write_bytes(os.fsencode(ROOT))


def _base_python() -> list[str]:
    """This one, unless the speech packages are not built for it."""
    own = [getattr(sys, "_base_executable", sys.executable)]  # sys.executable may be the environment's, just gone
    if _has_wheels(f"{sys.version_info[0]}.{sys.version_info[1]}"):
        return own
    for version in VERSIONS:
        other = ["py", f"-{version}"] if sys.platform == "win32" else [f"python{version}"]
        check = f"import ensurepip, environment; raise SystemExit(not environment._has_wheels('{version}'))"
        if run_step([*other, "-c", check], quiet=True, env={**os.environ, "PYTHONPATH": str(ROOT / "scripts")}) == 0:
            return other
    if sys.platform == "linux":  # where wheels for a new Python come first
        return own
    kind = ' (the installer marked "64-bit", also on an Arm laptop)' if sys.platform == "win32" else ""
    raise SetupError(
        f"The speech packages are not built for Python {sys.version_info[0]}.{sys.version_info[1]} on "
        f"{sysconfig.get_platform()}. Install Python {VERSIONS[0]}{kind} from python.org, then run this again."
    )


def _has_wheels(version: str) -> bool:
    is_intel_mac = sys.platform == "darwin" and platform.machine() == "x86_64"
    is_odd_windows = sysconfig.get_platform() in ("win32", "win-arm64")
    return version in VERSIONS and not is_odd_windows and not (is_intel_mac and version == "3.14")


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """For the second of two double-clicks. The system lets go of the lock however its holder ends."""
    FOLDER.mkdir(exist_ok=True)
    with _LOCK.open("a") as lock:
        if not _try_to_lock(lock.fileno()):
            tell("Waiting for another set-up to finish.")
            while not _try_to_lock(lock.fileno()):
                time.sleep(0.2)
        yield


def _try_to_lock(handle: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
