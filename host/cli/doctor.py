"""`partyhost doctor`."""

import argparse

from host.cli import libraries
from prompts.wording import Wording

EQUIPMENT = ("voice", "recognizer", "models", "input_device", "output_device", "speaker")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for name in EQUIPMENT:
        parser.add_argument(f"--{name.replace('_', '-')}", help="as for play")


def run(arguments: argparse.Namespace) -> int:
    if faults := list(libraries.faults()):  # the other checks cannot even be loaded
        words = Wording().line
        for fault in faults:
            print(words("doctor.fault", part=words("doctor.packages"), finding=fault))
        return 1

    from host.speech.doctor import Doctor

    return 0 if Doctor().examine(**{name: value for name in EQUIPMENT if (value := getattr(arguments, name))}) else 1
