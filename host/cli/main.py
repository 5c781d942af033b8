"""The `partyhost` command."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from audio.errors import AudioError
from host.cli.fault_log import fault_log
from host.errors import UserError
from host.understanding.words import printable

COMMANDS = {
    "play": "host a game, or a whole night (the default)",
    "resume": "go on with the unfinished game",
    "standby": 'wait for "Host, let\'s play", host the night, and wait again',
    "demo": "listen to four synthetic players",
    "doctor": "check the microphone, loudspeaker, voice and models",
    "print": "write the Top Face! cards, the keepsakes or the rules for printing",
    "hear": "say what the host makes of recordings",
    "flag": "say which compliments the host would flag",
    "groups": "list the groups that the host remembers, or forget one",
    "topics": "list Facade's topics, and ban some for a group",
    "forget": "remove everything that is stored",
}
BAD_INPUT, INTERRUPTED = 2, 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}. See {self.prog} --help.")


@fault_log()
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
    except Exception as error:  # a player is shown no traceback
        logging.getLogger(__name__).exception("The command failed")
        message = f"something went wrong inside the host ({type(error).__name__})."
        print(f"partyhost: {message} An unfinished game goes on with: partyhost resume", file=sys.stderr)
        return 1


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
