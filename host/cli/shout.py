"""The flag `--shout`, which `play` and `hear` share."""

import argparse

from host.storage.settings import checked_shout


def add_shout_argument(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--shout", metavar="PHRASE", type=_phrase, help='your own shout, in place of "top face"')


def _phrase(text: str) -> str:
    try:
        return checked_shout(text if text.strip() else "?")
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error).rstrip(".")) from error
