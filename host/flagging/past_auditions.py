"""Whether each server's model passed the audition, kept from one run to the next."""

import hashlib
import json
from contextlib import suppress
from urllib.parse import urlsplit

from host.flagging.endpoint import Endpoint
from host.storage.atomic import write_atomically
from host.storage.folders import auditions_path
from prompts import document

FORMAT = 1


def recall(endpoint: Endpoint) -> bool | None:
    """None if this model has not been tried."""
    passed = _outcomes().get(_name(endpoint))
    return passed if isinstance(passed, bool) else None


def remember(endpoint: Endpoint, passed: bool | None) -> None:
    """None forgets. A file that cannot be written costs only another audition."""
    outcomes = {name: each for name, each in (_outcomes() | {_name(endpoint): passed}).items() if each is not None}
    with suppress(OSError):
        write_atomically(auditions_path(), json.dumps({"format": FORMAT, "passed": outcomes}, indent=2) + "\n")


def _outcomes() -> dict[str, object]:
    with suppress(OSError, ValueError, RecursionError):
        match json.loads(auditions_path().read_bytes()):
            case {"passed": dict(outcomes)}:
                return outcomes
    return {}


def _name(endpoint: Endpoint) -> str:
    """No key or password goes into it. New instructions or cases make a new audition."""
    url = urlsplit(endpoint.url)
    asked = [document("flagging/language_model"), document("flagging/audition")]
    parts = [url.scheme, url.hostname, url.port, url.path.rstrip("/"), endpoint.model, asked]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]
