"""Voices on another machine: a Wyoming text-to-speech server, or the OpenAI audio API."""

import os

from audio.address import Address
from audio.errors import AudioError
from audio.sound import Sound
from audio.voices.tempo import at_speed
from audio.voices.text import plain

PATIENCE_SECONDS = 6.0
OPENAI_WHOLE_REPLY_SECONDS = 2 * PATIENCE_SECONDS
OPENAI_RATE = 24_000
OPENAI_LONGEST_BYTES = 120 * OPENAI_RATE * 2


class WyomingVoice:
    def __init__(self, address: Address) -> None:
        self._address = address

    def speak(self, text: str, speed: float = 1.0) -> Sound:
        from wyoming.tts import Synthesize

        from audio.wyoming_link import WyomingLink

        with WyomingLink(self._address) as link:
            link.send(Synthesize(plain(text)))
            return at_speed(link.receive_sound(PATIENCE_SECONDS), speed)  # the protocol has no speed

    def close(self) -> None:
        """Each line has a connection of its own."""


class OpenAIVoice:
    """Reads OPENAI_API_KEY and OPENAI_BASE_URL as usual. A server of one's own needs no key."""

    def __init__(self, model: str = "tts-1", voice: str = "alloy") -> None:
        import openai

        from audio.http_limits import limited

        key = os.environ.get("OPENAI_API_KEY")
        if not key and not os.environ.get("OPENAI_BASE_URL"):
            raise AudioError("The OpenAI voice needs OPENAI_API_KEY.")
        http = openai.DefaultHttpxClient(**limited(OPENAI_LONGEST_BYTES, OPENAI_WHOLE_REPLY_SECONDS))
        self._client = openai.OpenAI(api_key=key or "none", timeout=PATIENCE_SECONDS, max_retries=0, http_client=http)
        self._model = model
        self._voice = voice

    def speak(self, text: str, speed: float = 1.0) -> Sound:
        import openai

        try:
            reply = self._client.audio.speech.create(
                model=self._model, voice=self._voice, input=plain(text), response_format="pcm", speed=speed
            )
        except openai.APIStatusError as error:
            if error.status_code in (404, 410) or error.code == "model_not_found":
                raise AudioError(
                    f"The server has no voice model {self._model}, which may have been retired. "
                    "Name another with --voice openai:MODEL:VOICE."
                ) from error
            raise AudioError(f"The OpenAI voice was refused with status {error.status_code}.") from error
        except openai.OpenAIError as error:
            raise AudioError("The OpenAI voice did not answer.") from error
        is_text = reply.response.headers.get("content-type", "").startswith(("text/", "application/json"))
        if is_text or len(reply.content) < 2:
            raise AudioError("The OpenAI voice sent something that is not a spoken line.")
        return Sound.from_pcm16(reply.content, OPENAI_RATE)

    def close(self) -> None:
        self._client.close()
