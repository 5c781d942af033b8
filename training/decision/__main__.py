"""Run as `python -m training.decision SPEECH`, after the small network has changed."""

import argparse
import json
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from audio.phonemes.pronouncing import words_in
from audio.recognition.candidates import Candidate, spelled
from audio.recognition.combination import Combination
from audio.recognition.decision import DECISION_FILE, fit_name, fitted, probabilities
from audio.recognition.large_model import LargeModel
from audio.recognition.local import FEWEST_FREE_WORDS, has_free_words, settled
from audio.recognition.respelling import features, respellings
from audio.recognition.second_opinion import SecondOpinion, draft_score, text_of
from audio.recognition.turn import Turn
from benchmarks.people.scores import word_errors, words
from training.decision.examples import Example, Examples
from training.decision.fitting import Choice, fit
from training.decision.named import NamedExamples
from training.decision.remembered import FOLDER, RememberedParakeet, RememberedWhisper
from training.decision.shout import fit_shout

SIZES = {
    "adapted": "base",
    "whisper": "tiny",
    "combined": "base",
}  # each family, and the Whisper that it is fitted with
PARTS = ("phonemes", "shout", "adapted", "whisper", "combined")
# Of every kind, and of sentences with names.
TURNS = {"phonemes": (6000, 0), "adapted": (3000, 600), "whisper": (1000, 100), "combined": (3000, 600)}
PHONEME_WEIGHTS = (0.0, 0.1, 0.2, 0.35, 0.6)
CHATTER_LOOKED_INTO = 0.1  # where only commands count, this share of sentences goes to the large model
NOISE_DROPPED = 0.9  # of the turns with no words in which the network names no phoneme
MOST_ERRORS = 0.34  # of its words, in a draft that counts as what was said

Opinions = Sequence[tuple[Example, SecondOpinion]]


def main() -> None:
    note = f"What the models heard is kept in {FOLDER}. Delete it when one of them has changed."
    parser = argparse.ArgumentParser(prog="python -m training.decision", epilog=note)
    parser.add_argument("speech", type=Path, help="the folder of real recordings and rooms")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--models", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    examples, parakeet = Examples(arguments.speech), RememberedParakeet(arguments.models)
    for part in arguments.only:
        if part == "phonemes":
            _fit_phonemes(examples)
        elif part == "shout":
            fit_shout(examples, fitted())
        else:
            opinions = list(_open_turns(examples, TURNS[part], RememberedWhisper(SIZES[part], arguments.models)))
            if part == "combined":
                opinions = _combined(opinions, parakeet)
            else:
                _fit_words(part, opinions)
            if part == "adapted":
                _fit_respelling(opinions, parakeet)
            _fit_opinions(part, opinions)
            _fit_doubts(part, opinions)
        lines = (f"{json.dumps(name)}: {json.dumps(numbers)}" for name, numbers in sorted(fitted().items()))
        DECISION_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def _turns(examples: Examples, counts: tuple[int, int]) -> Iterator[tuple[Example, Turn]]:
    for source, count in zip((examples, _named(examples)), counts, strict=True):
        yield from (_heard(examples, source, number) for number in range(count))


_named = cache(NamedExamples)


@lru_cache(maxsize=sum(TURNS["adapted"]))  # the large models' parts share these
def _heard(examples: Examples, source: Examples | NamedExamples, number: int) -> tuple[Example, Turn]:
    example = source.turn(number)
    return example, Turn(example.samples, examples.network, example.expecting)


def _fit_phonemes(examples: Examples) -> None:
    turns, chatter, noise = [], [], []
    for example, turn in _turns(examples, TURNS["phonemes"]):
        turns.append((turn, _said(example, turn.candidates)))
        if example.expecting.wake_name == "Host" and "host" not in example.text.lower() and turn.length > 8:
            chatter.append(turn.wake_score)
        if not example.text and not turn.length:
            noise.append(turn.doubt)
    fitted()["called"] = round(float(np.quantile(chatter, 1 - CHATTER_LOOKED_INTO)), 2)
    fitted()["wordless"] = round(float(np.quantile(noise, NOISE_DROPPED)), 2)
    for short in (False, True):
        choices = [([turn.features(each, short=short) for each in turn.candidates], said) for turn, said in turns]
        _fit(fit_name("phonemes", short=short), choices)


def _fit_words(family: str, opinions: Opinions) -> None:
    """How far the phonemes may overrule the large model."""

    def errors(example: Example, opinion: SecondOpinion, weight: float) -> int:
        best = max(opinion.reading.drafts, key=lambda draft: draft_score(draft, opinion.turn.heard, weight))
        return word_errors(example.text, best.text)

    counts = [sum(errors(*each, weight) for each in opinions) for weight in PHONEME_WEIGHTS]
    print(f"Word errors for the weights {PHONEME_WEIGHTS}: {counts}")
    fitted()[f"{family} words"] = PHONEME_WEIGHTS[np.argmin(counts)]


