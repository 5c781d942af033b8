"""Recognition by the OpenAI audio API, or by any server that speaks it."""

import os

import openai
import speech_recognition
from speech_recognition.recognizers.whisper_api.base import OpenAICompatibleRecognizer

from audio.errors import AudioError
from audio.http_limits import limited
from audio.messages import Expecting
from audio.recognition.cleaning import cleaned
from audio.recognition.recognizer import TextRecognizer, Transcript, priming

PATIENCE = 6.0
MOST_BYTES = 2**20  # in a reply


class OpenAIRecognizer(TextRecognizer):
    def __init__(self, model: str) -> None:
        key = os.environ.get("OPENAI_API_KEY")
        if not key and not os.environ.get("OPENAI_BASE_URL"):
            raise AudioError("The OpenAI recogniser needs a key in OPENAI_API_KEY.")
        # `recognize_openai` would wait ten minutes for an answer, three times over.
        client = openai.DefaultHttpxClient(**limited(MOST_BYTES, 2 * PATIENCE))
        self._service = OpenAICompatibleRecognizer(
            openai.OpenAI(api_key=key or "none", timeout=PATIENCE, max_retries=0, http_client=client)
        )
        self._model = model

    def recognize(self, audio: speech_recognition.AudioData, expecting: Expecting) -> Transcript:
        try:
            text = self._service.recognize(audio, self._model, language="en", prompt=priming(expecting))
        except openai.APIStatusError as error:
            if error.status_code in (404, 410) or error.code == "model_not_found":
                raise AudioError(
                    f"The server has no recognition model {self._model}, which may have been retired. "
                    "Name another with --recognizer openai:MODEL."
                ) from error
            raise AudioError(f"The OpenAI recogniser answered with error {error.status_code}.") from error
        except openai.OpenAIError as error:
            raise AudioError("The OpenAI recogniser could not be reached in time.") from error
        except (AttributeError, TypeError, ValueError):  # how the client meets a page that is not its JSON
            text = None
        if not isinstance(text, str):
            raise AudioError("The OpenAI recogniser's answer held no transcript.")
        return Transcript(cleaned(text))
