"""`partyhost doctor`."""

import argparse

from host.cli import libraries
from host.flagging.endpoint import endpoint_for
from prompts.wording import Wording

EQUIPMENT = ("voice", "recognizer", "models", "input_device", "output_device", "speaker")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for name in EQUIPMENT:
        parser.add_argument(f"--{name.replace('_', '-')}", help="as for play")
    parser.add_argument("--llm", metavar="MODEL", help="also try this language model on a few dozen compliments")


def run(arguments: argparse.Namespace) -> int:
    endpoint = None if arguments.llm is None else endpoint_for(arguments.llm)
    if faults := list(libraries.faults()):  # the other checks cannot even be loaded
        words = Wording().line
        for fault in faults:
            print(words("doctor.fault", part=words("doctor.packages"), finding=fault))
        return 1

    from host.speech.doctor import Doctor

    equipment = {name: value for name in EQUIPMENT if (value := getattr(arguments, name))}
    return 0 if Doctor().examine(endpoint, **equipment) else 1