def _fit_doubts(family: str, opinions: Opinions) -> None:
    """How unlikely a word of a sentence must be to count as doubtful."""
    sentences = [(words(example.text), each.written) for example, each in opinions if has_free_words(each)]
    judged = [(word.chance, set(words(word.text)) <= set(said)) for said, written in sentences for word in written]
    right, wrong = ([chance for chance, was_said in judged if was_said is each] for each in (True, False))
    bar = max(np.arange(0.05, 1, 0.05), key=lambda bar: np.less(wrong, bar).mean() - np.less(right, bar).mean())
    print(
        f"Under {bar:.2f}: {np.less(wrong, bar).mean():.0%} of wrong words, {np.less(right, bar).mean():.0%} of right"
    )
    fitted()[f"{family} doubts"] = round(float(bar), 2)


def _open_turns(
    examples: Examples, counts: tuple[int, int], model: LargeModel
) -> Iterator[tuple[Example, SecondOpinion]]:
    """Those that the small network leaves open."""
    return ((example, SecondOpinion(turn, model)) for example, turn in _turns(examples, counts) if not settled(turn))


def _combined(opinions: Opinions, parakeet: RememberedParakeet) -> Opinions:
    """Fits whose words stand. A tie goes to Parakeet, since only Whisper has learnt from these collections."""
    combinations = [
        (example, Combination(each.turn, each.model, each, parakeet.transcribe(each.turn.samples)))
        for example, each in opinions
        if has_free_words(each)
    ]
    choices: list[Choice] = []
    for example, each in combinations:
        errors = word_errors(example.text, text_of(each.parakeet))
        for dispute in each.disputes:
            is_better = word_errors(example.text, text_of(dispute.applied(each.parakeet))) < errors
            choices.append((each.dispute_features(dispute), 0 if is_better else None))
    _fit("combined words", choices, hidden=2)
    return combinations


def _fit_respelling(opinions: Opinions, parakeet: RememberedParakeet) -> None:
    """A respelling is right if its word was said, and it mends the transcript. One fit serves every large model."""
    opinions = [each for each in opinions if not each[0].has_made_up_names]
    transcripts = [(example, each.turn, each.written) for example, each in opinions]
    transcripts += [
        (example, each.turn, parakeet.transcribe(each.turn.samples))
        for example, each in opinions
        if len(each.written) >= FEWEST_FREE_WORDS
    ]
    choices: list[Choice] = []
    for example, turn, written in transcripts:
        said = f" {' '.join(words_in(example.text))} ".replace("'s ", " ")
        errors, tried = word_errors(example.text, text_of(written)), respellings(written, turn)
        mended = {each: word_errors(example.text, text_of(each.applied(written))) for each in tried}
        for each in tried:
            is_best = mended[each] == min(mended[other] for other in tried if other.word == each.word)
            is_right = is_best and mended[each] < errors and f" {' '.join(words_in(each.word))} " in said
            choices.append(([features(each, tried, written, turn)], 0 if is_right else None))
    _fit("respelling", choices)


def _fit_opinions(family: str, opinions: Opinions) -> None:
    drafts: list[Choice] = []
    gists: list[Choice] = []
    for example, each in opinions:
        is_good = word_errors(example.text, each.draft.text) < MOST_ERRORS * len(words(example.text))
        drafts.append((each.draft_features, 0 if is_good else None))
        if effect := example.effect(each.draft.text):  # where the words are doubtful, the understanding says so
            gists.append((each.draft_features, 0 if effect == example.meant else None))
    said = [_said_unless_drafted(example, each) for example, each in opinions]
    for short in (False,) if family == "combined" else (False, True):
        rivals = [(each.features(short=short), label) for (_, each), label in zip(opinions, said, strict=True)]
        _fit(fit_name(family, short=short), rivals, hidden=2 if family == "combined" else 6)
    _fit(f"{family} draft", drafts, hidden=2)
    _fit(f"{family} gist", gists, hidden=2)


def _said_unless_drafted(example: Example, opinion: SecondOpinion) -> int | None:
    """A phrase that only means the same is no rival to a draft that has the meaning. If it were, the fit would learn
    to prefer near phrases, and take "we are not done" for "we are done".
    """
    is_free = not (opinion.drafted or spelled(example.text, example.expecting))
    return None if is_free and example.effect(opinion.draft.text) == example.meant else _said(example, opinion.rivals)


def _said(example: Example, rivals: Sequence[Candidate]) -> int | None:
    return next((place for place, each in enumerate(rivals) if example.is_right(each)), None)


def _fit(name: str, choices: Sequence[Choice], hidden: int = 6) -> None:
    """Shows how well the probabilities hold on turns that a fit did not see, and then fits on all."""
    outcomes = []
    for fold in range(3):
        fitted()[name] = fit([choice for place, choice in enumerate(choices) if place % 3 != fold], hidden)
        for rows, said in choices[fold::3]:
            outcomes += [(chance, place == said) for place, chance in enumerate(probabilities(name, rows))]
    print(f"{name}: {len(choices)} turns")
    for low, high in ((0.05, 0.2), (0.2, 0.5), (0.5, 0.8), (0.8, 0.95), (0.95, 1)):
        right = [is_right for chance, is_right in outcomes if low < chance <= high]
        print(f"  given {low} to {high}: {sum(right)} of {len(right)} were right", flush=True)
    fitted()[name] = fit(choices, hidden)


if __name__ == "__main__":
    main()
