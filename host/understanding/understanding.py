"""Decides what an utterance means, and whether to act on it, ask about it or keep quiet."""

from collections.abc import Callable, Collection, Mapping, Sequence

from audio.messages import Hypothesis
from host.understanding.breath import Breath
from host.understanding.intents import Calibration, Model, shipped_model
from host.understanding.interpreting import NEGLIGIBLE, Meant, Odds, likeliest, summed
from host.understanding.names import NameBook
from host.understanding.other_languages import foreign_compliment
from host.understanding.query import Query
from host.understanding.query_reading import read_queries
from host.understanding.questions import Act, Correction, Guess, Question, Stranger, Unclear, Understood, Unsupported
from host.understanding.reading import Reader, is_aimed
from host.understanding.templates import MOST_CHARACTERS, Templates
from host.understanding.tokens import tokens_of
from host.understanding.words import plain_words
from prompts.listening import intent_list

LIKELIER_THAN_NOT = 0.5
RIVAL = 0.15  # enough for a player to be suggested, before a name that nobody has


class Understanding:
    def __init__(
        self,
        players: Sequence[str],
        aliases: Mapping[str, str] = {},
        wake_name: str = "Host",
        model: Callable[[], Model] = shipped_model,
        absent: Sequence[str] = (),
        groups: Sequence[str] = (),
    ) -> None:
        self.wake_name = wake_name
        self._templates = Templates(
            NameBook(players, aliases), dict(aliases), NameBook([wake_name], {}), (*absent,), groups=tuple(groups)
        )
        self._model = model  # loaded by the first sentence that needs it

    @property
    def players(self) -> tuple[str, ...]:
        return self._templates.names.players

    @property
    def aliases(self) -> Mapping[str, str]:
        return self._templates.aliases

    def understand(
        self,
        text: str,
        question: Question,
        *,
        typed: bool = False,
        hypotheses: Sequence[Hypothesis] = (),
        speaker: str | None = None,
    ) -> tuple[Understood, ...]:
        """The acts of one breath, in order. Table talk has none. Typed words need no wake name.

        Where there are hypotheses, they are all that may have been said, and stand in for `text`.
        `speaker` is whom "I" means.
        """
        if len(text) > MOST_CHARACTERS:
            return (Unsupported(),)
        reader = Reader(self._templates, self._model, question, typed, self._templates.names.seat_of(speaker))
        foreign = foreign_compliment(text, question, self.players, self.aliases, typed=typed)
        if foreign and not reader.is_addressed(text):
            return (foreign,)
        by_count: dict[int, list[tuple[float, list[Odds]]]] = {}
        called_for: list[Meant] = []
        addressed = 0.0
        for heard in hypotheses or (Hypothesis(text, 1.0),):
            if heard.probability >= NEGLIGIBLE and any(parts := Breath(reader, heard.text).parts()):
                by_count.setdefault(len(parts), []).append((heard.probability, parts))
                if reader.is_addressed(heard.text):
                    addressed += heard.probability
                    called_for += [reader.exact(heard.text)] if hypotheses else []
        # Hypotheses that hold as many things as each other are added up, thing by thing.
        alike = max(by_count.values(), key=lambda readings: sum(weight for weight, _ in readings), default=[])
        acts = []
        for at in range(len(alike[0][1]) if alike else 0):
            odds = summed((weight * p, meant) for weight, parts in alike for meant, p in parts[at].items())
            best, probability = likeliest(odds)
            act = best if probability == 1 else decide(odds, self._model().calibration, called_for)
            acts.append(Unsupported() if act is None and addressed >= LIKELIER_THAN_NOT else act)
        return tuple(dict.fromkeys(filter(None, acts)))

    def by_template(self, text: str, question: Question, *, typed: bool = False) -> Act | Unclear | Stranger | None:
        matcher = self._templates.matcher(text, typed=typed)
        return self._templates.read(matcher, question) or self._templates.stranger(matcher, question)

    def aimed(self, text: str, question: Question) -> Act | None:
        """A whole compliment, if the words begin as "To Ben" does."""
        matcher = self._templates.matcher(text, typed=False)
        found = self._templates.read(matcher, question) if is_aimed(matcher) else None
        return found if isinstance(found, Act) and found.text else None

    def named_in(self, text: str) -> list[str]:
        """The players whose names stand in it, spelt with a capital."""
        names = self._templates.names
        written = (
            text[token.start : token.end] for token in tokens_of(text, names, self._templates.wake) if token.likeness
        )
        found = (names.find(plain_words(each), each, typed=False) for each in written if each[0].isupper())
        return [player for each in found for player, _ in each]

    def queries(self, label: str) -> tuple[Query, ...]:
        """What a button that is labelled with a question about the evening asks."""
        reading = read_queries(label, self._templates.everybody, self._templates.wake, typed=True)
        return reading.queries if reading else ()

    def knowing(self, nickname: str, player: str) -> "Understanding":
        aliases = {**self.aliases, nickname: player}
        return Understanding(self.players, aliases, self.wake_name, self._model, self._templates.absent)

    def is_addressed(self, text: str) -> bool:
        """The host's name begins the sentence, or is said to the host later in it."""
        return Reader(self._templates, self._model, Question(""), typed=False).is_addressed(text)


def decide(odds: Odds, bars: Calibration, called_for: Collection[Meant] = ()) -> Understood | None:
    """`called_for` is what may have been said in its exact words, with the host's name."""
    meanings: Odds = {meant: p for meant, p in odds.items() if meant is not None}
    best = max(meanings, key=meanings.__getitem__, default=None)
    if best is None or meanings[best] < bars.ask:
        return None
    if isinstance(best, Stranger) and (rival := _likeliest_answer(meanings)):
        return Guess(rival)  # asking who that is would make a nickname of a mishearing
    if not isinstance(best, Act | Correction):
        return best if meanings[best] >= LIKELIER_THAN_NOT else None
    return best if meanings[best] >= _bar(best, bars, called_for) else Guess(best)


def _likeliest_answer(meanings: Odds) -> Act | None:
    answers = {meant: p for meant, p in meanings.items() if isinstance(meant, Act) and meant.player and p >= RIVAL}
    return max(answers, key=answers.__getitem__, default=None)


def _bar(meant: Act | Correction, bars: Calibration, called_for: Collection[Meant]) -> float:
    """The more a mistake would cost, the surer the host must be."""
    if isinstance(meant, Correction) or meant.meaning in intent_list("weighty"):
        return bars.act_on_score
    if meant.is_command and meant.meaning in intent_list("harmless"):
        return LIKELIER_THAN_NOT if meant in called_for else bars.act_if_harmless
    return bars.act
