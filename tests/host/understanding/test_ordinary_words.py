"""What no template matches, read by the shipped model. Accuracy is measured in benchmarks/understanding."""

import subprocess
import sys

import pytest

from audio.messages import Hypothesis
from host.understanding.intents import shipped_model
from host.understanding.questions import Act, Answered, Correction, Guess, Question, Stranger, Unsupported
from host.understanding.understanding import Understanding
from prompts import listening
from prompts.listening import Phrases, meanings_by_intent, phrases, table_names

PLAYERS = ("Lucy", "Ben", "Tom", "Rose", "Will")
READING = Question("compliment", "Lucy")
SOUP = Answered(READING, Act("other", "Ben", text="you make good soup"))
BEN_FOUND = Answered(Question("guess"), Act("found", "Ben"))

both_ways = pytest.mark.parametrize("typed", [False, True])


def understand(text, question, *, typed=False, players=PLAYERS, **more):
    question = Question(question) if isinstance(question, str) else question
    (act,) = Understanding(players).understand(text, question, typed=typed, **more) or (None,)
    return act


def heard(question, *hypotheses):
    return understand(hypotheses[0][0], question, hypotheses=[Hypothesis(*each) for each in hypotheses])


@both_ways
@pytest.mark.parametrize(
    ("text", "table", "plain_form"),
    [
        ("Yep, that's the one.", "confirm", "yes"),
        ("Yeah, no.", "confirm", "no"),
        ("yes we can all write", "confirm", "yes"),
        ("Yes please, we've never played.", "confirm", "yes"),
        ("Let's go again!", "again", "yes"),
        ("Not Ben, Tom got it.", "guess", "Tom got it"),
        ("Ben, oops, Rose got it", "guess", "Rose got it"),
        ("i think will spotted it", "guess", "Will got it"),
        ("Ben will go first", "starter", "Ben"),
        ("ben will start", "starter", "Ben"),
        ("They all got it wrong, Host.", "guess", "nobody"),
        ("Tom's face was guessed by Rose.", "matches", "Rose found Tom"),
        ("Rose reckons it's number twenty three", "call", "Rose, 23"),
        ("Oh, let it stand.", "vote", "keep it"),
        ("What's the score, Host?", "compliment", "score"),
        ("Host, could you give us a minute and a half on the timer?", "writing", "set the timer to 90 seconds"),
        ("Host, set a timer for five minutes", "writing", "set the timer to 300 seconds"),
        ("Host, we've only got half an hour", "game", "we have 30 minutes"),
        ("Host, our friend Omar would like to join", "compliment", "Omar is joining"),
        ("Oh, it was for Rose.", "target", "Rose"),
    ],
)
def test_an_ordinary_answer_is_understood(text, table, plain_form, typed):
    assert understand(text, table, typed=typed).plain_form == plain_form


def test_one_breath_may_hold_several_answers():
    answer = understand("Rose spotted Tom, and Ben worked out Lucy's face", "matches")
    assert [each.plain_form for each in (answer, *answer.more)] == ["Rose found Tom", "Ben found Lucy"]


@both_ways
@pytest.mark.parametrize(
    ("text", "meaning", "player", "words"),
    [
        ("You make great soup, Ben.", "other", "Ben", "You make great soup"),
        ("Nobody tells a joke like Tom.", "other", "Tom", "Nobody tells a joke like Tom."),
        ("Rose, you are so patient with Ben.", "other", "Rose", "you are so patient with Ben."),
        ("to, to, to Ben, you are very kind", "other", "Ben", "you are very kind"),
        ("To Ben: pass the crisps, Tom", "other", "Ben", "pass the crisps, Tom"),
        ("To Ben, it's your turn", "other", "Ben", "it's your turn"),
        ("I am a wonderful dancer.", "self", None, "I am a wonderful dancer."),
        ("You have the warmest smile.", "untargeted", None, "You have the warmest smile."),
    ],
)
def test_a_compliment_comes_in_any_order_and_keeps_its_words(text, meaning, player, words, typed):
    assert understand(text, READING, typed=typed) == Act(meaning, player, text=words)


def test_a_long_compliment_keeps_its_end():
    words = "you are so kind and so funny and so clever, " * 30 + "for your age"
    assert understand(f"Ben, {words}", READING).text == words


@both_ways
@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("Rose, it's your turn.", "compliment"),
        ("Tom, can you pass my glasses", "compliment"),
        ("Ben nearly got it.", "guess"),
        ("Tom got it for his birthday.", "guess"),
        ("Is everybody ready?", "ready"),
        ("Who wants more pizza?", "players"),
    ],
)
def test_table_talk_moves_nothing(text, table, typed):
    assert understand(text, table, typed=typed) is None


def test_a_spoken_command_needs_the_wake_name_and_a_typed_one_does_not():
    assert understand("Who's in front at the moment?", READING) is None
    assert understand("Who's in front at the moment?", READING, typed=True).meaning == "score"


def test_the_wake_name_counts_wherever_it_is_said_to_the_host():
    understanding = Understanding(PLAYERS, wake_name="Jeeves")
    assert understanding.understand("Who's winning, Jeeves?", READING)[0].meaning == "score"
    assert understanding.is_addressed("Slow down a bit, Jeeves")
    assert not Understanding(PLAYERS).is_addressed("I like the host's voice")


def test_a_request_that_the_host_cannot_meet_is_known_for_one():
    assert isinstance(understand("Host, order us a pizza", READING), Unsupported)


