"""The conversation alone: an interleaving is a list of events."""

import random
from dataclasses import replace

import pytest

from host.conversation import effects, requests
from host.conversation.inputs import Lost, Notice, Restored, Said, Shouted, Silence, Talking, Tick
from host.conversation.line import Line
from host.conversation.machine import MOST_WAITING, step
from host.conversation.state import Aside, Asking, Conversation, Patience, Script, Telling
from host.conversation.step import Situation
from host.conversation.timer import Timer
from host.understanding.origin import Source
from host.understanding.questions import Act, Correction, Guess, Question, Stranger, Unclear, Unsupported
from host.understanding.understanding import Understanding

COMPLIMENT = Question("compliment", "Ana")
FOR_BEN = Act("other", "Ben", text="you hum well", plain_form="To Ben: you hum well")
MEANINGS = {
    "to ben": FOR_BEN,
    "to ben, probably": Guess(FOR_BEN),
    "to mum": Stranger("Mum"),
    "to one of them": Unclear((FOR_BEN, replace(FOR_BEN, player="Cy"))),
    "you hum well": Act("untargeted", text="you hum well"),
    "no, cy": Correction(replace(FOR_BEN, player="Cy")),
    "play some music": Unsupported(),
    "pass the salt": None,
    "Host": None,
    **{word: Act(word, is_command=True) for word in ("pause", "repeat", "skip", "score")},
}
REPLIES = {
    "confirm": {"yes": Act("yes"), "no": Act("no")},
    "paused": {"resume": Act("resume")},
    "someone": {"cy": Act("player", "Cy")},
    "target": {"cy": Act("player", "Cy"), "myself": Act("self")},
    "veto_window": {"fine, probably": Guess(Act("go_on")), "veto ben, probably": Guess(Act("veto", "Ben"))},
    "numbered": {"two": Act("number", number=2)},
}


class Phrasebook(Understanding):
    """Gives every kind of meaning on demand, whatever the model would make of the words."""

    def understand(self, text, question, **_):
        found = REPLIES.get(question.kind, {}).get(text) or MEANINGS.get(text.removeprefix("Host, "))
        own_answer = isinstance(found, Act | Guess | Stranger | Unclear) and not getattr(found, "is_command", False)
        return () if not found or (own_answer and text in MEANINGS and question.kind != "compliment") else (found,)

    def is_addressed(self, text):
        return text.startswith("Host")

    def knowing(self, nickname, player):
        return self


class Machine:
    def __init__(self, **situation):
        self.state = Conversation()
        self.situation = Situation(0.0, Phrasebook(("Ana", "Ben", "Cy")), **situation)
        self.effects = []

    def feed(self, *events):
        for event in events:
            self.state, self.latest = step(self.state, event, self.situation)
            self.effects += self.latest

    def wait(self, seconds):
        self.situation = replace(self.situation, now=self.situation.now + seconds)
        self.feed(Tick())

    def speak_up(self):
        while self.state.voice:
            self.feed(requests.VoiceEnded())

    def asks(self, question=COMPLIMENT):
        self.feed(Asking(question, Line("facade.call"), Patience.INSIST, 20))
        self.speak_up()

    def hears(self, *texts, **details):
        for text in texts:
            self.feed(Said(text, Source.VOICE, self.situation.now, **details))
            self.speak_up()

    def all(self, kind):
        return [effect for effect in self.effects if isinstance(effect, kind)]

    @property
    def lines(self):
        return [effect.line.key for effect in self.all(effects.Say)]

    @property
    def answers(self):
        return [effect.answer for effect in self.all(effects.Finished)]


@pytest.mark.parametrize(
    ("words", "target"),
    [
        (("to ben",), "Ben"),
        (("to ben, probably", "yes"), "Ben"),
        (("to ben, probably", "no, cy"), "Cy"),
        (("to ben, probably", "to ben"), "Ben"),
        (("you hum well", "cy"), "Cy"),
        (("you hum well", "pause", "resume", "myself"), "Ana"),
        (("to one of them", "two"), "Cy"),
    ],
)
def test_a_follow_up_keeps_the_words(words, target):
    table = Machine()
    table.asks()
    table.hears(*words)
    assert [(answer.player, answer.text) for answer in table.answers] == [(target, "you hum well")]
    assert table.state.stack == ()


def test_a_guess_is_a_confirm_wait_and_a_no_brings_the_question_back():
    table = Machine()
    table.asks()
    table.hears("to ben, probably", "no")
    waits = [effect.waiting.question.wait for effect in table.all(effects.ShowWaiting) if effect.waiting]
    assert (waits, table.answers) == (["compliment", "confirm", "compliment"], [])


def test_what_the_host_cannot_do_is_said_and_the_question_stays_open():
    table = Machine()
    table.asks()
    table.hears("Host, play some music")
    assert table.lines == ["facade.call", "table.cannot", "facade.call"]


def test_garbled_words_are_asked_for_again_and_not_refused():
    table = Machine()
    table.asks()
    table.hears("Host, play some music", sure=False)
    assert table.lines == ["facade.call", "miss.compliment"]


