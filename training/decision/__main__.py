"""Run as `python -m training.decision SPEECH`, after the small network has changed."""

import argparse
import json
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from audio.messages import Expecting
from audio.phonemes.pronouncing import words_in
from audio.recognition.candidates import Candidate, spelled
from audio.recognition.combination import Combination
from audio.recognition.decision import DECISION_FILE, fit_name, fitted, probabilities
from audio.recognition.large_model import LargeModel
from audio.recognition.local import has_free_words, settled
from audio.recognition.respelling import features, respellings
from audio.recognition.second_opinion import SecondOpinion, draft_score, text_of
from audio.recognition.turn import Turn
from benchmarks.people.scores import NUMBER_WORDS, word_errors, words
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
PARTS = ("phonemes", "shout", "adapted-words", "adapted", "whisper-words", "whisper", "combined")
# Of every kind, and of sentences with names.
TURNS = {"phonemes": (6000, 0), "adapted": (1200, 308), "whisper": (500, 100), "combined": (1200, 83)}
SENTENCES = 64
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
    examples = Examples(arguments.speech)
    for part in arguments.only:
        if part == "phonemes":
            _fit_phonemes(examples)
        elif part == "shout":
            fit_shout(examples, fitted())
        elif part.endswith("-words"):
            _fit_words(examples, RememberedWhisper(SIZES[part.removesuffix("-words")], arguments.models))
        else:
            opinions = list(_open_turns(examples, TURNS[part], RememberedWhisper(SIZES[part], arguments.models)))
            if part == "combined":
                opinions = _combined(opinions, RememberedParakeet(arguments.models))
            if part == "adapted":
                _fit_respelling([each for each in opinions if not each[0].has_made_up_names])
            _fit_opinions(part, opinions)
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


def _fit_words(examples: Examples, model: LargeModel) -> None:
    """How far the phonemes may overrule the large model, and how unlikely a word must be to count as doubtful."""
    clips = [
        clip
        for clip in examples.corpus.sentences
        if clip.seconds < 7 and NUMBER_WORDS.keys().isdisjoint(words(clip.text))
    ]
    clips = [clips[place] for place in np.random.default_rng(0).permutation(len(clips))[:SENTENCES]]
    rooms = ("quiet", "table", "far", "table")
    tracks = [examples.in_room(clip.samples(), 0.45, 0.35, rooms[place % 4]) for place, clip in enumerate(clips)]

    judged: list[tuple[float, bool]] = []  # each word's probability, and whether it was said

    def errors(place: int) -> list[int]:
        turn = Turn(tracks[place], examples.network, Expecting((), "Host"))
        reading = model.read(turn.samples, (), careful=True)
        drafts, said = reading.drafts, set(words(clips[place].text))
        if text := drafts[0].text:
            was_said = (said.issuperset(words(word)) for word in text.split())
            judged.extend(zip(reading.confidences(text), was_said, strict=True))
        scores = ([draft_score(draft, turn.heard, weight) for draft in drafts] for weight in PHONEME_WEIGHTS)
        return [word_errors(clips[place].text, drafts[int(np.argmax(each))].text) for each in scores]

    rates = np.sum(list(map(errors, range(len(clips)))), axis=0) / sum(len(words(c.text)) for c in clips)
    print(f"Word errors for the weights {PHONEME_WEIGHTS}: {rates.round(3)}")
    fitted()[f"{model.family} words"] = PHONEME_WEIGHTS[rates.argmin()]
    _fit_doubts(model.family, judged)


def _fit_doubts(family: str, judged: Sequence[tuple[float, bool]]) -> None:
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
    written = ((word, {*words(example.text)}) for example, each in combinations for word in each.written)
    _fit_doubts("combined", [(word.chance, said.issuperset(words(word.text))) for word, said in written])
    return combinations


def _fit_respelling(opinions: Opinions) -> None:
    """A respelling is right if its word was said, and it mends the transcript. One fit serves every large model."""
    choices: list[Choice] = []
    for example, opinion in opinions:
        written, said = opinion.written, f" {' '.join(words_in(example.text))} ".replace("'s ", " ")
        errors, tried = word_errors(example.text, text_of(written)), respellings(written, opinion.turn)
        mended = {each: word_errors(example.text, text_of(each.applied(written))) for each in tried}
        for each in tried:
            is_best = mended[each] == min(mended[other] for other in tried if other.word == each.word)
            is_right = is_best and mended[each] < errors and f" {' '.join(words_in(each.word))} " in said
            choices.append(([features(each, tried, written, opinion.turn)], 0 if is_right else None))
    _fit("respelling", choices, hidden=2)


def _fit_opinions(family: str, opinions: Opinions) -> None:
    drafts: list[Choice] = []
    gists: list[Choice] = []
    for example, each in opinions:
        is_good = word_errors(example.text, each.draft.text) < MOST_ERRORS * len(words(example.text))
        drafts.append((each.draft_features, 0 if is_good else None))
        if example.is_acted_on(each.draft.text):  # where the words themselves are doubtful, the understanding says so
            gists.append((each.draft_features, 0 if example.effect(each.draft.text) == example.meant else None))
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
