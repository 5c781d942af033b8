"""The slow half of listening: decides where a turn ends, by its words as well as by its pauses."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from audio.listening.frames import Frame, frames_in, joined
from audio.listening.front import Noticed
from audio.listening.messages import Expecting, Fit, Heard, Report, Shout, Talking
from audio.listening.own_voice import OwnVoice
from audio.recognition.recognizer import Recognizer, Transcript
from audio.sound import Samples

LEAD_IN = frames_in(0.4)
LEAD_OUT = frames_in(0.35)
LEAST_SPEECH = 3  # frames

# How much silence ends a turn, by what has been said.
PEEK = frames_in(0.1)  # the first glimpse, while the pause is still proving itself
MASKED_PEEK = frames_in(0.25)  # in noise, a shorter pause may be the soft part of a word
AFTER_PHRASE = frames_in(0.2)
AFTER_WORD = frames_in(0.35)  # "No" may be the start of "No, the other one"
AFTER_OPEN = frames_in(1.0)
AFTER_DICTATION = frames_in(1.6)
AFTER_MISS = frames_in(0.6)
LONGEST_LAUGH = frames_in(4.0)

ONE_WORD_SECONDS = 0.65
SHORT_TURN = frames_in(3.0)
LONGEST_TURN = frames_in(12.0)
ATTENTION_SECONDS = 9.0  # after the wake name by itself
LONGEST_DICTATION = frames_in(27.0)


@dataclass(frozen=True)
class _Reading:
    heard: Heard
    fit: Fit
    frames: int  # how much of the turn it covers
    expecting: Expecting


class Turns:
    def __init__(self, recognizer: Recognizer, own_voice: OwnVoice) -> None:
        self.expecting: Expecting | None = None
        self._recognizer, self._own_voice = recognizer, own_voice
        self._frames: list[Frame] = []
        self._spoken = 0  # frames up to the last one with speech
        self._talking = False
        self._reading: _Reading | None = None
        self._glimpsed = 0  # frames
        self._deaf_until = self._attentive_until = float("-inf")

    def take(self, noticed: Sequence[Noticed]) -> list[Report]:
        """With a backlog, pauses that are already known to be short are not looked into."""
        reports: list[Report] = []
        for item in noticed:
            if isinstance(item, Frame):
                reports += self._take_frame(item, latest=item is noticed[-1])
            elif isinstance(item, Shout):
                self._deaf_until = item.ended + 0.15
                reports += self.abandon()
            else:
                reports += self.abandon()
        return reports

    def abandon(self) -> list[Report]:
        """Drop the turn that is under way."""
        return self._close(None, keep=0)

    def _take_frame(self, frame: Frame, *, latest: bool) -> list[Report]:
        expecting = self.expecting
        if frame.ended < self._deaf_until:
            return []
        self._frames.append(frame)
        if frame.speech and not self._is_stray_echo(frame):
            self._spoken = len(self._frames)
        pause = len(self._frames) - self._spoken
        if expecting is None or not self._spoken or (not self._talking and pause >= AFTER_PHRASE):
            return self._close(None)
        if not self._talking:
            self._talking = sum(frame.speech for frame in self._frames) >= LEAST_SPEECH
            return [Talking(True)] if self._talking else []
        if len(self._frames) >= (LONGEST_DICTATION if expecting.dictation else LONGEST_TURN):
            return self._close(self._read(expecting))
        if not (reading := self._look(expecting, pause, latest=latest)):
            return []
        if expecting.dictation and reading.fit in (Fit.BEGUN, Fit.OPEN):
            pause -= min(LONGEST_LAUGH, sum(frame.loud for frame in self._frames[self._spoken :]))
        return self._close(reading) if pause >= _patience(reading) else []

    def _is_stray_echo(self, frame: Frame) -> bool:
        """A blip of the host's voice must not hold up an answer that is already whole."""
        if frame.host_likeness is None or not self._reading or self._reading.fit is not Fit.WHOLE:
            return False
        return not all(each.speech for each in self._frames[-LEAST_SPEECH:])

    def _look(self, expecting: Expecting, pause: int, *, latest: bool) -> _Reading | None:
        """Glimpses early in a pause, and then one careful reading."""
        if known := self._known(expecting):
            return known
        if pause >= (AFTER_MISS if expecting.dictation and self._spoken > SHORT_TURN else AFTER_WORD):
            return self._read(expecting)
        last = self._frames[self._spoken - 1]
        peek = MASKED_PEEK if last.masked and last.host_likeness is None else PEEK  # interrupting cannot wait
        if pause < peek or not latest or len(self._frames) < self._glimpsed + PEEK:
            return None
        self._glimpsed = len(self._frames)
        glimpse = self._recognise(0, expecting, self._recognizer.glimpse)
        # Until the soft end of a word has had its time, anything less than a whole answer may yet become one.
        if glimpse and (glimpse.fit is Fit.WHOLE or _is_chatter(glimpse)):
            self._reading = glimpse
        return self._known(expecting)

    def _known(self, expecting: Expecting) -> _Reading | None:
        reading = self._reading
        return reading if reading and reading.frames == self._spoken and reading.expecting == expecting else None

    def _read(self, expecting: Expecting) -> _Reading:
        earlier = self._reading
        reading = self._hear(0, expecting)
        if reading.fit < Fit.OPEN and earlier and earlier.frames < self._spoken:
            fresh = next(n for n in range(earlier.frames, self._spoken) if self._frames[n].speech)
            if fresh - earlier.frames >= AFTER_WORD:  # the words before and after this pause may not belong together
                if earlier.fit is Fit.OPEN:
                    reading = replace(earlier, fit=Fit.WHOLE, frames=self._spoken)
                elif (rest := self._hear(fresh - AFTER_PHRASE, expecting)).fit >= reading.fit:
                    reading = rest
        self._reading = reading
        return reading

    def _hear(self, start: int, expecting: Expecting) -> _Reading:
        reading = self._recognise(start, expecting, self._recognizer.hear)
        assert reading
        return reading

    def _recognise(
        self, start: int, expecting: Expecting, recognise: Callable[[Samples, Expecting], Transcript | None]
    ) -> _Reading | None:
        frames, asked = self._frames[start : self._spoken + LEAD_OUT], expecting
        text, sure = "", True
        if not self._own_voice.sounds_like_host(frames):
            if frames[0].ended < self._attentive_until:
                expecting = expecting.attentive()
            if (transcript := recognise(joined(frames), expecting)) is None:
                return None
            if not self._own_voice.repeats_host(transcript.text, frames, expecting):
                text, sure = transcript.text, transcript.sure
        text, fit = _fitting_part(text, expecting) if text else ("", Fit.NOTHING)
        times = [frame.ended for frame in frames if frame.speech]
        return _Reading(Heard(text, times[0], times[-1], sure), fit, self._spoken, asked)

    def _close(self, reading: _Reading | None, keep: int = LEAD_IN) -> list[Report]:
        reports: list[Report] = [reading.heard] if reading and reading.heard.text else []
        if reading and reading.heard.text:
            called = reading.heard.text.rstrip(".,!?").casefold() == reading.expecting.wake_name.casefold()
            self._attentive_until = reading.heard.ended + ATTENTION_SECONDS if called else float("-inf")
        if self._talking:
            reports.append(Talking(False))
        self._frames = self._frames[max(self._spoken, len(self._frames) - keep) :]
        self._spoken, self._glimpsed, self._talking, self._reading = 0, 0, False, None
        return reports


