"""Plays partyhost on a Windows Python under Wine, as far as that goes with no sound card. It takes some minutes.

Needs `micromamba`, and Debian's wine, wine64 and binutils-mingw-w64-x86-64.
Usage: python3 scripts/try_on_wine.py FOLDER [STEP ...]
"""

import json
import os
import shutil
import subprocess
import sys
import time
import wave
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = "python=3.11"  # later ones call CopyFile2, which Wine 8 lacks
PLAYERS = "Zoë,Ben,Cy,Di"


class Windows:
    """A computer with nothing on it but Python, whose user has a space and an accent in their name."""

    def __init__(self, folder: Path) -> None:
        self.python = folder / "python"
        self.home = folder / "drive_c" / "users" / "Zoë Müller"
        self.project = self.home / "partyhost"
        ours = ("PYTHON", "PARTYHOST", "XDG", "VIRTUAL_ENV", "HF_HOME", "HF_HUB_CACHE")
        self._env = {name: value for name, value in os.environ.items() if not name.startswith(ours)} | {
            "USER": self.home.name,
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(folder),
            "WINEPATH": f"Z:{self.python};Z:{self.python}/Library/bin".replace("/", "\\"),
            "HF_HUB_DISABLE_SYMLINKS": "1",  # Wine 8 claims to make them, and does not
            "KMP_AFFINITY": "disabled",  # OpenMP would ask Wine 8 about the processors, which it cannot answer
            "WINEDEBUG": "-all",
            # No Mono or Gecko. Wine's own C++ runtime is off, as a clean Windows has none; its C runtime is too
            # incomplete for numpy, so Microsoft's comes first.
            "WINEDLLOVERRIDES": "mscoree,mshtml=;msvcp140,msvcp140_1,msvcp140_2,vcomp140=n;ucrtbase=n,b",
        }

    def set_up(self) -> None:
        if not (self.python / "python.exe").exists():
            create = ["micromamba", "create", "-qy", "-p", str(self.python), "--platform", "win-64"]
            subprocess.run(
                [*create, "-c", "conda-forge", PYTHON], check=True, env=os.environ | {"CONDA_OVERRIDE_WIN": "10"}
            )
            for extra in ("msvcp140*", "vcomp140*", "concrt140*"):  # python.org's installer does not bring these
                for file in list(self.python.rglob(f"{extra}.dll")):
                    file.unlink()
            self.project.mkdir(parents=True)
            self.run("winecfg", "-v", "win10")
        self._add_random_numbers()
        listed = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True)
        for name in filter(None, listed.split("\0")):
            (self.project / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, self.project / name)

    def _add_random_numbers(self) -> None:
        """Packages written in Rust need a DLL that Wine 8 lacks. This one passes its one function on."""
        exports = self.python / "bcryptprimitives.def"
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        link = ["x86_64-w64-mingw32-ld", "--shared", "--entry", "0", "-o", str(exports.with_suffix(".dll"))]
        subprocess.run([*link, str(exports)], check=True)

    def start(self, *command: str) -> subprocess.Popen[str]:
        """With three pipes: under Wine, Python cannot start with a file as one of its standard streams."""
        pipe = subprocess.PIPE
        return subprocess.Popen(
            ["wine", *command],
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            cwd=self.project,
            env=self._env,
            encoding="utf-8",
            errors="replace",
        )

    def run(self, *command: str, statuses: tuple[int, ...] = (0,)) -> str:
        with self.start(*command) as process:
            output, errors = process.communicate()
        if process.returncode not in statuses:
            raise RuntimeError(f"status {process.returncode}\n{output[-2000:]}{errors[-3000:]}")
        return output

    def partyhost(self, *arguments: str, statuses: tuple[int, ...] = (0,)) -> str:
        return self.run("python", "scripts\\run.py", *arguments, statuses=statuses)


def expect(wanted: str, output: str) -> None:
    if wanted not in output:
        raise RuntimeError(f"{wanted!r} is not in:\n{output[-3000:]}")


def install(windows: Windows) -> None:
    expect("doctor", windows.partyhost("--help"))


def launcher(windows: Windows) -> None:
    expect("doctor", windows.run("cmd", "/c", "play-on-windows.bat", "--help"))


def game(windows: Windows) -> None:
    """Leaves after the first round's compliments have begun, resumes, and finds the keepsakes."""
    windows.partyhost("forget", "--yes")
    start = ["play", "facade", "--players", PLAYERS, "--rounds", "1", "--seed", "1"]
    typed = _answer(windows, start, until="veto_window")
    expect("Zoë", typed)
    expect('"winner"', _answer(windows, ["resume"], until="again"))
    expect("Zoë.html", " ".join(page.name for page in windows.home.glob("AppData/**/keepsakes/*/*")))


def _answer(windows: Windows, arguments: list[str], until: str) -> str:
    answers = {"confirm": "yes", "writing": "done", "veto_window": "go on", "compliment": "To Ben: you make good soup"}
    events = []
    with windows.start("python", "scripts\\run.py", *arguments, "--text", "--json") as process:
        assert process.stdin and process.stdout
        for line in process.stdout:
            events.append(event := json.loads(line))
            if event["event"] == "waiting" and event["for"] == until:
                break
            if event["event"] == "waiting":
                print(answers[event["for"]], file=process.stdin, flush=True)
        if errors := process.communicate()[1]:
            print(errors[-2000:])
    return json.dumps(events, ensure_ascii=False)


def doctor(windows: Windows) -> None:
    report = windows.partyhost("doctor", statuses=(0, 1))
    print(report)
    expect("OK: Voice", report)
    expect("OK: Recognition. It heard", report)


def hear(windows: Windows) -> None:
    record = (
        "import soundfile; from audio.voices.piper import PiperVoice;"
        "sound = PiperVoice('en_US-john-medium', variation=0).speak('Yes, that is right.');"
        "soundfile.write('réponse.wav', sound.samples, sound.rate)"
    )
    windows.run(".venv\\Scripts\\python.exe", "-c", record)
    expect('"yes"', windows.partyhost("hear", "réponse.wav", "--expect", "confirm", "--json"))


def demo(windows: Windows) -> None:
    print(windows.partyhost("demo", "all-nuts", "--out", "démo.wav")[-300:])
    with wave.open(str(windows.project / "démo.wav")) as sound:
        if sound.getnframes() < 30 * sound.getframerate():
            raise RuntimeError("The recording is too short.")


STEPS: tuple[Callable[[Windows], None], ...] = (install, launcher, game, doctor, hear, demo)


def main(folder: str, *chosen: str) -> int:
    windows = Windows(Path(folder).resolve())
    windows.set_up()
    failures = 0
    for step in (step for step in STEPS if not chosen or step.__name__ in chosen):
        began = time.monotonic()
        try:
            step(windows)
        except RuntimeError as error:
            failures += 1
            print(f"FAILED: {step.__name__}: {error}", flush=True)
        else:
            print(f"OK: {step.__name__} ({time.monotonic() - began:.0f} s)", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
