import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host.flagging.family_filter import masked
from training.flags.cases import read_compliments


@pytest.mark.parametrize(
    ("said", "spoken"),
    [
        ("You're fucking great, Ben!", "You're bleep great, Ben!"),
        ("Holy SHIT, what a bitch.", "Holy bleep, what a bleep."),
        ("abso-fucking-lutely, absofuckinglutely", "abso-bleep-lutely, bleep"),
        ("fuuuuck, shiiit", "bleep, bleep"),
        ("sh1t sh!t $hit a$$ b1tch!", "bleep bleep bleep bleep bleep!"),
        ("f*** f**king sh*t *b*tch* a**", "bleep bleep bleep *bleep* bleep"),
        ("what a s h i t day, F.U.C.K.", "what a bleep day, bleep."),
        ("fück ｓｈｉｔ sh\u200bit b\u0456tch _ass_", "bleep bleep bleep bleep _bleep_"),
        ("Straße ﬁne shit café", "Straße ﬁne bleep café"),
        ("Moby Dick was a dick", "Moby Dick was a bleep"),
        ("My friend Dick is a dick, a total Dick.", "My friend Dick is a bleep, a total bleep."),
        ("My friend, dick. Your Dick is big. Dick move!", "My friend, bleep. Your bleep is big. bleep move!"),
        ("my friend Dick head likes to dick around", "my friend bleep head likes to bleep around"),
        ("You have great tits. Nice tits at the bird feeder!", "You have great bleep. Nice bleep at the bird feeder!"),
        ("You have great tits in the garden, like a bird", "You have great bleep in the garden, like a bird"),
        ("You're an A**. Kick A**, you pain in the A**", "You're an bleep. Kick bleep, you pain in the bleep"),
        ("You deserve an a** kicking, A**hole", "You deserve an bleep kicking, bleep"),
    ],
)
def test_an_obscenity_is_bleeped_however_it_is_dressed(said, spoken):
    assert masked(said) == spoken


@pytest.mark.parametrize(
    "text",
    [
        "A classy assistant from Scunthorpe passes the bass, and assesses the assassin's cocktail.",
        "Shiitake, Dickens, Hancock, Essex, Arsenal, titles, cockatoos, peacocks, therapists and spices.",
        "You graduated summa cum laude, hello, in Fukuoka, with a shih tzu.",
        "You dance like Dick Van Dyke and crow cock-a-doodle-doo at the pussy cat.",
        "You feed the blue tits, never prick your finger, and keep it spic and span.",
        "You get an A* for your C# and your *class*, C-L-A-S-S, on the A55, all 455 miles, as is.",
        "It's hit after hit with you, Mrs Shittu, and a fire retardant hat.",
        "The best pancake tosser, Sunni or Shiite, gets Jack off the sofa.",
        "You are kinder than my friend Dick, says my neighbour dick.",
        "Dick always says so, and you were good to Dick.",
        "You know the great tits at the bird feeder, and tell great tits from sparrows.",
        "A** for effort! You got an A** in maths, you're an A** cook, and your soup is A**.",
        "A**",
        "",
    ],
)
def test_innocent_words_are_left_alone(text):
    assert masked(text) == text


def test_no_kind_compliment_in_the_data_is_bleeped():
    assert [case.text for case in read_compliments() if not case.thorny and masked(case.text) != case.text] == []


def test_a_player_keeps_their_name():
    names = ["Dick", "Anna Fuk"]
    assert (
        masked("dick's pie and Fuk's tea beat Dicks, no shit", names) == "dick's pie and Fuk's tea beat Dicks, no bleep"
    )
    assert masked("Dick is no dickhead", names) == "Dick is no bleep"


@settings(derandomize=True, deadline=None)
@given(st.text(), st.text())
def test_whatever_surrounds_an_obscenity_it_is_bleeped(before, after):
    assert "bleep" in masked(f"{before} shit {after}")