def _is_chatter(reading: _Reading) -> bool:
    """Where only commands count, a remark is dropped at once, so that a command can follow on its heels."""
    heard, expecting = reading.heard, reading.expecting
    is_long = heard.ended - heard.started >= ONE_WORD_SECONDS
    return is_long and reading.fit is Fit.NOTHING and not (expecting.answers or expecting.dictation)


def _patience(reading: _Reading) -> int:
    expecting, text = reading.expecting, reading.heard.text
    if reading.fit in (Fit.BEGUN, Fit.OPEN):
        return AFTER_DICTATION if expecting.dictation else AFTER_OPEN
    if reading.fit is Fit.NOTHING:
        if reading.heard.ended - reading.heard.started < ONE_WORD_SECONDS or expecting.dictation:
            return AFTER_MISS  # it may be the wake name misheard, which the next words will put right
        return PEEK if _is_chatter(reading) else AFTER_WORD
    if expecting.is_call(text):
        return PEEK
    return AFTER_PHRASE if " " in text else AFTER_WORD


def _fitting_part(text: str, expecting: Expecting) -> tuple[str, Fit]:
    """All of the text or, where chatter ran into it, the rest from a sentence that is clearly for the host."""
    if (fit := expecting.fit(text)) is not Fit.NOTHING:
        return text, fit
    openings = (expecting.wake_name, *(expecting.answers if expecting.dictation else ()))
    for boundary in re.finditer(r"[.!?] ", text):
        rest = text[boundary.end() :]
        if rest.startswith(openings) and (fit := expecting.fit(rest)) is not Fit.NOTHING:
            return rest, fit
    return text, Fit.NOTHING
