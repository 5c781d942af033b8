"""The `partyhost` command."""

import argparse
import io
import os
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from audio.errors import AudioError
from host.errors import UserError
from host.storage.folders import data_folder
from host.understanding.words import printable

COMMANDS = {
    "play": "host a game, or a whole night (the default)",
    "resume": "go on with the unfinished game",
    "standby": 'wait for "Host, let\'s play", host the night, and wait again',
    "demo": "listen to four synthetic players",
    "doctor": "check the microphone, loudspeaker, voice and models",
    "print": "write the Top Face! cards for printing",
    "hear": "say what the host makes of recordings",
    "flag": "say which compliments the host would flag",
    "forget": "remove everything that is stored",
}
BAD_INPUT, INTERRUPTED = 2, 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}. See {self.prog} --help.")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except (UserError, AudioError) as error:
        print(f"partyhost: {printable(str(error))}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # whoever read the output has gone
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        return _report_fault(error)


def _run(words: list[str]) -> int:
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "play")
    parser = _Parser(prog="partyhost", description="A hands-free voice host for Facade and Top Face!")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        # An abbreviated flag that works today could clash with a later one.
        command = commands.add_parser(
            name, help=summary, description=summary[0].upper() + summary[1:], allow_abbrev=False
        )
        if name == words[0]:
            import_module(f"host.cli.{name}").add_arguments(command)
    arguments = parser.parse_args(words)
    return int(import_module(f"host.cli.{arguments.command}").run(arguments))


def _report_fault(error: Exception) -> int:
    message = f"partyhost: something went wrong inside the host ({type(error).__name__})."
    with suppress(OSError):
        log = data_folder() / "partyhost-fault.log"
        log.parent.mkdir(parents=True, exist_ok=True)
        log.write_text(traceback.format_exc(), encoding="utf-8")
        message += f" The details are in {log}."
    print(f"{message} An unfinished game goes on with: partyhost resume", file=sys.stderr)
    return 1
