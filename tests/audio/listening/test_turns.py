import numpy as np
import pytest

from audio.listening.listener import Listener
from audio.listening.replay import replay
from audio.messages import Heard, Shout, Talking
from audio.phonemes.pronouncing import words_in
from audio.sound import LISTENING_RATE
from benchmarks.room.acoustics import at_level
from benchmarks.room.cast import Cast, Speaker
from benchmarks.room.noises import babble, laughter, music, room_tone
from benchmarks.room.speech import say
from host.understanding.questions import Guess
from tests.support.listening import HOST, PLAYER, LivingRoom, expecting, whisper


def test_a_whole_command_is_reported_without_waiting_out_a_long_pause():
    room = LivingRoom(4)
    ended = room.player_says("Host, pause.", 1)
    assert room.listen("writing") == ["pause"]
    assert room.times(Heard)[0] < ended + 0.3


def test_the_table_can_tell_when_somebody_is_being_listened_to():
    room = LivingRoom(4)
    room.player_says("Keep it.", 1)
    room.listen("vote")
    first, heard, last = (report for _, report in room.reports)
    assert (first, type(heard), last) == (Talking(True), Heard, Talking(False))
    assert 1 < room.times(Talking)[0] < 1.4


@pytest.mark.parametrize("noise", [room_tone, music])
def test_in_steady_noise_the_turn_still_ends(noise):
    room = LivingRoom(9)
    room.sound(at_level(noise(9, np.random.default_rng(1)), -12), 0)
    ended = room.player_says("The deck is empty.", 5)
    assert room.listen("guess") == ["the deck is empty"]
    assert room.times(Heard)[-1] < ended + 1


def test_a_pause_for_thought_and_a_laugh_do_not_cut_a_compliment_off():
    room = LivingRoom(15)
    at = room.player_says("To Lucy.", 1)
    at = room.player_says("You make the best pancakes", at + 2)
    at = room.sound(laughter(1.8, np.random.default_rng(1)), at + 0.3)
    room.player_says("in the whole world.", at + 0.4)
    [compliment] = room.listen("compliment")
    assert compliment.startswith("To Lucy") and "pancakes" in compliment and "world" in compliment


@pytest.mark.parametrize(
    ("wait", "first", "then", "answer"),
    [("veto_window", "Veto", "Lucy.", "veto Lucy"), ("writing", "Host,", "more time.", "more time")],
)
def test_half_an_answer_waits_for_the_other_half(wait, first, then, answer):
    room = LivingRoom(5)
    room.player_says(then, room.player_says(first, 1) + 0.5)
    assert room.listen(wait) == [answer]


@pytest.mark.parametrize(("attending", "texts"), [(True, ["More time."]), (False, [])])
def test_a_command_needs_no_wake_name_while_the_host_attends(attending, texts):
    room = LivingRoom(4)
    room.player_says("More time.", 1)
    room.listen("writing", attending=attending)
    assert room.texts == texts


@pytest.mark.parametrize("pause", [0, 0.3])
def test_a_sentence_that_ends_with_the_wake_name_is_passed_on_whole(pause):
    room = LivingRoom(6)
    room.player_says("host?", room.player_says("Could we have a little longer,", 1) + pause)
    room.listen("writing")
    assert [words_in(text)[-3:] for text in room.texts] == [["little", "longer", "host"]]


@pytest.mark.parametrize(("said", "number"), [("ninety", "90"), ("forty", "40"), ("fourteen", "14"), ("seventy", "70")])
def test_a_number_is_written_as_it_was_said(said, number):
    room = LivingRoom(6)
    room.player_says(f"Host, set the timer to {said} seconds.", 1)
    assert room.listen("writing") == [f"set the timer to {number} seconds"]


@pytest.mark.parametrize("said", ["Host, don't pause.", "Host, we are not done.", "Host, what's the weather?"])
def test_words_that_the_grammar_lacks_are_not_forced_into_it(said):
    room = LivingRoom(5)
    room.player_says(said, 1)
    room.listen("writing")
    [turn] = room.turns
    assert words_in(turn.text) == words_in(turn.hypotheses[0].text) == words_in(said)


def test_a_large_offset_does_not_hide_a_soft_voice():
    room = LivingRoom(4)
    room.player_says("Keep it.", 1.5)
    room.microphone[:] = 0.05 * room.microphone + 0.5
    assert room.listen("vote") == ["keep it"]


@pytest.mark.parametrize("shift", [1.4, 1.6])
@pytest.mark.parametrize(
    ("wait", "said", "answer"), [("confirm", "Yes, please.", "yes"), ("guess", "Tom got it.", "Tom got it")]
)
def test_a_very_high_voice_is_heard(wait, said, answer, shift):
    room = LivingRoom(4)
    room.sound(say(Speaker("flite", "slt", shift), said, 1 / shift), 1)
    assert room.listen(wait) == [answer]