@pytest.mark.parametrize(("noisy", "line"), [(True, "miss.too_loud"), (False, "miss.example")])
def test_a_second_miss_in_a_loud_room_asks_for_hush(noisy, line):
    table = Machine()
    table.asks()
    for _ in range(2):
        table.hears("pass the salt", noisy=noisy)
        table.wait(3)
        table.speak_up()
    assert table.lines[-1] == line


def test_one_seat_cannot_give_anothers_compliment():
    table = Machine()
    table.asks()
    table.feed(Said("to ben", Source.PHONE, 0, "Cy"))
    assert table.answers == []
    table.feed(Said("to ben", Source.PHONE, 0, "Ana"))
    assert table.answers == [FOR_BEN]


@pytest.mark.parametrize("speaking", [False, True])
def test_push_to_talk_tells_the_listener_and_takes_a_bare_command(speaking):
    table = Machine(push_to_talk=True, listens=True, lines_take_time=True)
    table.feed(
        Telling(effects.Say("A long story."), True)
        if speaking
        else Asking(Question("writing"), None, Patience.UNTIL_SILENCE, None)
    )
    table.feed(Said("pause", Source.VOICE, 0))
    assert not table.state.paused
    table.feed(Shouted(Source.KEYBOARD, 0))
    assert table.all(effects.ListenFor)[-1].attending
    table.hears("pause")
    assert table.state.paused and not table.all(effects.ListenFor)[-1].attending


def test_attention_lapses():
    table = Machine(listens=True)
    table.asks()
    table.hears("Host")
    table.wait(table.state.next_tick)
    assert [effect.attending for effect in table.all(effects.ListenFor)][-2:] == [True, False]


def from_the_room(chance, now):
    texts = [*MEANINGS, *(text for replies in REPLIES.values() for text in replies)]
    said = Said(chance.choice(texts), chance.choice(list(Source)), now - chance.choice([0, 0, 3]))
    others = [Lost("Gone."), Restored(), Notice("News."), Silence(), Talking(chance.random() < 0.5)]
    others += [
        Shouted(chance.choice(list(Source)), now),
        requests.Follow(chance.choice([Script.BEHIND, Script.UNDONE])),
    ]
    return said if chance.random() < 0.7 else chance.choice(others)


def from_the_script(chance, table):
    """What a script may do when it is its turn."""
    now, question = table.situation.now, chance.choice([COMPLIMENT, Question("confirm"), Question("writing")])
    patience, seconds = chance.choice(
        [(Patience.INSIST, 20), (Patience.UNTIL_SILENCE, 5), (Patience.UNTIL_SILENCE, None)]
    )
    return chance.choice(
        [
            Telling(chance.choice([effects.Say("A line."), effects.Sound("card"), effects.Whisper("Psst.")]), True),
            Asking(question, chance.choice([None, Line("facade.call")]), patience, seconds),
            requests.EndAside() if table.state.stack else requests.Follow(Script.CURRENT),
            requests.SetTimer(chance.choice([None, Timer(30, now + 30)])),
        ]
    )


@pytest.mark.parametrize("seed", range(20))
def test_no_interleaving_loses_the_script_or_plays_two_sounds_at_once(seed):
    chance = random.Random(seed)
    table = Machine(lines_take_time=seed % 2 == 0, listens=True)
    depth, playing = 0, False  # the script's requests that have had no reply yet
    for _ in range(500):
        state, seen = table.state, len(table.effects)
        scripts_turn = state.top is None or (isinstance(state.top, Aside) and state.top.with_script)
        assert scripts_turn or state.voice or state.waiting, "nobody has the next move"
        if scripts_turn and chance.random() < 0.8:
            request = from_the_script(chance, table)
            depth += isinstance(request, Telling | Asking)
            table.feed(request)
        elif state.voice and chance.random() < 0.6:
            playing = False
            table.feed(requests.VoiceEnded())
        elif chance.random() < 0.2:
            table.wait(chance.choice([1, 10, 30]))
        else:
            table.feed(from_the_room(chance, table.situation.now))
        for effect in table.effects[seen:]:
            assert not (playing and isinstance(effect, effects.Voiced))
            playing = isinstance(effect, effects.Voiced) or (playing and not isinstance(effect, effects.CutOff))
            depth -= isinstance(effect, effects.Finished | effects.StartOver)
        state = table.state
        assert depth == sum(getattr(f, "for_script", False) or getattr(f, "about", 0) is None for f in state.stack)
        assert not (state.in_aside and state.timer and state.timer.running)
        assert len(state.inbox) <= MOST_WAITING and len(state.held) <= 2 * MOST_WAITING
    assert table.answers


def at_the_veto_window():
    table = Machine()
    table.feed(Asking(Question("veto_window"), None, Patience.UNTIL_SILENCE, 5))
    return table


def test_a_guess_that_silence_would_meet_is_not_asked_about():
    harmless, weighty = at_the_veto_window(), at_the_veto_window()
    harmless.hears("fine, probably")
    weighty.hears("veto ben, probably")
    assert (harmless.answers, harmless.lines) == ([Act("go_on")], [])
    assert not weighty.answers and weighty.lines


def test_talk_keeps_a_short_wait_open_but_not_for_ever():
    table = at_the_veto_window()
    for _ in range(4):
        table.wait(2)
        table.hears("pass the salt")
    assert not table.answers
    table.wait(2)
    assert table.answers == [None]
