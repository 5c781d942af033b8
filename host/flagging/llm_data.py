"""Players' words, as data in a message to a language model."""

import json


def data_message(**fields: object) -> dict[str, str]:
    # Local servers read a chat template's own markers, such as <|im_end|>, even inside a message.
    return {"role": "user", "content": json.dumps(fields, ensure_ascii=False).replace("<", r"\u003c")}
