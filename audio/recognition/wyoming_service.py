"""Recognition by a Wyoming speech-to-text service on another machine."""

import speech_recognition
from wyoming.asr import Transcribe

from audio.address import Address
from audio.errors import AudioError
from audio.messages import Expecting
from audio.recognition.cleaning import cleaned
from audio.recognition.recognizer import TextRecognizer, Transcript
from audio.sound import Sound
from audio.wyoming_link import WyomingLink

PATIENCE = 6.0


class WyomingRecognizer(TextRecognizer):
    def __init__(self, address: Address) -> None:
        self._address = address

    def recognize(self, audio: speech_recognition.AudioData, expecting: Expecting) -> Transcript:
        with WyomingLink(self._address) as link:
            link.send(Transcribe(language="en"))
            link.send_sound(Sound.from_pcm16(audio.get_raw_data(), audio.sample_rate))
            text = link.receive(PATIENCE, "transcript").data.get("text")
        if not isinstance(text, str):
            raise AudioError(f"{self._address} sent a transcript with no text.")
        return Transcript(cleaned(text))
