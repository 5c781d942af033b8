"""Turns as the listener would cut them, each with what was expected and what was said."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

import numpy as np

from audio.messages import Expecting, Phrase
from audio.phonemes.pronouncing import words_in
from audio.recognition.candidates import Candidate, spelled
from audio.sound import LISTENING_RATE, Samples
from benchmarks.living_room.script import COMMANDS
from benchmarks.people.cases import ROOMS, TAIL, staged
from benchmarks.room.acoustics import at_level, through_loudspeaker
from benchmarks.room.cast import TUNING
from benchmarks.room.corpus import NAME_WORDS, PHRASE_SOURCES, Corpus
from benchmarks.room.noises import laughter, music
from benchmarks.room.speech import say
from benchmarks.understanding.cases import Case, read_cases
from host.understanding import grammar
from host.understanding.questions import Act, Question
from host.understanding.understanding import Understanding
from prompts.listening import phrases, sentences
from training.decision.remembered import RememberedNetwork
from training.decision.rooms import StrangeRooms
from training.phonemes.cutting import word_edges
from training.phonemes.takes import phonemes_of

NAMES = "Alex Emma Jack Noah Mia Zoe Omar Kate Leo Ruby Hugo Ivy Max Nina Paul Rosa Dan Eve Finn Grace Joe Liz Raj Will"
WAITS = ("confirm", "starter", "veto_window", "guess", "vote", "ready", "compliment", "game", "writing")
# Close to a phrase that is listed, and not that phrase.
UNLISTED = (
    *("Host, set the timer to ninety seconds.", "Host, don't pause.", "Host, is it time?", "Toast, done."),
    *("Host, we're not done.", "Host, what's the weather?", "Most of the time.", "Host, more wine.", "Guess."),
    *("Nearly ready.", "Not {}.", "{} got lost.", "Keep still.", "Go home.", "Veto nobody.", "I know."),
    *("What's the score, Host?", "Host, the score is wrong.", "{} didn't get it.", "Yesterday.", "Pass the salt."),
)
HALVES = (("writing", "Host,"), ("confirm", "Host,"), ("veto_window", "Veto."))
SHORT_ANSWERS = (
    "Yeah.",
    "Yep.",
    "Sure.",
    "Okay.",
    "Of course.",
    "Correct.",
    "Go on.",
    "Nope.",
    "Not yet.",
    "No thanks.",
)
SYNTHETIC_LINES = 500
SPEAKERS = TUNING.speakers + 2 * tuple(each for each in TUNING.speakers if "bryce" in each.voice)  # new to the network
# Like people, unlike espeak's.
NATURAL = tuple(each for each in SPEAKERS if each.synthesiser != "espeak")
OVER_THE_HOST, STRANGE_ROOMS, STRANGERS = 0.12, 0.45, 0.3  # shares of turns

Item = TypeVar("Item")


@dataclass(frozen=True, eq=False)
class Example:
    samples: Samples
    expecting: Expecting
    text: str
    understanding: Understanding
    question: Question
    has_made_up_names: bool = False  # common words, which a large model writes more readily than names

    def is_right(self, candidate: Candidate) -> bool:
        if said := spelled(self.text, self.expecting):
            return said.found.meaning == candidate.match.found.meaning
        return bool(self.meant and self.effect(candidate.match.text) == self.meant)

    @cached_property
    def meant(self) -> Hashable:
        return self.effect(self.text)

    def effect(self, text: str) -> Hashable:
        """Of the words, had they been heard for certain. None if the host would not act on them."""
        answer = next((act for act in self.understanding.understand(text, self.question) if isinstance(act, Act)), None)
        return answer and (answer.meaning, answer.player, frozenset(answer.players), answer.number)


class Examples:
    def __init__(self, speech: Path) -> None:
        self.corpus, self.network = Corpus(speech, "tuning"), RememberedNetwork()
        self.random = np.random.default_rng(0)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.random.integers(len(items))]

    def turn(self, number: int) -> Example:
        """The same one for the same number."""
        self.random = np.random.default_rng([1, number])
        kinds = {self._answer: 11, self._other_word: 13, self._name: 11, self._run: 8, self._synthetic: 22}
        kinds |= {self._short_answer: 6, self._own_words: 18, self._sentence: 5, self._talk: 7}
        kinds |= {self._noise: 2, self._peak: 7, self._nearly: 5}
        return self.pick([kind for kind, share in kinds.items() for _ in range(share)])()

    def in_room(self, voice: Samples, before: float, after: float, room: str = "") -> Samples:
        gain = np.float32(10 ** self.random.uniform(-0.15, 0.25))
        track = staged([gain * voice], room or self.pick(ROOMS), self.corpus, self.random)
        end = len(track) - round(TAIL * LISTENING_RATE)
        return track[max(0, end - len(voice) - round(before * LISTENING_RATE)) : end + round(after * LISTENING_RATE)]

    @cached_property
    def runs(self) -> list[tuple[str, Samples]]:
        """A word or two, cut from real sentences."""
        found, random = [], np.random.default_rng(0)
        for clip in self.corpus.sentences[::3]:
            samples, words = clip.samples(), words_in(clip.text)
            edges = word_edges(samples, self.network.hear(samples).phonemes, phonemes_of(clip.text))
            for first, end in pairwise(np.unique(np.cumsum(random.integers(1, 3, len(words))).clip(0, len(words)))):
                if edges[end] - edges[first] > 0.45 * LISTENING_RATE and len(text := " ".join(words[first:end])) > 3:
                    found.append((text, samples[edges[first] : edges[end]]))
        return found

    def _example(self, voice: Samples, text: str, wait: str, *names: str, wake_name: str = "Host") -> Example:
        others = self.random.choice(NAMES.split(), self.random.integers(2, 7), replace=False)
        players = tuple(dict.fromkeys([*map(str.title, names), *map(str, others)]))
        example = self.staged(voice, text, Understanding(players, wake_name=wake_name), Question(wait))
        return replace(example, has_made_up_names=wake_name != "Host" or not set(players) <= set(NAMES.split()))

    def staged(self, voice: Samples, text: str, understanding: Understanding, question: Question) -> Example:
        margins = self.random.uniform(0.25, 0.55), self.random.uniform(0.1, 0.45)
        if self.random.random() < STRANGE_ROOMS:
            samples = self._strange_rooms.heard(voice, *margins, self.random)
        else:
            samples = self.in_room(voice, *margins)
        if self.random.random() < OVER_THE_HOST:
            samples = samples + self._left_of_host(len(samples))
        return Example(samples, grammar.expecting(understanding, question), text, understanding, question)

    @cached_property
    def _strange_rooms(self) -> StrangeRooms:
        return StrangeRooms(self.corpus)

    def _left_of_host(self, length: int) -> Samples:
        """What the echo canceller leaves."""
        line = say(TUNING.speakers[1], self.pick(TUNING.party_talk[::3]))
        rest = np.resize(np.roll(through_loudspeaker(line), self.random.integers(len(line))), length)
        return at_level(rest, -self.random.uniform(8, 18))

    def _answer(self) -> Example:
        clip = self.pick(self.corpus.saying("yes", "no"))
        return self._example(clip.samples(), clip.text, "confirm")

    def _other_word(self) -> Example:
        """At a yes-or-no question, whose many short wordings are near to any word."""
        clip = self.pick([clip for clip in self.corpus.clips if clip.source == "speech-commands"])
        name = self.pick(NAMES.split()[::2])
        text, voice = self.pick(self.runs) if self.random.random() < 0.2 else (clip.text, clip.samples())
        if self.random.random() < 0.1:
            text, voice = name, say(self.pick(SPEAKERS[1::3]), f"{name}.")
        return self._example(voice, text, "confirm")

    def _short_answer(self) -> Example:
        """Or the fit would learn that nobody says anything but "yes" and "no"."""
        text = self.pick(SHORT_ANSWERS)
        return self._example(say(self.pick(SPEAKERS), text), text, "confirm")

    def _own_words(self) -> Example:
        place = int(self.random.integers(len(_spoken_cases())))
        case, speaker = _spoken_cases()[place], NATURAL[place % len(NATURAL)]
        return self.staged(say(speaker, case.text), case.text, Understanding(case.players), case.question)

    def _name(self) -> Example:
        """Now and then, the name is not at the table."""
        wake_words = [clip for clip in self.corpus.clips if clip.source in PHRASE_SOURCES]
        clip = self.pick(self.pick([wake_words, self.corpus.saying(*NAME_WORDS)]))
        return self._example(clip.samples(), clip.text, "starter", *[clip.text][: self.random.random() > STRANGERS])

    def _run(self) -> Example:
        text, voice = self.pick(self.runs)
        return self._example(voice, text, "starter", text, self.pick(self.runs)[0])

    def _sentence(self) -> Example:
        """Its first word stands in for a compliment's target, or for the wake name."""
        clip = self.pick([clip for clip in self.corpus.sentences if clip.seconds < 5 and len(clip.text.split()[0]) > 2])
        first = clip.text.split()[0]
        if self.random.random() < 0.6:
            return self._example(clip.samples(), clip.text, "compliment", first)
        return self._example(clip.samples(), clip.text, "writing", wake_name=first.title())

    def _talk(self) -> Example:
        clip = self.pick([clip for clip in self.pick([self.corpus.sentences, self.corpus.clips]) if clip.seconds < 4])
        text, voice = self.pick([(clip.text, clip.samples()), self.pick(self.runs)])
        return self._example(voice, text, self.pick(WAITS))

    def _nearly(self) -> Example:
        """A sentence is expected as it was said, or with one word left out or changed."""
        clip = self.pick([clip for clip in self.corpus.sentences if clip.seconds < 3])
        line = self.pick([line for line in TUNING.party_talk[::3] if len(line.split()) > 2])
        is_real = self.random.random() < 0.4
        text, voice = (clip.text, clip.samples()) if is_real else (line, say(self.pick(TUNING.speakers[2::4]), line))
        words = words_in(text)
        if self.random.random() < 0.65:
            words[self.random.integers(len(words))] = self.pick(["", "", self.pick(NAMES.split())])
        example = self._example(voice, text, "confirm")
        answers = (Phrase(" ".join(words), "sentence"), *example.expecting.answers)
        return replace(example, expecting=replace(example.expecting, answers=answers))

    def _noise(self) -> Example:
        noise = self.pick([laughter, music])(self.random.uniform(0.4, 1.5), self.random)
        return self._example(noise * np.float32(self.pick([1, 1e-3])), "", self.pick(WAITS))

    def _peak(self) -> Example:
        """A scrap of the talk around the table, just loud enough to pass for a turn."""
        talk = self.pick(self.corpus.sentences).samples()
        length = round(self.random.uniform(0.15, 0.6) * LISTENING_RATE)
        start = max(self.random.integers(len(talk) - length, size=4), key=lambda at: talk[at : at + length].std())
        scrap = talk[start : start + length] * np.hanning(length).astype(np.float32) ** 0.5
        voice, understanding = (
            at_level(scrap, -self.random.uniform(5, 14)),
            Understanding(NAMES.split()[start % 6 :: 6]),
        )
        question = Question(self.pick((*WAITS, "confirm", "confirm", "compliment")))
        samples = self.in_room(voice, 0.5, self.random.uniform(0.2, 0.4), self.pick(ROOMS[1:]))
        return Example(samples, grammar.expecting(understanding, question), "", understanding, question)

    def _synthetic(self) -> Example:
        """The game's own phrases, which no real person has recorded. Few enough to be synthesised once."""
        fixed = np.random.default_rng(self.random.integers(SYNTHETIC_LINES))
        lines = [
            *COMMANDS * 3,
            *HALVES * 2,
            *(("writing", f"Host, {words}.") for words in fixed.choice(_plain_commands(), 20)),
            *((str(fixed.choice(WAITS)), text) for text in (*UNLISTED, *TUNING.party_talk[::3])),
            *(("compliment", f"To {{}}, {text}.") for text in TUNING.compliments * 2),
        ]
        (wait, words), names = lines[fixed.integers(len(lines))], fixed.choice(NAMES.split(), 2, replace=False)
        text, speaker = words.format(*names), SPEAKERS[fixed.integers(len(SPEAKERS))]
        return self._example(say(speaker, text), text, wait, *names[: 2 * (self.random.random() > STRANGERS / 2)])


@cache
def _spoken_cases() -> list[Case]:
    return [case for case in read_cases("tune") if not case.typed]


@cache
def _plain_commands() -> list[str]:
    wordings = (sentences(templates[0])[0] for templates in phrases("commands").answers.values())
    return [words for words in wordings if "{" not in words]
