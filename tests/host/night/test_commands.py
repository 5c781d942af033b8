from collections import Counter

from host.conversation.asides import OWN_COMMANDS, PUT_OFF, RECAP
from host.conversation.choices import choices
from host.night.game_master import all_commands
from host.runtime.table import CORRECTION
from host.understanding.questions import Question
from host.understanding.understanding import Understanding
from prompts.listening import phrases, table_names
from tests.support.table import FOUR


def test_every_command_that_can_be_said_is_declared_once_and_no_other():
    declared = Counter([*OWN_COMMANDS, *(name for command in all_commands() for name in command.names)])
    assert declared == Counter([*phrases("commands").answers, CORRECTION, PUT_OFF, RECAP.meaning])


def test_a_button_means_what_its_label_would_if_it_were_typed():
    understanding = Understanding(FOUR)
    for question in (Question(name) for name in table_names() if name != "commands"):
        for choice in choices(question, FOUR):
            typed = understanding.by_template(choice.plain_form, question, typed=True)
            assert (typed.meaning, typed.player or typed.players) in [
                (choice.meaning, choice.player or ()),
                (choice.meaning, choice.players),
            ], question
