import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host.understanding.questions import Act, Question, Stranger, Unclear, Unsupported
from host.understanding.slots import TEXT_IS_A_NAME
from host.understanding.understanding import Understanding
from prompts.listening import phrases, sentences, table_names

FOUR = ("Ana", "Ben", "Cy", "Di")


def understand(text, wait, players=FOUR, *, typed=False, **question):
    (act,) = Understanding(players).understand(text, Question(wait, **question), typed=typed) or (None,)
    return act


@pytest.mark.parametrize("table", table_names())
def test_every_sentence_of_every_template_is_understood_as_its_meaning(table):
    slots = {"player": "Ben", "players": "Ana and Cy", "number": "7", "text": "you shine", "names": "Eve and Omar"}
    slots |= {"group": "the Monday group", "clock": "half past nine", "games": "Facade and the race"}
    wake = "Host, " if table == "commands" or phrases(table).addressed else ""
    question = Question("", phrases="quiet" if table == "commands" else table)
    understanding, wrong = Understanding(FOUR), []
    for meaning, templates in phrases(table).answers.items():
        for sentence in (sentence for template in templates for sentence in sentences(template)):
            named = slots | {"text": "Eve"} if meaning in TEXT_IS_A_NAME else slots
            found = understanding.understand(wake + sentence.format_map(named), question)
            if [isinstance(act, Act) and act.meaning for act in found] != [meaning]:
                wrong.append((sentence, meaning, found))
    assert wrong == []


@pytest.mark.parametrize(
    ("heard", "player"),
    [("Anna", "Ana"), ("Arner", "Ana"), ("Sigh", "Cy"), ("Die", "Di"), ("Dee", "Di"), ("Benn", "Ben"), ("BEN", "Ben")],
)
def test_a_name_is_found_by_its_sound(heard, player):
    assert understand(f"{heard} got it!", "guess").player == player


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Zoë", "Zoe"),
        ("José María", "Jose"),
        ("Maryanne", "Mary Anne"),
        ("AJ", "A.J."),
        ("J.J.", "JJ"),
        ("O'Neil", "O’Neil"),
        ("<b>Eve</b>", "Eve"),
        ("{player}", "{player}"),
        ("🦊", "fox face"),
        ("🦊", "🦊"),
    ],
)
def test_unusual_names_can_be_complimented(name, written):
    answer = understand(f"To {written}: you shine", "compliment", (name, "Ben", "Cy", "Di"))
    assert (answer.player, answer.text) == (name, "you shine")


def test_two_names_that_sound_alike_are_not_guessed_between_unless_typed():
    players = ("Ana", "Anna", "Cy", "Di")
    assert {reading.player for reading in understand("Anna got it", "guess", players).readings} == {"Ana", "Anna"}
    assert understand("Anna got it", "guess", players, typed=True).player == "Anna"


@pytest.mark.parametrize("name", ["Pause", "Pass", "Host", "Yes", "Nobody", "Help"])
@pytest.mark.parametrize("typed", [False, True])
def test_a_player_named_like_a_command_can_be_complimented(name, typed):
    assert understand(f"To {name}: you shine", "compliment", (name, *FOUR), typed=typed).player == name


@pytest.mark.parametrize(
    ("name", "text", "wait", "typed"),
    [
        ("Pause", "Pause", "compliment", True),
        ("Pass", "Pass.", "compliment", False),
        ("Me", "To me: you shine", "compliment", False),
        ("Nobody", "Nobody got it", "guess", False),
    ],
)
def test_a_word_that_is_both_a_name_and_an_answer_is_not_guessed_at(name, text, wait, typed):
    assert isinstance(understand(text, wait, (name, *FOUR), typed=typed), Unclear)


def test_the_wake_name_sets_a_command_apart_from_a_player():
    assert understand("Host, pause", "compliment", ("Pause", *FOUR)).is_command


@pytest.mark.parametrize(
    ("text", "wait"),
    [
        ("Ben, pass the crisps.", "compliment"),
        ("Ana, is that your phone?", "compliment"),
        ("That's what I told her.", "confirm"),
        ("Go on, have another biscuit.", "veto_window"),
        ("Done!", "writing"),
        ("We should pause the film.", "writing"),
        ("Ben!", "guess"),
        ("Thank you.", "confirm"),
        ("No Oliver you can't have another biscuit.", "confirm"),
    ],
)
def test_chatter_is_no_answer(text, wait):
    assert understand(text, wait) is None


@pytest.mark.parametrize(
    ("said", "text"),
    [
        ("Ben, you make good soup.", "you make good soup."),
        ("Ben is a fine cook.", "Ben is a fine cook."),
        ("To Ben: host, pause and undo", "host, pause and undo"),
        ("To Ben: well okay then", "well okay then"),
        ("Ben, please.", ""),
    ],
)
def test_a_compliment_keeps_its_words(said, text):
    answer = understand(said, "compliment")
    assert (answer.player, answer.text) == ("Ben", text)


def test_an_unknown_name_is_asked_about():
    assert understand("To Mum: you shine", "compliment") == Stranger("Mum")


@pytest.mark.parametrize(
    "text", ["Ana, Ben, Cy and Di.", "Ana Ben Cy Di", "We are Ana, Ben, Cy, and Di", "Ana. Ben. Cy. Di."]
)
def test_players_are_named_with_or_without_commas(text):
    assert understand(text, "players", ()).players == FOUR


def test_a_huge_line_is_refused():
    assert understand("To Ben: " + "so kind " * 150_000, "compliment", typed=True) == Unsupported()


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(max_size=40), st.text(min_size=1, max_size=8), st.sampled_from(table_names()), st.booleans())
def test_whatever_is_said_an_answer_names_only_players(text, name, table, typed):
    found = understand(text, table, (name, *FOUR), typed=typed)
    assert not isinstance(found, Act) or found.player in (None, name, *FOUR)
