"""Watched from outside by strace, since a model runtime's own code would get past anything inside Python."""

import json
import random
import socket
import subprocess
import sys

import pytest

from audio.voices.choose import DEFAULT_VOICE
from audio.voices.piper import PiperVoice
from host.speech.opening import open_listener
from host.storage.settings import Settings
from tests.support.program import COMMAND, PLAY, facade_answer


@pytest.fixture
def watch(tmp_path):
    log = tmp_path / "calls"

    class Watch:
        prefix = ("strace", "-f", "--seccomp-bpf", "-e", "trace=connect,sendto,sendmsg,sendmmsg", "-o", log)

        def connections(self):
            return [call for call in log.read_text().splitlines() if "AF_INET" in call]

    return Watch()


def test_the_watch_sees_a_connection(watch):
    with socket.create_server(("127.0.0.1", 0)) as server:
        call = f"import socket; socket.create_connection({server.getsockname()})"
        subprocess.run([*watch.prefix, sys.executable, "-c", call], check=True)
    assert watch.connections()


def test_a_whole_typed_game_opens_no_connection(watch):
    chance, seen = random.Random(1), set()
    command = [*watch.prefix, *COMMAND, *PLAY, "--rounds", "2", "--text", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        for event in map(json.loads, game.stdout):
            seen.add(event["event"])
            if event["event"] == "waiting":
                print(facade_answer(event, chance), file=game.stdin, flush=True)
    assert "winner" in seen
    assert watch.connections() == []


def test_speaking_and_listening_open_no_connection(watch, tmp_path):
    PiperVoice(DEFAULT_VOICE), open_listener(Settings(), print)  # the models are fetched once, beforehand
    program = f"""
import soundfile
from audio.voices.piper import PiperVoice
from host.cli.main import main
sound = PiperVoice("{DEFAULT_VOICE}", variation=0).speak("To Ben: you make good soup.")
soundfile.write(r"{tmp_path}/said.wav", sound.samples, sound.rate)
main(["hear", r"{tmp_path}/said.wav", "--players", "Ana,Ben,Cy,Di", "--expect", "compliment"])
"""
    assert "soup" in subprocess.check_output([*watch.prefix, sys.executable, "-c", program], text=True)
    assert watch.connections() == []
