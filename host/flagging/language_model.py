"""Asks an OpenAI-compatible server about a compliment."""

import json
from typing import Any

import openai

from audio.http_limits import limited_async
from host.flagging.context import RoundContext
from host.flagging.endpoint import Endpoint
from host.flagging.kinds import Thorn
from host.flagging.llm_prompt import SCHEMA, messages_about, thorn_in

LARGEST_REPLY = 2**20  # bytes; room for a reasoning model's thoughts
STRUCTURED = {"type": "json_schema", "json_schema": {"name": "verdict", "strict": True, "schema": SCHEMA}}
# Best first. Reasoning models refuse a temperature, and some servers refuse structured output.
REQUEST_STYLES: tuple[dict[str, Any], ...] = (
    {"response_format": STRUCTURED, "temperature": 0},
    {"response_format": STRUCTURED},
    {},
)


class LanguageModel:
    """Sets no deadline and makes no retry: the flagger cancels what is late."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._model = endpoint.model
        self._client = openai.AsyncOpenAI(
            base_url=endpoint.url,
            api_key=endpoint.key or "none",  # the client insists on one, and local servers ignore it
            max_retries=0,
            http_client=openai.DefaultAsyncHttpxClient(
                trust_env=not endpoint.is_local, follow_redirects=False, **limited_async(LARGEST_REPLY)
            ),
        )
        self._completions = self._client.chat.completions.with_raw_response
        self._style = 0

    async def thorn(self, text: str, context: RoundContext) -> Thorn | None:
        messages: Any = messages_about(text, context)
        style = self._style
        while True:
            try:
                reply = await self._completions.create(model=self._model, messages=messages, **REQUEST_STYLES[style])
            except openai.APIStatusError as error:
                style += 1
                if style == len(REQUEST_STYLES) or not _dislikes_the_style(error):
                    raise
            else:
                self._style = style
                return thorn_in(json.loads(reply.content)["choices"][0]["message"])

    async def close(self) -> None:
        await self._client.close()


def _dislikes_the_style(error: openai.APIStatusError) -> bool:
    names_it = any(option in str(error.body) for option in ("response_format", "json_schema"))
    return error.status_code in (400, 422) or (error.status_code in (500, 501) and names_it)
