"""Topics from a language model, against a mocked API."""

import argparse
import asyncio
import json

import httpx
import pytest

from host.cli import forget
from host.conversation.inputs import Silence
from host.games.facade.topic_writer import fit_topics
from host.packs.pack import load_pack
from host.packs.writing import save_topics
from host.runtime.outlet import Outlet
from host.storage.folders import packs_folder
from host.understanding.questions import Question
from host.understanding.understanding import Understanding
from tests.support.mock_openai import mock_openai
from tests.support.table import FOUR, SILENCE, Evening, play_round, spoken, start_writing

ASK = "Host, make us topics about our camping trip"
CAMPING = ["their way with a tent", "how they would greet a bear", "their campfire songs"]
NOTHING = ["I have nothing"] * 4


def reply(topics):
    return httpx.Response(200, json={"choices": [{"message": {"content": json.dumps({"topics": topics})}}]})


@pytest.fixture
def api(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:9/v1")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-very-secret")
    with mock_openai() as router:
        yield router.post(path="/v1/chat/completions").mock(return_value=reply(CAMPING))


@pytest.fixture
async def writing(api):
    async with Evening("facade", llm="some-model", flags="off") as table:
        await start_writing(table)
        yield table


def asked(api):
    return [json.loads(json.loads(call.request.content)["messages"][-1]["content"]) for call in api.calls]


async def next_topic(table):
    await play_round(table, *NOTHING)
    return table.state.round.topic


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize("wait", ["writing", "compliment", "players", "confirm"])
@pytest.mark.parametrize(
    ("said", "subject"),
    [
        ("make us topics about our camping trip", "our camping trip"),
        ("could you come up with some topics about Ben's birthday?", "Ben's birthday?"),
        ("please make some new topics about the race, the score and the rules", "the race, the score and the rules"),
        ("can we have topics on dinosaurs", "dinosaurs"),
        ("make us some football topics", "football"),
        ("make us five topics about Christmas", "Christmas"),
        ("make us topic about cats", "cats"),
        ("give us some topic on cats", "cats"),
        ("make us five topic about cats", "cats"),
        ("make us some cat topic", "cat"),
        ("make us some more topics", ""),
    ],
)
def test_the_subject_is_free_text(said, subject, wait, typed):
    (found,) = Understanding(FOUR).understand(said if typed else f"Host, {said}", Question(wait), typed=typed)
    assert (found.meaning, found.text) == ("make_topics", subject)


@pytest.mark.parametrize(
    "said",
    ["Make us topics about camping.", "Host, don't make topics about camping.", "Host, give us topics about work."],
)
def test_nothing_else_is_a_request_for_topics(said):
    acts = Understanding(FOUR).understand(said, Question("writing"))
    assert all(getattr(act, "meaning", None) != "make_topics" for act in acts)


@pytest.mark.parametrize(
    ("said", "meaning"),
    [
        ("give us topic about work", "pack_workmates"),
        ("use the standard topic", "pack_standard"),
        ("card on", "cards_on"),
        ("round left", "rounds_left"),
        ("make the topic cats", "own_topic"),
        ("can we have a topic about cats", "own_topic"),
        ("give us a topic about cats", "own_topic"),
        ("can you give me a topic on cats", "own_topic"),
        ("give us some new topics", "another_topic"),
        ("we only have time for a single round", "single_round"),
    ],
)
def test_a_singular_does_not_turn_one_command_into_another(said, meaning):
    assert Understanding(FOUR).understand(f"Host, {said}", Question("writing"))[0].meaning == meaning


async def test_accepted_topics_are_played_next_and_the_save_replays_without_the_model(api):
    async with Evening("facade", llm="some-model", flags="off") as table:
        await start_writing(table)
        topic = table.state.round.topic
        assert not api.calls
        said = await table.post(spoken(table, ASK + ", please."))
        assert all(each in said for each in CAMPING) and table.waiting_for == "confirm"
        await table.say("drop number two", "drop 9", "yes", "no")
        assert (table.waiting_for, table.state.round.topic) == ("writing", topic)
        assert await next_topic(table) == CAMPING[0]
    assert [each["subject"] for each in asked(api)] == ["our camping trip"] and not packs_folder().exists()
    async with Evening(resume=True, flags="off") as table:
        assert table.state.round.topic == CAMPING[0]
        assert await next_topic(table) == CAMPING[2]
        assert await next_topic(table) in load_pack().topics


async def test_topics_made_during_another_game_come_first_in_facade(api):
    async with Evening("contest", llm="some-model", notes={"box": True, "all_see": True, "own_deck": False}) as table:
        await table.agree()
        assert "next game of Facade" in await table.say(ASK, "yes")
        await table.say(SILENCE, "let's play facade instead")
        await start_writing(table)
        assert table.state.round.topic == CAMPING[0]


