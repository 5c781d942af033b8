"""Say which compliments the host would flag. Reads one a line from standard input."""

import argparse
import asyncio
import io
import json
import re
import sys
from collections.abc import Iterator
from typing import cast

from host.errors import UserError
from host.flagging.family_filter import masked
from host.flagging.flagger import Flagger
from host.flagging.kinds import Kind, Level
from host.storage.textfile import MAX_BYTES, encoding_of, tidied
from host.understanding.words import printable

LONGEST_LINE = 2000
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
NOT_UTF_8 = re.compile("[\udc80-\udcff]")
EMOJI_JOINER, UNDECODED = "\u200d", "\ufffd"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line: text, flagged, reason")
    parser.add_argument(
        "--flags", choices=["off", "gentle", "strict"], default="gentle", help="how readily to flag (default: gentle)"
    )
    parser.add_argument("--topic", metavar="TEXT", default="", help="the round's topic, for every line")
    parser.add_argument("--llm", metavar="MODEL", help="send the compliments to this language model")
    parser.add_argument(
        "--llm-wait", metavar="SECONDS", type=float, default=30.0, help="how long to wait for each reply (default: 30)"
    )


def run(arguments: argparse.Namespace) -> int:
    if not 0 < arguments.llm_wait < float("inf"):
        raise UserError("The wait for the language model must be a number of seconds above 0.")
    if len(arguments.topic) > LONGEST_LINE:
        raise UserError(f"The topic is longer than {LONGEST_LINE} characters.")
    topic = printable(arguments.topic)
    flagger = Flagger(arguments.llm, arguments.llm_wait, patient=True)
    if sys.stdin.isatty():
        print("Type one compliment a line. Ctrl+D ends (Ctrl+Z on Windows).", file=sys.stderr)
    # Lines are read outside the event loop, where Ctrl+C can interrupt the wait.
    with asyncio.Runner() as runner:
        try:
            if arguments.flags != "off":
                runner.run(flagger.warm_up())
            for text in _compliments(cast(io.BufferedReader, sys.stdin.buffer)):
                kind = runner.run(_verdict(flagger, text, topic, arguments.flags))
                if flagger.take_trouble():
                    print(f"The language model failed: {flagger.trouble}. Judging offline.", file=sys.stderr)
                print(_as_json(text, kind) if arguments.json else _as_line(text, kind), flush=True)
        finally:
            runner.run(flagger.close())
    return 0


async def _verdict(flagger: Flagger, text: str, topic: str, level: Level) -> Kind | None:
    if level != "off":
        flagger.begin(text, topic=topic, cards=(), players=())
    [kind] = await flagger.verdicts([text], level)
    return kind


def _compliments(source: io.BufferedReader) -> Iterator[str]:
    ahead = io.BufferedReader(source.raw, MAX_BYTES)  # to see all that has come, and wait for no more
    encoding = encoding_of(ahead.peek())
    lines = io.TextIOWrapper(ahead, encoding, errors="surrogateescape" if encoding == "utf-8" else "replace")
    for number, line in enumerate(iter(lambda: lines.readline(LONGEST_LINE + 1), ""), 1):
        if len(line.removesuffix("\n")) > LONGEST_LINE:
            raise UserError(f"Line {number} is longer than {LONGEST_LINE} characters. Give one compliment a line.")
        if NOT_UTF_8.search(line):  # a pipe that opened in plain ASCII gave no sign of its encoding
            line = line.encode(errors="surrogateescape").decode("cp1252", errors="replace")
        if "\0" in line or UNDECODED in line:
            raise UserError(f"Line {number} is not text that can be read. Save the compliments as plain text in UTF-8.")
        if text := COLOUR_CODE.sub("", tidied(line)).strip("\x1a").strip():
            yield text


def _as_json(text: str, kind: Kind | None) -> str:
    return json.dumps({"text": text, "flagged": kind is not None, "reason": kind})


def _as_line(text: str, kind: Kind | None) -> str:
    shown = "".join(sign if sign.isprintable() or sign == EMOJI_JOINER else " " for sign in masked(text))
    return f"flagged ({kind.replace('_', ' ')}): {shown}" if kind else f"fine: {shown}"
