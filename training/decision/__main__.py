"""Run as `python -m training.decision SPEECH`, after the small network has changed."""

import argparse
import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from audio.messages import Expecting
from audio.recognition.candidates import Candidate
from audio.recognition.decision import DECISION_FILE, fitted, probabilities
from audio.recognition.large_model import LargeModel
from audio.recognition.local import settled
from audio.recognition.models import PARAKEET, open_model
from audio.recognition.second_opinion import SecondOpinion, draft_score
from audio.recognition.turn import Turn
from benchmarks.people.scores import NUMBER_WORDS, word_errors, words
from training.decision.examples import Example, Examples
from training.decision.fitting import Choice, fit
from training.decision.shout import fit_shout

MODELS = {"adapted": "base", "whisper": "tiny", "parakeet": PARAKEET}  # each family, and what it is fitted with
PARTS = ("phonemes", "shout", *(f"{family}{part}" for family in MODELS for part in ("-words", "")))
TURNS = {"phonemes": 6000, "adapted": 2400, "whisper": 1000, "parakeet": 600}
SENTENCES = 64
PHONEME_WEIGHTS = (0.0, 0.1, 0.2, 0.35, 0.6)
CHATTER_LOOKED_INTO = 0.1  # where only commands count, this share of sentences goes to the large model
NOISE_DROPPED = 0.9  # of the turns with no words in which the network names no phoneme
MOST_ERRORS = 0.34  # of its words, in a draft that counts as what was said
WORKERS = 2


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.decision")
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
        else:
            model = open_model(MODELS[part.removesuffix("-words")], arguments.models)
            (_fit_words if part.endswith("words") else _fit_second_opinion)(examples, model)
        lines = (f"{json.dumps(name)}: {json.dumps(numbers)}" for name, numbers in sorted(fitted().items()))
        DECISION_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def _fit_phonemes(examples: Examples) -> None:
    choices, chatter, noise = [], [], []
    for example in examples.turns(TURNS["phonemes"]):
        turn = Turn(example.samples, examples.network, example.expecting)
        choices.append(([turn.features(each) for each in turn.candidates], _said(example, turn.candidates)))
        if example.expecting.wake_name == "Host" and "host" not in example.text.lower() and turn.length > 8:
            chatter.append(turn.wake_score)
        if not example.text and not turn.length:
            noise.append(turn.doubt)
    fitted()["called"] = round(float(np.quantile(chatter, 1 - CHATTER_LOOKED_INTO)), 2)
    fitted()["wordless"] = round(float(np.quantile(noise, NOISE_DROPPED)), 2)
    _fit("phonemes", choices)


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

    with ThreadPoolExecutor(WORKERS) as workers:
        rates = np.sum(list(workers.map(errors, range(len(clips)))), axis=0) / sum(len(words(c.text)) for c in clips)
    print(f"Word errors for the weights {PHONEME_WEIGHTS}: {rates.round(3)}")
    fitted()[f"{model.family} words"] = PHONEME_WEIGHTS[rates.argmin()]
    right, wrong = ([chance for chance, was_said in judged if was_said is each] for each in (True, False))
    bar = max(np.arange(0.05, 1, 0.05), key=lambda bar: np.less(wrong, bar).mean() - np.less(right, bar).mean())
    print(
        f"Under {bar:.2f}: {np.less(wrong, bar).mean():.0%} of wrong words, {np.less(right, bar).mean():.0%} of right"
    )
    fitted()[f"{model.family} doubts"] = round(float(bar), 2)


def _fit_second_opinion(examples: Examples, model: LargeModel) -> None:
    """On the turns that the small network leaves open."""

    def judged(example: Example) -> tuple[Choice, Choice] | None:
        if settled(turn := Turn(example.samples, examples.network, example.expecting)):
            return None
        opinion = SecondOpinion(turn, model)
        is_good = word_errors(example.text, opinion.draft.text) < MOST_ERRORS * len(words(example.text))
        return (opinion.features(), _said(example, opinion.rivals)), (opinion.draft_features, 0 if is_good else None)

    with ThreadPoolExecutor(WORKERS) as workers:
        rivals, drafts = zip(*filter(None, workers.map(judged, examples.turns(TURNS[model.family]))), strict=True)
    _fit(model.family, rivals)
    _fit(f"{model.family} draft", drafts, hidden=2)


def _said(example: Example, rivals: Sequence[Candidate]) -> int | None:
    return next((place for place, each in enumerate(rivals) if example.is_right(each)), None)


def _fit(name: str, choices: Sequence[Choice], hidden: int = 6) -> None:
    """Shows how well the probabilities hold on turns that a fit did not see, and then fits on all."""
    outcomes = []
    for fold in range(3):
        fitted()[name] = fit([choice for place, choice in enumerate(choices) if place % 3 != fold], hidden)
        for features, said in choices[fold::3]:
            outcomes += [(chance, place == said) for place, chance in enumerate(probabilities(name, features))]
    print(f"{name}: {len(choices)} turns")
    for low, high in ((0.05, 0.2), (0.2, 0.5), (0.5, 0.8), (0.8, 0.95), (0.95, 1)):
        right = [is_right for chance, is_right in outcomes if low < chance <= high]
        print(f"  given {low} to {high}: {sum(right)} of {len(right)} were right", flush=True)
    fitted()[name] = fit(choices, hidden)


if __name__ == "__main__":
    main()
