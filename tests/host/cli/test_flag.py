import argparse
import io
import json
import socket
import subprocess

import pytest

from host.cli import flag
from host.cli.main import main
from host.errors import UserError
from host.flagging.classifier import Classifier
from host.storage.folders import fault_log_path
from tests.support.program import COMMAND

SWEET = "You’re the best café cook"
BACKHANDED = "You're really smart for someone who never reads"
VERDICTS = [
    {"text": SWEET, "flagged": False, "reason": None},
    {"text": BACKHANDED, "flagged": True, "reason": "qualifier"},
]


@pytest.fixture
def run(monkeypatch, capsys):
    def run(data, *options):
        parser = argparse.ArgumentParser()
        flag.add_arguments(parser)
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        assert flag.run(parser.parse_args(options)) == 0
        return capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [
        *[("utf-8", "\n"), ("utf-8", "\r"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")],
        *[("cp1252", " \n\t\n"), ("cp1252", "\r"), ("mac-roman", "\r")],
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(run, encoding, newline):
    output = run(f"{SWEET}{newline}{BACKHANDED}".encode(encoding), "--json").out
    assert [json.loads(line) for line in output.splitlines()] == VERDICTS


def test_a_line_is_judged_before_the_next_is_sent_and_may_be_the_first_with_accents():
    with subprocess.Popen([*COMMAND, "flag", "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for text, encoding in (("You are kind", "ascii"), ("“Zoë” is a star 🌟", "utf-8"), (SWEET, "cp1252")):
            process.stdin.write(f"{text}\n".encode(encoding))
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["text"] == text


@pytest.mark.parametrize("text", ["To Chloé", "You are kind, José", "You are my café", "Bravo André"])
def test_a_last_accent_is_not_taken_for_half_a_sign_of_utf_8(run, text):
    assert run(text.encode("cp1252"), "--flags", "off").out == f"fine: {text}\n"


def test_the_plain_form_shows_no_obscenity_and_no_terminal_code(run):
    output = run(b"\x1b[32mYou are kind\x1b[0m\nYou are \x1b[2J shit\n").out
    assert output.splitlines() == ["fine: You are kind", "flagged (crude): You are  [2J bleep"]


def test_the_topic_goes_with_every_line(run, monkeypatch):
    topics = []
    monkeypatch.setattr(Classifier, "thorn", lambda _, text, context: topics.append(context.topic))
    run(b"A bear\nA slug", "--topic", " the animal that they would be ")
    assert topics == ["the animal that they would be"] * 2
    with pytest.raises(UserError, match="topic is longer than 2000"):
        run(b"A bear", "--topic", "so " * 1000)


def test_a_fault_of_the_classifier_calls_no_line_fine(monkeypatch, capsys):
    monkeypatch.setattr(Classifier, "thorn", lambda *_: 1 / 0)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(BACKHANDED.encode()))))
    assert main(["flag"]) == 1
    output = capsys.readouterr()
    assert not output.out and "inside the host" in output.err and str(fault_log_path()) in output.err
    assert "ZeroDivisionError" in fault_log_path().read_text()


def test_nothing_is_flagged_with_flags_off(run):
    assert run(BACKHANDED.encode(), "--flags", "off").out == f"fine: {BACKHANDED}\n"


@pytest.mark.parametrize(
    ("line", "cause"), [(b"so " * 1000, "Line 2 is longer than 2000"), (b"P\0K", "Line 2 is not text")]
)
def test_what_is_no_compliment_is_refused_by_line(run, line, cause):
    with pytest.raises(UserError, match=cause):
        run(b"You are kind\n" + line)


def test_a_line_that_is_not_in_the_lists_encoding_is_refused_and_not_misread(run):
    with pytest.raises(UserError, match="Line 2 is not text that can be read"):
        run(f"{SWEET}\n".encode("utf-16") + b"Y")


def test_a_language_model_that_is_down_is_mentioned_once_and_apart_from_the_results(run, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}/v1")
        output = run(f"{SWEET}\n{BACKHANDED}".encode(), "--json", "--llm", "any", "--llm-wait", "5")
    assert [json.loads(line) for line in output.out.splitlines()] == VERDICTS
    assert output.err.count("The language model failed") == 1


@pytest.mark.parametrize("wait", ["0", "-1", "nan", "inf"])
def test_a_wait_that_could_bring_no_verdict_is_refused(wait, capsys):
    assert main(["flag", "--llm-wait", wait]) == 2
    assert "seconds above 0" in capsys.readouterr().err
