"""The host at a real pseudo-terminal."""

import os
import pty
import re
import select
import subprocess
import time
from contextlib import contextmanager

from tests.support.program import COMMAND, PLAY


class Screen:
    def __init__(self, descriptor):
        self._descriptor, self.raw, self._seen = descriptor, "", 0

    def type(self, keys):
        os.write(self._descriptor, keys.encode())

    def shows(self, pattern, pressing=""):
        deadline, again = time.monotonic() + 120, 0
        while not (found := re.search(pattern, re.sub(r"\x1b\[[\d;?]*\w", "", self.raw)[self._seen :])):
            assert time.monotonic() < deadline, self.raw[-2000:]
            if select.select([self._descriptor], [], [], 1)[0]:
                self.raw += os.read(self._descriptor, 65536).decode(errors="replace")
            if pressing and time.monotonic() > again:
                again = time.monotonic() + 5
                self.type(pressing)
        self._seen += found.start()

    def answer(self, prompt, line):
        self.shows(prompt)
        self.type(f"{line}\r")


@contextmanager
def terminal(*arguments):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "100", "PROMPT_TOOLKIT_NO_CPR": "1"}
    host = subprocess.Popen([*COMMAND, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
    try:
        yield Screen(ours), host
    finally:
        host.kill()
        host.wait()
        os.close(ours)
        os.close(theirs)


def test_captions_timer_and_petals_are_shown_and_markup_stays_text():
    with terminal("play", "facade", "--players", "Ana,Ben,Cy,[red]Di", "--text") as (screen, host):
        screen.answer("how to play", "no")
        screen.answer("everybody write", "yes")
        screen.shows(r"\[red\]Di ✿ 2")
        screen.answer("█.*(1:00|0:5)", "done")
        screen.shows("boards up")
        # While a caption is printed, Ctrl-C is a signal and not a key, and this terminal has nobody to send it to.
        screen.shows("saved", pressing="\x03")
        assert host.wait(60) == 0


def test_plain_mode_has_no_escape_codes():
    with terminal(*PLAY, "--text", "--plain") as (screen, _):
        screen.answer("Host: .*how to play", "no")
        screen.shows("everybody write")
        assert "\x1b" not in screen.raw


def test_a_screen_reader_gets_the_words_alone():
    with terminal(*PLAY, "--text", "--screen-reader", "reader-speaks") as (screen, _):
        screen.shows("how to play")
        assert "\x1b" not in screen.raw and "Host:" not in screen.raw