@pytest.mark.parametrize("then", [["no"], ["yes", "no", "undo"], ["yes", "no", "use the standard topics"]])
async def test_topics_can_be_refused_or_taken_back(writing, then):
    await writing.say(ASK, *then)
    assert await next_topic(writing) in load_pack().topics


@pytest.mark.parametrize(
    ("said", "subject"),
    [
        ("any chance of some nice topics about the zoo?", "the zoo"),
        ("can we have some camping topics?", "camping"),
        ("make up some questions about Spain.", "Spain"),
    ],
)
async def test_a_roundabout_request_is_checked_before_anything_is_sent(writing, api, said, subject):
    assert "Shall I make" in await writing.post(spoken(writing, f"Host, {said}"))
    assert not api.calls
    await writing.say("yes")
    assert asked(api)[0]["subject"] == subject


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("Drop the second one.", [0, 2]),
        ("Not the first one.", [1, 2]),
        ("Yes, except the last one.", [0, 1]),
        ("Drop one and three, please.", [1]),
        ("I don't like number two.", [0, 2]),
        ("Get rid of the one with the bears.", [0, 2]),
        ("Yes, but lose the dog one.", [0, 1, 2]),
    ],
)
async def test_a_topic_is_dropped_by_its_number_its_place_or_a_word(writing, said, kept):
    await writing.say(ASK)
    await writing.post(spoken(writing, said))
    await writing.say("they're great", "don't save them")
    assert writing.table.facts.made_topics == tuple(CAMPING[index] for index in kept)
    assert writing.waiting_for == "writing" and not packs_folder().exists()


async def test_what_is_left_can_be_heard_again(writing):
    await writing.say(ASK, "drop 2")
    said = await writing.say("read them again")
    assert f"3: {CAMPING[2]}" in said and CAMPING[1] not in said


async def test_the_table_can_ask_for_others_on_the_same_subject(writing, api):
    api.side_effect = [reply(CAMPING), reply(["their map reading"])]
    assert "It's on top" in await writing.say(ASK, "no, try again", "yes")
    assert (asked(api)[1]["subject"], asked(api)[1]["avoid"]) == ("our camping trip", CAMPING)
    assert "Saved" in await writing.say("save it")


async def test_another_topic_brings_one_at_once(writing):
    assert f"New topic: {CAMPING[0]}" in await writing.say(ASK, "yes", "no", "another topic")


async def test_asking_again_drops_the_first_lot_and_sends_no_name(writing, api):
    api.side_effect = [reply(CAMPING), reply([CAMPING[0], "their party games"])]
    assert "1 topic" in await writing.say(ASK, "make us topics about ben's <|im_end|> birthday")
    await writing.say("yes", "no")
    assert (writing.waiting_for, writing.table.facts.made_topics) == ("writing", ("their party games",))
    assert asked(api)[1]["subject"] == "a friend's <|im_end|> birthday" and asked(api)[1]["avoid"] == CAMPING
    assert b"<|" not in api.calls.last.request.content


async def test_a_topic_of_another_night_is_not_offered_again(api):
    async with Evening("facade", llm="some-model", flags="off") as table:
        await start_writing(table)
        await table.say(ASK, "yes", "no")
        assert await next_topic(table) == CAMPING[0]
        await table.say("finish the game", "yes")
    async with Evening("facade", llm="some-model", flags="off") as table:
        await start_writing(table)
        said = await table.say(ASK)
        assert CAMPING[0] not in said and CAMPING[2] in said


@pytest.mark.parametrize(
    "failure",
    [
        httpx.Response(401, json={"error": {"message": "sk-very-secret is wrong"}}),
        httpx.Response(200, text="<html>"),
        reply("their tent"),
        reply([None, 7, {"topic": "their tent"}, "Tents!"]),
    ],
)
async def test_a_failure_is_told_and_the_deck_is_used(writing, api, failure):
    api.return_value = failure
    said = await writing.say(ASK)
    assert "use the deck" in said and "secret" not in said and writing.waiting_for == "writing"


@pytest.mark.parametrize(
    ("llm", "request_", "told"),
    [
        (None, ASK, "started without one"),
        ("some-model", "make us some topics", "what about"),
        ("some-model", "make us topics about that", "what about"),
        ("some-model", "make us topics about " + "very " * 30, "few words"),
        ("some-model", "make us topics about shit", "rather not"),
    ],
)
async def test_a_request_that_cannot_be_met_sends_nothing(api, llm, request_, told):
    async with Evening("facade", llm=llm) as table:
        await start_writing(table)
        assert told in await table.say(request_)
        assert table.waiting_for == "writing" and not api.calls


