"""Finds the JSON object in a chat message, among code fences and thinking."""

import json
import re
from typing import Any

LONGEST_ANSWER = 8000


def object_in(message: dict[str, Any]) -> dict[str, Any]:
    """Raises ValueError if there is none."""
    if message.get("refusal"):
        raise ValueError("the model refused")
    content = message.get("content")
    if isinstance(content, list):
        content = "".join(part.get("text", "") for part in content if part.get("type") == "text")
    if content:
        answer = re.split(r"</think(?:ing)?>|\[/THINK\]", content)[-1]
        found = _last_object(re.split(r"<think(?:ing)?>|\[THINK\]", answer)[0][-LONGEST_ANSWER:])
    else:  # Some servers file the whole of a structured reply under thinking. Unfinished thoughts are no answer.
        found = json.loads(message.get("reasoning_content") or message.get("reasoning") or "")
    if not isinstance(found, dict):
        raise ValueError("the reply holds no JSON object")
    return found


def _last_object(text: str) -> object:
    found, end = None, 0
    while (start := text.find("{", end)) >= 0:
        try:
            found, end = json.JSONDecoder().raw_decode(text, start)
        except json.JSONDecodeError as error:
            end = max(error.pos, start + 1)
        except RecursionError:
            return None
    return found
