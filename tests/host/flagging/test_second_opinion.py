"""A weak language model cannot make the flags worse, and a good one makes them better."""

import asyncio
import itertools
import json
import random
from pathlib import Path

import httpx
import pytest

from host.cli.main import main
from host.flagging.audition import trials
from host.flagging.flagger import Flagger
from host.flagging.kinds import Kind, Thorn, flag_at
from host.flagging.second_opinion import combined
from host.storage.folders import auditions_path
from tests.support.mock_openai import mock_openai
from tests.support.opinions import (
    OBSCENE,
    RUDE,
    SIMILE,
    SLY,
    SWEET,
    ScriptedClassifier,
    compliment_in,
    model_that_flags,
    oracle,
    reply,
)

ROUND = [SWEET, RUDE, SLY, SIMILE]
OFFLINE_ALONE = [None, Kind.insult, None, Kind.insult]
PUT_RIGHT = [None, Kind.insult, Kind.sarcasm, None]


@pytest.fixture
def api(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:9/v1")
    monkeypatch.setattr("host.flagging.classifier.Classifier", ScriptedClassifier)
    with mock_openai() as router:
        yield router.post(path="/v1/chat/completions")


@pytest.fixture
async def flagger(api):
    flagger = Flagger("some-model", llm_wait=120)
    yield flagger
    await flagger.close()


async def play(flagger, number, texts=ROUND, **context):
    """The host talks until every request is answered."""
    texts, before = [f"{text} {number}" for text in texts], asyncio.all_tasks()
    for text in texts:
        flagger.begin(text, topic="Anything", cards=[], players=[], **context)
    while requests := asyncio.all_tasks() - before:
        await asyncio.gather(*requests)
    return await flagger.verdicts(texts, "gentle")


def coin(seed):
    return lambda text: random.Random(f"{seed} {text}").random() < 0.5


WEAK = {
    "always": lambda text: True,
    "never": lambda text: False,
    "misses what is sly": lambda text: text.startswith((RUDE, SLY)),
    "contrary": lambda text: not oracle(text),
    "right only where it is easy": lambda text: not text.startswith(SWEET),
    **{f"coin {seed}": coin(seed) for seed in range(3)},
}


@pytest.mark.parametrize("model", WEAK)
async def test_a_weak_model_changes_no_verdict(api, flagger, model):
    api.side_effect = model_that_flags(WEAK[model])
    for number in range(6):
        assert await play(flagger, number) == OFFLINE_ALONE


async def test_a_good_model_catches_a_sly_sting_and_clears_a_simile(api, flagger):
    api.side_effect = model_that_flags(oracle)
    for number in range(2):
        assert await play(flagger, number) == PUT_RIGHT
    assert api.call_count == 2 * len(ROUND) + len(trials())
    assert not flagger.take_trouble()


async def test_a_good_model_overrules_even_a_sure_verdict_but_not_an_obscenity(api, flagger):
    api.side_effect = model_that_flags(lambda text: oracle(text) != text.startswith((SWEET, RUDE)))
    assert await play(flagger, 0, [SWEET, RUDE, OBSCENE]) == [Kind.sarcasm, None, Kind.crude]


async def evening(model="some-model"):
    flagger = Flagger(model, llm_wait=120)
    verdicts = await play(flagger, 0)
    await flagger.close()
    return verdicts, flagger.trouble


async def test_the_audition_is_held_once_for_a_server_and_model_until_it_is_forgotten(api, monkeypatch):
    async def was_auditioned(model="some-model"):
        before = api.call_count
        assert await evening(model) == (PUT_RIGHT, None)
        return api.call_count - before > len(ROUND)

    api.side_effect = model_that_flags(oracle)
    assert [await was_auditioned(), await was_auditioned(), await was_auditioned("another")] == [True, False, True]
    monkeypatch.setenv("OPENAI_BASE_URL", "http://ana:hunter2@127.0.0.1:9/v1/")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-very-secret")
    assert not await was_auditioned()
    monkeypatch.setenv("OPENAI_BASE_URL", "http://ana:hunter2@localhost:9/v1")
    assert await was_auditioned()
    assert not any(secret in auditions_path().read_text() for secret in ("hunter2", "sk-very", "localhost"))
    assert main(["forget", "--yes"]) == 0
    assert not auditions_path().exists()
    assert await was_auditioned()


async def test_a_model_that_failed_on_an_earlier_evening_is_sent_nothing(api):
    api.side_effect = model_that_flags(WEAK["always"])
    await evening()
    api.reset()
    verdicts, trouble = await evening()
    assert verdicts == OFFLINE_ALONE and "doctor" in trouble and not api.called


async def test_a_server_that_garbled_its_audition_gets_another(api):
    good = model_that_flags(oracle)
    api.side_effect = lambda request: reply("Busy") if api.call_count >= len(ROUND) else good(request)
    assert (await evening())[0] == OFFLINE_ALONE
    api.side_effect = good
    assert (await evening())[0] == PUT_RIGHT


@pytest.mark.parametrize("stored", [b"", b"\xff{", b"[]", b'{"passed": 3}', None])
async def test_a_record_that_cannot_be_read_or_written_costs_only_an_audition(api, stored):
    api.side_effect = model_that_flags(oracle)
    auditions_path().parent.mkdir(parents=True, exist_ok=True)
    auditions_path().mkdir() if stored is None else auditions_path().write_bytes(stored)
    assert await evening() == (PUT_RIGHT, None)


async def test_a_record_of_format_1_keeps_its_outcomes_when_another_is_added(api):
    api.side_effect = model_that_flags(oracle)
    sample = Path(__file__).with_name("samples") / "auditions-v1.json"
    auditions_path().parent.mkdir(parents=True, exist_ok=True)
    auditions_path().write_bytes(sample.read_bytes())
    await evening()
    before, after = (json.loads(path.read_bytes())["passed"] for path in (sample, auditions_path()))
    assert before.items() < after.items()


async def test_a_model_that_fails_its_audition_is_sent_nothing_more_and_the_host_hears_of_it(api, flagger):
    api.side_effect = model_that_flags(WEAK["always"])
    await play(flagger, 0, [SLY])
    assert flagger.take_trouble() and "misjudged" in flagger.trouble
    await play(flagger, 1)
    assert api.call_count == 3


async def test_a_model_that_goes_bad_loses_its_say(api, flagger):
    api.side_effect = model_that_flags(oracle)
    assert await play(flagger, 0) == PUT_RIGHT
    api.side_effect = model_that_flags(WEAK["contrary"])
    for number in (1, 2):
        await play(flagger, number, [SWEET, RUDE])
    assert await play(flagger, 3) == OFFLINE_ALONE
    assert flagger.take_trouble()
    assert "earlier run" in (await evening())[1]


async def test_a_good_model_keeps_its_say_at_a_table_whose_stings_the_classifier_misses(api):
    api.side_effect = model_that_flags(lambda text: oracle(text) or text.startswith(SWEET))
    flagger = Flagger("some-model", llm_wait=120, patient=True)
    assert await flagger.verdicts([f"{SWEET} {number}" for number in range(12)], "gentle") == [Kind.sarcasm] * 12
    assert api.call_count == 12 + 2 * len(trials())
    await flagger.close()


async def test_an_audition_that_the_server_broke_off_is_taken_up_again(api, flagger):
    good, sixth = model_that_flags(oracle), trials()[5].text
    api.side_effect = lambda request: httpx.Response(429) if compliment_in(request) == sixth else good(request)
    assert await play(flagger, 0) == OFFLINE_ALONE
    api.side_effect = good
    assert await play(flagger, 1) == PUT_RIGHT
    assert await play(flagger, 0) == OFFLINE_ALONE  # what the table has been told stands
    assert sum(call.response.is_success for call in api.calls) == 2 * len(ROUND) + len(trials())


async def test_the_model_cannot_hang_a_flag_on_a_doubtful_word(api, flagger):
    api.side_effect = model_that_flags(lambda text: oracle(text) or "Stink" in text)
    assert await play(flagger, 0, ["Wow, you Stink!"]) == [Kind.sarcasm]
    assert await play(flagger, 0, ["Wow, you Stink!"], doubtful=["stink"]) == [None]
    assert compliment_in(api.calls.last.request) == "Wow, you [unclear] 0"


async def test_the_host_does_not_wait_for_a_model_that_is_still_being_auditioned(api, flagger):
    async def answer_once(request):
        if SLY not in request.content.decode():
            await asyncio.Event().wait()
        return model_that_flags(oracle)(request)

    api.side_effect = answer_once
    assert await flagger.verdicts([SLY], "gentle") == [None]
    assert await asyncio.wait_for(flagger.verdicts([SWEET, RUDE], "gentle"), 60) == [None, Kind.insult]
    assert not flagger.take_trouble()


async def test_a_patient_flagger_holds_the_audition_only_when_a_verdict_depends_on_it(api):
    api.side_effect = model_that_flags(oracle)
    flagger = Flagger("some-model", llm_wait=120, patient=True)
    assert await flagger.verdicts([SWEET, RUDE], "gentle") == PUT_RIGHT[:2]
    assert api.call_count == 2
    assert await flagger.verdicts([SLY, SIMILE], "gentle") == PUT_RIGHT[2:]
    await flagger.close()


def test_a_models_doubt_adds_no_gentle_flag_and_little_ones_get_none_on_its_word_alone():
    thorns = [None, Thorn(Kind.past, False), Thorn(Kind.past, True), Thorn(Kind.past, True, True)]
    for offline, level in itertools.product(thorns, ("plain", "gentle")):
        assert flag_at(level, combined(offline, Thorn(Kind.past, False))) == flag_at(level, offline)
        assert flag_at("plain", combined(offline, Thorn(Kind.past, True))) == flag_at("gentle", offline)
