import json

import pytest

from benchmarks.flags.case_file import read_json_cases
from host.errors import UserError
from host.flagging.kinds import Kind
from training.flags import real
from training.flags.cases import (
    CHILD,
    IMPLIED,
    ORDINARY,
    PLAIN,
    PRAISE,
    REAL_STING,
    TEST,
    TRICKY,
    UNSORTED,
    VALIDATION,
    Case,
    newly_worded,
    read_cases,
    read_compliments,
)
from training.understanding.collected import SHARES, Collections


def case(text, group=ORDINARY, kind=""):
    return Case(group, kind, "", "", text)


def test_every_compliment_has_a_group_and_every_thorn_a_kind():
    cases = read_compliments() + read_compliments("second_stage") + read_cases(VALIDATION) + read_cases(TEST)
    assert {each.group for each in cases} == {ORDINARY, CHILD, TRICKY, PLAIN, IMPLIED, UNSORTED}
    assert {each.kind for each in cases if each.thorny} == set(Kind)
    assert {each.kind for each in cases if not each.thorny} == {""}


def test_a_test_sentence_in_other_words_is_not_learnt():
    measured = [case("You are a very good cook for a beginner")]
    reworded = case("For a beginner, you are a good cook!")
    quoted = case("I said you are a very good cook for the fair last spring")
    new = case("Your soup is good")
    assert newly_worded([reworded, quoted, new], measured) == [new]


def test_sifted_praise_is_found_by_its_fingerprint_in_one_split_only(tmp_path, monkeypatch):
    sweet, sly = "You’re a GEM!", "Nice try, genius"
    (tmp_path / "praise.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in (sweet, sly, "It rains")))
    sifting = tmp_path / "sifted.toml"
    sifting.write_text(f'sincere = "{real.fingerprint(sweet.lower())}"\nstings = "{real.fingerprint(sly)}"')
    monkeypatch.setattr(real, "SIFTING", sifting)
    found = [each for split in set(SHARES) for each in real.praise(Collections(tmp_path, split))]
    assert sorted(found, key=lambda each: each.group) == [case(sweet, PRAISE), case(sly, REAL_STING)]


def test_a_file_of_cases_is_read_and_a_bad_line_is_named(tmp_path):
    path = tmp_path / "cases.jsonl"
    good = '{"text": "Hi", "label": "kind"}\r\n\r\n{"text": "Hm", "label": "Backhanded", "kind": "past"}\r\n'
    path.write_bytes(good.encode("utf-8-sig"))
    assert read_json_cases(path) == [case("Hi", TRICKY), case("Hm", UNSORTED, "past")]
    path.write_bytes(good.encode() + b'{"text": "Eh", "label": "maybe"}')
    with pytest.raises(UserError, match='line 4: the label "maybe"'):
        read_json_cases(path)