@both_ways
@pytest.mark.parametrize(
    ("text", "last", "corrected"),
    [
        ("No wait, I meant Tom.", SOUP, Act("other", "Tom", text="you make good soup")),
        ("Sorry, that was for me.", SOUP, Act("self", text="you make good soup")),
        ("No, I said you make good stew", SOUP, Act("other", "Ben", text="you make good stew")),
        ("No, it was Rose.", BEN_FOUND, Act("found", "Rose")),
        ("Actually, nobody got it.", BEN_FOUND, Act("nobody")),
    ],
)
def test_a_correction_gives_the_whole_answer_as_it_should_have_been(text, last, corrected, typed):
    assert understand(text, Question(last.question.wait, "Ben", last=last), typed=typed) == Correction(corrected)


def test_turning_down_somebody_else_corrects_nothing():
    assert understand("Not Tom, Rose got it.", Question("guess", last=BEN_FOUND)) == Act("found", "Rose")


def test_wait_is_nobody_s_name():
    assert not isinstance(understand("No wait, I meant Tom.", READING), Stranger)


def test_a_name_that_only_resembles_a_player_s_is_asked_about():
    assert understand("Benji got it.", "guess") == Guess(Act("found", "Ben"))


@both_ways
@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Hi, I'm Lucy, this is Ben, that's Grandma and he's Alfie.", ("Lucy", "Ben", "Grandma", "Alfie")),
        ("Sorry, it's Priya, Uncle Raj and also Mei.", ("Priya", "Uncle Raj", "Mei")),
        ("I'm Lucy.", ("Lucy",)),
        ("Di", ("Di",)),
        ("Grandma.", ("Grandma",)),
        ("Ana, Ben, Cy and Di.", ("Ana", "Ben", "Cy", "Di")),
    ],
)
def test_introductions_give_clean_names(text, names, typed):
    assert understand(text, "players", players=(), typed=typed) == Act("names", players=names)


@pytest.mark.parametrize("odd", ["Myself", "Host", "Yes", "Pause", "de la Cruz", "Mr. Patel", "Cy+Eve"])
def test_a_typed_list_keeps_an_odd_name(odd):
    assert understand(f"Ana, Ben, {odd} and Di.", "players", players=(), typed=True).players == (
        "Ana",
        "Ben",
        odd,
        "Di",
    )


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Not Anna, Hannah.", Act("rename", "Anna", text="Hannah")),
        ("It's Hannah, not Anna.", Act("rename", "Anna", text="Hannah")),
        ("You missed out Omar.", Act("add", players=("Omar",))),
        ("Ben's only watching.", Act("drop", "Ben")),
    ],
)
def test_one_name_is_put_right(text, answer):
    assert understand(text, "confirm_players", players=("Anna", "Ben", "Tom")) == answer


@pytest.mark.parametrize("text", ["I said you make good stew", "It was, you make good stew", "you make good stew"])
def test_a_compliment_is_dictated_again(text):
    assert understand(text, "wording") == Act("words", text="you make good stew")


def test_how_well_each_phrase_fits_the_sound_decides_between_acting_asking_and_quiet():
    tom = Act("found", "Tom")
    assert heard("guess", ("Tom got it", 0.99)) == tom
    assert heard("guess", ("Tom got it", 0.55), ("I reckon Tom spotted it", 0.44)) == tom
    assert heard("guess", ("Tom got it", 0.6), ("Ben got it", 0.3)) == Guess(tom)
    assert heard("guess", ("Tozu got it", 0.7), ("Tom got it", 0.25)) == Guess(tom)
    assert heard("guess", ("Tozu got it", 0.9), ("Tom got it", 0.05)) == Stranger("Tozu")
    assert heard("guess", ("More tea, anyone?", 0.95), ("Tom got it", 0.04)) is None


def test_a_table_that_the_model_never_saw_works_by_its_templates(monkeypatch):
    bids = Phrases({"bid": ["I bid {number}"], "toast": ["a toast to {player}: {text}", "cheers {player} {text}"]})
    monkeypatch.setitem(listening._files(), "auction", vars(bids))
    assert understand("Yes, I bid seven", "auction") == Act("bid", number=7)
    assert understand("Cheers Ben, you won", "auction") == Act("toast", "Ben", text="you won")
    assert understand("Who's winning, Host?", "auction").meaning == "score"


def test_the_model_knows_every_intent_that_a_table_names():
    named = {intent for table in table_names() for intent in meanings_by_intent(table)}
    assert named - set(shipped_model().intents) == set()


def test_the_model_knows_no_question_that_has_lost_its_answer():
    assert {intent for intent in shipped_model().intents if intent.startswith("about.")} <= set(
        phrases("commands").answers
    )


def test_exact_phrases_do_not_load_the_model():
    script = """
import sys
from host.understanding.questions import Question
from host.understanding.understanding import Understanding
for text, wait in [("Ana, Ben, Cy and Di", "players"), ("To Ben: you shine", "compliment"), ("yes", "confirm")]:
    assert Understanding(("Ana", "Ben")).understand(text, Question(wait), typed=True)
assert "onnxruntime" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_half_heard_command_is_carried_out_only_if_that_can_do_no_harm():
    assert heard("writing", ("Host, pause.", 0.6)).meaning == "pause"
    assert isinstance(heard("writing", ("Host, pause.", 0.4)), Guess)
    assert isinstance(heard("writing", ("Host, undo.", 0.6)), Guess)


def test_the_wordings_of_a_harmless_command_add_up():
    assert heard("writing", ("Host, pause.", 0.3), ("Host, hold on.", 0.3)).meaning == "pause"


def test_a_harmless_command_in_other_words_has_the_usual_bar():
    words = "Host, remind us who has got the most petals."
    assert heard("writing", (words, 1.0)).meaning == "score"
    assert isinstance(heard("writing", (words, 0.6)), Guess)