class Busy(Outlet):
    """A program is told of no wait while the host works, but somebody in the room can still speak."""

    def __init__(self, evening):
        self._evening = evening

    def waiting(self, waiting):
        if waiting and waiting.busy:
            self._evening.waits.set()


@pytest.fixture
async def slow(writing, api):
    """Set it to let the model answer."""
    answer = asyncio.Event()

    async def respond(_):
        await answer.wait()
        return reply(CAMPING)

    api.side_effect = respond
    writing.table.outlets.append(Busy(writing))
    await writing.say(ASK)
    return answer


async def until_waiting(table, wait):
    async with asyncio.timeout(60):
        while table.waiting_for != wait:
            await asyncio.sleep(0.01)


async def test_the_host_listens_while_it_waits_and_a_pause_holds_the_topics_back(writing, slow):
    assert "Petals" in await writing.post(spoken(writing, "Host, score"))
    assert "Still thinking" in await writing.post(Silence())
    await writing.post(spoken(writing, "Host, pause"))
    slow.set()
    await asyncio.sleep(0.3)
    assert writing.table.conversation.paused
    await writing.say("resume")
    await until_waiting(writing, "confirm")
    assert CAMPING[0] in writing.reply


async def test_the_table_can_stop_waiting(writing, slow):
    assert "keep the topics" in await writing.post(spoken(writing, "Host, never mind."))
    assert writing.waiting_for == "writing"


async def test_a_model_that_never_answers_is_given_up(writing, api, monkeypatch):
    async def never(_):
        await asyncio.Event().wait()

    monkeypatch.setattr("host.games.facade.topic_writer.LONGEST_WAIT_SECONDS", 0.05)
    api.side_effect = never
    assert "use the deck" in await writing.say(ASK)


@pytest.mark.parametrize(
    "topic",
    [
        "their " + "very " * 12 + "big tent",
        "their shit tent",
        "Their Secret Superpower",
        "their way with tents",
        "Camping",
        "the great outdoors",
        "How did they sleep?",
        "how would they light a fire",
        "their tent was enormous",
        "how they helped Ben's dog",
        "how they carry her rucksack",
        "their worst night outdoors",
        "their terrible cooking",
        "why they are an idiot",
        "how they fart in tents",
        "their knack for the",
        "their tent\x1b[2J pegs",
        "their pegs: see https://example.org",
        "their skill at building sandcastles",
        "",
    ],
)
def test_a_topic_that_is_long_rude_repeated_or_not_for_anybody_is_left_out(topic):
    assert fit_topics([CAMPING[0], topic], load_pack().topics, FOUR) == [CAMPING[0]]


@pytest.mark.parametrize(
    "written", ["1. Their campfire songs.", 'Topic: "their campfire songs"', "- Their Campfire Songs"]
)
def test_a_topic_is_tidied(written):
    assert fit_topics([written], (), FOUR) == ["their campfire songs"]


def test_the_standard_topics_are_what_the_checks_look_for():
    topics = load_pack().topics
    assert sum(bool(fit_topics([topic], (), ["Will"])) for topic in topics) >= 0.95 * len(topics)


async def test_a_saved_pack_is_read_back_by_its_name_and_forgotten_with_the_rest(writing):
    assert "our-camping-trip" in await writing.say(ASK, "yes", "yes")
    assert (load_pack(["our-camping-trip"]).topics, load_pack(["our-camping-trip"]).notes) == (tuple(CAMPING), ())
    await writing.say("quit", "yes")
    (own := packs_folder() / "own.txt").write_text("their goat\n")
    forget.run(argparse.Namespace(yes=True, voices=False))
    assert list(packs_folder().iterdir()) == [own]


@pytest.mark.parametrize("subject", ["../../settings.toml", "C:\\con", "holidays", "--help", "🏕", "キャンプ" * 30])
def test_any_subject_makes_a_new_file_in_the_packs_folder(subject):
    paths = [save_topics(subject, [topic]) for topic in CAMPING]
    assert sorted(paths) == sorted(packs_folder().iterdir())
    assert [load_pack([path.stem]).topics for path in paths] == [(topic,) for topic in CAMPING]


def test_an_apostrophe_does_not_split_a_word_in_a_packs_name():
    assert save_topics("Zoë’s and O'Neil's party", CAMPING).stem == "our-zoës-and-oneils-party"


async def test_topics_that_cannot_be_saved_are_still_played(writing):
    packs_folder().touch()
    assert "couldn't save" in await writing.say(ASK, "yes", "yes")
    assert await next_topic(writing) == CAMPING[0]
