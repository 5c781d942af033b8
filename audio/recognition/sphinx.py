"""CMU Sphinx: it needs no download and little memory, and mishears far more than Whisper."""

import os

import speech_recognition
from pocketsphinx import Decoder

from audio.messages import Expecting
from audio.recognition.candidates import spelled
from audio.recognition.recognizer import TextRecognizer, Transcript

ALTERNATIVES = 15


class SphinxRecognizer(TextRecognizer):
    def __init__(self) -> None:
        self._decoder = Decoder(logfn=os.devnull)  # `recognize_sphinx` would load it again for every turn

    def recognize(self, audio: speech_recognition.AudioData, expecting: Expecting) -> Transcript:
        self._decoder.start_utt()
        self._decoder.process_raw(audio.get_raw_data(), full_utt=True)
        self._decoder.end_utt()
        if (best := self._decoder.hyp()) is None:
            return Transcript("")
        others = zip(range(ALTERNATIVES), self._decoder.nbest() or (), strict=False)
        texts = dict.fromkeys([best.hypstr, *(other.hypstr for _, other in others if other)])
        fitting = (text for text in texts if (match := spelled(text, expecting)) and not match.phrase.opening)
        return Transcript(next(fitting, best.hypstr), sure=not expecting.dictation)
