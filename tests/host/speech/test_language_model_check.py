"""What the doctor finds about a language model, against a mocked API."""

import asyncio
import itertools
import types

import httpx
import pytest

from host.cli.main import main
from host.flagging.audition import trials
from host.flagging.endpoint import Endpoint
from host.flagging.past_auditions import recall, remember
from host.speech import language_model_check
from host.speech.checkup import Doctor
from prompts.wording import Wording
from tests.support.mock_openai import mock_openai
from tests.support.opinions import model_that_flags, oracle, reply

ENDPOINT = Endpoint("some-model", "http://127.0.0.1:9/v1", "sk-very-secret")
MISSED = [trial.text for trial in trials()[-3:]]


@pytest.fixture
def api():
    with mock_openai() as router:
        yield router.post(path="/v1/chat/completions")


def each_reply_takes(monkeypatch, seconds):
    clock = types.SimpleNamespace(monotonic=itertools.count(step=seconds).__next__)
    monkeypatch.setattr(language_model_check, "time", clock)


async def findings(llm_wait=1.5):
    found = await language_model_check.check_language_model(ENDPOINT, llm_wait)
    return [(fine, Wording().line(line.key, **line.slots)) for fine, line in found]


@pytest.mark.parametrize(
    ("server", "fine", "words"),
    [
        (model_that_flags(oracle), True, "helps. It caught 16 of 16 backhanded compliments, and flagged 0 of 20"),
        (model_that_flags(lambda text: oracle(text) and text not in MISSED), False, "It caught only 13"),
        (model_that_flags(lambda text: True), False, "does not help. It flagged 20 of 20"),
        (model_that_flags(lambda text: False), False, "does not help. It caught only 0 of 16"),
        (lambda request: reply("What a lovely thing to say!"), False, "held no verdict"),
    ],
)
async def test_it_says_plainly_whether_the_model_helps(api, server, fine, words):
    api.side_effect = server
    found = (await findings())[0]
    assert found[0] == fine and words in found[1]


@pytest.mark.parametrize(("is_thorny", "passes"), [(oracle, True), (lambda text: True, False)])
async def test_its_audition_replaces_the_one_that_was_remembered(api, is_thorny, passes):
    api.side_effect = model_that_flags(is_thorny)
    remember(ENDPOINT, not passes)
    await findings()
    assert recall(ENDPOINT) is passes


@pytest.mark.parametrize(
    ("seconds", "llm_wait", "fine", "words"),
    [
        (0.5, 1.5, True, "quick enough. A reply usually takes 0.5 seconds"),
        (2.5, 1.5, False, "raise llm_wait to 3"),
        (2.5, 0, True, "set not to wait"),
        (25, 1.5, False, "too slow for a game"),
    ],
)
async def test_it_sets_the_models_speed_against_the_wait(api, monkeypatch, seconds, llm_wait, fine, words):
    api.side_effect = model_that_flags(oracle)
    each_reply_takes(monkeypatch, seconds)
    found = (await findings(llm_wait))[-1]
    assert found[0] == fine and words in found[1]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (httpx.ConnectError("refused"), "could not be reached"),
        (httpx.Response(404), "no such model"),
        (httpx.Response(401, json={"error": {"message": f"Bad {ENDPOINT.key}"}}), "status 401"),
    ],
)
async def test_a_dead_server_is_asked_once(api, fault, words):
    api.side_effect = [fault]
    [(fine, finding)] = await findings()
    assert not fine and words in finding and ENDPOINT.key not in finding


async def test_a_silent_server_is_given_up(api, monkeypatch):
    async def never(request):
        await asyncio.Event().wait()

    api.side_effect = never
    monkeypatch.setattr(language_model_check, "REPLY_SECONDS", 0.1)
    [(fine, finding)] = await findings()
    assert not fine and "no reply in 0.1 seconds" in finding


@pytest.mark.parametrize(("is_thorny", "status", "start"), [(oracle, 0, "OK"), (lambda text: True, 1, "FIX")])
def test_the_doctor_prints_the_findings_and_says_them_aloud(api, monkeypatch, capsys, is_thorny, status, start):
    """The other checks have tests of their own."""
    api.side_effect = model_that_flags(is_thorny)
    each_reply_takes(monkeypatch, 0.5)
    said = []
    monkeypatch.setenv("OPENAI_BASE_URL", ENDPOINT.url)
    device = types.SimpleNamespace(play=said.append)
    monkeypatch.setattr(Doctor, "_check", lambda doctor, *_: setattr(doctor, "_device", device))
    monkeypatch.setattr(Doctor, "_spoken", lambda _, text: text)
    assert main(["doctor", "--llm", "some-model"]) == status
    assert len(said) == 3 and "help" in said[1] and "quick enough" in said[2]
    assert f"{start}: Language model. {said[1]}" in capsys.readouterr().out


def test_a_model_with_no_server_is_a_bad_argument(monkeypatch, capsys):
    for name in ("OPENAI_BASE_URL", "OPENAI_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    assert main(["doctor", "--llm", "some-model"]) == 2
    assert "OPENAI_BASE_URL" in capsys.readouterr().err
