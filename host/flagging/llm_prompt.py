"""What a language model is asked about a compliment, and how its reply is read."""

import json
import re
from typing import Any

from host.flagging.context import RoundContext
from host.flagging.data_files import wording
from host.flagging.kinds import Kind, Thorn
from host.flagging.player_names import with_stand_ins

NO_THORN = "none"
SCHEMA = {
    "type": "object",
    "properties": {"kind": {"type": "string", "enum": [NO_THORN, *map(str, Kind)]}, "clear": {"type": "boolean"}},
    "required": ["kind", "clear"],
    "additionalProperties": False,
}
LONGEST_ANSWER = 4000


def messages_about(text: str, context: RoundContext) -> list[dict[str, str]]:
    words = wording("language_model")
    kinds = "\n".join(f"- {kind}: {words['kinds'][kind]}" for kind in Kind)
    hidden = {name: words["placeholder"].format(number=seat) for seat, name in enumerate(context.players, 1)}
    case = {
        "topic": with_stand_ins(context.topic, hidden),
        "cards": [with_stand_ins(card, hidden) for card in context.cards],
        "compliment": with_stand_ins(text, hidden),
    }
    # Local servers read a chat template's own markers, such as <|im_end|>, even inside a message.
    data = json.dumps(case, ensure_ascii=False).replace("<", r"\u003c")
    return [
        {"role": "system", "content": words["instructions"].format(kinds=kinds)},
        {"role": "user", "content": data},
    ]


def thorn_in(message: dict[str, Any]) -> Thorn | None:
    """Read the verdict in a chat message. Raises ValueError if it holds none."""
    if message.get("refusal"):
        raise ValueError("the model refused")
    content = message.get("content")
    if isinstance(content, list):
        content = "".join(part.get("text", "") for part in content if part.get("type") == "text")
    if not content:
        # Some servers file the whole of a structured reply under thinking. Unfinished thoughts are no verdict.
        return _verdict(json.loads(message.get("reasoning_content") or message.get("reasoning") or ""))
    answer = re.split(r"</think(?:ing)?>|\[/THINK\]", content)[-1]
    answer = re.split(r"<think(?:ing)?>|\[THINK\]", answer)[0]
    objects = re.findall(r"\{[^{}]*\}", answer[-LONGEST_ANSWER:])
    if not objects:
        raise ValueError("the reply holds no JSON")
    return _verdict(json.loads(objects[-1]))


def _verdict(reply: object) -> Thorn | None:
    match reply:
        case {"kind": str(spelling), **rest}:
            kind = re.sub(r"[\s-]+", "_", spelling.strip().lower())
            return None if kind == NO_THORN else Thorn(Kind(kind), str(rest.get("clear", True)).lower() == "true")
    raise ValueError("the reply names no kind")
