"""The slow half of listening: decides where a turn ends, by its words as well as by its pauses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from audio.listening import blips
from audio.listening.frames import Frame, frames_in, joined
from audio.listening.front_end import Noticed
from audio.listening.own_voice import OwnVoice
from audio.messages import Expecting, Heard, Report, Shout, Talking
from audio.recognition.candidates import Match, trees_for
from audio.recognition.recognizer import Recognizer, Transcript
from audio.sound import LISTENING_RATE, Samples, Sound

LEAD_IN = frames_in(0.5)
LEAD_OUT = frames_in(0.35)
LEAST_SPEECH = 3  # frames

# How much silence ends a turn, by what has been said.
PEEK = frames_in(0.1)  # the first partial result, while the pause is still proving itself
CAREFUL = frames_in(0.2)  # when the large model is asked
MASKED_PEEK, MASKED_CAREFUL = frames_in(0.25), frames_in(0.35)  # in noise, a shorter pause may be a word's soft part
AFTER_PHRASE = frames_in(0.2)
AFTER_WORD = frames_in(0.4)  # "No" may be the start of "No, Oliver, you can't"
AFTER_LATE_WORDS = frames_in(0.8)  # a word or two, so long after the question that they may well open a remark
AFTER_FREE_WORDS = frames_in(0.6)
AFTER_UNFINISHED = frames_in(1.0)
AFTER_DICTATION = frames_in(2.4)  # longer than a pause for thought
LONGEST_LAUGH = frames_in(4.0)

ONE_WORD = frames_in(0.65)
SHORT_TURN = frames_in(3.0)
LONGEST_TURN = frames_in(12.0)
LONGEST_DICTATION = frames_in(27.0)
APART = frames_in(0.35)  # the words before and after such a pause may not belong together
SAME_SENTENCE = 0.6  # seconds between some words and those that follow them
PROMPT = 2.5  # seconds after the host has spoken, within which most answers begin
SURE_SHOUT = 0.9


@dataclass(frozen=True)
class _Reading:
    heard: Heard
    match: Match | None
    frames: int  # how much of the turn it covers
    expecting: Expecting
    ends_turn: bool = False
    finish: "Callable[[], _Reading] | None" = None  # the slow part of its recognition, which is still to do

    @property
    def is_whole(self) -> bool:
        return bool(self.match and not (self.match.phrase.unfinished or self.match.phrase.opening))


class Turns:
    def __init__(
        self,
        recognizer: Recognizer,
        own_voice: OwnVoice,
        has_phonemes: Callable[[Sequence[Frame], int], bool] = blips.has_phonemes,
    ) -> None:
        self.expecting: Expecting | None = None
        self._recognizer, self._own_voice, self._has_phonemes = recognizer, own_voice, has_phonemes
        self._frames: list[Frame] = []
        self._chatter: list[Frame] = []  # the last turn, if it was dropped
        self._spoken = 0  # frames up to the last one with speech
        self._talking = False
        self._reading: _Reading | None = None
        self._last: _Reading | None = None
        self._prepared: Expecting | None = None
        self._partial_at = 0  # frames
        self._deaf_until = float("-inf")
        self._asked_at: float | None = None  # when the question last changed, or the host last spoke

    def take(self, noticed: Sequence[Noticed]) -> list[Report]:
        """With a backlog, pauses that are already known to be short are not looked into."""
        if (expecting := self.expecting) and expecting is not self._prepared:
            self._prepared, self._asked_at = expecting, None
            trees_for(expecting)  # while nobody waits for them
        reports: list[Report] = []
        for place, item in enumerate(noticed):
            if isinstance(item, Frame):
                reports += self._take_frame(item, noticed[place + 1 : place + 1 + APART])
                continue
            if isinstance(item, Shout):
                self._deaf_until = item.ended + 0.15
            reports += self.abandon()
        return reports

    def abandon(self) -> list[Report]:
        """Drop the turn that is under way."""
        return self._close(None, keep=0)

    def _take_frame(self, frame: Frame, coming: Sequence[Noticed]) -> list[Report]:
        expecting = self.expecting
        if frame.ended < self._deaf_until:
            return []
        self._frames.append(frame)
        if self._asked_at is None or frame.host_likeness is not None:
            self._asked_at = frame.ended
        if frame.speech and not self._is_stray_echo(frame):
            self._spoken = len(self._frames)
        elif expecting and self._spoken and len(self._frames) - self._spoken == blips.GAP:
            self._forget_blip()
        pause = len(self._frames) - self._spoken
        if expecting is None or not self._spoken or (not self._talking and pause >= AFTER_PHRASE):
            return self._close(None)
        if not self._talking:
            self._talking = sum(frame.speech for frame in self._frames) >= LEAST_SPEECH
            return [Talking(True)] if self._talking else []
        if len(self._frames) >= (LONGEST_DICTATION if expecting.dictation else LONGEST_TURN):
            return self._close(self._read(expecting))
        if not (reading := self._look(expecting, pause, coming)):
            return []
        if reading.finish and pause >= (AFTER_UNFINISHED if expecting.dictation else AFTER_FREE_WORDS):
            reading = self._reading = reading.finish()
        if expecting.dictation and reading.heard.text and not reading.is_whole:
            pause -= min(LONGEST_LAUGH, sum(frame.loud for frame in self._frames[self._spoken :]))
        return self._close(self._with_name_last(reading)) if pause >= self._patience(reading) else []

    def _forget_blip(self) -> None:
        """Peaks of the babble come every second or so. They would hold a turn open, and add words to it."""
        frames = self._frames
        if (start := blips.last_blip(frames)) is None:
            return
        if sum(frame.speech for frame in frames[start:]) < LEAST_SPEECH or not self._has_phonemes(frames, start):
            frames[start:] = [replace(frame, speech=False) for frame in frames[start:]]
            self._spoken = max((place + 1 for place in range(start) if frames[place].speech), default=0)

    def _is_stray_echo(self, frame: Frame) -> bool:
        """A blip of the host's voice must not hold up an answer that is whole, or break into a pause."""
        pausing = self._talking and len(self._frames) - self._spoken > PEEK
        if frame.host_likeness is None or not (pausing or (self._reading and self._reading.is_whole)):
            return False
        return not all(each.speech for each in self._frames[-LEAST_SPEECH:])

    def _look(self, expecting: Expecting, pause: int, coming: Sequence[Noticed]) -> _Reading | None:
        """Partial results early in a pause, and then one careful reading."""
        if known := self._known(expecting):
            return known
        if any(isinstance(item, Frame) and item.speech for item in coming[: max(0, APART - pause)]):
            return None
        last = self._frames[self._spoken - 1]
        wary = last.masked and last.host_likeness is None  # interrupting cannot wait
        peek, careful = (MASKED_PEEK, MASKED_CAREFUL) if wary else (PEEK, CAREFUL)
        if pause >= (AFTER_FREE_WORDS if expecting.dictation or self._spoken > SHORT_TURN else careful):
            return self._read(expecting)
        too_long = self._spoken > SHORT_TURN + LEAD_IN and not expecting.addressed
        if pause < peek or too_long or coming or len(self._frames) < self._partial_at + PEEK:
            return None
        self._partial_at = len(self._frames)
        partial = self._recognise(self._words(), expecting, self._recognizer.partial_result)
        # Until the soft end of a word has had its time, anything less than a whole answer may yet become one.
        if partial and (partial.is_whole or self._is_chatter(partial)):
            self._reading = partial
        return self._known(expecting)

    def _known(self, expecting: Expecting) -> _Reading | None:
        reading = self._reading
        return reading if reading and reading.frames == self._spoken and reading.expecting == expecting else None

    def _read(self, expecting: Expecting) -> _Reading:
        earlier = self._reading
        reading = self._hear(self._words(), expecting)
        if not reading.match and earlier and earlier.frames < self._spoken:
            fresh = next(n for n in range(earlier.frames, self._spoken) if self._frames[n].speech)
            if fresh - earlier.frames >= APART:
                rest = self._recognise(self._words(fresh - AFTER_PHRASE), expecting, self._recognizer.partial_result)
                if earlier.match and rest and not rest.heard.text and not earlier.match.is_bare_call:
                    reading = replace(_finished(earlier), frames=self._spoken, ends_turn=True)
                elif rest and rest.match and (rest.match.wake_name or not earlier.heard.text):
                    reading = rest
        self._reading = reading
        return reading

    def _with_name_last(self, reading: _Reading) -> _Reading:
        """In "What's the score, Host?", the question had passed for chatter before the name came."""
        if not (reading.match and reading.match.is_bare_call and self._chatter):
            return reading
        spoken = [frame.ended for frame in self._chatter if frame.speech]
        if not spoken or reading.heard.started - spoken[-1] > SAME_SENTENCE:
            return reading
        whole = self._hear(self._after_chatter(self._words()), reading.expecting)
        return whole if whole.heard.text else reading

    def _after_chatter(self, frames: list[Frame]) -> list[Frame]:
        return [*(frame for frame in self._chatter if frame.ended < frames[0].ended), *frames]

    def _words(self, start: int = 0) -> list[Frame]:
        return self._frames[start : self._spoken + LEAD_OUT]

    def _hear(self, frames: list[Frame], expecting: Expecting) -> _Reading:
        reading = self._recognise(frames, expecting, self._recognizer.begin_hearing)
        assert reading
        return reading

    def _recognise(
        self, frames: list[Frame], expecting: Expecting, recognise: Callable[[Samples, Expecting], Transcript | None]
    ) -> _Reading | None:
        said = Transcript("") if self._own_voice.sounds_like_host(frames) else recognise(joined(frames), expecting)
        return self._as_reading(said, frames, expecting, self._spoken) if said else None

    def _as_reading(self, said: Transcript, frames: list[Frame], expecting: Expecting, covered: int) -> _Reading:
        spoken = [frame for frame in frames if frame.speech]
        noisy = 2 * sum(frame.masked for frame in spoken) > len(spoken)
        if self._own_voice.repeats_host(said, frames, expecting):
            said = Transcript("")
        heard = Heard(said.text, spoken[0].ended, spoken[-1].ended, said.sure, said.hypotheses, noisy, said.doubtful)
        heard = replace(heard, sound=Sound(joined(frames), LISTENING_RATE))
        reading = _Reading(heard, said.match, covered, expecting)
        if finish := said.finish:
            return replace(reading, finish=lambda: self._as_reading(finish(), frames, expecting, covered))
        return reading

    def _close(self, reading: _Reading | None, keep: int = LEAD_IN) -> list[Report]:
        reading = reading and _finished(reading)
        reports = _reported(self._in_its_breath(reading)) if reading else []
        self._last = reading or self._last
        if self._talking:
            reports.append(Talking(False))
            self._chatter = self._frames if reading and not reading.heard.text else []
        self._frames = self._frames[max(self._spoken, len(self._frames) - keep) :]
        self._spoken, self._partial_at, self._talking, self._reading = 0, 0, False, None
        return reports

    def _in_its_breath(self, reading: _Reading) -> _Reading:
        """The rest of "Yes please, that would be lovely" began with its first words, and answers no later question."""
        first = self._last
        if not (first and first.match and first.is_whole and first.expecting == reading.expecting):
            return reading
        is_later = reading.heard.started > first.heard.ended + SAME_SENTENCE
        if is_later or first.match.found.fillers or first.match.wake_name:
            return reading
        return replace(reading, heard=replace(reading.heard, started=first.heard.started))

    def _is_chatter(self, reading: _Reading) -> bool:
        """Where only commands count, a remark is dropped at once, so that a command can follow on its heels."""
        is_long = reading.frames - next(n for n, frame in enumerate(self._frames) if frame.speech) >= ONE_WORD
        return is_long and not reading.heard.text and reading.expecting.addressed

    def _patience(self, reading: _Reading) -> int:
        match = reading.match
        if reading.ends_turn or self._is_chatter(reading):
            return PEEK
        if match and reading.is_whole:
            return PEEK if match.wake_name else self._patience_after_answer(reading, len(match.text.split()))
        if reading.expecting.dictation and reading.heard.text and not (match and match.is_bare_call):
            return AFTER_DICTATION
        return AFTER_UNFINISHED if match else AFTER_FREE_WORDS

    def _patience_after_answer(self, reading: _Reading, words: int) -> int:
        is_late = self._asked_at is not None and reading.heard.started > self._asked_at + PROMPT
        if is_late and words <= 2 and not reading.expecting.shout:
            return AFTER_LATE_WORDS
        return AFTER_PHRASE if words > 1 else AFTER_WORD


def _finished(reading: _Reading) -> _Reading:
    return reading.finish() if reading.finish else reading


def shout_meaning(expecting: Expecting) -> str | None:
    return next((phrase.meaning for phrase in expecting.answers if phrase.text == expecting.shout), None)


def _reported(reading: _Reading) -> list[Report]:
    heard, meaning = reading.heard, reading.match and reading.match.phrase.meaning
    if meaning and meaning == shout_meaning(reading.expecting):
        return [Shout(heard.ended)] if not heard.hypotheses or heard.hypotheses[0].probability > SURE_SHOUT else []
    return [heard] if heard.text and meaning != "" else []
