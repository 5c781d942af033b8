"""What passes between a page and the host."""

from collections.abc import Mapping
from typing import Any

Message = Mapping[str, Any]


class Refusal(Exception):
    """`reason` names a line under `phones.refused`, which goes to that phone alone."""

    def __init__(self, reason: str, /, **slots: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.slots = slots