@pytest.mark.parametrize(("decibels", "noisy"), [(-10, True), (-50, False)])
def test_a_turn_says_whether_the_room_was_loud(decibels, noisy):
    room = LivingRoom(10)
    room.sound(at_level(babble(Cast("tuning", (HOST,)), 10, np.random.default_rng(1)), decibels), 0)
    room.player_says("Keep it.", 8)
    room.listen("vote")
    assert room.turns[-1].noisy == noisy


def test_a_command_is_heard_on_the_heels_of_chatter():
    room = LivingRoom(7)
    room.player_says("Host, more time.", room.player_says("My pen has stopped working again.", 1) + 0.25)
    assert room.listen("writing") == ["more time"]


def test_in_the_race_a_find_every_two_seconds_is_counted():
    room, finders = LivingRoom(12), ["Lucy", "Tom", "Tom", "Ben", "Lucy"]
    for number, finder in enumerate(finders):
        room.player_says(f"{finder} got it!", 1 + 2 * number)
    assert room.listen("guess") == [f"{finder} got it" for finder in finders]


def test_somebody_who_never_stops_talking_does_not_hold_the_turn_for_ever():
    room, at = LivingRoom(17), 1
    while at < 17:
        at = room.player_says("and then we all went down to the river", at)
    assert room.listen("confirm") == []
    assert Talking(False) in [report for _, report in room.reports]


def test_the_question_may_change_in_the_middle_of_a_word():
    room, listener = LivingRoom(4), Listener(whisper())
    room.player_says("Keep it.", 1)
    split = round(1.2 * LISTENING_RATE)
    listener.expect(expecting("writing"))
    list(replay(listener, room.microphone[:split]))
    listener.expect(expecting("vote"))
    reports = [report for _, report in replay(listener, room.microphone[split:], 1.2)]
    assert [report.text.lower() for report in reports if isinstance(report, Heard)] == ["keep it."]


def test_broken_samples_do_not_leave_the_host_deaf():
    room = LivingRoom(5)
    room.microphone[100:110] = [np.nan, np.inf] * 5
    room.player_says("Keep it.", 2.5)
    assert room.listen("vote") == ["keep it"]


def test_a_shout_is_reported_once_and_commands_are_still_heard():
    room = LivingRoom(7)
    room.player_says("Top face!", 1.5)
    room.player_says("Host, pause.", 4)
    assert room.listen("shout") == ["pause"]
    assert len(room.times(Shout)) == 1


@pytest.mark.parametrize(("said", "kept"), [("To Ben, you rock.", "you rock"), ("To Tom.", "")])
def test_a_very_short_compliment_keeps_its_words_and_a_bare_target_gains_none(said, kept):
    room = LivingRoom(6)
    room.player_says(said, 1)
    room.listen("compliment")
    assert [" ".join(words_in(text)[2:]) for text in room.texts] == [kept]


@pytest.mark.parametrize(("said", "answer"), [("Host, more time.", "more time"), ("Veto Lucy.", "veto Lucy")])
def test_a_command_is_heard_whole_in_babble(said, answer):
    room = LivingRoom(10)
    room.sound(at_level(babble(Cast("tuning", (HOST,)), 10, np.random.default_rng(1)), -10), 0)
    room.player_says(said, 7)
    assert room.listen("veto_window") == [answer]


@pytest.mark.parametrize(("pause", "is_one_breath"), [(0.15, True), (1.2, False)])
def test_the_rest_of_a_breath_is_dated_from_its_first_words(pause, is_one_breath):
    room = LivingRoom(6)
    room.player_says("Of course.", room.player_says("Yes, please.", 1) + pause)
    room.listen("confirm")
    first, rest = room.turns
    assert (rest.started == first.started) is is_one_breath


@pytest.mark.parametrize(("at", "pause"), [(1, 0.25), (4, 0.6)])
def test_a_remark_that_opens_with_an_answer_and_a_pause_is_no_answer(at, pause):
    room = LivingRoom(10)
    room.player_says("Lucy, you can't have another biscuit.", room.sound(say(PLAYER, "No,"), at) + pause)
    assert room.listen("confirm") == []


def test_a_compliment_ends_although_the_babble_goes_on():
    room = LivingRoom(16)
    room.sound(at_level(babble(Cast("tuning", (HOST,)), 16, np.random.default_rng(1), talkers=3), -10), 0)
    ended = room.player_says("To Lucy, you make the best pancakes.", 7)
    found = room.listen("compliment")[-1]
    assert (found.meant.plain_form if isinstance(found, Guess) else found).startswith("To Lucy")
    assert room.times(Heard)[-1] < ended + 3.6


@pytest.mark.parametrize(("said", "acts"), [("Up.", []), ("Down.", []), ("Yeah.", ["yes"]), ("No.", ["no"])])
def test_another_word_is_not_taken_for_the_short_answer_that_it_is_near_to(said, acts):
    room = LivingRoom(4)
    room.player_says(said, 1)
    assert room.listen("confirm") == acts
